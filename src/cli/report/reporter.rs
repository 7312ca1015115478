//! Gives each file to the chosen format, and prints the whole.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::flags::Reporting;
use super::format::{Format, Passage, Shape, Totals};
use super::subject::{Manner, Subject};
use super::tally::Tally;
use crate::analysis::Analysis;
use crate::cli::output::{self, Paint};
use crate::project::{Candidate, paths};
use crate::text::phrase;

pub struct Reporter<'a> {
    format: &'static Format,
    manner: Manner,
    to_stderr: bool,
    root: &'a Path,
    mild_so_far: [AtomicUsize; 3],
}

/// One file's share of the output.
pub struct Part {
    passages: Vec<Passage>,
    tally: Tally,
}

impl Part {
    pub fn fails(&self) -> bool {
        self.tally.fails()
    }
}

impl<'a> Reporter<'a> {
    pub fn new(flags: &Reporting, cwd: &'a Path, to_stderr: bool) -> Result<Self, String> {
        let paint = if to_stderr { Paint::for_stderr() } else { Paint::for_stdout() };
        let manner = Manner { paint, min_severity: flags.min_severity };
        Ok(Self {
            format: flags.format()?,
            manner,
            to_stderr,
            root: paths::repository_root(cwd).unwrap_or(cwd),
            mild_so_far: Default::default(),
        })
    }

    pub fn is_document(&self) -> bool {
        self.format.shape == Shape::Document
    }

    pub fn part(&self, file: &Candidate, analysis: &Analysis) -> Part {
        let mut subject = Subject::new(&file.shown, analysis, self.manner);
        subject.rooted = Some((self.root, &file.settings.path));
        if self.format.shape == Shape::Prose {
            subject.try_safe_fixes();
            for (least, total) in self.mild_so_far.iter().enumerate() {
                let own = subject.tally.findings(|weight| !weight.fails && weight.severity as usize >= least);
                subject.mild_so_far[least] = own + total.fetch_add(own, Ordering::Relaxed);
            }
        }
        Part { passages: (self.format.file)(&subject), tally: subject.tally }
    }

    /// `notes` says what was fixed or marked.
    pub fn print(&self, parts: Vec<Part>, notes: &str) -> Result<(), String> {
        let (mut totals, mut passages) =
            (Totals { tally: Tally::default(), manner: self.manner }, Vec::new());
        for part in parts {
            totals.tally.include(&part.tally);
            passages.extend(part.passages);
        }
        let mut texts = (self.format.whole)(passages, &totals);
        let mut notes = notes.to_owned();
        if totals.tally.hidden_failing > 0 {
            let hidden = phrase::count(totals.tally.hidden_failing, "finding");
            notes += &format!("The check fails on {hidden} that --min-severity hides.\n");
        }
        if self.format.shape == Shape::Prose {
            texts.extend([notes, totals.tally.summary(self.manner.paint)]);
        } else {
            output::log(&notes);
        }
        if self.to_stderr {
            output::log(&texts.concat());
            return Ok(());
        }
        output::print_all(texts)
    }
}
