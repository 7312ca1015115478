//! How many findings there are of each lint, and the words for that.

use std::cmp::Reverse;

use crate::analysis::LocatedFinding;
use crate::cli::output::{BOLD, GOOD, Paint, severity_style};
use crate::lint::Lint;
use crate::settings::Severity;
use crate::text::phrase;

/// The greater matters more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FindingRank {
    pub fails: bool,
    pub severity: Severity,
}

impl FindingRank {
    pub fn of(finding: &LocatedFinding) -> Self {
        Self { fails: finding.fails, severity: finding.severity }
    }
}

#[derive(Clone, Copy)]
pub struct Count {
    pub lint: &'static Lint,
    pub weight: FindingRank,
    pub findings: usize,
}

#[derive(Default)]
pub struct Tally {
    pub files: usize,
    pub levels: usize,
    /// Of the findings that `--min-severity` lets through.
    counts: Vec<Count>,
    pub fixable: usize,
    /// Stored solutions that could not be judged, whether or not their findings are shown.
    pub unchecked: usize,
    /// The findings that it does not, and those of them that fail.
    pub hidden: usize,
    pub hidden_failing: usize,
}

impl Tally {
    pub fn add(&mut self, new: Count) {
        match self.counts.iter_mut().find(|old| old.weight == new.weight && old.lint.code == new.lint.code) {
            Some(old) => old.findings += new.findings,
            None => self.counts.push(new),
        }
    }

    pub fn include(&mut self, other: &Tally) {
        self.files += other.files;
        self.levels += other.levels;
        self.fixable += other.fixable;
        self.unchecked += other.unchecked;
        self.hidden += other.hidden;
        self.hidden_failing += other.hidden_failing;
        other.counts.iter().for_each(|&count| self.add(count));
    }

    pub fn findings(&self, is_counted: impl Fn(FindingRank) -> bool) -> usize {
        self.counts.iter().filter(|count| is_counted(count.weight)).map(|count| count.findings).sum()
    }

    pub fn fails(&self) -> bool {
        self.hidden_failing + self.findings(|weight| weight.fails) > 0
    }

    /// A count for each lint and severity, the worst first, and then the most frequent.
    pub fn by_lint(&self, is_counted: impl Fn(FindingRank) -> bool) -> Vec<Count> {
        let mut merged = Tally::default();
        for count in self.counts.iter().filter(|count| is_counted(count.weight)) {
            merged.add(Count { weight: FindingRank { fails: false, ..count.weight }, ..*count });
        }
        merged.counts.sort_by_key(|count| (Reverse((count.weight, count.findings)), count.lint.code));
        merged.counts
    }

    pub fn table(&self, is_counted: impl Fn(FindingRank) -> bool, indent: &str, paint: Paint) -> String {
        let counts = self.by_lint(is_counted);
        let widest = |length: fn(&Count) -> usize| counts.iter().map(length).max().unwrap_or(0);
        let digits = widest(|count| count.findings.to_string().len());
        let (severities, codes) =
            (widest(|count| count.weight.severity.name().len()), widest(|count| count.lint.code.len()));
        let row = |Count { lint, weight, findings }: &Count| {
            let severity = paint
                .with(severity_style(weight.severity), format!("{:severities$}", weight.severity.name()));
            let code = paint.with(BOLD, format!("{:codes$}", lint.code));
            format!("{indent}{findings:digits$}  {severity}  {code}  {}\n", lint.summary)
        };
        counts.iter().map(row).collect()
    }

    /// `Checked 2 levels: 1 error, 3 infos.`
    pub fn summary(&self, paint: Paint) -> String {
        let count = |severity: Severity| {
            let findings =
                Some(self.findings(|weight| weight.severity == severity)).filter(|&count| count > 0)?;
            Some(paint.with(severity_style(severity), phrase::count(findings, severity.name())).to_string())
        };
        let mut found: Vec<String> = Severity::WORST_FIRST.into_iter().filter_map(count).collect();
        if let Some(last) = found.last_mut().filter(|_| self.fixable > 0) {
            *last += &format!(" ({} fixable with --fix)", phrase::thousands(self.fixable));
        }
        if self.hidden > 0 {
            found.push(format!("{} below --min-severity", phrase::count(self.hidden, "finding")));
        }
        if found.is_empty() {
            found.push(paint.with(GOOD, "all clean").to_string());
        }
        let (levels, files) = (phrase::count(self.levels, "level"), phrase::count(self.files, "file"));
        let checked = match self.levels {
            count if count == self.files => levels,
            0 => files,
            _ => format!("{levels} in {files}"),
        };
        let unchecked = match self.unchecked {
            0 => String::new(),
            count => format!("; {} not checked", phrase::count(count, "solution")),
        };
        format!("Checked {checked}: {}{unchecked}.\n", found.join(", "))
    }
}
