//! A level's shortcuts and its review, as lines that lead to a replay or to tiles.

use serde::Serialize;

use super::picture::MAX_LISTED;
use super::replays::{self, ReplayView};
use super::shape::{Pair, pair};
use crate::analysis::CompiledLevel;
use crate::analysis::review::{Line, Review, Section};
use crate::analysis::solving::Shortcut;
use crate::engine::ObjectId;
use crate::ide::review;
use crate::text::phrase;

#[derive(Serialize)]
pub struct ReportSection {
    heading: String,
    lines: Vec<ReportLine>,
}

#[derive(Serialize)]
pub struct ReportLine {
    text: String,
    replay: Option<ReplayView>,
    cells: Vec<Pair>,
}

#[derive(Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum ReviewView {
    Running {
        /// The most that it takes.
        seconds: u64,
    },
    Done {
        sections: Vec<ReportSection>,
        /// The ids of the drawn objects to fade.
        spare: Vec<usize>,
    },
}

pub fn shortcut_lines(shortcuts: &[Shortcut]) -> Vec<ReportLine> {
    let line = |(shortcut, replay): (&Shortcut, _)| {
        let text = phrase::capitalised(shortcut.story.clone());
        ReportLine { text, replay: Some(replay), cells: Vec::new() }
    };
    shortcuts.iter().zip(replays::of_shortcuts(shortcuts)).map(line).collect()
}

impl ReviewView {
    pub const RUNNING: Self = Self::Running { seconds: review::TIME.as_secs() };

    pub fn of(level: &CompiledLevel, review: &Review, drawn: &[ObjectId]) -> Self {
        let mut replays = replays::of_ways(review);
        let mut line = |Line { text, way, spare }| {
            let objects = spare.iter().flat_map(|spare| &spare.objects).take(MAX_LISTED);
            let cells = objects.map(|&object| pair(level.book.board.cell(object))).collect();
            ReportLine { text, replay: way.and_then(|_| replays.next()), cells }
        };
        let section = |Section { heading, lines, .. }| ReportSection {
            heading,
            lines: lines.into_iter().map(&mut line).collect(),
        };
        let spare = foldhash::HashSet::from_iter(review.spare.iter().flat_map(|spare| &spare.objects));
        Self::Done {
            sections: review.sections().into_iter().map(section).collect(),
            spare: drawn
                .iter()
                .filter(|object| spare.contains(object))
                .map(|object| object.index())
                .collect(),
        }
    }
}
