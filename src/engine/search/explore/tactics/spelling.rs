//! The tactic that spells a sentence: one word stays where it is, and the others are carried to it.
//!
//! The shapes below only suggest what to try. The parser says what the words then spell.

use smallvec::SmallVec;

use super::situation::{FAR, Orders, Situation};
use crate::engine::model::{Direction, Known, Role};
use crate::engine::play::Spot;
use crate::engine::search::macros::{Cargo, Order, TerrainLayer};

/// For each place of a sentence, the roles that fit there.
type Shape = &'static [&'static [Role]];

const NOUN: &[Role] = &[Role::Noun];
const VERB: &[Role] = &[Role::Verb];
const ARGUMENT: &[Role] = &[Role::Noun, Role::Property];
/// Each with its weight, and the role without which it cannot be spelled.
const SHAPES: [(Shape, usize, Role); 7] = [
    (&[NOUN, VERB, ARGUMENT], 12, Role::Verb),
    (&[NOUN, VERB, &[Role::Not], ARGUMENT], 3, Role::Not),
    (&[&[Role::Not], NOUN, VERB, ARGUMENT], 3, Role::Not),
    (&[NOUN, &[Role::And], NOUN, VERB, ARGUMENT], 2, Role::And),
    (&[NOUN, VERB, ARGUMENT, &[Role::And], ARGUMENT], 3, Role::And),
    (&[&[Role::Prefix], NOUN, VERB, ARGUMENT], 5, Role::Prefix),
    (&[NOUN, &[Role::Infix], NOUN, VERB, ARGUMENT], 6, Role::Infix),
];

/// How many times as often WIN is picked as another word.
const WIN_FACTOR: usize = 5;
/// How often, in percent, a word that already fits its place is replaced.
const REPLACING: usize = 35;
const ATTEMPTS: usize = 12;

/// A word that can be moved, with its weight.
type LooseWord = (Cargo, Role, usize);

pub fn spell(now: &mut Situation) -> Option<Orders> {
    let loose = |&(cargo, weight): &(Cargo, usize)| {
        Some((
            cargo,
            now.role(cargo.id)?,
            weight * if now.means(cargo.id, Known::Win) { WIN_FACTOR } else { 1 },
        ))
    };
    let words: SmallVec<[LooseWord; 32]> = now.cargo.iter().filter_map(loose).collect();
    words.first()?;
    let mut near = now.terrain.zone.grown().grown().and(now.terrain.words());
    words.iter().for_each(|(cargo, ..)| near.add(cargo.spot));
    let anchors = near
        .spots()
        .flat_map(|spot| now.position.at(spot))
        .filter_map(|id| Some((now.position[id].spot, now.role(id)?)));
    let anchors: SmallVec<[(Spot, Role); 64]> = anchors.collect();
    let shapes = SHAPES.map(|(shape, weight, needed)| {
        (shape, if anchors.iter().any(|&(_, role)| role == needed) { weight } else { 0 })
    });
    (0..ATTEMPTS).find_map(|_| {
        let (shape, (anchor, role)) =
            (now.rng.weighted(shapes)?, *anchors.get(now.rng.below(anchors.len()))?);
        let place =
            now.rng.weighted(shape.iter().map(|roles| usize::from(roles.contains(&role))).enumerate())?;
        let way = now.rng.pick([Direction::Right, Direction::Down]);
        fill(now, &words, shape, (anchor.after(way.opposite(), place), way), anchor)
    })
}

/// The orders that fill each place of a line with a word that fits, in a random order.
fn fill(
    now: &mut Situation,
    words: &[LooseWord],
    shape: Shape,
    (first, way): (Spot, Direction),
    anchor: Spot,
) -> Option<Orders> {
    let terrain = now.terrain;
    let mut taken: SmallVec<[Spot; 12]> = (0..shape.len()).map(|place| first.after(way, place)).collect();
    let (last, mut orders) = (taken[shape.len() - 1], Orders::new());
    for (to, roles) in shape.iter().enumerate().map(|(place, roles)| (first.after(way, place), roles)) {
        let fits = now.position.at(to).any(|id| now.role(id).is_some_and(|role| roles.contains(&role)));
        let is_open = to != anchor
            && terrain.admits(to)
            && Direction::ALL.into_iter().any(|way| terrain.zone.has(to.next(way)));
        let sideways = Order::only(way.turned(1)) | Order::only(way.turned(3));
        let ways = if terrain[TerrainLayer::Pushable].has(to) { sideways } else { Order::ANY_WAY };
        let is_wanted = is_open && (!fits || now.rng.percent(REPLACING));
        let fitting: SmallVec<[_; 32]> = words
            .iter()
            .filter(|&&(cargo, role, _)| {
                is_wanted
                    && roles.contains(&role)
                    && !taken.contains(&cargo.spot)
                    && now.can_carry(cargo, to, ways)
            })
            .collect();
        match now.rng.weighted(fitting.iter().map(|&&(cargo, _, weight)| (cargo, weight))) {
            Some(cargo) => {
                taken.push(cargo.spot);
                // What stands in the place is pushed out to the side.
                orders.insert(now.rng.below(orders.len() + 1), Order::Carry { id: cargo.id, to, ways });
            }
            None if fits => {}
            None => return None,
        }
    }
    orders.first()?;
    // Now and then the whole sentence is pushed on, as a row.
    if now.rng.percent(15) {
        let (end, way) = now.rng.pick([(first, way), (last, way.opposite())]);
        orders.push(Order::Shove { from: end.next(way.opposite()), way, steps: FAR });
    }
    Some(orders)
}
