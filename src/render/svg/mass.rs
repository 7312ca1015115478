//! The outline of a wall or a liquid in a tile of 52 × 52, so that it merges with its neighbours.

use std::fmt::Write;

use crate::engine::Direction;
use crate::render::scene::Joins;

/// How far an open side keeps from the tile's edge.
const INSET: i32 = 2;
/// How far a joined side reaches past the edge, so that no seam shows at any zoom.
const OVERLAP: i32 = -1;
const ROUNDED: i32 = INSET + 9;

/// Path data for the area, and for the line along its open sides.
pub fn outline(joins: Joins) -> (String, String) {
    let (mut area, mut edge) = (String::new(), String::new());
    // Clockwise from the top left. Each corner is worked out as that one, and then turned into place.
    // The last comes first too, to put the pen where the first side starts.
    for (step, quarters) in [3, 0, 1, 2, 3].into_iter().enumerate() {
        let (before, after) = (Direction::Left.turned(quarters), Direction::Up.turned(quarters));
        let corner: &[(char, (i32, i32))] = match (joins.side(before), joins.side(after)) {
            (false, false) => &[('L', (INSET, ROUNDED)), ('Q', (INSET, INSET)), (' ', (ROUNDED, INSET))],
            (false, true) => &[('L', (INSET, OVERLAP))],
            (true, false) => &[('L', (OVERLAP, INSET))],
            (true, true) if joins.corner_after(before) => &[('L', (OVERLAP, OVERLAP))],
            (true, true) => &[('L', (OVERLAP, INSET)), ('Q', (INSET, INSET)), (' ', (INSET, OVERLAP))],
        };
        let skipped = if step == 0 { corner.len() - 1 } else { 0 };
        for (index, &(command, point)) in corner.iter().enumerate().skip(skipped) {
            let (x, y) = (0..quarters).fold(point, |(x, y), _| (52 - y, x));
            let is_lifted = step == 0 || index == 0 && joins.side(before);
            let _ = write!(area, "{}{x} {y}", if step == 0 { 'M' } else { command });
            let _ = write!(edge, "{}{x} {y}", if is_lifted { 'M' } else { command });
        }
    }
    (area + "z", if edge.contains(['L', 'Q']) { edge } else { String::new() })
}
