//! Turns a path into moves, and first drops the pushes that the win turns out not to need.

use super::constraints::Pending;
use super::plan::Plan;
use super::store::Edge;
use super::walks::Walks;
use crate::engine::model::{MAX_MOVES, Move};
use crate::engine::play::{Outcome, Simulation};

/// How many edges in a row are tried without, in this order.
const CUTS: [usize; 7] = [24, 8, 4, 2, 1, 3, 1];
/// The work that all those tries may take.
const WORK: usize = 20_000_000;

struct Player<'a> {
    simulation: Box<dyn Simulation>,
    plan: &'a Plan<'a>,
    pending: Pending,
    walks: Walks,
    turns: usize,
}

/// None where the moves are too many.
pub fn moves(
    start: &dyn Simulation,
    plan: &Plan,
    mut edges: Vec<Edge>,
    may_go_on: &dyn Fn() -> bool,
) -> Option<Vec<Move>> {
    let mut player = Player { simulation: start.fork(), plan, pending: 0, walks: Walks::default(), turns: 0 };
    // The same on every machine, unlike the work that play counts.
    let most_turns = WORK / (start.position().things().len() + 100);
    let mut first = vec![plan.monitor.pending_at_start(start)];
    start.save(&mut first);
    let mut best = Vec::new();
    if !player.wins(&first, &edges, &mut best) {
        debug_assert!(best.len() > MAX_MOVES, "a found path does not replay");
        return None;
    }
    for cut in CUTS {
        let (mut state, mut played, mut index) = (first.clone(), Vec::new(), 0);
        while index + cut < edges.len() && player.turns < most_turns && may_go_on() {
            let mut moves = played.clone();
            if player.wins(&state, &edges[index + cut..], &mut moves) && moves.len() < best.len() {
                edges.drain(index..index + cut);
                best = moves;
            } else if player.wins(&state, &edges[index..=index], &mut played) {
                break;
            } else {
                state = vec![player.pending];
                player.simulation.save(&mut state);
                index += 1;
            }
        }
    }
    Some(best)
}

impl Player<'_> {
    /// Plays edges from a state, every step of their walks too, and adds their moves.
    fn wins(&mut self, state: &[u8], edges: &[Edge], moves: &mut Vec<Move>) -> bool {
        self.pending = state[0];
        self.simulation.load(&state[1..]);
        for &edge in edges {
            let Some(walk) = self.walk(edge) else { return false };
            for input in walk.into_iter().chain([edge.input()]) {
                let anchors = self.plan.monitor.anchors(&*self.simulation);
                let outcome = self.simulation.play(input);
                moves.push(input);
                self.turns += 1;
                match self.plan.monitor.after_turn(&*self.simulation, &anchors, self.pending) {
                    Some(pending) if moves.len() <= MAX_MOVES => self.pending = pending,
                    _ => return false,
                }
                if outcome.is_over() {
                    return outcome == Outcome::Won && self.pending == 0;
                }
            }
        }
        false
    }

    fn walk(&mut self, edge: Edge) -> Option<Vec<Move>> {
        let Some(tile) = edge.tile() else { return Some(Vec::new()) };
        let walker = self.walks.survey(&*self.simulation)?;
        let position = self.simulation.position();
        let (from, to) = (position[walker].spot, position.size.spot(tile));
        if from == to {
            return Some(Vec::new());
        }
        self.turns += position.size.tiles() / 128;
        self.walks.measure(position.size, to, &mut Vec::new());
        Some(self.walks.way_from(position.size, from)).filter(|walk| !walk.is_empty())
    }
}
