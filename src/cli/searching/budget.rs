//! The flags that limit a search.

use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;

use crate::engine::search::Budget;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
/// The part of `--memory` that is left to the rest of the process.
const RESERVE: usize = 24 << 20;

#[derive(Args)]
#[command(next_help_heading = "Budget")]
pub struct BudgetFlags {
    /// For each level [default: 10, or no limit with --states]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// The states that each level may store
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    states: Option<usize>,
    /// For each level, and for all together
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    memory: usize,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    // No clock can add the longest `Duration` to its time.
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0).map(|seconds| seconds.min(1e9));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds above 0, such as 10 or 0.5")
}

impl BudgetFlags {
    pub fn budget(&self) -> Budget {
        let memory = self.memory.saturating_mul(1 << 20);
        Budget {
            time: self.time.or(self.states.is_none().then_some(DEFAULT_TIME)),
            states: self.states,
            // Each thread's allocator keeps some of the tables and queues that its searches have freed.
            memory: (memory - RESERVE.min(memory / 2)) / 3 * 2,
        }
    }
}
