//! Explains one turn: why the player could not move, or why nothing is YOU or WIN after it.

use foldhash::HashSet;

use super::narrator::Narrator;
use crate::engine::{
    Actor, Cell, Direction, Effect, Event, Game, Known, Move, ObjectId, Outcome, Rule, Rulebook, word_name,
};
use crate::text::{escape, phrase};

/// How far a row of pushed things is followed.
const MAX_CHAIN: usize = 64;

/// A sentence, and the tiles that it speaks of.
pub struct Explanation {
    pub text: String,
    pub cells: Vec<Cell>,
    /// The object of the level that it is about.
    pub object: Option<ObjectId>,
}

impl Explanation {
    pub fn new(text: String, cells: Vec<Cell>) -> Self {
        Self { text, cells, object: None }
    }
}

#[derive(Clone)]
pub struct PlayedTurn {
    pub before: Game,
    pub after: Game,
}

impl PlayedTurn {
    pub fn new(before: Game, input: Move) -> Self {
        let mut after = before.clone();
        after.play(input);
        Self { before, after }
    }

    /// `baba walks into the wall at (3, 1)`.
    pub fn bump(&mut self, narrator: Narrator) -> Option<Explanation> {
        let (actor, toward, by) = self.after.events().iter().find_map(|event| match event {
            Event::Blocked { actor, toward, by } => Some((actor, *toward, by.as_ref())),
            _ => None,
        })?;
        let player = narrator.actor(actor);
        let Some(by) = by else {
            let text = format!(
                "{player} walks {} into the edge of the board at {}",
                toward.name(),
                narrator.tile(actor.cell)
            );
            return Some(Explanation::new(text, vec![actor.cell]));
        };
        let board = self.before.board();
        let [pushed, stopping] =
            [Known::Push, Known::Stop].map(|property| self.before.things_that_are(property));
        let is_pushed = |object: &ObjectId| {
            pushed.binary_search(object).is_ok() || word_name(board.kind(*object)).is_some()
        };
        let on = |cell: Cell| {
            board.objects().filter({
                let board = &board;
                move |&object| board.cell(object) == cell
            })
        };
        let obstacle = format!("{} at {}", narrator.kind(&by.kind, false), narrator.tile(by.cell));
        let own = on(by.cell).find(|&object| board.kind(object) == by.kind);
        let is_stop = own.is_some_and(|object| stopping.contains(&object));
        if !own.as_ref().is_some_and(is_pushed) {
            let why = if is_stop { ", which is STOP" } else { "" };
            return Some(Explanation::new(
                format!("{player} walks into {obstacle}{why}"),
                vec![actor.cell, by.cell],
            ));
        }

        let mut cause =
            Explanation::new(format!("{player} cannot push {obstacle}"), vec![actor.cell, by.cell]);
        for cell in (1..MAX_CHAIN as i64).map(|tiles| ahead(by.cell, toward, tiles)) {
            if !board.contains(cell) {
                cause.text += ", as the edge of the board is in the way";
            } else if let Some(wall) = on(cell).find(|object| stopping.contains(object) && !is_pushed(object))
            {
                cause.text += &format!(", as {} is in the way", narrator.placed(&board, wall));
                cause.cells.push(cell);
            } else if on(cell).any(|object| is_pushed(&object)) {
                continue;
            } else if is_stop {
                cause.text += ", which is STOP";
            }
            break;
        }
        Some(cause)
    }

    /// Why nothing has a word with this effect after a turn before which something had.
    pub fn loss(&mut self, narrator: Narrator, effect: Effect) -> Explanation {
        if let Outcome::Destroyed(collapse) = self.after.outcome() {
            return Explanation::new(narrator.collapse(collapse), Vec::new());
        }
        let book = self.before.rulebook();
        let words = Known::EVERY.iter().filter(|known| known.effect() == effect);
        let holders = words.flat_map(|&known| self.before.things_that_are(known));
        let kinds: HashSet<&str> = holders.map(|object| book.board.kind(object)).collect();
        let gives = |rule: &&Rule| {
            rule.cancelled_by.is_none()
                && !rule.argument.term.negated
                && book.lexicon.effect(rule.argument.term.word) == effect
        };
        let in_force = self.after.rules_in_force();
        let is_lost = |rule: &&Rule| in_force.binary_search(&book.text(rule)).is_err();
        let lapsed = |rule: &Rule| {
            let cells = cells_of(&book, rule);
            Explanation::new(format!("{} stops holding for anything", rule_text(&book, rule)), cells)
        };
        let giving = || book.rules.iter().filter(gives);
        self.demise(narrator, &|actor| effect == Effect::Controls && actor.is_you)
            .or_else(|| giving().find(is_lost).map(|rule| self.breach(narrator, &book, rule)))
            .or_else(|| self.demise(narrator, &|actor| kinds.contains(actor.kind.as_str())))
            .or_else(|| giving().next().map(lapsed))
            .unwrap_or_else(|| Explanation::new("the rules change".into(), Vec::new()))
    }

