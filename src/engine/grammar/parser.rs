//! Runs the lexer, the graph and its readers over one line after another.

use super::graph::{Graph, Reading};
use super::lexer::Line;
use super::{Budget, Exhausted, Fragment, Piece, Sentence, fragments, sentences};
use crate::engine::model::{Axis, Cell, Lexicon, Role};

/// Reads one line after another, and reuses its memory between them.
pub struct Parser<'a> {
    lexicon: &'a Lexicon,
    has_notes: bool,
    line: Line,
    graph: Graph,
    walker: sentences::Walker,
    pub budget: Budget,
    pub sentences: Vec<Sentence>,
    pub fragments: Vec<Fragment>,
}

impl<'a> Parser<'a> {
    pub fn new(lexicon: &'a Lexicon, has_notes: bool, budget: Budget) -> Self {
        Self {
            lexicon,
            has_notes,
            line: Line::default(),
            graph: Graph::default(),
            walker: sentences::Walker::default(),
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
        let reading = Reading { lexicon, axis, line: &self.line, graph: &self.graph };
        let first_new = self.sentences.len();
        self.walker.collect(reading, &mut self.sentences, &mut self.budget)?;
        if let Some(origin) = origin {
            let finder = fragments::Finder::new(reading, origin, tiles, &self.sentences[first_new..]);
            finder.collect(&mut self.fragments, &mut self.budget)?;
        }
        Ok(())
    }
}
