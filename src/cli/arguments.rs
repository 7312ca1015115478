//! The list of subcommands, and the flags that all of them take.

use std::process::ExitCode;

use clap::{Arg, ArgAction, Args, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::lsp::LspArgs;
use super::outcome::{CommandError, CommandResult, ExitStatus};
use super::{help, output};

/// Each entry is a `clap::Args` with its help, and a `run(&self) -> CommandResult`.
macro_rules! subcommands {
    ($($name:ident($flags:ty),)*) => {
        #[derive(Subcommand)]
        enum Command {
            $($name($flags),)*
        }

        impl Command {
            fn run(&self) -> CommandResult {
                match self {
                    $(Self::$name(flags) => flags.run(),)*
                }
            }
        }
    };
}

subcommands! {
    Check(super::check::CheckArgs),
    Rules(super::rules::RulesArgs),
    Show(super::show::ShowArgs),
    Play(super::play::PlayArgs),
    Solve(super::solve::SolveArgs),
    Review(super::review::ReviewArgs),
    Init(super::init::InitArgs),
    New(super::new::NewArgs),
    Diff(super::diff::DiffArgs),
    Convert(super::convert::ConvertArgs),
    Export(super::export::ExportArgs),
    Explain(super::explain::ExplainArgs),
    Schema(super::schema::SchemaArgs),
    Completions(CompletionsArgs),
    Lsp(LspArgs),
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let command = LspArgs::as_editors_pass().map_or_else(parse, Command::Lsp);
    ExitCode::from(command.run().unwrap_or_else(CommandError::report) as u8)
}

fn parse() -> Command {
    let matches = Arguments::command().mut_subcommands(help::shorten).get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match arguments.color {
        ColorChoice::Auto => {}
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
    arguments.command
}

/// Shows the rules that a Baba Is You-style level spells, and what is wrong with it
#[derive(Parser)]
#[command(
    name = "babalint",
    version,
    max_term_width = 100,
    disable_help_flag = true,
    arg = Arg::new("help").short('h').long("help").action(ArgAction::HelpShort).help("Print help"),
    after_help = "\
Examples:
  babalint new levels/first.json     Start a level
  babalint play levels/first.json    Play it, and store the moves that win
  babalint check                     Check every level below this folder
  babalint solve --write             Guard each level with a solution"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// When to use colour; auto follows the terminal and NO_COLOR
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        display_order = 100,
        hide_short_help = true
    )]
    color: ColorChoice,
}

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = "Example:\n  source <(babalint completions bash)")]
struct CompletionsArgs {
    /// The shell
    shell: clap_complete::Shell,
}

impl CompletionsArgs {
    fn run(&self) -> CommandResult {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "babalint", &mut script);
        output::print(script)?;
        Ok(ExitStatus::Clean)
    }
}
