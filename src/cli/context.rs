//! What every command that reads levels starts with: the settings, and the files to read.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::outcome::{CommandError, ExitStatus};
use super::{output, progress};
use crate::analysis::{Analysis, Depth};
use crate::config::{FlagSettings, Problem, WordsFile};
use crate::engine::{Dialect, Physics};
use crate::project::ignores::{self, Ignores};
use crate::project::{self, Candidate, Disk, Files, Resolver, cannot_read, describe, paths};
use crate::settings::Severity;
use crate::text::{LineIndex, Unit, phrase};

pub const STDIN: &str = "-";
pub const READING: &str = "Reading levels";

/// The flags that say how to read a level.
#[derive(Args)]
#[command(next_help_heading = READING)]
pub struct ReadFlags {
    /// The grammar to use, whatever the level or the config says
    #[arg(long, value_parser = PossibleValuesParser::new(Dialect::NAMES).try_map(|name| Dialect::from_name(&name).ok_or("no such dialect")))]
    pub dialect: Option<Dialect>,
    /// How to play, whatever the level or the config says
    #[arg(long, value_parser = PossibleValuesParser::new(Physics::NAMES).try_map(|name| Physics::from_name(&name).ok_or("no such physics")))]
    pub physics: Option<Physics>,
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

impl ReadFlags {
    pub fn is_stdin(&self, named: &[PathBuf]) -> bool {
        named.iter().any(|path| path == STDIN) || self.stdin_filename.is_some()
    }
}

pub struct Context<'a> {
    pub cwd: PathBuf,
    pub resolver: Arc<Resolver>,
    pub reading: &'a ReadFlags,
    pub depth: Depth,
}

/// The files of one run.
pub struct Inputs {
    pub files: Vec<Candidate>,
    /// The folders that were walked.
    folders: Vec<PathBuf>,
    pub is_stdin: bool,
    /// Some path could not be read, and that has been reported.
    pub outcome: ExitStatus,
}

impl<'a> Context<'a> {
    pub fn new(reading: &'a ReadFlags, fail_on: Option<Severity>) -> Result<Self, CommandError> {
        let cwd = working_directory()?;
        let mut problems = Vec::new();
        let words = reading.words.as_ref().map(|path| {
            let bytes = Disk.read(path).map_err(|error| cannot_read(path, &error))?;
            Ok::<_, String>(WordsFile::read(paths::absolute(&cwd, path), bytes.decode(), &mut problems))
        });
        let config = reading.config.as_ref().map(|path| paths::absolute(&cwd, path));
        let flags = FlagSettings {
            dialect: reading.dialect,
            physics: reading.physics,
            words: words.transpose()?,
            config,
            fail_on,
        };
        let context = Self {
            cwd,
            resolver: Arc::new(Resolver::new(Arc::new(flags), Arc::new(Disk))),
            reading,
            depth: Depth::Findings,
        };
        context.refuse(&problems)?;
        Ok(context)
    }

    pub fn inputs(&self, named: &[PathBuf], force_exclude: bool) -> Result<Inputs, CommandError> {
        let is_stdin = self.reading.is_stdin(named);
        let inputs = if is_stdin {
            self.standard_input(named, force_exclude)?
        } else {
            let found = project::discover(&self.cwd, &or_here(named), &self.resolver, force_exclude);
            found.warnings.iter().for_each(|warning| output::warning(warning));
            let outcome =
                if found.errors.is_empty() { ExitStatus::Clean } else { CommandError(found.errors).report() };
            Inputs { files: found.files, folders: found.folders, is_stdin, outcome }
        };
        self.refuse(&self.resolver.problems())?;
        Ok(inputs)
    }

    fn standard_input(&self, named: &[PathBuf], force_exclude: bool) -> Result<Inputs, CommandError> {
        if named.iter().any(|path| path != STDIN) {
            return Err("standard input cannot be read together with other paths".into());
        }
        let shown = self.reading.stdin_filename.clone().unwrap_or(STDIN.into());
        if !crate::format::of(&shown).is_text() {
            return Err("a level of the game is two files, so it cannot come from standard input".into());
        }
        let settings = self.resolver.settings(paths::absolute(&self.cwd, &shown));
        let ignores = Ignores::new(&self.resolver);
        let is_kept = !(force_exclude
            && ignores.hide(ignores::top_for(&self.cwd, &settings.path), &settings.path, false));
        Ok(Inputs {
            files: Vec::from_iter(is_kept.then_some(Candidate { shown, settings, is_named: !force_exclude })),
            folders: Vec::new(),
            is_stdin: true,
            outcome: ExitStatus::Clean,
        })
    }

