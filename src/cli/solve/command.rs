//! The flags of `solve`, and a run from start to end.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use foldhash::HashSet;

use super::job::{DamagedFile, LevelJob, LevelResult};
use super::report::{self, SolveFormat};
use super::runner::Runner;
use crate::analysis::solving::{self, Request};
use crate::analysis::{Analysis, Depth};
use crate::cli::context::{Context, ReadFlags, no_level_found};
use crate::cli::outcome::{CommandError, CommandResult, ExitStatus};
use crate::cli::output::{self, Paint};
use crate::cli::progress::Bar;
use crate::cli::report::concise;
use crate::engine::search::Budget;
use crate::project::solutions::{Batch, WriteResult};
use crate::project::{Candidate, paths};
use crate::text::phrase;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The part of `--memory` that is left to the rest of the process.
const RESERVE: usize = 24 << 20;
/// Names are lined up, unless they are longer than this.
const NAME_WIDTH: usize = 64;

/// Replay each level's solution, and search for a win or a shortcut
#[derive(Args)]
#[command(after_help = "\
Examples:
  babalint solve                     Solve every level below this folder
  babalint solve --write levels/     Store the wins that it finds
  babalint solve --fresh --shortest  See whether a level has an easier way than yours
  babalint solve --states 1000000    Get the same result on every machine

Exit codes: 0 fine, 1 a level is unwinnable, has a shortcut, keeps a solution that fails or has a
key that cannot be read, 2 the run could not be done, 130 it was interrupted")]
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
    /// Go on until the win is proved shortest, or the budget ends
    #[arg(long)]
    shortest: bool,
    /// Store what is found, where the level has no solution that wins
    #[arg(long)]
    write: bool,
    /// Let undecided and unplayed levels fail too
    #[arg(long)]
    strict: bool,
    /// The time for each level [default: 10, or no limit with --states]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Budget")]
    time: Option<Duration>,
    /// The states that each level may store
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..), help_heading = "Budget")]
    states: Option<usize>,
    /// The memory for each level, and for all of them together
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = RangedU64ValueParser::<usize>::new().range(1..), help_heading = "Budget")]
    memory: usize,
    #[command(flatten)]
    reading: ReadFlags,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    // No clock can add the longest `Duration` to its time.
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0).map(|seconds| seconds.min(1e9));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds above 0, such as 10 or 0.5")
}

impl SolveArgs {
    pub fn run(&self) -> CommandResult {
        if self.write && self.reading.is_stdin(&self.paths) {
            return Err("--write needs files; it cannot store in standard input".into());
        }
        let context = Context { depth: Depth::Keys, ..Context::new(&self.reading, None)? };
        let inputs = context.inputs(&self.paths, false)?;
        let (files, mut outcome) = context.each_level(&inputs, |file, analysis| (file.clone(), analysis));
        if files.is_empty() && outcome == ExitStatus::Clean {
            return Err(no_level_found(&self.paths));
        }
        let damaged: Vec<DamagedFile> = files
            .iter()
            .filter_map(|(file, analysis)| {
                Some(DamagedFile { file, analysis, fault: analysis.faults().next()? })
            })
            .collect();
        for DamagedFile { file, analysis, .. } in &damaged {
            output::log(&concise::faults(&file.shown, analysis));
            outcome = outcome.max(ExitStatus::Findings);
        }
        let jobs: Vec<LevelJob> = files.iter().flat_map(|(file, analysis)| jobs_in(file, analysis)).collect();
        let skipped = files.iter().map(|(_, analysis)| analysis.levels.len()).sum::<usize>() - jobs.len();

        let runner = Runner::new(&jobs, self.request());
        let mut entries = self.solve_all(&runner, &jobs)?;
        let notes = store(&context, &mut entries, &mut outcome) + &report::drafts(&entries);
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

    fn request(&self) -> Request {
        let memory = self.memory.saturating_mul(1 << 20);
        let budget = Budget {
            time: self.time.or(self.states.is_none().then_some(DEFAULT_TIME)),
            states: self.states,
            // Each thread's allocator keeps some of the tables and queues that its searches have freed.
            memory: (memory - RESERVE.min(memory / 2)) / 3 * 2,
        };
        Request { budget, is_fresh: self.fresh, wants_shortest: self.shortest }
    }

    /// In the human format, prints each level as soon as those before it are done.
    fn solve_all<'a>(&self, runner: &Runner<'a>, jobs: &[LevelJob]) -> Result<Vec<LevelResult<'a>>, String> {
        let widths = jobs.iter().map(|job| job.name().chars().count());
        let width = widths.filter(|&width| width <= NAME_WIDTH).max().unwrap_or(0);
        let (mut entries, mut printed, mut bar, paint) =
            (Vec::new(), Ok(()), Bar::new("Solving", jobs.len(), "levels"), Paint::for_stdout());
        runner.run(&mut |ready, done| {
            for (job, solved) in ready {
                let entry = LevelResult {
                    job,
                    is_written: self.write && solved.is_worth_storing,
                    solved,
                    is_strict: self.strict,
                };
                if self.format == SolveFormat::Human && printed.is_ok() {
                    bar.hide();
                    printed = output::print(report::human(&entry, width, paint));
                }
                entries.push(entry);
            }
            bar.show(done);
        });
        bar.hide();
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

fn jobs_in<'a>(file: &'a Candidate, analysis: &'a Analysis) -> impl Iterator<Item = LevelJob<'a>> {
    let levels = analysis.levels.iter().filter(|level| solving::is_solvable(level));
    levels.map(move |level| LevelJob { file, analysis, level })
}

/// Stores the wins that are to be written, and returns lines that say so.
fn store(context: &Context, entries: &mut [LevelResult], outcome: &mut ExitStatus) -> String {
    let mut batch = Batch::default();
    for file in entries.chunk_by(|a, b| std::ptr::eq(a.job.file, b.job.file)) {
        let to_write = file.iter().filter(|entry| entry.is_written);
        let solutions: Vec<_> = to_write
            .filter_map(|entry| Some((entry.job.level.index, entry.solved.win.as_deref()?)))
            .collect();
        batch.add(&file[0].job.file.settings, file[0].job.analysis, &solutions, &context.cwd);
    }
    let (mut stored, mut places) = (HashSet::default(), Vec::new());
    for WriteResult { path, levels, result } in batch.write() {
        let shown = paths::shown(&paths::relative(&context.cwd, &path));
        match result {
            Ok(()) => {
                stored.extend(levels);
                places.push(shown);
            }
            Err(cause) => *outcome = CommandError::from(format!("{shown} was left alone: {cause}")).report(),
        }
    }
    for entry in entries {
        entry.is_written = stored.contains(&(entry.job.file.settings.path.clone(), entry.job.level.index));
    }
    let places = match places.len() {
        0 => return String::new(),
        1..=3 => phrase::list(&places, "and"),
        count => phrase::count(count, "file"),
    };
    format!("Stored {} in {places}.\n", phrase::count(stored.len(), "solution"))
}
