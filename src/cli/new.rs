//! `babalint new`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::outcome::{CommandResult, ExitStatus};
use super::output;
use crate::format::{self, Notes, starter_in};
use crate::project::write::FileDraft;
use crate::project::{Disk, Resolver, describe, paths};

/// Write a small starter level; never overwrites
#[derive(Args)]
#[command(after_help = "Example:\n  babalint new levels/first.json")]
pub struct NewArgs {
    /// The file to create
    path: PathBuf,
}

impl NewArgs {
    pub fn run(&self) -> CommandResult {
        let shown = paths::shown(&self.path);
        if self.path.symlink_metadata().is_ok() {
            return Err(format!("{shown} already exists, and was left alone").into());
        }
        self.write().map_err(|cause| format!("cannot write {shown}: {cause}"))?;
        output::log(&format!("Wrote {shown}. `babalint show {shown}` draws it.\n"));
        if !format::may_be_level(&self.path) {
            output::warning("only files that end in .json or .baba are found in a folder or an editor");
        }
        Ok(ExitStatus::Clean)
    }

    fn write(&self) -> Result<(), String> {
        let path = std::path::absolute(&self.path).map_err(|error| describe(&error))?;
        let resolver = Resolver::new(Arc::default(), Arc::new(Disk));
        let file = resolver.settings(paths::absolute("".as_ref(), &path));
        let settings = file.resolve();
        let level = starter_in(&settings.vocabulary.lexicon(&Notes::default()));
        // A `.ld` has the format of its `.l`.
        let format = if format::is_binary(&path) && !file.is_mapped() {
            format::of(&format::level_file(&path, |_| true))
        } else {
            &*settings.format
        };
        FileDraft::new_level(&path, format, format.new_file(&level)?)?.write()
    }
}
