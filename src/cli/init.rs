//! `babalint init`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::outcome::{CommandError, CommandResult, ExitStatus};
use super::output;
use crate::analysis::{CompiledLevel, Depth};
use crate::engine::word_name;
use crate::format::mapped;
use crate::project::paths::{self, CONFIG_NAME};
use crate::project::workflow::{self, ActionSource, PLACEHOLDER, TAG};
use crate::project::write::FileDraft;
use crate::project::{Disk, Files, Resolver, cannot_read, discover, setup};
use crate::text::phrase;

/// Write a babalint.toml for this folder; never overwrites
#[derive(Args)]
#[command(after_help = "\
Examples:
  babalint init
  babalint init --ci --git URL       Also check each pull request on GitHub
  babalint init --format-of a.txt    Also learn to read levels like a.txt")]
pub struct InitArgs {
    /// Also write a GitHub workflow
    #[arg(long)]
    ci: bool,
    /// The URL of babalint's git repository, where the workflow gets its action
    #[arg(long, value_name = "URL", requires = "ci", value_parser = repository_url)]
    git: Option<String>,
    /// Draft a [[format]] table from this level; it is printed if there is a config already
    #[arg(long, value_name = "FILE")]
    format_of: Option<PathBuf>,
}

impl InitArgs {
    pub fn run(&self) -> CommandResult {
        let cwd = super::context::working_directory()?;
        let config = cwd.join(CONFIG_NAME);
        let workflow = paths::repository_root(&cwd).unwrap_or(&cwd).join(workflow::PATH);
        let shown = |path: &Path| paths::shown(&paths::relative(&cwd, path));
        let exists = |path: &Path| path.symlink_metadata().is_ok();

        let table = self.format_of.as_deref().map(|sample| draft_table(&cwd, sample)).transpose()?;
        if let Some(table) = table.as_ref().filter(|_| exists(&config)) {
            output::print_all([table.table.clone()])?;
            output::log(&format!(
                "\nAdd that to {CONFIG_NAME}, which was left alone.\n{}",
                advice(table, true)
            ));
            if !self.ci {
                return Ok(ExitStatus::Clean);
            }
        }
        let wanted = [Some(&config), self.ci.then_some(&workflow)];
        let (present, missing): (Vec<_>, Vec<_>) =
            wanted.into_iter().flatten().partition(|path| exists(path));
        let left_alone =
            present.iter().map(|path| format!("{} already exists, and was left alone", shown(path)));
        if missing.is_empty() {
            return Err(CommandError(left_alone.collect()));
        }
        left_alone.for_each(|message| output::warning(&message));

        let cannot_write = |path: &Path, cause| format!("cannot write {}: {cause}", shown(path));
        let mut next = None;
        if missing.contains(&&config) {
            next = Some(write_config(&cwd, table.as_ref()).map_err(|cause| cannot_write(&config, cause))?);
        }
        if missing.contains(&&workflow) {
            // A binary from a release knows the repository that it was built from.
            let built_from = option_env!("BABALINT_GIT").and_then(|url| repository_url(url).ok());
            let url = self.git.as_ref().or(built_from.as_ref());
            let source = url.map_or(ActionSource::Unknown, |url| ActionSource::of(url));
            let draft = FileDraft::new_workflow(&workflow, &source);
            draft.write().map_err(|cause| cannot_write(&workflow, cause))?;
            output::log(&format!("Wrote {}.\n", shown(&workflow)));
            match source {
                ActionSource::Unknown => output::warning(&format!(
                    "the workflow fails until you replace {PLACEHOLDER} in it with babalint's repository on GitHub"
                )),
                ActionSource::GitHub(name) if url != built_from.as_ref() => output::log(&format!(
                    "It needs the release {TAG} of {name}. Without one, name a branch, and set `install: source`.\n"
                )),
                _ => {}
            }
        }
        next.into_iter().for_each(|next| output::log(&next));
        Ok(ExitStatus::Clean)
    }
}

fn repository_url(url: &str) -> Result<String, &'static str> {
    let is_plain = url.bytes().all(|byte| byte.is_ascii_graphic()) && !url.contains("${{");
    let address =
        url.strip_prefix("https://").or(url.strip_prefix("http://")).or(url.strip_prefix("ssh://git@"));
    match address.filter(|_| is_plain).and_then(|address| address.split('/').next()) {
        None | Some("") => Err("expected a URL that starts with https://"),
        Some(host) if host.contains('@') => Err("the workflow is committed, so its URL must hold no login"),
        Some(_) => Ok(url.into()),
    }
}

