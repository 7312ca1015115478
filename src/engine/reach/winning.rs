//! Whether a win is possible, and if not, why.

use super::bodies::Bodies;
use super::fixpoint::{Fixpoint, Reach};
use crate::engine::grammar::Term;
use crate::engine::meaning::Noun;
use crate::engine::model::{Axis, Known, ObjectId, Physics, WordId, WordSet};

/// Why a level cannot be won. A *goal* is WIN or END.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoWin {
    /// No goal is on the board, and none can be spelled or made.
    NoGoalWord,
    /// This goal word can never end a rule, and nor can any other.
    Unspellable {
        word: ObjectId,
        can_move: bool,
        can_follow_is: bool,
    },
    /// Rules can give a goal only to these subjects, which never name a thing, or are always overruled.
    NoGoalThing {
        subjects: Vec<Term>,
        is_cancelled: bool,
    },
    NoPlayer,
    /// No player can touch this thing, or any other that can be a goal. None if it is not there at the start.
    OutOfReach {
        goal: Option<ObjectId>,
        is_only_goal: bool,
    },
}

impl Reach {
    /// Whether something that can be YOU could ever touch something that can be WIN or END.
    pub fn may_win(&mut self) -> bool {
        self.may(Bodies::may_win)
    }

    /// Whether a win is possible in which a rule is in force after every turn, or after none. Ask it
    /// before anything else.
    pub fn may_win_with(mut self, rule: &str, is_in_force: bool) -> bool {
        let Some(Fixpoint { bodies, rules, .. }) = &mut self.fixpoint else { return true };
        rules.assumed = Some((rule.to_owned(), is_in_force));
        let lexicon = &bodies.start.catalog.lexicon;
        let is_spelled = rules.possible.iter().any(|own| !own.has_conditions && own.text(lexicon) == rule);
        if is_spelled != is_in_force || rules.interpret(bodies).is_err() || self.may_win() {
            return true;
        }
        // A rule that comes and goes within one turn is not seen after it, and yet it acts.
        self.fixpoint.is_none_or(|Fixpoint { bodies, .. }| match bodies.physics {
            Physics::Keke => bodies.words_may_stack(),
            _ => {
                let moves_late = WordSet::of(&Known::FALLS).and(&[Known::Tele, Known::Word]);
                bodies.may_lose_or_gain_words || bodies.rules.any.meets(moves_late)
            }
        })
    }

    /// None unless it is proved that no moves win.
    pub fn no_win(&mut self) -> Option<NoWin> {
        (!self.may_win()).then(|| self.fixpoint.as_ref().map(Fixpoint::why_no_win)).flatten()
    }
}

impl Bodies {
    fn goals(&self) -> impl Iterator<Item = usize> {
        (0..self.list.len())
            .filter(|&body| self.topics(body).meets(WordSet::GOALS) && !self.list[body].tiles.is_empty())
    }

    fn may_win(&self) -> bool {
        self.that_may_be(Known::You).any(|player| {
            let alive = &self.list[player].alive;
            self.goals().any(|goal| alive.meets(&self.list[goal].tiles) && self.may_share_layer(player, goal))
        })
    }

    /// In Keke's physics, a word that is pushed onto a player, or that starts in a stack, can be hidden.
    fn words_may_stack(&self) -> bool {
        let players = self.that_may_be(Known::You).filter(|&body| !self.list[body].tiles.is_empty());
        let is_lone = matches!(players.collect::<Vec<_>>()[..], [only] if self.list[only].is_single);
        let tiles: foldhash::HashSet<_> = self.start.things.iter().map(|&(_, spot, _)| spot).collect();
        !is_lone || self.rules.any.has(Known::Move) || tiles.len() < self.start.things.len()
    }

    fn object_of(&self, body: usize) -> Option<ObjectId> {
        self.start.objects.iter().copied().find(|&object| self.body_of(object) == Some(body))
    }
}

impl Fixpoint {
    fn why_no_win(&self) -> NoWin {
        let (bodies, catalog) = (&self.bodies, &self.bodies.start.catalog);
        if bodies.that_may_be(Known::You).next().is_none() {
            return NoWin::NoPlayer;
        }
        let is_goal =
            |word: WordId| catalog.lexicon.known(word).is_some_and(|known| WordSet::GOALS.has(known));
        let words = |is_wanted: &dyn Fn(WordId) -> bool| -> Vec<usize> {
            let word = |body: usize| catalog.facts(bodies.list[body].kind).word;
            let is_text = |body: usize| bodies.list[body].noun == Noun::TEXT;
            (0..bodies.list.len())
                .filter(|&body| is_text(body) && word(body).is_some_and(is_wanted))
                .collect()
        };
        let claims = self.rules.possible.iter().map(|rule| rule.claim);
        let mut subjects: Vec<Term> = claims
            .filter(|&(_, verb, argument)| {
                is_goal(argument.word) && !argument.negated && catalog.lexicon.means(verb, Known::Is)
            })
            .map(|(subject, ..)| subject)
            .collect();
        subjects.sort_unstable();
        subjects.dedup();
        if subjects.is_empty() {
            let verbs = bodies.union(words(&|word| catalog.lexicon.means(word, Known::Is)).into_iter());
            let unspellable = |body: usize| {
                let tiles = &bodies.list[body].tiles;
                Some(NoWin::Unspellable {
                    word: bodies.object_of(body)?,
                    can_move: !bodies.list[body].entered.is_empty(),
                    can_follow_is: Axis::BOTH
                        .into_iter()
                        .any(|axis| verbs.shifted(axis.forward()).meets(tiles)),
                })
            };
            return words(&is_goal).into_iter().find_map(unspellable).unwrap_or(NoWin::NoGoalWord);
        }
        let Some(goal) = bodies.goals().next() else {
            return NoWin::NoGoalThing { subjects, is_cancelled: !bodies.rules.any.meets(WordSet::GOALS) };
        };
        let is_only_goal = bodies.goals().count() == 1 && bodies.list[goal].is_single;
        NoWin::OutOfReach { goal: bodies.object_of(goal), is_only_goal }
    }
}
