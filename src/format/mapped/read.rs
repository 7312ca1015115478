//! Reads a file in whichever shape its table gives.

use super::mapping::{FileShape, Mapping};
use super::{grid, lines, tree};
use crate::format::Document;

pub fn read(mapping: &Mapping, text: &str) -> Document {
    match &mapping.shape {
        FileShape::Lines(frame, layout) => lines::read(mapping, frame, layout, text),
        FileShape::Grid(frame, layout) => grid::read(mapping, frame, layout, text, &mut |_, _| {}),
        FileShape::Json(paths) => tree::read(mapping, paths, text),
    }
}
