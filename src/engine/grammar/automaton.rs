//! Both dialects as one automaton. A *reading* is one attempt to read a sentence from some word on,
//! and a transition says what the next word does to it.

use crate::engine::model::{Dialect, Lexicon, Role, WordId};

/// Where a reading stands, named for the last thing it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Start,
    Prefix,
    PrefixAnd,
    Subject,
    SubjectAnd,
    /// A verb or an infix, which now needs an argument.
    Taker(WordId),
    Argument {
        taker: WordId,
        is_noun: bool,
    },
    ArgumentAnd(WordId),
    /// A noun that ended one reading and starts the next, if the right word follows.
    Relay(Relay),
}

/// What must follow a noun for it to start a new reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::enum_variant_names, reason = "each names what may follow")]
pub enum Relay {
    VerbOrInfix,
    BareInfix,
    NegatedInfix,
}

/// The NOTs that wait for the word they apply to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Nots {
    None,
    Odd,
    Even,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub phase: Phase,
    pub nots: Nots,
}

impl State {
    pub const START: State = State::of(Phase::Start);

    pub const fn of(phase: Phase) -> Self {
        Self { phase, nots: Nots::None }
    }
}

/// What a word is to the sentence that takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SentencePart {
    /// Nothing: no reading takes it.
    Skipped,
    Not,
    And,
    Prefix,
    Subject,
    Infix,
    InfixArgument,
    FirstVerb,
    LaterVerb,
    Argument,
}

#[derive(Clone, Copy, Debug)]
pub struct Transition {
    pub to: State,
    pub part: SentencePart,
    /// The word is the first of a reading.
    pub opens: bool,
    /// The NOTs before the word belong to it, and are not left behind.
    pub keeps_nots: bool,
}

/// Takes a word into a reading, if the reading could still grow into a sentence.
pub fn take(lexicon: &Lexicon, state: State, word: WordId) -> Option<Transition> {
    use {Phase as P, Relay as R};
    let role = lexicon.role(word);
    let step = |to, part| Transition {
        to,
        part,
        opens: state.phase == P::Start && part != SentencePart::Not,
        keeps_nots: true,
    };
    if role == Role::Not {
        let nots = if state.nots == Nots::Odd { Nots::Even } else { Nots::Odd };
        return Some(step(State { nots, ..state }, SentencePart::Not));
    }
    let bare = state.nots == Nots::None;
    let is_verb = |taker| lexicon.role(taker) == Role::Verb;
    let after_infix_argument = matches!(state.phase, P::Argument { taker, .. } if !is_verb(taker));
    let (phase, part) = match (state.phase, role) {
        (P::Taker(taker) | P::ArgumentAnd(taker), _) if lexicon.accepts(taker, word) => {
            let part = if is_verb(taker) { SentencePart::Argument } else { SentencePart::InfixArgument };
            (P::Argument { taker, is_noun: role == Role::Noun }, part)
        }
        (P::Start | P::PrefixAnd, Role::Prefix) => (P::Prefix, SentencePart::Prefix),
        (P::Start | P::Prefix | P::SubjectAnd, Role::Noun) => (P::Subject, SentencePart::Subject),

        (P::Prefix, Role::And) if bare => (P::PrefixAnd, SentencePart::And),
        (P::Subject, Role::And) if bare => (P::SubjectAnd, SentencePart::And),
        (P::Argument { taker, .. }, Role::And) if bare => (P::ArgumentAnd(taker), SentencePart::And),

        (P::Subject, Role::Infix) => (P::Taker(word), SentencePart::Infix),
        (P::SubjectAnd | P::Relay(R::NegatedInfix), Role::Infix) if !bare => {
            (P::Taker(word), SentencePart::Infix)
        }
        (P::Relay(R::VerbOrInfix | R::BareInfix), Role::Infix) if bare => {
            (P::Taker(word), SentencePart::Infix)
        }
        (P::ArgumentAnd(taker), Role::Infix) if !is_verb(taker) => (P::Taker(word), SentencePart::Infix),

        (P::Subject | P::Relay(R::VerbOrInfix), Role::Verb) if bare => {
            (P::Taker(word), SentencePart::FirstVerb)
        }
        (_, Role::Verb) if bare && after_infix_argument => (P::Taker(word), SentencePart::FirstVerb),
        (P::ArgumentAnd(taker), Role::Verb)
            if bare && is_verb(taker) && lexicon.dialect() == Dialect::Game =>
        {
            (P::Taker(word), SentencePart::LaterVerb)
        }
        _ => return None,
    };
    Some(step(State::of(phase), part))
}

/// Every step that a word causes, with the readings that it starts.
pub fn advance(lexicon: &Lexicon, state: State, word: WordId, mut emit: impl FnMut(Transition)) {
    let taken = take(lexicon, state, word);
    if let Some(step) = taken {
        emit(step);
    }
    match lexicon.dialect() {
        Dialect::Classic => start_anywhere(state, taken, emit),
        Dialect::Game => start_after_stop(lexicon, state, word, taken, emit),
    }
}

const SKIP: Transition =
    Transition { to: State::START, part: SentencePart::Skipped, opens: true, keeps_nots: false };

/// A classic sentence may start at any noun, so one reading waits at the start all along the line.
fn start_anywhere(state: State, taken: Option<Transition>, mut emit: impl FnMut(Transition)) {
    if state.phase == Phase::Start && taken.is_none_or(|step| step.part != SentencePart::Not) {
        emit(SKIP);
    }
}

/// The game starts a reading only where the one before it stops.
fn start_after_stop(
    lexicon: &Lexicon,
    state: State,
    word: WordId,
    taken: Option<Transition>,
    mut emit: impl FnMut(Transition),
) {
    let role = lexicon.role(word);
    if let Some(step) = taken {
        // The game goes back to a noun once the next word stops the reading. Here the reading
        // from that noun runs alongside instead, and lives on only if such a word comes.
        if role == Role::Noun && matches!(step.part, SentencePart::Argument | SentencePart::InfixArgument) {
            let direct =
                if step.part == SentencePart::Argument { Relay::VerbOrInfix } else { Relay::BareInfix };
            for (relay, keeps_nots) in [(direct, true), (Relay::NegatedInfix, false)] {
                emit(Transition {
                    to: State::of(Phase::Relay(relay)),
                    part: SentencePart::Subject,
                    opens: true,
                    keeps_nots,
                });
            }
        }
        return;
    }
    let relayed = role == Role::Infix || (role == Role::Verb && state.nots == Nots::None);
    let refused = match state.phase {
        Phase::Relay(_) => return,
        Phase::Argument { is_noun: true, .. } if relayed => return,
        Phase::Taker(_) | Phase::ArgumentAnd(_) => matches!(role, Role::Noun | Role::Property | Role::Letter),
        _ => false,
    };
    emit(take(lexicon, State::START, word).map_or(SKIP, |step| Transition { keeps_nots: !refused, ..step }));
}
