//! The flags of `solve`, and a run from start to end.

use std::path::PathBuf;

use clap::Args;

use super::report::{self, SolveFormat};
use super::result::LevelResult;
use super::revision::OldPuzzles;
use super::storing::store;
use crate::analysis::Depth;
use crate::analysis::solving::{self, SolveRequest};
use crate::cli::context::{Context, ReadFlags};
use crate::cli::outcome::{CommandResult, ExitStatus};
use crate::cli::output::{self, Paint};
use crate::cli::searching::{BudgetFlags, DamagedFile, LevelFiles, LevelJob, Runner};
use crate::engine::parse_moves;
use crate::engine::search::Supervisor;
use crate::project::paths;

/// Names are lined up, unless they are longer than this.
const NAME_WIDTH: usize = 64;

/// Search for a win or a shortcut, or prove that there is none
#[derive(Args)]
#[command(after_help = "\
Examples:
  babalint solve                     Solve every level below this folder
  babalint solve --write levels/     Guard each with a solution and an `expect`
  babalint solve --accept a.json     Renew both, after a change that you meant

Exit codes: 0 fine, 1 a level is unwinnable or has a shortcut, a broken solution
or an unreadable key, 2 it could not be done, 130 interrupted")]
pub struct SolveArgs {
    /// Files and folders; - reads standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print the verdicts
    #[arg(long, default_value = "human")]
    format: SolveFormat,
    /// Ignore stored solutions
    #[arg(long)]
    fresh: bool,
    /// Go on until the win is proved shortest
    #[arg(long)]
    shortest: bool,
    /// Store a solution and an `expect` where a level has none
    #[arg(long)]
    write: bool,
    /// Renew each solution and `expect` that fails
    #[arg(long, conflicts_with = "after")]
    accept: bool,
    /// Search on from the position after these moves
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true, conflicts_with = "rev")]
    after: Option<String>,
    /// Search only the levels changed since this git revision
    #[arg(long)]
    rev: Option<String>,
    /// Let undecided and unplayed levels fail too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    reading: ReadFlags,
}

impl SolveArgs {
    pub fn run(&self) -> CommandResult {
        if (self.write || self.accept) && self.reading.is_stdin(&self.paths) {
            let flag = if self.write { "--write" } else { "--accept" };
            return Err(format!("{flag} needs files; it cannot store in standard input").into());
        } else if self.rev.is_some() && self.reading.is_stdin(&self.paths) {
            return Err("--rev needs files; it cannot read standard input".into());
        }
        let request = SolveRequest {
            is_fresh: self.fresh,
            wants_shortest: self.shortest,
            after: parse_moves(self.after.as_deref().unwrap_or_default())
                .map_err(|error| format!("--after: {error}"))?,
            writes: self.write,
            accepts: self.accept,
            ..SolveRequest::new(self.budget.budget())
        };
        let context = Context { depth: Depth::Keys, ..Context::new(&self.reading, None)? };
        let pack = LevelFiles::read(&context, &self.paths)?;
        let old = self.rev.as_ref().map(|rev| OldPuzzles::read(&context, rev, &self.paths)).transpose()?;
        let (mut outcome, damaged, (jobs, skipped)) = (pack.outcome, pack.damaged(), pack.jobs());

        let runner = Runner::new(&jobs, request.budget);
        let mut entries = self.solve_all(&runner, &jobs, &request, old.as_ref())?;
        let notes = store(&context, &mut entries, &mut outcome) + &report::advice(&entries, self.accept);
        let is_complete = outcome != ExitStatus::Failed && !runner.is_interrupted();
        self.print(&context, &entries, &damaged, &notes, skipped, is_complete)?;
        if runner.is_interrupted() {
            output::warning("interrupted; the searches that were left have been skipped");
            return Ok(ExitStatus::Interrupted);
        }
        Ok(outcome.max(if entries.iter().any(LevelResult::fails) {
            ExitStatus::Findings
        } else {
            ExitStatus::Clean
        }))
    }

    /// In the human format, prints each level as soon as those before it are done.
    fn solve_all<'a>(
        &self,
        runner: &Runner<'a>,
        jobs: &[LevelJob],
        request: &SolveRequest,
        old: Option<&OldPuzzles>,
    ) -> Result<Vec<LevelResult<'a>>, String> {
        let widths = jobs.iter().map(|job| job.name().chars().count());
        let width = widths.filter(|&width| width <= NAME_WIDTH).max().unwrap_or(0);
        let (mut entries, mut printed, paint) = (Vec::new(), Ok(()), Paint::for_stdout());
        let solve = |job: &LevelJob, budget, supervisor: &dyn Supervisor| {
            let request = match old.is_some_and(|old| old.has(job)) {
                true => SolveRequest { is_replay_only: true, ..SolveRequest::new(budget) },
                false => SolveRequest { budget, ..request.clone() },
            };
            solving::solve(job.level, &request, supervisor)
        };
        runner.run("Solving", &solve, &mut |job, solved, bar| {
            let entry =
                LevelResult { job, is_written: !solved.update.is_empty(), solved, is_strict: self.strict };
            if self.format == SolveFormat::Human && printed.is_ok() {
                bar.hide();
                printed = output::print(report::human(&entry, width, paint));
            }
            entries.push(entry);
        });
        printed.map(|()| entries)
    }

    fn print(
        &self,
        context: &Context,
        entries: &[LevelResult],
        damaged: &[DamagedFile],
        notes: &str,
        skipped: usize,
        is_complete: bool,
    ) -> Result<(), String> {
        let summary = report::summary(entries, skipped);
        let root = paths::repository_root(&context.cwd).unwrap_or(&context.cwd);
        if self.format != SolveFormat::Human {
            output::log(notes);
        }
        output::print_all(match self.format {
            SolveFormat::Human => {
                vec![format!("{}{notes}{summary}", if entries.is_empty() { "" } else { "\n" })]
            }
            SolveFormat::Json => report::json(entries),
            SolveFormat::Github => [report::github(entries, damaged, root), vec![summary]].concat(),
            SolveFormat::Junit => report::junit(entries, damaged, is_complete),
        })
    }
}
