//! The files that a project starts with.

use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::files::{Disk, Files};
use super::paths;
use super::walk::Candidate;
use crate::engine::{Dialect, Known, Lexicon, Word};
use crate::format::{mapped, word_list};

const FAIL_ON: &str = r#"
# A word that is one tile off is often only an info, so let every new finding fail `babalint check`.
# Store solutions with `babalint solve --write`; `babalint check --add-allow` then accepts the rest.
fail-on = "info"
"#;

/// A `words.json` that lies among the levels.
pub struct FoundList {
    /// Relative to the config.
    pub path: PathBuf,
    /// Empty for a list that cannot be used as it is.
    pub words: Vec<Word>,
}

impl FoundList {
    /// Whether this is all the words of an engine, and so should replace the built-in list. Such a
    /// list has even IS, and nearly every word that is `in_use`; the rest are mistakes to report.
    pub fn is_complete(&self, in_use: &HashSet<String>) -> bool {
        let names: HashSet<&str> = self.words.iter().map(|word| word.name.as_str()).collect();
        let list = Lexicon::new(Dialect::Game, Some(&self.words));
        let is_lost = |name: &&String| list.get(name).is_none() && Lexicon::stock_word(name).is_some();
        names.contains(Known::Is.name())
            && [Known::You, Known::Win].into_iter().all(|word| list.word_for(word).is_some())
            && in_use.iter().filter(is_lost).count() * 10 <= in_use.len()
    }
}

/// `words` is a word list, and whether it is complete.
pub fn config(words: Option<(&Path, bool)>, format: Option<&mapped::TableDraft>) -> String {
    let words = match words.map(|(path, all)| (toml_edit::Value::from(paths::with_slashes(path)), all)) {
        Some((path, true)) => format!(
            "# All of your engine's words. Write `extend-words` here to keep the built-in ones too.\nwords = {path}"
        ),
        Some((path, false)) => format!(
            "# Words to add to the built-in list. Write `words` here if your engine has only these.\nextend-words = {path}"
        ),
        None => "# Words of your own, if the built-in list lacks any.\n# extend-words = [{ name = \"SLIME\", role = \"noun\" }]".into(),
    };
    let dialect =
        if format.is_some_and(|format| format.needs_game_dialect) { "dialect = \"game\"\n\n" } else { "" };
    let table =
        format.map(|format| format!("\n# How your levels are read.\n{}", format.table)).unwrap_or_default();
    format!("# Settings for babalint. Paths are relative to this file.\n\n{dialect}{words}\n{FAIL_ON}{table}")
}

/// Each `words.json` among `files`, nearest first.
pub fn word_lists(files: &[Candidate]) -> Vec<FoundList> {
    let is_named_so = |file: &&Candidate| {
        file.shown.file_name().is_some_and(|name| name.eq_ignore_ascii_case("words.json"))
    };
    let read = |file: &Candidate| {
        let list = Disk.read(&file.settings.path).ok().map(|bytes| word_list::read_file(&bytes.decode()));
        let sound = list.filter(|list| list.faults.is_empty() && file.shown.to_str().is_some());
        FoundList { path: file.shown.clone(), words: sound.map(|list| list.words).unwrap_or_default() }
    };
    let mut lists: Vec<_> = files.iter().filter(is_named_so).map(read).collect();
    lists.sort_by_key(|list| list.path.iter().count());
    lists
}
