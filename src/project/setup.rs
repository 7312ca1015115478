//! The files that a project starts with.

use std::path::{Path, PathBuf};

use super::files::{Disk, Files};
use super::paths;
use super::walk::Candidate;
use crate::format::{mapped, word_list};

/// From the root of the repository.
pub const WORKFLOW_PATH: &str = ".github/workflows/levels.yml";

const FAIL_ON: &str = r#"
# A word that is one tile off is often only an info, so let every new finding fail `babalint check`.
# `babalint check --add-allow` accepts those that you intend.
fail-on = "info"
"#;

/// `words` is relative to the config.
pub fn config(words: Option<&Path>, format: Option<&mapped::Draft>) -> String {
    let words = match words {
        Some(path) => format!("words = {}", toml_edit::Value::from(paths::with_slashes(path))),
        None => "# words = \"words.json\"".into(),
    };
    let dialect =
        if format.is_some_and(|format| format.needs_game_dialect) { "dialect = \"game\"\n\n" } else { "" };
    let table =
        format.map(|format| format!("\n# How your levels are read.\n{}", format.table)).unwrap_or_default();
    format!(
        "# Settings for babalint. Paths are relative to this file.\n\n{dialect}# Your engine's words, in place of the built-in list.\n{words}\n{FAIL_ON}{table}"
    )
}

/// Each `words.json` among `files`, nearest first, with whether it can be used as it is.
pub fn word_lists(files: &[Candidate]) -> Vec<(PathBuf, bool)> {
    let is_named_so = |file: &&Candidate| {
        file.shown.file_name().is_some_and(|name| name.eq_ignore_ascii_case("words.json"))
    };
    let is_sound = |file: &Candidate| {
        let list = Disk.read(&file.settings.path).map(|bytes| word_list::read_file(&bytes.decode()));
        file.shown.to_str().is_some()
            && list.is_ok_and(|list| list.faults.is_empty() && !list.words.is_empty())
    };
    let mut lists: Vec<_> =
        files.iter().filter(is_named_so).map(|file| (file.shown.clone(), is_sound(file))).collect();
    lists.sort_by_key(|(path, _)| path.iter().count());
    lists
}
