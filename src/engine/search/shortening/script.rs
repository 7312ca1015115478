//! A win as a list of pushes, which can be played again after some of them have changed.

use crate::engine::model::Move;
use crate::engine::play::{Id, Spot};
use crate::engine::search::macros::{Order, Pilot, PilotStatus, TerrainLayer};

/// A part of a win: a walk, and then one move some times over.
#[derive(Clone, Copy)]
pub struct Stroke {
    /// Who walks, and to where. None where every move is a stroke of its own.
    pub walk: Option<(Id, Spot)>,
    pub input: Move,
    pub times: usize,
    /// What it pushes or pulls, and from which tile.
    pub cargo: Option<(Id, Spot)>,
}

/// A win as strokes. Before each, the number of moves so far and the state.
#[derive(Default)]
pub struct Strokes {
    pub strokes: Vec<Stroke>,
    pub checkpoints: Vec<(usize, Vec<u8>)>,
    /// The exact steps of its walks may matter, since more moves than one player.
    pub is_delicate: bool,
}

impl Strokes {
    /// Unless it `plans_walks`, each move is a stroke of its own.
    pub fn of(pilot: &mut Pilot, win: &[Move], plans_walks: bool) -> Strokes {
        let (mut script, mut checkpoint) = (Strokes::default(), (0, Vec::new()));
        pilot.restart(win.len());
        pilot.save(&mut checkpoint.1);
        for (&input, count) in win.iter().zip(1..) {
            let mut stroke = Stroke { walk: None, input, times: 1, cargo: None };
            let mut is_walk = false;
            if plans_walks {
                pilot.survey();
                script.is_delicate |= pilot.terrain.players.len() != 1 || pilot.terrain.is_lively();
                (stroke, is_walk) = foresee(pilot, stroke);
            }
            let rules = pilot.simulation.fingerprint();
            if pilot.play(input) && is_walk && pilot.simulation.fingerprint() == rules {
                continue;
            }
            if pilot.standing == PilotStatus::Lost {
                break;
            }
            let follows_on = |last: &&mut Stroke| {
                checkpoint.0 + 1 == count
                    && last.input == input
                    && stroke.cargo.is_some()
                    && last.cargo.map(|cargo| cargo.0) == stroke.cargo.map(|cargo| cargo.0)
            };
            let last = script.strokes.last_mut().filter(follows_on);
            let before = std::mem::replace(&mut checkpoint, (count, Vec::new()));
            pilot.save(&mut checkpoint.1);
            match last {
                Some(last) => last.times += 1,
                None => {
                    script.strokes.push(stroke);
                    script.checkpoints.push(before);
                }
            }
        }
        script
    }
}

/// Returns whether the strokes win, if need be with a last walk or wait.
pub fn perform(pilot: &mut Pilot, strokes: &[Stroke], plans_walks: bool) -> bool {
    let mut slips = 0;
    for stroke in strokes {
        slips += usize::from(!perform_one(pilot, stroke));
        if slips > 2 || matches!(pilot.standing, PilotStatus::Won | PilotStatus::Lost) {
            return pilot.standing == PilotStatus::Won;
        }
    }
    if plans_walks {
        pilot.survey();
        let goal = pilot.terrain[TerrainLayer::Goal].and(&pilot.terrain.region).nth(0);
        match goal.zip(pilot.terrain.players.first()) {
            Some((goal, &player)) => _ = pilot.obey(player, Order::Visit(goal)),
            None if pilot.terrain.is_lively() => _ = (0..16).all(|_| pilot.play(Move::Wait)),
            None => {}
        }
    }
    pilot.standing == PilotStatus::Won
}

/// Fills in who makes a move and what it is about to move. Also returns whether it looks like a plain step.
fn foresee(pilot: &Pilot, stroke: Stroke) -> (Stroke, bool) {
    let (terrain, position) = (&pilot.terrain, pilot.simulation.position());
    let mut players = terrain.players.iter().map(|&id| (id, position[id].spot));
    let lead = players.clone().next();
    let Move::Go(way) = stroke.input else { return (Stroke { walk: lead, ..stroke }, false) };
    let acts = |&(_, spot): &(Id, Spot)| {
        [TerrainLayer::Pushable, TerrainLayer::Hazard, TerrainLayer::Reactive, TerrainLayer::Goal]
            .into_iter()
            .any(|layer| terrain[layer].has(spot.next(way)))
            || terrain[TerrainLayer::Pullable].has(spot.next(way.opposite()))
    };
    let Some((player, spot)) = players.find(acts) else {
        return (Stroke { walk: lead, ..stroke }, lead.is_some());
    };
    let cargo = terrain.cargo.iter().find(|cargo| cargo.handle(cargo.spot, way) == spot);
    (Stroke { walk: Some((player, spot)), cargo: cargo.map(|cargo| (cargo.id, cargo.spot)), ..stroke }, false)
}

/// Returns whether it went as planned. Cargo that is not where it was is carried to where it was to go.
fn perform_one(pilot: &mut Pilot, &Stroke { walk, input, times, cargo }: &Stroke) -> bool {
    if let Some((player, spot)) = walk {
        pilot.survey();
        let players = &pilot.terrain.players;
        let Some(&player) = players.iter().find(|&&id| id == player).or(players.first()) else {
            return false;
        };
        if let (Some((id, from)), Move::Go(way)) = (cargo, input)
            && pilot.spot_of(id) != Some(from)
        {
            let to = from.after(way, times);
            let ways = if pilot.terrain.floor.has(to) { Order::ANY_WAY } else { Order::only(way) };
            return pilot.spot_of(id) == Some(to) || pilot.obey(player, Order::Carry { id, to, ways });
        }
        if pilot.walk(player, &pilot.terrain.floor.clone(), spot).is_none() {
            return false;
        }
    }
    (0..times).for_each(|_| _ = pilot.play(input));
    true
}
