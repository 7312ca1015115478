//! A mapping as a format like any other.

use std::sync::Arc;

use super::edit::MappedNotation;
use super::mapping::{FileShape, Mapping};
use super::read::read;
use crate::format::Document;
use crate::format::reader::TextFormat;

/// It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Mapped(Arc<Mapping>);

impl Mapped {
    pub(in crate::format) fn new(mapping: Mapping) -> Self {
        Self(Arc::new(mapping))
    }
}

impl TextFormat for Mapped {
    fn parse(&self, text: &str) -> Document {
        let mut document = read(&self.0, text);
        for (index, level) in document.levels.iter_mut().enumerate() {
            level.notes.notation = Some(Arc::new(MappedNotation::new(self.0.clone(), index)));
        }
        document
    }

    fn is_json(&self) -> bool {
        matches!(self.0.shape, FileShape::Json(_))
    }
}
