//! Finds the marks and the `[[allow]]` entries that have silenced nothing.

use super::allow::{Allowances, Marks};
use super::lints::unused_allow::LINT;
use super::severities::Severities;
use super::{Finding, Place, by_code, codes, unknown_code};
use crate::format::Mark;
use crate::format::edit::Change;
use crate::text::{Edit, escape, suggest};

pub fn marks<'a>(
    marks: &'a [Mark],
    used: &Marks<'a>,
    severities: &Severities,
    has_errors: bool,
) -> Vec<Finding> {
    let stale = |(index, mark): (usize, &'a Mark)| {
        let code = escape::name(&mark.code);
        let at_mark = |message| Finding::new(Place::Mark(index), message).among(mark.object.as_slice());
        let removal = [Change::Text(Edit::delete(mark.removal))];
        if let Some(lint) = by_code(&mark.code) {
            let is_stale = !has_errors && !used.was_used(mark) && can_be_judged(lint.code, severities);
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

pub fn allowances(allowances: &Allowances, severities: &Severities) -> Vec<Finding> {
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

fn can_be_judged(code: &str, severities: &Severities) -> bool {
    severities.of(code).is_some() && code != LINT.code
}
