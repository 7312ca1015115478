//! What an output format is.

use super::subject::{Manner, Subject};
use super::tally::{Tally, Weight};

pub struct Format {
    pub name: &'static str,
    pub shape: Shape,
    /// One file's share. It is written by the thread that checked the file.
    pub file: fn(&Subject) -> Vec<Passage>,
    /// The pieces of the output, from the passages of all files in their order.
    pub whole: fn(Vec<Passage>, &Totals) -> Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// For a person. It ends in `Tally::summary`, after the notes.
    Prose,
    Lines,
    /// A script expects it even when there is nothing in it.
    Document,
}

pub struct Passage {
    pub text: String,
    /// Of the findings in it, for a format that sorts or folds by that.
    pub weight: Option<Weight>,
}

impl Passage {
    pub fn only(text: String) -> Vec<Passage> {
        vec![Passage { text, weight: None }]
    }

    pub fn texts(passages: Vec<Passage>) -> impl Iterator<Item = String> {
        passages.into_iter().map(|passage| passage.text)
    }
}

pub struct Totals {
    pub tally: Tally,
    pub manner: Manner,
}
