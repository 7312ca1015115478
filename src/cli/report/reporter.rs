//! Gives each file to the chosen format, and prints the whole.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::flags::ReportFlags;
use super::format::{ReportFormat, ReportKind, RunTotals};
use super::subject::{CheckedFile, ReportOptions};
use super::tally::Tally;
use crate::analysis::Analysis;
use crate::cli::output::{self, Paint};
use crate::project::{Candidate, paths};
use crate::text::phrase;

pub struct Reporter<'a, T> {
    format: ReportFormat<T>,
    manner: ReportOptions,
    to_stderr: bool,
    root: &'a Path,
    mild_so_far: [AtomicUsize; 3],
}

/// One file's section of the report, with its counts.
pub struct FileReport<T> {
    section: T,
    pub tally: Tally,
}

impl<'a, T> Reporter<'a, T> {
    pub fn new(format: ReportFormat<T>, flags: &ReportFlags, cwd: &'a Path, to_stderr: bool) -> Self {
        let paint = if to_stderr { Paint::for_stderr() } else { Paint::for_stdout() };
        let manner = ReportOptions { paint, min_severity: flags.min_severity };
        Self {
            format,
            manner,
            to_stderr,
            root: paths::repository_root(cwd).unwrap_or(cwd),
            mild_so_far: Default::default(),
        }
    }

    pub fn is_document(&self) -> bool {
        self.format.kind == ReportKind::Document
    }

    pub fn file(&self, file: &Candidate, analysis: &Analysis) -> FileReport<T> {
        let mut subject = CheckedFile::new(&file.shown, analysis, self.manner);
        subject.rooted = Some((self.root, &file.settings.path));
        if self.format.kind == ReportKind::Prose {
            subject.try_safe_fixes();
            for (least, total) in self.mild_so_far.iter().enumerate() {
                let own = subject.tally.findings(|weight| !weight.fails && weight.severity as usize >= least);
                subject.mild_so_far[least] = own + total.fetch_add(own, Ordering::Relaxed);
            }
        }
        FileReport { section: (self.format.section)(&subject), tally: subject.tally }
    }

    /// `notes` says what was fixed or marked.
    pub fn print(&self, files: Vec<FileReport<T>>, notes: &str, is_complete: bool) -> Result<(), String> {
        let mut totals = RunTotals { tally: Tally::default(), manner: self.manner, is_complete };
        files.iter().for_each(|file| totals.tally.include(&file.tally));
        let mut texts = (self.format.render)(files.into_iter().map(|file| file.section).collect(), &totals);
        let mut notes = notes.to_owned();
        if totals.tally.hidden_failing > 0 {
            let hidden = phrase::count(totals.tally.hidden_failing, "finding");
            notes += &format!("The check fails on {hidden} that --min-severity hides.\n");
        }
        if self.format.kind == ReportKind::Prose {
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
