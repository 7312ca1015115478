//! The command line: arguments, subcommands and output formats.

mod arguments;
mod check;
mod context;
mod diff;
mod diff_report;
mod inspect;
mod output;
mod progress;
mod reference;
mod report;
mod rewrite;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use arguments::{Arguments, Command};

/// How a command ended. The worse outcome is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    #[default]
    Clean = 0,
    Findings = 1,
    Failed = 2,
}

/// Why a command could not do its job.
#[derive(Debug)]
struct Failure(Vec<String>);

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self(vec![message])
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Self {
        message.to_owned().into()
    }
}

impl Failure {
    fn report(self) -> Outcome {
        self.0.iter().for_each(|message| output::error(message));
        Outcome::Failed
    }
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    arguments.color.apply();
    let outcome = match arguments.command {
        Command::Check(arguments) if arguments.watch => watch::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Rules(arguments) => inspect::rules(&arguments),
        Command::Show(arguments) => inspect::show(&arguments),
        Command::Convert(arguments) => inspect::convert(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::New { path } => reference::new_level(&path),
        Command::Explain { code, markdown } => reference::explain(code.as_deref(), markdown),
        Command::Schema { of } => reference::schema(of),
        Command::Completions { shell } => reference::completions(shell),
        Command::Lsp { .. } => match crate::lsp::serve() {
            Ok(code) => return code,
            Err(error) => Err(format!("cannot start the server: {error}").into()),
        },
    };
    ExitCode::from(outcome.unwrap_or_else(Failure::report) as u8)
}