    /// The last time in the turn that such a thing was destroyed or changed.
    fn demise(&self, narrator: Narrator, is_meant: &dyn Fn(&Actor) -> bool) -> Option<Explanation> {
        self.after.events().iter().rev().find_map(|event| match event {
            Event::Destroyed { actor, .. } | Event::Changed { actor, .. } if is_meant(actor) => {
                Some(Explanation {
                    text: narrator.event(event)?,
                    cells: vec![actor.cell],
                    object: actor.object,
                })
            }
            _ => None,
        })
    }

    /// What put a rule of `book`, the board before the turn, out of force.
    fn breach(&self, narrator: Narrator, book: &Rulebook, rule: &Rule) -> Explanation {
        let (text, mut cells) = (rule_text(book, rule), cells_of(book, rule));
        let now = self.after.rulebook();
        let same = now.rules.iter().filter(|other| other.claim() == rule.claim());
        if let Some(by) = same.filter_map(|same| same.cancelled_by).next().map(|index| &now.rules[index]) {
            return Explanation::new(
                format!("{} is formed, and cancels {text}", rule_text(&now, by)),
                cells_of(&now, by),
            );
        }
        let is_its_word = |actor: &Actor| actor.spells && cells.contains(&actor.cell);
        if let Some(cause) = self.demise(narrator, &is_its_word) {
            return Explanation { text: format!("{}, which breaks {text}", cause.text), ..cause };
        }
        let Some((word, to)) = self.steps().find(|(actor, _)| is_its_word(actor)) else {
            return Explanation::new(format!("{text} is broken"), cells);
        };
        let (name, tile) = (escape::name(word_name(&word.kind).unwrap_or(&word.kind)), narrator.tile(to));
        let text = match self.pusher(word, to) {
            Some(pusher) => {
                format!("{} pushes {name} to {tile}, which breaks {text}", narrator.actor(pusher))
            }
            None => format!("{name} moves to {tile}, which breaks {text}"),
        };
        cells.push(to);
        Explanation::new(text, cells)
    }

    fn steps(&self) -> impl Iterator<Item = (&Actor, Cell)> {
        self.after.events().iter().filter_map(|event| match event {
            Event::Moved { actor, to } => Some((actor, *to)),
            _ => None,
        })
    }

    /// The last of the things that stepped in a row behind this one.
    fn pusher<'a>(&'a self, pushed: &'a Actor, to: Cell) -> Option<&'a Actor> {
        let way = |from: Cell, to: Cell| (to.x - from.x, to.y - from.y);
        let behind = |front: &&Actor| {
            let follows = |(actor, end): &(&Actor, Cell)| {
                *end == front.cell && way(actor.cell, *end) == way(pushed.cell, to)
            };
            self.steps().find(follows).map(|(actor, _)| actor).filter(|_| !front.is_you)
        };
        std::iter::successors(Some(pushed), behind).take(MAX_CHAIN).skip(1).last()
    }
}

pub fn rule_text(book: &Rulebook, rule: &Rule) -> String {
    phrase::shorten(&escape::plain(&book.text(rule)), 100)
}

fn cells_of(book: &Rulebook, rule: &Rule) -> Vec<Cell> {
    book.sentences[rule.sentence]
        .objects
        .iter()
        .take(MAX_CHAIN)
        .map(|&object| book.board.cell(object))
        .collect()
}

fn ahead(cell: Cell, direction: Direction, tiles: i64) -> Cell {
    let (axis, way) = direction.heading();
    cell.step(axis, way * tiles)
}
