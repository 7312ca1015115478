//! All readings of a line at once. A node is a state between two tiles; an edge takes one token.

use std::ops::Range;

use foldhash::HashMap;

use super::automaton::{self, Nots, SentencePart, State};
use super::lexer::TokenLine;
use super::{Exhausted, ParseBudget};
use crate::engine::model::{Axis, Lexicon};

const NONE: u32 = u32::MAX;
/// Nearly every tile has no more nodes than this, and looking through them beats hashing.
const FEW: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct ParseEdge {
    pub from: u32,
    pub to: u32,
    token: u32,
    pub part: SentencePart,
    pub opens: bool,
    /// The word has NOTs of its own, which are the edges into `from`.
    pub has_nots: bool,
    pub negated: bool,
    next_into_same_node: u32,
}

impl ParseEdge {
    pub fn token(&self) -> usize {
        self.token as usize
    }
}

#[derive(Debug)]
struct ParseNode {
    state: State,
    out: Range<u32>,
    last_in: u32,
    next_at_same_tile: u32,
    /// The reading goes on from here to an argument of a verb.
    fruitful: bool,
}

#[derive(Default)]
pub struct Graph {
    nodes: Vec<ParseNode>,
    /// Ordered by the tile where their tokens start.
    edges: Vec<ParseEdge>,
    last_at_tile: Vec<u32>,
    /// The nodes that are not among the newest `FEW` of their tile.
    index: HashMap<(usize, State), u32>,
    /// For each token, an edge that takes it as a verb; one that spells a rule if any does.
    verb_edges: Vec<u32>,
}

impl Graph {
    pub fn build(
        &mut self,
        line: &TokenLine,
        lexicon: &Lexicon,
        budget: &mut ParseBudget,
    ) -> Result<(), Exhausted> {
        self.nodes.clear();
        self.edges.clear();
        reset(&mut self.index);
        // Enough for an ordinary sentence, so the vectors need not grow.
        self.nodes.reserve(28);
        self.edges.reserve(28);
        self.last_at_tile.clear();
        self.last_at_tile.resize(line.tile_count() + 1, NONE);
        for tile in 0..line.tile_count() {
            let tokens = line.starting_at(tile);
            // Only a word that follows no other starts a line.
            if self.last_at_tile[tile] == NONE && !tokens.is_empty() {
                self.node(tile, State::START);
            }
            let mut from = self.last_at_tile[tile];
            while from != NONE {
                let (first_edge, first_node) = (self.edges.len(), self.nodes.len());
                for token in tokens.clone() {
                    self.take(from, token, line, lexicon);
                }
                budget
                    .spend(tokens.len().max(self.edges.len() - first_edge) + self.nodes.len() - first_node)?;
                let node = &mut self.nodes[from as usize];
                node.out = first_edge as u32..self.edges.len() as u32;
                from = node.next_at_same_tile;
            }
        }
        self.mark_fruitful(line);
        Ok(())
    }

    fn take(&mut self, from: u32, token: usize, line: &TokenLine, lexicon: &Lexicon) {
        let state = self.nodes[from as usize].state;
        automaton::advance(lexicon, state, line.tokens[token].word, |step| {
            let to = self.node(line.tokens[token].end, step.to);
            if step.part != SentencePart::Skipped {
                let last_in = &mut self.nodes[to as usize].last_in;
                let next_into_same_node = std::mem::replace(last_in, self.edges.len() as u32);
                self.edges.push(ParseEdge {
                    from,
                    to,
                    token: token as u32,
                    part: step.part,
                    opens: step.opens,
                    has_nots: step.keeps_nots && state.nots != Nots::None,
                    negated: step.keeps_nots && state.nots == Nots::Odd,
                    next_into_same_node,
                });
            }
        });
    }

    fn node(&mut self, tile: usize, state: State) -> u32 {
        let mut at = self.last_at_tile[tile];
        for looked_at in 1..=FEW {
            let Some(node) = self.nodes.get(at as usize) else { break };
            if node.state == state {
                return at;
            } else if looked_at == FEW {
                if let Some(&older) = self.index.get(&(tile, state)) {
                    return older;
                }
                self.index.insert((tile, node.state), at);
            }
            at = node.next_at_same_tile;
        }
        let id = self.nodes.len() as u32;
        let next_at_same_tile = std::mem::replace(&mut self.last_at_tile[tile], id);
        self.nodes.push(ParseNode { state, out: 0..0, last_in: NONE, next_at_same_tile, fruitful: false });
        id
    }

    fn mark_fruitful(&mut self, line: &TokenLine) {
        self.verb_edges.clear();
        self.verb_edges.resize(line.tokens.len(), NONE);
        for (index, edge) in self.edges.iter().enumerate().rev() {
            let fruitful = self.is_fruitful(edge);
            self.nodes[edge.from as usize].fruitful |= fruitful && !edge.opens;
            let verb_edge = &mut self.verb_edges[edge.token()];
            if matches!(edge.part, SentencePart::FirstVerb | SentencePart::LaterVerb)
                && (fruitful || *verb_edge == NONE)
            {
                *verb_edge = index as u32;
            }
        }
    }

    /// Whether the edge is, or leads to, an argument of a verb.
    pub fn is_fruitful(&self, edge: &ParseEdge) -> bool {
        edge.part == SentencePart::Argument || self.nodes[edge.to as usize].fruitful
    }

    pub fn edges(&self) -> &[ParseEdge] {
        &self.edges
    }

    pub fn verb_edge(&self, token: usize) -> Option<&ParseEdge> {
        self.edges.get(self.verb_edges[token] as usize)
    }

    pub fn edges_out_of(&self, node: u32) -> &[ParseEdge] {
        let out = &self.nodes[node as usize].out;
        &self.edges[out.start as usize..out.end as usize]
    }

    pub fn edges_into(&self, node: u32) -> impl Iterator<Item = &ParseEdge> {
        let last = self.edges.get(self.nodes[node as usize].last_in as usize);
        std::iter::successors(last, |edge| self.edges.get(edge.next_into_same_node as usize))
    }
}

/// A line and its graph.
#[derive(Clone, Copy)]
pub struct LineParse<'a> {
    pub lexicon: &'a Lexicon,
    pub axis: Axis,
    pub line: &'a TokenLine,
    pub graph: &'a Graph,
}

/// Empties a table. Clearing takes time by capacity, so a table that one huge line has grown is replaced.
pub fn reset<K, V>(table: &mut foldhash::HashMap<K, V>) {
    if table.capacity() > 256 {
        *table = foldhash::HashMap::default();
    } else {
        table.clear();
    }
}
