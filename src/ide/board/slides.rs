//! Where the things on a board have just come from, so that a page can slide them.

use foldhash::HashMap;
use serde::Serialize;

use super::picture::MAX_LISTED;
use super::shape::{Pair, pair};
use crate::engine::{Actor, Board, Cell, Event, ObjectId};

#[derive(Serialize)]
pub struct Slide {
    /// Its id in the picture.
    object: usize,
    from: Pair,
    to: Pair,
}

/// `board` is that after the turn which had these events.
pub fn slides(board: &Board, events: &[Event]) -> Vec<Slide> {
    let mut journeys: Vec<(&Actor, Cell)> = Vec::new();
    for event in events {
        let Event::Moved { actor, to } = event else { continue };
        // A thing may take several steps in a turn.
        let goes_on = |(first, at): &(&Actor, Cell)| {
            first.object.is_some() && first.object == actor.object && *at == actor.cell
        };
        match journeys.iter().position(goes_on) {
            Some(index) => journeys[index].1 = *to,
            None if journeys.len() < MAX_LISTED => journeys.push((actor, *to)),
            None => {}
        }
    }
    let mut standing: HashMap<(Cell, &str), Vec<ObjectId>> =
        journeys.iter().map(|(actor, to)| ((*to, actor.kind.as_str()), Vec::new())).collect();
    for object in board.objects() {
        standing.entry((board.cell(object), board.kind(object))).and_modify(|stack| stack.push(object));
    }
    let moved = journeys.iter().filter(|(actor, to)| actor.cell != *to);
    moved
        .filter_map(|&(actor, to)| {
            let object = standing.get_mut(&(to, actor.kind.as_str()))?.pop()?;
            Some(Slide { object: object.index(), from: pair(actor.cell), to: pair(to) })
        })
        .collect()
}
