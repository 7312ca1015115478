//! The flags that choose what `check` prints.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::settings::Severity;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum FormatName {
    Human,
    Concise,
    Json,
    Github,
    Sarif,
    Junit,
}

#[derive(Args)]
pub struct ReportFlags {
    /// How to print findings
    #[arg(long, default_value = "human")]
    pub format: FormatName,
    /// The mildest severity to print
    #[arg(long, value_name = "SEV", value_parser = severity_parser(), conflicts_with = "diff")]
    pub(super) min_severity: Option<Severity>,
    /// Print only how many findings each lint has
    #[arg(long, conflicts_with = "diff")]
    pub statistics: bool,
}

pub fn severity_parser() -> impl TypedValueParser<Value = Severity> {
    let named = |name: String| {
        Severity::WORST_FIRST.into_iter().find(|severity| severity.name() == name).ok_or("no such severity")
    };
    PossibleValuesParser::new(Severity::WORST_FIRST.map(Severity::name)).try_map(named)
}
