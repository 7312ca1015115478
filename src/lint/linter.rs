//! Runs the lints over one file, and sorts out what is turned off or allowed.

use foldhash::HashSet;

use super::allow::{Allowances, Marks};
use super::facts::{Facts, LevelView, Mistake, PlayBudget, ReachBudget, ReportedAs};
use super::finding::FindingStatus;
use super::lints::{
    half_sentence, idle_expect, invalid_json, invalid_level, limit_exceeded, out_of_bounds, unknown_object,
    unknown_word, unread_key, unused_allow,
};
use super::severities::Severities;
use super::{ALL, Finding, Lint, Place, is_quick, stale};
use crate::engine::{Board, ObjectId, Rulebook};
use crate::format::Fault;
use crate::settings::{ConfigLine, Settings, Severity};
use crate::text::{Span, cancel, limits};

pub struct Linter<'a> {
    severities: Severities,
    scenery: &'a HashSet<String>,
    allowances: Allowances<'a>,
    file_faults: Vec<Fault>,
    budget: (PlayBudget, ReachBudget),
    /// Something is unknown or damaged, so a finding may be missing only for now.
    has_errors: bool,
    reports: Vec<ReportedFinding>,
    /// How many of them came from the checks of lints, and not from a reader.
    found: usize,
    silenced_faults: Vec<ReportedFinding>,
}

/// A finding that is neither turned off nor allowed.
#[derive(Debug)]
pub struct ReportedFinding {
    pub lint: &'static Lint,
    pub severity: Severity,
    /// Whether it fails a check.
    pub fails: bool,
    pub level: Option<usize>,
    pub finding: Finding,
}

impl<'a> Linter<'a> {
    /// `file_faults` are those of the file as a whole.
    pub fn new(settings: &'a Settings, file_faults: Vec<Fault>) -> Self {
        Self {
            severities: Severities::new(settings),
            scenery: &settings.scenery,
            allowances: Allowances::new(&settings.allowed),
            file_faults,
            budget: Default::default(),
            has_errors: false,
            reports: Vec::new(),
            found: 0,
            silenced_faults: Vec::new(),
        }
    }

    /// Checks one level, given the faults that its reader found in it.
    pub fn check_level(&mut self, index: usize, level: LevelView, faults: Vec<Fault>) {
        let LevelView { book, notes, .. } = level;
        let mut marks = Marks::new(&notes.marks);
        let had_faults = !faults.is_empty();
        faults.into_iter().for_each(|fault| self.report_fault(fault, &mut marks));

        cancel::checkpoint();
        let (budget, is_faulty) = (self.budget.clone(), had_faults || !self.file_faults.is_empty());
        let weigh = |mistake| self.weigh(mistake, index, &book.board, &marks);
        let facts = Facts::new(level, self.scenery, &weigh, is_faulty, &budget);
        self.run(index, &facts, &mut marks, |_| true);
        self.budget = budget.clone();

        // A stored mark may be on something that an object which is WORD explains.
        let has_errors =
            had_faults || !facts.is_certain() || self.is_flooded() || facts.has_spelling_objects();
        self.has_errors |= has_errors;
        let stale = stale::marks(&notes.marks, &marks, &self.severities, has_errors);
        for finding in stale {
            self.report_in(index, book, &unused_allow::LINT, finding, &mut marks);
        }
    }

    /// Runs only the lints that need neither play nor reach, and so calls no mark stale.
    pub fn check_quickly(&mut self, index: usize, level: LevelView, faults: Vec<Fault>) {
        let (book, mut marks) = (level.book, Marks::new(&level.notes.marks));
        let (budget, is_faulty) = (self.budget.clone(), !faults.is_empty() || !self.file_faults.is_empty());
        faults.into_iter().for_each(|fault| self.report_fault(fault, &mut marks));
        let weigh = |mistake| self.weigh(mistake, index, &book.board, &marks);
        let facts = Facts::quick(level, self.scenery, &weigh, is_faulty, &budget);
        self.run(index, &facts, &mut marks, is_quick);
        self.has_errors = true;
    }

    fn run(&mut self, index: usize, facts: &Facts, marks: &mut Marks, is_wanted: fn(&Lint) -> bool) {
        for (&lint, severity) in ALL.iter().zip(self.severities.by_lint) {
            if (severity.is_some() || lint.is_about_reading()) && is_wanted(lint) && !self.is_flooded() {
                cancel::checkpoint();
                (lint.check)(facts, &mut |finding| self.report_in(index, facts.book, lint, finding, marks));
            }
        }
    }

