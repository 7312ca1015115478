//! `babalint new`.

use std::io::ErrorKind;
use std::path::PathBuf;

use clap::Args;

use super::outcome::{Failure, Outcome};
use super::output;
use crate::format::write;
use crate::project::{self, describe, paths};

/// Write a small starter level; never overwrites
#[derive(Args)]
#[command(after_help = "Example:\n  babalint new levels/first.json")]
pub struct New {
    /// The file to create
    path: PathBuf,
}

impl New {
    pub fn run(&self) -> Result<Outcome, Failure> {
        let path = &self.path;
        let shown = paths::shown(path);
        let written =
            std::path::absolute(path).and_then(|path| project::create(&path, write::starter().as_bytes()));
        written.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists if path.symlink_metadata().is_ok() => {
                format!("{shown} already exists, and was left alone")
            }
            _ => format!("cannot write {shown}: {}", describe(&error)),
        })?;
        output::log(&format!("Wrote {shown}. `babalint show` draws it.\n"));
        if !crate::format::may_be_level(path) || crate::format::is_binary(path) {
            output::warning("only files that end in .json are found in a folder or an editor");
        }
        Ok(Outcome::Clean)
    }
}
