use super::prelude::*;
use crate::format::Mark;
use crate::lint::allow::{Allowances, Marks};
use crate::lint::{Report, Severities, by_code, codes, unknown_code};
use crate::settings::{ConfigLine, Settings};
use crate::text::{Edit, escape, suggest};

pub const LINT: Lint = Lint {
    code: "unused-allow",
    default: Some(Severity::Warning),
    summary: "An `allow` that silences nothing or names no lint",
    details: "\
A stale mark would hide the next real mistake. An `[[allow]]` of the config is reported on the file that
it names, or on the config if that file is gone. A mark is not judged while its lint is off, or while an error in the level may be hiding its
finding.

Fix: a mark that silences nothing is removed safely. A misspelt code is corrected in the editor.",
    bad: r#"{"width": 3, "height": 3, "allow": ["no-win"], "objects": []}"#,
    good: r#"{"width": 3, "height": 3, "objects": []}"#,
    faults: None,
    check: |_, _| {},
};

// This lint judges what the others have left, so the linter calls it last.

pub fn stale_marks<'a>(
    marks: &'a [Mark],
    used: &Marks<'a>,
    severities: &Severities,
    has_doubts: bool,
) -> Vec<Finding> {
    let stale = |(index, mark): (usize, &'a Mark)| {
        let code = escape::name(&mark.code);
        let at_mark = |message| Finding::new(Place::Mark(index), message).among(mark.object.as_slice());
        let removal = [Change::Text(Edit::delete(mark.removal))];
        if let Some(lint) = by_code(&mark.code) {
            let is_stale = !has_doubts && !used.was_used(mark) && can_be_judged(lint.code, severities);
            return is_stale.then(|| {
                at_mark(format!("`{code}` is allowed here, but there is no such finding; remove the mark"))
                    .fix("Remove the mark".into(), true, removal)
            });
        }
        let mut finding = at_mark(unknown_code(&mark.code));
        if let Some(meant) = suggest::nearest(&mark.code, codes()).first() {
            finding = finding.offer(
                format!("Change to {meant}"),
                [Change::Text(Edit::replace(mark.span, escape::json(meant)))],
            );
        }
        Some(finding.offer("Remove the mark".into(), removal))
    };
    marks.iter().enumerate().filter_map(stale).collect()
}

pub fn stale_allowances(allowances: &Allowances, severities: &Severities) -> Vec<Finding> {
    let stale = allowances.unused().filter(|entry| can_be_judged(entry.code, severities)).filter_map(|entry| {
        let (line, code) = (entry.written_at?, entry.code);
        let message = format!(
            "line {} of the config allows `{code}` in this file, but there is no such finding; remove that [[allow]]",
            line.number
        );
        Some(Finding::new(Place::Allowance(line.span), message))
    });
    stale.collect()
}

/// The report on an `[[allow]]` for a file that does not exist.
pub fn without_file(line: ConfigLine, settings: &Settings) -> Option<Report> {
    let message = "this [[allow]] names no file; it takes the path of one level, not a pattern".to_owned();
    let (finding, severities) =
        (Finding::new(Place::Allowance(line.span), message), Severities::new(settings));
    let (severity, fails) = (severities.of(LINT.code)?, severities.fails(&LINT));
    Some(Report { lint: &LINT, severity, fails, level: None, finding })
}

fn can_be_judged(code: &str, severities: &Severities) -> bool {
    severities.of(code).is_some() && code != LINT.code
}
