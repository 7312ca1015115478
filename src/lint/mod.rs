//! The lints. They name objects and tiles, never bytes, and never read the board's grammar.
//!
//! A new lint is one file in `lints/` and one line in `lints/mod.rs`.

mod allow;
mod context;
mod finding;
mod lints;
pub mod reference;
mod severities;

pub use finding::{Finding, Fix, Place};
pub use lints::ALL;
pub use lints::unused_allow::without_file as allowance_without_file;

use foldhash::HashSet;

use crate::engine::Rulebook;
use crate::format::edit::Change;
use crate::format::{Fault, FaultKind, Notes};
use crate::settings::{Settings, Severity};
use crate::text::{escape, suggest};
use allow::{Allowances, Marks};
use context::Context;
use severities::Severities;

#[derive(Debug)]
pub struct Lint {
    pub code: &'static str,
    /// None for a lint that is off until a config turns it on.
    pub default: Option<Severity>,
    /// What it reports, in one line.
    pub summary: &'static str,
    /// Why it matters and what to do, in Markdown.
    pub details: &'static str,
    /// A level with the fault, and the same level without. See `reference` for the notation.
    pub bad: &'static str,
    pub good: &'static str,
    /// The faults of a file that go by this lint's code.
    faults: Option<FaultKind>,
    check: fn(&Context, &mut Vec<Finding>),
}

impl Lint {
    /// Whether the lint reports input that could not be read.
    pub fn is_about_reading(&self) -> bool {
        self.faults.is_some()
    }

    pub fn is_about_syntax(&self) -> bool {
        self.faults == Some(FaultKind::Syntax)
    }
}

pub fn by_code(code: &str) -> Option<&'static Lint> {
    ALL.iter().copied().find(|lint| lint.code == code)
}

pub fn codes() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|lint| lint.code)
}

/// What to tell someone who has typed a code that no lint has.
pub fn unknown_code(code: &str) -> String {
    let advice =
        suggest::did_you_mean(code, codes()).unwrap_or_else(|| "; `babalint explain` lists them".into());
    format!("there is no lint `{}`{advice}", escape::name(code))
}

/// Runs the lints over one file, level by level.
pub struct Linter<'a> {
    severities: Severities,
    scenery: &'a HashSet<String>,
    allowances: Allowances<'a>,
    /// Something is unknown or damaged, so a finding may be missing only for now.
    has_doubts: bool,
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
            has_doubts: false,
            reports: Vec::new(),
            silenced_faults: Vec::new(),
        }
    }

    /// Checks one level, given the faults that its reader found in it.
    pub fn check_level(&mut self, index: usize, book: &Rulebook, notes: &Notes, faults: Vec<Fault>) {
        let mut marks = Marks::new(&notes.marks);
        let had_faults = !faults.is_empty();
        faults.into_iter().for_each(|fault| self.report_fault(fault, &mut marks));

        let unknown_object = &lints::unknown_object::LINT;
        let is_intended = |object| {
            self.severities.of(unknown_object.code).is_none()
                || marks.covers(unknown_object.code, object)
                || self.allowances.covers(unknown_object.code, index, book.board.cell(object))
        };
        let context = Context::new(book, notes, self.scenery, &is_intended);
        let mut findings = Vec::new();
        for (&lint, _) in ALL
            .iter()
            .zip(self.severities.all())
            .filter(|(lint, severity)| severity.is_some() || lint.is_about_reading())
        {
            (lint.check)(&context, &mut findings);
            for mut finding in findings.drain(..) {
                finding.locate_on(&book.board);
                self.report(lint, Some(index), finding, &mut marks);
            }
        }

        let has_doubts = had_faults || !context.is_certain();
        self.has_doubts |= has_doubts;
        let stale = lints::unused_allow::stale_marks(&notes.marks, &marks, &self.severities, has_doubts);
        for mut finding in stale {
            finding.locate_on(&book.board);
            self.report(&lints::unused_allow::LINT, Some(index), finding, &mut marks);
        }
    }

    /// Reports only what could not be read of a level, and runs no other lint.
    pub fn check_reading(&mut self, index: usize, book: &Rulebook, notes: &Notes, faults: Vec<Fault>) {
        let mut marks = Marks::new(&notes.marks);
        faults.into_iter().for_each(|fault| self.report_fault(fault, &mut marks));
        if let Some(finding) = lints::limit_exceeded::too_many_rules(book) {
            self.report(&lints::limit_exceeded::LINT, Some(index), finding, &mut marks);
        }
        self.has_doubts = true;
    }

    /// Adds the faults of the file as a whole, and returns all reports. Beside them come the faults
    /// of reading that are off or allowed, since the level is no more whole for that.
    pub fn finish(mut self, faults: Vec<Fault>) -> [Vec<Report>; 2] {
        let mut no_marks = Marks::new(&[]);
        self.has_doubts |= !faults.is_empty();
        faults.into_iter().for_each(|fault| self.report_fault(fault, &mut no_marks));
        if !self.has_doubts {
            for finding in lints::unused_allow::stale_allowances(&self.allowances, &self.severities) {
                self.report(&lints::unused_allow::LINT, None, finding, &mut no_marks);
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
