//! The list of subcommands, and the flags that all of them take.

use std::process::ExitCode;

use clap::{Args, ColorChoice, CommandFactory, Parser, Subcommand};

use super::outcome::{Failure, Outcome};
use super::output;

/// Each entry is a `clap::Args` with its help, and a `run(&self) -> Result<Outcome, Failure>`.
macro_rules! subcommands {
    ($($name:ident($flags:ty),)*) => {
        #[derive(Subcommand)]
        enum Command {
            $($name($flags),)*
        }

        impl Command {
            fn run(&self) -> Result<Outcome, Failure> {
                match self {
                    $(Self::$name(flags) => flags.run(),)*
                }
            }
        }
    };
}

subcommands! {
    Check(super::check::Check),
    Rules(super::rules::Rules),
    Show(super::show::Show),
    Play(super::play::Play),
    Solve(super::solve::Solve),
    Init(super::init::Init),
    New(super::new::New),
    Diff(super::diff::Diff),
    Convert(super::convert::Convert),
    Explain(super::explain::Explain),
    Schema(super::schema::Schema),
    Completions(Completions),
    Lsp(super::lsp::Lsp),
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    match arguments.color {
        ColorChoice::Auto => {}
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
    ExitCode::from(arguments.command.run().unwrap_or_else(Failure::report) as u8)
}

/// Shows the rules that a Baba Is You-style level spells, and what is wrong with it
#[derive(Parser)]
#[command(
    name = "babalint",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  babalint new levels/first.json     Start a level
  babalint show levels/first.json    See its board and its rules
  babalint play levels/first.json    Play it, and store the moves that win
  babalint check                     Check every level below this folder
  babalint diff --rev main           See which rules changed since main"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; auto follows the terminal and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    color: ColorChoice,
}

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = "Example:\n  source <(babalint completions bash)")]
struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    fn run(&self) -> Result<Outcome, Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "babalint", &mut script);
        output::print(script)?;
        Ok(Outcome::Clean)
    }
}
