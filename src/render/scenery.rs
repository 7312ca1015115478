//! Finds the scenery and liquids that no rule is about. They are drawn faint, so that what blocks or harms stands out.

use foldhash::HashSet;

use super::art;
use crate::engine::{Condition, Effect, Known, Lexicon, Rulebook, Term};

/// For each kind, whether it is scenery or a liquid that no rule names.
pub fn idle(book: &Rulebook) -> Vec<bool> {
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
    let is_idle = |(_, kind): (_, &str)| {
        art::sprite(kind).is_some_and(art::Sprite::is_terrain)
            && !terms.iter().any(|&term| may_name(&book.lexicon, term, kind))
    };
    book.board.kinds().map(is_idle).collect()
}

/// Whether a term can stand for objects of a kind, as WALL, ALL, GROUP and NOT BABA can for walls.
pub fn may_name(lexicon: &Lexicon, term: Term, kind: &str) -> bool {
    let is_wide = lexicon.means(term.word, Known::All) || lexicon.effect(term.word) == Effect::Groups;
    is_wide || term.negated != (Some(term.word) == lexicon.noun_for(kind))
}
