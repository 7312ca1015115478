//! `babalint init`.

use std::path::Path;
use std::sync::Arc;

use clap::Args;

use super::outcome::{Failure, Outcome};
use super::output;
use crate::analysis::Depth;
use crate::project::paths::{self, CONFIG_NAME};
use crate::project::write::Draft;
use crate::project::{Candidate, Disk, Resolver, describe, discover, setup};

/// Write a babalint.toml for this folder; never overwrites
#[derive(Args)]
#[command(after_help = "\
Examples:
  babalint init
  babalint init --ci                 Also check each pull request on GitHub")]
pub struct Init {
    /// Also write a GitHub workflow
    #[arg(long)]
    ci: bool,
}

impl Init {
    pub fn run(&self) -> Result<Outcome, Failure> {
        let cwd = std::env::current_dir()
            .map_err(|error| format!("cannot read the working directory: {}", describe(&error)))?;
        let config = cwd.join(CONFIG_NAME);
        let workflow = paths::repository_root(&cwd).unwrap_or(&cwd).join(setup::WORKFLOW_PATH);
        let shown = |path: &Path| paths::shown(&paths::relative(&cwd, path));
        let exists = |path: &Path| path.symlink_metadata().is_ok();

        let wanted = [Some(&config), self.ci.then_some(&workflow)];
        let (present, missing): (Vec<_>, Vec<_>) =
            wanted.into_iter().flatten().partition(|path| exists(path));
        let left_alone =
            present.iter().map(|path| format!("{} already exists, and was left alone", shown(path)));
        if missing.is_empty() {
            return Err(Failure(left_alone.collect()));
        }
        left_alone.for_each(|message| output::warning(&message));

        let cannot_write = |path: &Path, cause| format!("cannot write {}: {cause}", shown(path));
        let mut next = None;
        if missing.contains(&&config) {
            next = Some(write_config(&cwd).map_err(|cause| cannot_write(&config, cause))?);
        }
        if missing.contains(&&workflow) {
            Draft::new_workflow(&workflow).write().map_err(|cause| cannot_write(&workflow, cause))?;
            output::log(&format!(
                "Wrote {}. On GitHub, set the repository variable BABALINT_GIT to the URL of babalint's repository.\n",
                shown(&workflow)
            ));
        }
        next.into_iter().for_each(output::log);
        Ok(Outcome::Clean)
    }
}

const FIRST_LEVEL: &str = "
Next:
  babalint new levels/first.json   Start a level
  babalint check                   Check it
";

const EXISTING_LEVELS: &str = "
Next:
  babalint check --fix             Check the levels, and mend what has only one reading
  babalint check --add-allow       Accept what is left, so that only new findings fail
";

/// Returns what to run next.
fn write_config(cwd: &Path) -> Result<&'static str, String> {
    let resolver = Arc::new(Resolver::new(Arc::default(), Arc::new(Disk)));
    let above = resolver.config_in(cwd);
    let mut files = discover(cwd, &[".".into()], &resolver, false).files;
    // A folder with a config of its own is another project.
    files.retain(|file| Arc::ptr_eq(&file.settings.config, &above));

    let lists = setup::word_lists(&files);
    let words = lists.iter().find(|(_, is_sound)| *is_sound).map(|(path, _)| path.as_path());
    Draft::new_config(&cwd.join(CONFIG_NAME), setup::config(words))?.write()?;
    let with_words = words.map(|path| format!(", with the word list {}", paths::shown(path)));
    output::log(&format!("Wrote {CONFIG_NAME}{}.\n", with_words.unwrap_or_default()));

    for (path, is_sound) in lists.iter().filter(|(path, _)| Some(path.as_path()) != words) {
        let path = paths::shown(path);
        output::warning(&match is_sound {
            true => format!("{path} is a word list too; if it is the right one, name it under `words`"),
            false => format!(
                "{path} is not used as the word list; `babalint check --words {path}` says what is wrong with it"
            ),
        });
    }
    if let Some(file) = &above.file {
        let path = paths::shown(&paths::relative(cwd, &file.path));
        output::warning(&format!("{path} no longer applies in this folder, as configs do not merge"));
    }
    let is_level = |file: &Candidate| {
        file.settings.analyse(&Disk, Depth::Rules).is_ok_and(|analysis| file.settings.is_level(&analysis))
    };
    Ok(if files.iter().any(is_level) { EXISTING_LEVELS } else { FIRST_LEVEL })
}