fn draft_table(cwd: &Path, sample: &Path) -> Result<mapped::TableDraft, String> {
    let (path, shown) = (paths::absolute(cwd, sample), paths::shown(sample));
    let text = Disk.read(&path).map_err(|error| cannot_read(sample, &error))?.decode();
    let inside = path.strip_prefix(cwd).map_err(|_| "run `babalint init` in a folder above it".to_owned());
    let drafted = match text.fault() {
        Some(fault) => Err(fault.message.clone()),
        None => inside.and_then(|inside| mapped::draft(&paths::with_slashes(inside), text.content())),
    };
    drafted.map_err(|cause| format!("cannot draft a format from {shown}: {cause}"))
}

/// What to do with a drafted table.
fn advice(table: &mapped::TableDraft, is_to_paste: bool) -> String {
    let mut advice = String::new();
    if table.needs_game_dialect && is_to_paste {
        advice += "The level has words that need dialect = \"game\" at the top of the config.\n";
    }
    if table.unnamed > 0 {
        let symbols = phrase::count(table.unnamed, "symbol");
        advice +=
            &format!("Its legend has {symbols} that only you can name: put a kind in place of each \"?\".\n");
    }
    advice + DRAFTED_FORMAT
}

const DRAFTED_FORMAT: &str = "
Next:
  babalint show .                  See whether the levels are read as you meant
  babalint solve --write           Store a win for each
  babalint check                   Check them
";

const FIRST_LEVEL: &str = "
Next:
  babalint new levels/first.json   Start a level
  babalint solve --write           Store a win for it
  babalint check                   Check it, and that the win still works
";

const EXISTING_LEVELS: &str = "
Next:
  babalint check --fix             Check the levels, and mend what has only one reading
  babalint solve --write           Store a win for each; it guards the level, and explains its loose ends
  babalint check --add-allow       Accept what is left, so that only new findings fail
";

/// Returns what to run next.
fn write_config(cwd: &Path, table: Option<&mapped::TableDraft>) -> Result<String, String> {
    let resolver = Arc::new(Resolver::new(Arc::default(), Arc::new(Disk)));
    let above = resolver.config_in(cwd);
    let mut files = discover(cwd, &[".".into()], &resolver, false).files;
    // A folder with a config of its own is another project.
    files.retain(|file| Arc::ptr_eq(&file.settings.config, &above));

    let lists = setup::word_lists(&files);
    let mut levels = files.iter().filter_map(|file| {
        file.settings.analyse(&Disk, Depth::Rules).ok().filter(|analysis| file.settings.is_level(analysis))
    });
    let has_levels = levels.clone().next().is_some();
    let chosen = lists.iter().find(|list| !list.words.is_empty()).map(|list| {
        let words_in = |level: &CompiledLevel| {
            Vec::from_iter(
                level.book.board.kinds().filter_map(|(_, kind)| word_name(kind).map(str::to_owned)),
            )
        };
        let in_use = levels
            .by_ref()
            .flat_map(|analysis| Vec::from_iter(analysis.levels.iter().flat_map(words_in)))
            .collect();
        (list.path.as_path(), list.is_complete(&in_use))
    });
    FileDraft::new_config(&cwd.join(CONFIG_NAME), setup::config(chosen, table))?.write()?;
    let with_words = chosen.map(|(path, is_complete)| {
        let role = if is_complete { "in place of" } else { "added to" };
        format!(", with the word list {} {role} the built-in words", paths::shown(path))
    });
    output::log(&format!("Wrote {CONFIG_NAME}{}.\n", with_words.unwrap_or_default()));

    for list in lists.iter().filter(|list| chosen.is_none_or(|(path, _)| path != list.path)) {
        let path = paths::shown(&list.path);
        output::warning(&match list.words.is_empty() {
            false => {
                format!("{path} is a word list too; if your levels need it, name it under `extend-words`")
            }
            true => format!(
                "{path} is not used as a word list; `babalint check --words {path}` says what is wrong with it"
            ),
        });
    }
    if let Some(file) = &above.file {
        let path = paths::shown(&paths::relative(cwd, &file.path));
        output::warning(&format!("{path} no longer applies in this folder, as configs do not merge"));
    }
    if let Some(table) = table {
        return Ok(advice(table, false));
    }
    Ok(if has_levels { EXISTING_LEVELS } else { FIRST_LEVEL }.into())
}