    pub fn refuse(&self, problems: &[Problem]) -> Result<(), CommandError> {
        let describe = |same_file: &[Problem]| {
            let file = &same_file[0].file;
            let (path, lines) = (
                paths::shown(&paths::relative(&self.cwd, &file.path)),
                LineIndex::new(file.text.content(), Unit::Char),
            );
            let located = same_file.iter().map(|problem| {
                let at = lines.position(problem.span.start());
                format!("{path}:{}:{}: {}", at.line + 1, at.column + 1, problem.message)
            });
            located.collect::<Vec<_>>()
        };
        let messages: Vec<_> =
            problems.chunk_by(|a, b| a.file.path == b.file.path).flat_map(describe).collect();
        if messages.is_empty() { Ok(()) } else { Err(CommandError(messages)) }
    }

    /// Reads and checks one input, with all its levels.
    pub fn analyse(&self, inputs: &Inputs, file: &Candidate) -> Result<Analysis, String> {
        let analysis = if inputs.is_stdin {
            super::stdin::read().map(|bytes| file.settings.analyse_text(bytes.decode(), self.depth))
        } else {
            file.settings.analyse(&Disk, self.depth)
        };
        analysis.map_err(|error| cannot_read(&file.shown, &error))
    }

    /// The configs in the walked folders that have findings of their own.
    pub fn configs_with_findings(&self, inputs: &Inputs) -> impl Iterator<Item = (Candidate, Analysis)> {
        let walked =
            self.resolver.configs().into_iter().filter(|config| inputs.folders.contains(&config.root));
        walked.filter_map(|config| {
            let path = config.file.as_ref()?.path.clone();
            let (shown, settings) = (paths::relative(&self.cwd, &path), self.resolver.settings(path));
            let analysis = settings.analyse_config()?;
            Some((Candidate { shown, settings, is_named: true }, analysis))
        })
    }

    /// Applies `--level`. Returns false for a file that has levels, but not that one. A damaged file
    /// stays, since the level may be in the part that cannot be read.
    pub fn pick_level(&self, analysis: &mut Analysis) -> bool {
        let had_levels = !analysis.levels.is_empty();
        self.reading.level.into_iter().for_each(|index| analysis.keep_level(index));
        !had_levels || !analysis.levels.is_empty() || analysis.faults().next().is_some()
    }

    /// Runs `work` on each input that is a level, in parallel, and returns the results in order.
    /// Files that cannot be read are reported, and make the outcome a failure.
    pub fn each_level<T: Send>(
        &self,
        inputs: &Inputs,
        work: impl Fn(&Candidate, Analysis) -> T + Sync,
    ) -> (Vec<T>, ExitStatus) {
        let lacks_level = AtomicBool::new(false);
        let results: Vec<Result<Option<T>, String>> = progress::during(inputs.files.len(), |step| {
            let one = |file: &Candidate| {
                let analysis = self.analyse(inputs, file);
                step();
                let is_level = |analysis: &Analysis| {
                    file.is_named || file.settings.is_level(analysis) && !file.settings.is_excluded()
                };
                let mut analysis = Some(analysis?).filter(is_level);
                let count = analysis.as_ref().map_or(0, |analysis| analysis.levels.len());
                match analysis.take_if(|analysis| self.pick_level(analysis)) {
                    None if file.is_named => {
                        let levels = phrase::count(count, "level");
                        Err(format!("{} has {levels}, and --level counts from 0", paths::shown(&file.shown)))
                    }
                    None => {
                        lacks_level.fetch_or(count > 0, Ordering::Relaxed);
                        Ok(None)
                    }
                    Some(analysis) => Ok(Some(work(file, analysis))),
                }
            };
            super::parallel::map(&inputs.files, one)
        });
        let mut outcome = inputs.outcome;
        let kept = results.into_iter().filter_map(|result| {
            result.map_err(|message| outcome = CommandError::from(message).report()).ok()?
        });
        let kept: Vec<T> = kept.collect();
        if let Some(index) = self.reading.level.filter(|_| kept.is_empty() && lacks_level.into_inner()) {
            outcome =
                CommandError::from(format!("no file has a level {index}; --level counts from 0")).report();
        }
        (kept, outcome)
    }
}

pub fn or_here(named: &[PathBuf]) -> Vec<PathBuf> {
    if named.is_empty() { vec![".".into()] } else { named.to_vec() }
}

pub fn working_directory() -> Result<PathBuf, String> {
    std::env::current_dir()
        .map_err(|error| format!("cannot read the working directory: {}", describe(&error)))
}

pub fn no_level_found(named: &[PathBuf]) -> CommandError {
    let places: Vec<_> = named.iter().take(3).map(|path| paths::shown(path)).collect();
    let place =
        if places.is_empty() { "below this folder".to_owned() } else { format!("in {}", places.join(", ")) };
    format!("no level found {place}; `babalint new levels/first.json` starts one").into()
}
