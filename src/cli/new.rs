//! `babalint new`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::outcome::{Failure, Outcome};
use super::output;
use crate::format::{self, Notes, starter_in};
use crate::project::write::Draft;
use crate::project::{Disk, Resolver, describe, paths};

/// Write a small starter level; never overwrites
#[derive(Args)]
#[command(after_help = "Example:\n  babalint new levels/first.json")]
pub struct New {
    /// The file to create
    path: PathBuf,
}

impl New {
    pub fn run(&self) -> Result<Outcome, Failure> {
        let shown = paths::shown(&self.path);
        if self.path.symlink_metadata().is_ok() {
            return Err(format!("{shown} already exists, and was left alone").into());
        }
        self.write().map_err(|cause| format!("cannot write {shown}: {cause}"))?;
        output::log(&format!("Wrote {shown}. `babalint show {shown}` draws it.\n"));
        if !format::may_be_level(&self.path) || format::is_binary(&self.path) {
            output::warning("only files that end in .json or .baba are found in a folder or an editor");
        }
        Ok(Outcome::Clean)
    }

    fn write(&self) -> Result<(), String> {
        let path = std::path::absolute(&self.path).map_err(|error| describe(&error))?;
        let resolver = Resolver::new(Arc::default(), Arc::new(Disk));
        let settings = resolver.settings(paths::absolute("".as_ref(), &path)).resolve();
        let level = starter_in(&settings.vocabulary.lexicon(&Notes::default()));
        // A name that ends as the game's files do gets JSON, and a warning.
        let format = if settings.format.is_text() { &*settings.format } else { format::of("".as_ref()) };
        Draft::new_level(&path, format, format.new_file(&level)?)?.write()
    }
}
