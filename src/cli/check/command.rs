//! The flags of `check`, and a run from start to end.

use std::path::PathBuf;

use clap::Args;

use super::rewrite::{FileRewrite, RewriteFlags, Rewriter};
use super::watch;
use crate::cli::context::{Context, ReadFlags, no_level_found};
use crate::cli::outcome::{CommandResult, ExitStatus};
use crate::cli::output;
use crate::cli::report::{self, FormatName, ReportFlags, ReportFormat, Reporter, severity_parser};
use crate::project::Candidate;
use crate::settings::Severity;

/// Find mistakes in levels, and replay their solutions
#[derive(Args)]
#[command(after_help = "\
Examples:
  babalint check                     Check every level below this folder
  babalint check --add-allow         Let only new findings fail from now on
  babalint check --format github     Annotate a pull request

Exit codes: 0 clean, 1 a finding fails the check, 2 it could not be done")]
pub struct CheckArgs {
    /// Files and folders; - reads standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    reporting: ReportFlags,
    /// The mildest severity that fails the check, if not warning
    #[arg(long, value_name = "SEV", value_parser = severity_parser())]
    fail_on: Option<Severity>,
    #[command(flatten)]
    rewriting: RewriteFlags,
    /// Check again whenever a file changes
    #[arg(long, conflicts_with_all = ["diff", "add_allow", "stdin_filename"])]
    watch: bool,
    /// With --watch, look twice a second for changes
    #[arg(long, requires = "watch")]
    poll: bool,
    /// Skip named files that a folder's check would skip
    #[arg(long)]
    force_exclude: bool,
    #[command(flatten)]
    reading: ReadFlags,
}

impl CheckArgs {
    pub fn run(&self) -> CommandResult {
        if self.watch {
            return watch::run(&self.paths, &self.reading, self.poll, || self.run_once());
        }
        let outcome = self.run_once();
        self.rewriting.give_back_input(self.reading.is_stdin(&self.paths))?;
        outcome
    }

    fn run_once(&self) -> CommandResult {
        match (self.reporting.format, self.reporting.statistics) {
            (FormatName::Human, false) => self.check(report::human::FORMAT),
            (FormatName::Concise, false) => self.check(report::concise::FORMAT),
            (FormatName::Json, false) => self.check(report::json::FORMAT),
            (FormatName::Github, false) => self.check(report::github::FORMAT),
            (FormatName::Sarif, false) => self.check(report::sarif::FORMAT),
            (FormatName::Junit, false) => self.check(report::junit::FORMAT),
            (FormatName::Human | FormatName::Concise, true) => self.check(report::statistics::TABLE),
            (FormatName::Json, true) => self.check(report::statistics::JSON),
            (other, true) => {
                let name = format!("{other:?}").to_lowercase();
                Err(format!("--statistics prints a table or JSON, so it cannot go with --format {name}")
                    .into())
            }
        }
    }

    fn check<T: Send>(&self, format: ReportFormat<T>) -> CommandResult {
        let context = Context::new(&self.reading, self.fail_on)?;
        let inputs = context.inputs(&self.paths, self.force_exclude)?;
        let rewriter = Rewriter::new(&self.rewriting, self.force_exclude, &context, &inputs)?;
        // The fixed level takes standard output, so the findings go to standard error.
        let to_stderr = rewriter.is_active() && inputs.is_stdin;
        let reporter = Reporter::new(format, &self.reporting, &context.cwd, to_stderr);

        let check = |file: &Candidate, analysis| {
            let (analysis, changes) = rewriter.rewrite(file, analysis);
            (reporter.file(file, &analysis), changes)
        };
        let (mut results, outcome) = context.each_level(&inputs, check);
        if results.is_empty() && outcome == ExitStatus::Clean && !self.force_exclude {
            return Err(no_level_found(&self.paths));
        }
        results.extend(context.configs_with_findings(&inputs).map(|(file, analysis)| check(&file, analysis)));
        let (reports, changes): (Vec<_>, Vec<FileRewrite>) = results.into_iter().unzip();
        let fails = reports.iter().any(|report| report.tally.fails());
        let (notes, rewritten) = rewriter.finish(changes)?;
        if self.rewriting.diff {
            output::log(&notes);
        } else if !reports.is_empty() || outcome == ExitStatus::Clean || reporter.is_document() {
            reporter.print(reports, &notes, outcome.max(rewritten) != ExitStatus::Failed)?;
        }
        Ok(outcome.max(rewritten).max(if fails { ExitStatus::Findings } else { ExitStatus::Clean }))
    }
}
