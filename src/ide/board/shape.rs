//! The tiles that a stroke or a drag covers.

use serde::Deserialize;

use crate::engine::{Axis, Cell};
use crate::text::phrase;

/// The most tiles that one gesture may add to a file.
pub const MAX_TILES: usize = 10_000;

/// A tile as the plug-ins write it.
pub type Pair = [i64; 2];

pub fn cell([x, y]: Pair) -> Cell {
    Cell::new(x, y)
}

pub fn pair(cell: Cell) -> Pair {
    [cell.x, cell.y]
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Region {
    Cells {
        cells: Vec<Pair>,
    },
    /// Joined by lines, since a fast pointer skips tiles.
    Path {
        cells: Vec<Pair>,
    },
    Line {
        from: Pair,
        to: Pair,
    },
    /// The edge of a rectangle.
    Box {
        from: Pair,
        to: Pair,
    },
    Area {
        from: Pair,
        to: Pair,
    },
}

impl Region {
    /// Each tile once, in the order of the stroke.
    pub fn tiles(&self) -> Result<Vec<Cell>, String> {
        let tiles: Box<dyn Iterator<Item = Cell>> = match self {
            Region::Cells { cells } => Box::new(cells.iter().copied().map(cell)),
            Region::Path { cells } => Box::new(path(cells.clone())),
            Region::Line { from, to } => Box::new(path(vec![*from, *to])),
            Region::Box { from, to } => {
                let ([left, top], [right, bottom]) = corners(*from, *to);
                Box::new(path(vec![[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]))
            }
            Region::Area { from, to } => {
                let ([left, top], [right, bottom]) = corners(*from, *to);
                Box::new((top..=bottom).flat_map(move |y| (left..=right).map(move |x| Cell::new(x, y))))
            }
        };
        let mut seen = foldhash::HashSet::default();
        let tiles: Vec<Cell> = tiles.filter(|&tile| seen.insert(tile)).take(MAX_TILES + 1).collect();
        if tiles.len() > MAX_TILES {
            return Err(format!("One stroke covers at most {} tiles.", phrase::thousands(MAX_TILES)));
        }
        Ok(tiles)
    }

    /// A test for the shape's tiles. An area may be of any size.
    pub fn covering(&self) -> Result<Box<dyn Fn(Cell) -> bool>, String> {
        if let Region::Area { from, to } = self {
            let ([left, top], [right, bottom]) = corners(*from, *to);
            return Ok(Box::new(move |Cell { x, y }| {
                (left..=right).contains(&x) && (top..=bottom).contains(&y)
            }));
        }
        let tiles: foldhash::HashSet<Cell> = self.tiles()?.into_iter().collect();
        Ok(Box::new(move |tile| tiles.contains(&tile)))
    }

    /// Where a sentence that is written along the shape starts, and which way it reads.
    pub fn start(&self) -> Option<(Cell, Axis)> {
        let (from, to) = match self {
            Region::Cells { cells } | Region::Path { cells } => (*cells.first()?, *cells.last()?),
            Region::Line { from, to } | Region::Box { from, to } | Region::Area { from, to } => (*from, *to),
        };
        let is_down = from[1].abs_diff(to[1]) > from[0].abs_diff(to[0]);
        Some((cell(from), if is_down { Axis::Down } else { Axis::Across }))
    }
}

fn corners(a: Pair, b: Pair) -> (Pair, Pair) {
    ([a[0].min(b[0]), a[1].min(b[1])], [a[0].max(b[0]), a[1].max(b[1])])
}

fn path(points: Vec<Pair>) -> impl Iterator<Item = Cell> {
    (0..points.len()).flat_map(move |index| line(points[index.saturating_sub(1)], points[index]))
}

/// One tile for each step along the longer side.
fn line(from: Pair, to: Pair) -> impl Iterator<Item = Cell> {
    let steps = i128::from(from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])));
    (0..=steps).map(move |step| {
        let along = |axis: usize| {
            let length = i128::from(to[axis]) - i128::from(from[axis]);
            (i128::from(from[axis]) + (2 * length * step + steps).div_euclid(2 * steps.max(1))) as i64
        };
        Cell::new(along(0), along(1))
    })
}
