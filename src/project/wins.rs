//! Remembers a player's wins, in the user's state folder and never in a project.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::files::{Disk, Files, cannot_read};
use super::paths;
use super::write::FileDraft;
use crate::engine::{Move, parse_moves, write_moves};
use crate::format::Text;

/// How often the file is read anew, when another game keeps changing it first.
const ATTEMPTS: usize = 3;

/// The moves of each win, by the level's file and its place in that.
#[derive(Default, Deserialize, Serialize)]
#[serde(transparent)]
pub struct PastWins(BTreeMap<String, BTreeMap<usize, String>>);

impl PastWins {
    pub fn load() -> Result<Self, String> {
        Ok(Self::read(&location()?)?.0)
    }

    pub fn get(&self, file: &Path, level: usize) -> Option<Vec<Move>> {
        parse_moves(self.0.get(&key(file))?.get(&level)?).ok()
    }

    /// Adds a win to those on the disk. A file that cannot be read is left as it is.
    pub fn remember(file: &Path, level: usize, moves: &[Move]) -> Result<(), String> {
        let path = location()?;
        let attempt = || {
            let (mut wins, old) = Self::read(&path)?;
            wins.0.entry(key(file)).or_default().insert(level, write_moves(moves));
            let content = serde_json::to_string_pretty(&wins).map_err(|error| error.to_string())? + "\n";
            let written = FileDraft::of_state(&path, old, content).write();
            written.map_err(|reason| format!("cannot write {}: {reason}", paths::shown(&path)))
        };
        (1..ATTEMPTS).fold(attempt(), |result, _| result.or_else(|_| attempt()))
    }

    /// The wins, and the text that holds them if there is one.
    fn read(path: &Path) -> Result<(Self, Option<Text>), String> {
        let decoded = match Disk.read(path) {
            Ok(bytes) => bytes.decode(),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok((Self::default(), None)),
            Err(error) => return Err(cannot_read(path, &error)),
        };
        let read = decoded
            .exact()
            .and_then(|text| Some((serde_json::from_str(&text.content).ok()?, Some(text.clone()))));
        read.ok_or_else(|| format!("{} is damaged; delete it to start again", paths::shown(path)))
    }
}

/// The same for every way to name a file.
fn key(file: &Path) -> String {
    dunce::canonicalize(file).as_deref().unwrap_or(file).to_string_lossy().into_owned()
}

fn location() -> Result<PathBuf, String> {
    let named = |variable| std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let at_home = |folder| Some(std::env::home_dir().filter(|home| home.is_absolute())?.join(folder));
    let state = named("XDG_STATE_HOME").or_else(|| match std::env::consts::OS {
        "windows" => named("LOCALAPPDATA"),
        "macos" => at_home("Library/Application Support"),
        _ => at_home(".local/state"),
    });
    Ok(state.ok_or("there is no home folder; set XDG_STATE_HOME")?.join("babalint").join("wins.json"))
}
