//! A level's things as play first meets them.

use std::sync::Arc;

use super::catalog::{Kind, KindCatalog};
use super::limits::{self, Limit};
use super::spot::Spot;
use crate::engine::model::{Board, Direction, Lexicon, ObjectId};

#[derive(Debug)]
pub struct StartState {
    pub catalog: KindCatalog,
    /// The objects that are on the board, in the order of `things`.
    pub objects: Vec<ObjectId>,
    pub things: Vec<(Kind, Spot, Direction)>,
}

impl StartState {
    /// `order` ranks an object by its tile and its place in that tile's stack.
    pub fn new(
        board: &Board,
        lexicon: &Arc<Lexicon>,
        order: impl Fn(Spot, u64) -> u64,
    ) -> Result<Self, Limit> {
        if board.object_count() > limits::SLOTS {
            return Err(Limit::Things);
        }
        let catalog = KindCatalog::new(board, lexicon)?;
        let mut heights = vec![0_u16; catalog.size.tiles()];
        let mut rank = |object: ObjectId| {
            let spot = Spot::of(board.cell(object));
            let height = &mut heights[catalog.size.index(spot)?];
            *height += 1;
            Some(order(spot, (*height - 1).into()) << 16 | u64::from(object.0))
        };
        let mut ranked: Vec<u64> = board.objects_on_board().filter_map(&mut rank).collect();
        ranked.sort_unstable();
        let objects: Vec<ObjectId> =
            ranked.into_iter().map(|rank| ObjectId(u32::from(rank as u16))).collect();
        let thing = |&object: &ObjectId| {
            (Kind(board.kind_id(object).index() as u16), Spot::of(board.cell(object)), board.facing(object))
        };
        Ok(Self { things: objects.iter().map(thing).collect(), objects, catalog })
    }

    /// A board of the level's size with these things on it.
    pub fn board(&self, things: impl Iterator<Item = (Kind, Spot, Direction)>) -> Board {
        let mut board = Board::new(self.catalog.size.width.into(), self.catalog.size.height.into());
        for (kind, spot, facing) in things {
            let object = board.place(&self.catalog.facts(kind).name, spot.cell());
            board.turn(object, facing);
        }
        board
    }
}
