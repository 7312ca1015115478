//! Holds the cuts against a known win: from each state on its way, some edge must lead further along it.

use super::dead_ends::CutContext;
use super::expander::{EdgeEnd, EdgeRange, Expander};
use super::store::{self, Edge, Store};
use super::walks::Walks;
use crate::engine::model::Move;
use crate::engine::play::{Simulation, simulate};
use crate::engine::search::constraints::Monitor;
use crate::engine::search::meter::Meter;
use crate::engine::search::request::{Budget, Query, Untimed};

/// How many moves into a win either exhaustive search loses it. None if both keep it to the end.
pub fn win_is_cut_after(query: &Query, win: &[Move]) -> Option<usize> {
    [false, true].into_iter().find_map(|counts_moves| {
        let (mut played, _) = simulate(query.board, query.lexicon, query.physics).unwrap();
        let monitor = Monitor::new(&[], &*played).unwrap();
        let meter = Meter::new(&Budget { time: None, states: None, memory: usize::MAX }, &Untimed);
        let scope = CutContext::new(&*played, &monitor, counts_moves);
        let mut expander = Expander::new(played.fork(), &meter);
        let (mut state, mut at) = (expander.first_state(&scope), 0);
        loop {
            let mut store = Store::default();
            let node = store.add(store::hash(&state), &state, 0, Edge::default());
            expander.clear();
            expander.expand(&scope, &store, EdgeRange::whole(node), |_, _, _, _| true);
            let is_child = |state: &Vec<u8>| {
                let mut ends = expander.children.iter().map(|child| &child.end);
                ends.any(|end| matches!(end, EdgeEnd::State { bytes, .. } if expander.bytes[bytes.clone()] == **state))
            };
            let next = (at..win.len() - 1).find_map(|index| {
                played.play(win[index]);
                Some((stored_forms(&*played, counts_moves).find(is_child)?, index + 1))
            });
            let Some(next) = next else {
                let mut wins = expander.children.iter().filter(|child| matches!(child.end, EdgeEnd::Win));
                return wins.all(|child| counts_moves && at + child.cost as usize > win.len()).then_some(at);
            };
            (state, at) = next;
        }
    })
}

/// A state as the search would store it: as it is, and as one that is calm.
fn stored_forms(played: &dyn Simulation, counts_moves: bool) -> impl Iterator<Item = Vec<u8>> {
    let (mut plain, mut calm) = (vec![0], vec![1]);
    played.save(&mut plain);
    let (mut walks, mut copy) = (Walks::default(), played.fork());
    let calm = walks.survey(played).map(|walker| {
        let spot = played.position()[walker].spot;
        copy.place(walker, if counts_moves { spot } else { walks.flood(spot) });
        copy.save(&mut calm);
        calm
    });
    calm.into_iter().chain([plain])
}