    fn weigh(&self, mistake: Mistake, level: usize, board: &Board, marks: &Marks) -> ReportedAs {
        let reported = |lint: &Lint, object: Option<ObjectId>| {
            let is_allowed = marks.covers(lint.code, object)
                || self.allowances.covers(lint.code, level, object.map(|object| board.cell(object)));
            self.severities.of(lint.code).filter(|_| !is_allowed)
        };
        let severity = match mistake {
            Mistake::UnknownWord(object) => reported(&unknown_word::LINT, Some(object)),
            Mistake::UnknownObject(object) => reported(&unknown_object::LINT, Some(object)),
            Mistake::OffBoard(object) => reported(&out_of_bounds::LINT, Some(object)),
            Mistake::Damaged => reported(&invalid_json::LINT, None).min(reported(&invalid_level::LINT, None)),
        };
        match severity {
            None => ReportedAs::Silenced,
            Some(Severity::Error) => ReportedAs::Error,
            _ if severity >= self.severities.of(half_sentence::LINT.code) => ReportedAs::Major,
            _ => ReportedAs::Minor,
        }
    }

    /// Reports only what could not be read of a level, and runs no other lint.
    pub fn check_reading(&mut self, index: usize, level: LevelView, faults: Vec<Fault>) {
        let LevelView { book, notes, .. } = level;
        let mut marks = Marks::new(&notes.marks);
        faults.into_iter().for_each(|fault| self.report_fault(fault, &mut marks));
        if let Some(finding) = limit_exceeded::too_many_rules(book) {
            self.report(&limit_exceeded::LINT, Some(index), finding, &mut marks);
        }
        self.has_errors = true;
    }

    /// Runs only the lints on the keys that say how a level is played and won.
    pub fn check_keys(&mut self, index: usize, level: LevelView, has_error: bool) {
        let (book, marks) = (level.book, &mut Marks::new(&level.notes.marks));
        unread_key::findings(level, &mut |finding| {
            self.report_in(index, book, &unread_key::LINT, finding, marks)
        });
        let report = &mut |finding| self.report_in(index, book, &idle_expect::LINT, finding, marks);
        idle_expect::findings(level, || level.game().filter(|_| !has_error), || None, report);
    }

    /// Adds the faults of the file as a whole, and returns all reports. Beside them come the faults
    /// of reading that are off or allowed, since the level is no more whole for that.
    pub fn finish(mut self) -> [Vec<ReportedFinding>; 2] {
        let mut faults = std::mem::take(&mut self.file_faults);
        faults.extend(self.is_flooded().then(|| Fault::too_many(None, limits::FINDINGS, "findings")));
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

    fn is_flooded(&self) -> bool {
        self.found > limits::FINDINGS
    }

    fn report_in(
        &mut self,
        level: usize,
        book: &Rulebook,
        lint: &'static Lint,
        mut finding: Finding,
        marks: &mut Marks,
    ) {
        if finding.status == FindingStatus::Undecided {
            marks.excuse(lint.code);
            self.allowances.excuse(lint.code, level);
        } else if !self.is_flooded() {
            let before = self.reports.len();
            finding.locate_on(book);
            self.report(lint, Some(level), finding, marks);
            self.found += self.reports.len() - before;
        }
    }

    fn report_fault(&mut self, fault: Fault, marks: &mut Marks) {
        let lint =
            ALL.iter().find(|lint| lint.faults == Some(fault.kind)).expect("each kind of fault has a lint");
        let mut finding = Finding::new(Place::File(fault.span), fault.message);
        finding.cells.extend(fault.cell);
        finding.fixes.extend(fault.repair.map(|repair| (*repair).into()));
        self.report(lint, fault.level, finding, marks);
    }

    fn report(&mut self, lint: &'static Lint, level: Option<usize>, finding: Finding, marks: &mut Marks) {
        // All are asked, so that all count as used.
        let is_allowed = [lint.code].into_iter().chain(finding.twin).fold(false, |is_allowed, code| {
            is_allowed | marks.silence(code, &finding) | self.allowances.silence(code, level, &finding)
        });
        let weighed =
            self.severities.weigh(lint).filter(|_| !is_allowed && finding.status == FindingStatus::Holds);
        let (list, (severity, fails)) = match weighed {
            Some(weighed) => (&mut self.reports, weighed),
            None if lint.is_about_reading() => (&mut self.silenced_faults, (Severity::Error, false)),
            None => return,
        };
        list.push(ReportedFinding { lint, severity, fails, level, finding });
    }
}

/// The report on an `[[allow]]` for a file that does not exist.
pub fn allowance_without_file(line: ConfigLine, settings: &Settings) -> Option<ReportedFinding> {
    let message = "this [[allow]] names no file; give the path that one level has now, not a pattern";
    on_config(&unused_allow::LINT, Finding::new(Place::Allowance(line.span), message.into()), settings)
}

/// The report on a `[[solution]]` that has no level to play.
pub fn idle_solution(span: Span, message: String, settings: &Settings) -> Option<ReportedFinding> {
    on_config(&super::lints::broken_solution::LINT, Finding::new(Place::File(Some(span)), message), settings)
}

fn on_config(lint: &'static Lint, finding: Finding, settings: &Settings) -> Option<ReportedFinding> {
    let (severity, fails) = Severities::new(settings).weigh(lint)?;
    Some(ReportedFinding { lint, severity, fails, level: None, finding })
}
