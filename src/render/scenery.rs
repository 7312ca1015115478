//! Finds the scenery and liquids that no rule is about. They are drawn faint, so that what blocks or harms stands out.

use foldhash::HashSet;

use super::art;
use crate::engine::{Condition, Effect, Known, Lexicon, Rulebook, Term, word_name};

/// How much a kind has to do with the puzzle. Only scenery and liquids are ever less than `Active`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relevance {
    #[default]
    Active,
    /// No rule is about it, but its noun is on the board.
    Idle,
    Decoration,
}

/// By kind.
pub fn relevance(book: &Rulebook) -> Vec<Relevance> {
    let mut terms: HashSet<Term> = book.rules.iter().map(|rule| rule.subject.term).collect();
    // `ROCK IS WALL` does nothing to a wall, but `ROCK EAT WALL` does.
    let acting = book.rules.iter().filter(|rule| !book.lexicon.means(rule.verb, Known::Is));
    terms.extend(acting.map(|rule| rule.argument.term).filter(|term| !term.negated));
    for sentence in &book.sentences {
        terms.extend(sentence.conditions.all().iter().filter_map(|condition| match condition {
            Condition::Argument(term) => Some(*term),
            _ => None,
        }));
    }
    let nouns: HashSet<_> =
        book.board.kinds().filter_map(|(_, kind)| book.lexicon.get(word_name(kind)?)).collect();
    let of_kind = |(_, kind): (_, &str)| {
        let is_terrain = art::sprite(kind).is_some_and(art::Sprite::is_terrain);
        if !is_terrain || terms.iter().any(|&term| may_name(&book.lexicon, term, kind)) {
            Relevance::Active
        } else if book.lexicon.noun_for(kind).is_some_and(|noun| nouns.contains(&noun)) {
            Relevance::Idle
        } else {
            Relevance::Decoration
        }
    };
    book.board.kinds().map(of_kind).collect()
}

/// Whether a term can stand for objects of a kind, as WALL, ALL, GROUP and NOT BABA can for walls.
pub fn may_name(lexicon: &Lexicon, term: Term, kind: &str) -> bool {
    let is_wide = lexicon.means(term.word, Known::All) || lexicon.effect(term.word) == Effect::Groups;
    is_wide || term.negated != (Some(term.word) == lexicon.noun_for(kind))
}
