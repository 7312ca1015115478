//! Runs the lexer, the graph and its readers over one line after another.

use super::graph::{Graph, LineParse};
use super::lexer::TokenLine;
use super::{Exhausted, Fragment, ParseBudget, Piece, Sentence, fragments, sentences};
use crate::engine::model::{Axis, Cell, Lexicon, Role};

/// Reads one line after another, and reuses its memory between them.
pub struct Parser<'a> {
    lexicon: &'a Lexicon,
    has_notes: bool,
    line: TokenLine,
    graph: Graph,
    finder: sentences::SentenceFinder,
    pub budget: ParseBudget,
    pub sentences: Vec<Sentence>,
    pub fragments: Vec<Fragment>,
}

impl<'a> Parser<'a> {
    pub fn new(lexicon: &'a Lexicon, has_notes: bool, budget: ParseBudget) -> Self {
        Self {
            lexicon,
            has_notes,
            line: TokenLine::default(),
            graph: Graph::default(),
            finder: sentences::SentenceFinder::default(),
            budget,
            sentences: Vec::new(),
            fragments: Vec::new(),
        }
    }

    /// Whether a line with this word in it could hold a verb.
    pub fn may_hold_verb(lexicon: &Lexicon, piece: &Piece) -> bool {
        matches!(lexicon.role(piece.word), Role::Verb | Role::Letter)
    }

    /// Adds a line's sentences, and its fragments too if `origin` says where it starts.
    pub fn read(&mut self, axis: Axis, origin: Option<Cell>, tiles: &[&[Piece]]) -> Result<(), Exhausted> {
        let lexicon = self.lexicon;
        if !tiles.iter().copied().flatten().any(|piece| Self::may_hold_verb(lexicon, piece)) {
            return Ok(());
        }
        self.line.lex(tiles, lexicon, self.has_notes, &mut self.budget)?;
        self.graph.build(&self.line, lexicon, &mut self.budget)?;
        let parse = LineParse { lexicon, axis, line: &self.line, graph: &self.graph };
        let first_new = self.sentences.len();
        self.finder.collect(parse, &mut self.sentences, &mut self.budget)?;
        if let Some(origin) = origin {
            let sentences = &self.sentences[first_new..];
            let finder = fragments::FragmentFinder { parse, origin, tiles, sentences };
            finder.collect(&mut self.fragments, &mut self.budget)?;
        }
        Ok(())
    }
}
