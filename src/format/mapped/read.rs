//! Reads a file in whichever shape its table gives.

use super::mapping::{Mapping, Shape};
use super::{grid, lines, tree};
use crate::format::Document;

pub fn read(mapping: &Mapping, text: &str) -> Document {
    match &mapping.shape {
        Shape::Lines(frame, layout) => lines::read(mapping, frame, layout, text),
        Shape::Grid(frame, layout) => grid::read(mapping, frame, layout, text, &mut |_, _| {}),
        Shape::Json(paths) => tree::read(mapping, paths, text),
    }
}
