//! The flags of `review`, and a run from start to end.

use std::path::PathBuf;

use clap::Args;

use super::report::{self, ReviewFormat};
use crate::analysis::Depth;
use crate::analysis::review::{Review, review};
use crate::cli::context::{Context, ReadFlags};
use crate::cli::outcome::{CommandResult, ExitStatus};
use crate::cli::output;
use crate::cli::report::concise;
use crate::cli::searching::{BudgetFlags, LevelFiles, LevelJob, Runner, SearchResult};
use crate::engine::search::Supervisor;

/// Describe a level's idea, its other ways, and what is spare
#[derive(Args)]
#[command(after_help = "\
Examples:
  babalint review levels/first.json    All about one level
  babalint review levels/              A table, with a row for each level

Exit codes: 0 done, 1 a level cannot be read, 2 it could not be done,
130 interrupted")]
pub struct ReviewArgs {
    /// Files and folders; - reads standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print the review
    #[arg(long, default_value = "human")]
    format: ReviewFormat,
    #[command(flatten)]
    budget: BudgetFlags,
    #[command(flatten)]
    reading: ReadFlags,
}

impl SearchResult for Review {
    fn ran_out_of_memory(&self) -> bool {
        self.solved.ran_out_of_memory
    }
}

impl ReviewArgs {
    pub fn run(&self) -> CommandResult {
        let context = Context { depth: Depth::Keys, ..Context::new(&self.reading, None)? };
        let pack = LevelFiles::read(&context, &self.paths)?;
        let (jobs, skipped) = pack.jobs();
        for file in jobs.chunk_by(|a, b| std::ptr::eq(a.file, b.file)) {
            output::log(&concise::key_findings(&file[0].file.shown, file[0].analysis));
        }
        let (runner, mut reviews) = (Runner::new(&jobs, self.budget.budget()), Vec::new());
        let work =
            |job: &LevelJob, budget, supervisor: &dyn Supervisor| review(job.level, &budget, supervisor);
        runner.run("Reviewing", &work, &mut |job, review, _| reviews.push((job, review)));
        output::print_all(report::write(self.format, &reviews, skipped))?;
        if runner.is_interrupted() {
            output::warning("interrupted; the searches that were left have been skipped");
            return Ok(ExitStatus::Interrupted);
        }
        Ok(pack.outcome)
    }
}
