//! The list of formats, and the flags that choose what is printed.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::format::Format;
use super::statistics;
use crate::settings::Severity;

const FORMATS: &[&Format] = &[
    &super::human::FORMAT,
    &super::concise::FORMAT,
    &super::json::FORMAT,
    &super::github::FORMAT,
    &super::sarif::FORMAT,
    &super::junit::FORMAT,
];

#[derive(Args)]
pub struct Reporting {
    /// How to print findings
    #[arg(long, default_value = "human", value_parser = one_of(FORMATS, |format| format.name))]
    format: &'static Format,
    /// Print every finding of this severity or worse, and no other; the exit code stays the same
    #[arg(long, value_name = "SEVERITY", value_parser = severity_parser(), conflicts_with = "diff")]
    pub(super) min_severity: Option<Severity>,
    /// Print only how many findings each lint has
    #[arg(long, conflicts_with = "diff")]
    statistics: bool,
}

impl Reporting {
    pub(super) fn format(&self) -> Result<&'static Format, String> {
        let Self { format, statistics, .. } = *self;
        let refusal =
            || format!("--statistics prints a table or JSON, so it cannot go with --format {}", format.name);
        if statistics { statistics::in_place_of(format).ok_or_else(refusal) } else { Ok(format) }
    }
}

pub fn severity_parser() -> impl TypedValueParser<Value = Severity> {
    one_of(&Severity::WORST_FIRST, Severity::name)
}

fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    name_of: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named = move |name: String| {
        values.iter().copied().find(|&value| name_of(value) == name).ok_or("no such value")
    };
    PossibleValuesParser::new(values.iter().copied().map(name_of)).try_map(named)
}
