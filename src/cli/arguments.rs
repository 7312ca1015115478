//! The flags and subcommands, with their help.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::engine::Dialect;
use crate::settings::Severity;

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
  babalint check                     Check every level below this folder
  babalint diff --rev main           See which rules changed since main"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// When to use colour; auto follows the terminal and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    pub color: Colour,
}

#[derive(Subcommand)]
pub enum Command {
    /// Lint level files and folders
    #[command(after_help = "\
Examples:
  babalint check                     Check every level below this folder
  babalint check --fix levels/       Apply the safe fixes first
  babalint check --add-allow         Accept today's findings, so that only new ones fail
  babalint check --format github     Annotate a pull request

Exit codes: 0 clean, 1 a finding at or above --fail-on, 2 the check could not be done")]
    Check(Check),
    /// Print the rules that levels spell
    #[command(after_help = "\
Examples:
  babalint rules levels/first.json
  babalint rules --format json levels/")]
    Rules(Rules),
    /// Draw a level's board, with its rules
    #[command(after_help = "\
Examples:
  babalint show levels/first.json
  babalint show --level 3 --svg set.json > board.svg")]
    Show(Show),
    /// Write a small starter level; never overwrites
    #[command(after_help = "Example:\n  babalint new levels/first.json")]
    New {
        /// The file to create
        path: PathBuf,
    },
    /// Show the rules that levels gained and lost
    #[command(
        override_usage = "babalint diff [OPTIONS] <OLD> <NEW>\n       babalint diff [OPTIONS] --rev <REV> [PATH]...",
        after_help = "\
Examples:
  babalint diff old.json new.json
  babalint diff --rev origin/main --format markdown levels/"
    )]
    Diff(Diff),
    /// Print a level of any format as native JSON
    #[command(after_help = "\
Examples:
  babalint convert pack/12level.l > twelve.json
  babalint convert --level 3 set.json > three.json")]
    Convert(OneLevel),
    /// Explain a lint, or list them all
    #[command(after_help = "Example:\n  babalint explain half-sentence")]
    Explain {
        /// A lint's code
        code: Option<String>,
        /// Print the whole reference as Markdown
        #[arg(long, conflicts_with = "code")]
        markdown: bool,
    },
    /// Print a JSON Schema
    #[command(after_help = "Example:\n  babalint schema level > level.schema.json")]
    Schema {
        /// The kind of file to describe
        of: SchemaOf,
    },
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(babalint completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Serve the Language Server Protocol on standard input and output
    Lsp {
        /// Accepted for editors that pass it; there is no other transport
        #[arg(long)]
        stdio: bool,
    },
}

/// The flags that say how to read a level.
#[derive(Args)]
#[command(next_help_heading = "Reading levels")]
pub struct Reading {
    /// The grammar to use, whatever the level or the config says
    #[arg(long, value_parser = PossibleValuesParser::new(Dialect::NAMES).try_map(|name| Dialect::from_name(&name).ok_or("no such dialect")))]
    pub dialect: Option<Dialect>,
    /// A words.json to use in place of the built-in list
    #[arg(long, value_name = "FILE")]
    pub words: Option<PathBuf>,
    /// A config to use in place of the nearest babalint.toml
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// One level of a set, counting from 0
    #[arg(long, value_name = "N")]
    pub level: Option<usize>,
    /// Read standard input as if it were this file, for its config and in the output
    #[arg(long, value_name = "PATH")]
    pub stdin_filename: Option<PathBuf>,
}

#[derive(Args)]
pub struct Check {
    /// Files and folders; - reads standard input [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// How to print findings
    #[arg(long, default_value = "human")]
    pub format: Format,
    /// The least severity that fails the check [default: warning]
    #[arg(long, value_name = "SEVERITY", value_parser = severity_parser())]
    pub fail_on: Option<Severity>,
    /// Apply the safe fixes
    #[arg(long)]
    pub fix: bool,
    /// Show what --fix or --add-allow would change, and write nothing
    #[arg(long, conflicts_with = "format")]
    pub diff: bool,
    /// Mark as intended each finding that would fail the check, short of errors
    #[arg(long, value_name = "WHERE", num_args = 0..=1, require_equals = true, default_missing_value = "level")]
    pub add_allow: Option<AllowIn>,
    /// Check again whenever a file changes
    #[arg(long, conflicts_with_all = ["diff", "add_allow", "stdin_filename"])]
    pub watch: bool,
    /// Skip named files that are excluded or are no levels, as a pre-commit hook needs
    #[arg(long)]
    pub force_exclude: bool,
    #[command(flatten)]
    pub reading: Reading,
}

fn severity_parser() -> impl TypedValueParser<Value = Severity> {
    let named = |name: String| {
        Severity::WORST_FIRST.into_iter().find(|severity| severity.name() == name).ok_or("no such severity")
    };
    PossibleValuesParser::new(Severity::WORST_FIRST.map(Severity::name)).try_map(named)
}

#[derive(Args)]
pub struct Rules {
    /// Files and folders; - reads standard input [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// How to print rules
    #[arg(long, default_value = "human")]
    pub format: RulesFormat,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct OneLevel {
    /// A level or a set; - reads standard input
    pub path: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Show {
    /// Draw one level as SVG
    #[arg(long)]
    pub svg: bool,
    /// Draw the SVG for a light page
    #[arg(long, requires = "svg")]
    pub light: bool,
    #[command(flatten)]
    pub level: OneLevel,
}

#[derive(Args)]
pub struct Diff {
    /// Two files or two folders; with --rev, any number [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Compare the working tree with this git revision
    #[arg(long)]
    pub rev: Option<String>,
    /// How to print the changes
    #[arg(long, default_value = "text")]
    pub format: DiffFormat,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Human,
    Concise,
    Json,
    Github,
    Sarif,
    Junit,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum RulesFormat {
    #[value(alias = "text", alias = "concise")]
    Human,
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DiffFormat {
    #[value(alias = "human")]
    Text,
    Json,
    Markdown,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum AllowIn {
    Level,
    Config,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SchemaOf {
    Level,
    Words,
    Config,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Colour {
    Auto,
    Always,
    Never,
}

impl Colour {
    pub fn apply(self) {
        match self {
            Colour::Auto => {}
            Colour::Always => anstream::ColorChoice::Always.write_global(),
            Colour::Never => anstream::ColorChoice::Never.write_global(),
        }
    }
}
