//! Runs the lints over one file, and sorts out what is turned off or allowed.

use foldhash::HashSet;

use super::allow::{Allowances, Marks};
use super::facts::{Facts, LevelView};
use super::lints::{limit_exceeded, unknown_object, unused_allow};
use super::severities::Severities;
use super::{ALL, Finding, Fix, Lint, Place, stale};
use crate::engine::Rulebook;
use crate::format::edit::Change;
use crate::format::{Fault, Notes};
use crate::settings::{ConfigLine, Settings, Severity};
use crate::text::cancel;

pub struct Linter<'a> {
    severities: Severities,
    scenery: &'a HashSet<String>,
    allowances: Allowances<'a>,
    /// Something is unknown or damaged, so a finding may be missing only for now.
    has_errors: bool,
    reports: Vec<Report>,
    silenced_faults: Vec<Report>,
}

/// A finding that is neither turned off nor allowed.
#[derive(Debug)]
pub struct Report {
    pub lint: &'static Lint,
    pub severity: Severity,
    /// Whether it fails a check.
    pub fails: bool,
    pub level: Option<usize>,
    pub finding: Finding,
}

impl<'a> Linter<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            severities: Severities::new(settings),
            scenery: &settings.scenery,
            allowances: Allowances::new(&settings.allowed),
            has_errors: false,
            reports: Vec::new(),
            silenced_faults: Vec::new(),
        }
    }

    /// Checks one level, given the faults that its reader found in it.
    pub fn check_level(&mut self, index: usize, book: &Rulebook, notes: &Notes, faults: Vec<Fault>) {
        let mut marks = Marks::new(&notes.marks);
        let had_faults = !faults.is_empty();
        faults.into_iter().for_each(|fault| self.report_fault(fault, &mut marks));

        let unknown_object = &unknown_object::LINT;
        let is_intended = |object| {
            self.severities.of(unknown_object.code).is_none()
                || marks.covers(unknown_object.code, object)
                || self.allowances.covers(unknown_object.code, index, book.board.cell(object))
        };
        cancel::checkpoint();
        let facts = Facts::new(LevelView::new(book, notes), self.scenery, &is_intended);
        let mut findings = Vec::new();
        for (&lint, _) in ALL
            .iter()
            .zip(self.severities.all())
            .filter(|(lint, severity)| severity.is_some() || lint.is_about_reading())
        {
            cancel::checkpoint();
            (lint.check)(&facts, &mut findings);
            for mut finding in findings.drain(..) {
                finding.locate_on(&book.board);
                self.report(lint, Some(index), finding, &mut marks);
            }
        }

        let has_errors = had_faults || !facts.is_certain();
        self.has_errors |= has_errors;
        let stale = stale::marks(&notes.marks, &marks, &self.severities, has_errors);
        for mut finding in stale {
            finding.locate_on(&book.board);
            self.report(&unused_allow::LINT, Some(index), finding, &mut marks);
        }
    }

    /// Reports only what could not be read of a level, and runs no other lint.
    pub fn check_reading(&mut self, index: usize, book: &Rulebook, notes: &Notes, faults: Vec<Fault>) {
        let mut marks = Marks::new(&notes.marks);
        faults.into_iter().for_each(|fault| self.report_fault(fault, &mut marks));
        if let Some(finding) = limit_exceeded::too_many_rules(book) {
            self.report(&limit_exceeded::LINT, Some(index), finding, &mut marks);
        }
        self.has_errors = true;
    }

    /// Adds the faults of the file as a whole, and returns all reports. Beside them come the faults
    /// of reading that are off or allowed, since the level is no more whole for that.
    pub fn finish(mut self, faults: Vec<Fault>) -> [Vec<Report>; 2] {
        let mut no_marks = Marks::new(&[]);
        self.has_errors |= !faults.is_empty();
        faults.into_iter().for_each(|fault| self.report_fault(fault, &mut no_marks));
        if !self.has_errors {
            for finding in stale::allowances(&self.allowances, &self.severities) {
                self.report(&unused_allow::LINT, None, finding, &mut no_marks);
            }
        }
        [self.reports, self.silenced_faults]
    }

    fn report_fault(&mut self, fault: Fault, marks: &mut Marks) {
        let lint =
            ALL.iter().find(|lint| lint.faults == Some(fault.kind)).expect("each kind of fault has a lint");
        let mut finding = Finding::new(Place::File(fault.span), fault.message);
        finding.cells.extend(fault.cell);
        finding.fixes.extend(fault.repair.map(|repair| Fix {
            title: repair.title,
            safe: repair.safe,
            changes: repair.edits.into_iter().map(Change::Text).collect(),
        }));
        self.report(lint, fault.level, finding, marks);
    }

    fn report(&mut self, lint: &'static Lint, level: Option<usize>, finding: Finding, marks: &mut Marks) {
        // Both are asked, so that both count as used.
        let is_allowed =
            marks.silence(lint.code, &finding) | self.allowances.silence(lint.code, level, &finding);
        let fails = self.severities.fails(lint);
        match self.severities.of(lint.code).filter(|_| !is_allowed) {
            Some(severity) => self.reports.push(Report { lint, severity, fails, level, finding }),
            None if lint.is_about_reading() => self.silenced_faults.push(Report {
                lint,
                severity: Severity::Error,
                fails: false,
                level,
                finding,
            }),
            None => {}
        }
    }
}

/// The report on an `[[allow]]` for a file that does not exist.
pub fn allowance_without_file(line: ConfigLine, settings: &Settings) -> Option<Report> {
    let message = "this [[allow]] names no file; it takes the path of one level, not a pattern".to_owned();
    let (finding, severities) =
        (Finding::new(Place::Allowance(line.span), message), Severities::new(settings));
    let (severity, fails) = (severities.of(unused_allow::LINT.code)?, severities.fails(&unused_allow::LINT));
    Some(Report { lint: &unused_allow::LINT, severity, fails, level: None, finding })
}
