//! `babalint.toml`, as text in and edits out. Nothing here touches the disk: `project` does that.
//!
//! Start at `Config::read` below, and at `FileSettings`, which is what applies to one file.
//! `file` has the keys as they are written. `edit` changes entries and keeps the layout. `marks` and
//! `storing` work out the edits that accept a finding and that store a solution.

mod edit;
mod file;
mod file_settings;
mod lines;
mod lists;
pub mod marks;
mod overrides;
mod patterns;
mod solutions;
pub mod storing;
mod words;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

pub use edit::{ConfigChange, NewAllow, edit, edits};
pub use file::ConfigFile;
pub use file_settings::{FileSettings, FlagSettings};

use crate::engine::{Cell, Dialect, Physics, Word};
use crate::format::keys::{self, OwnKeys};
use crate::format::mapped::{self, Mapped};
use crate::format::{self, Decoded, Surroundings, word_list};
use crate::settings::{Allowance, ConfigLine, Severity, Vocabulary};
use crate::text::{Edit, LineIndex, Span, Unit, paths};
use file::{Code, Setting};
use overrides::Overrides;
use patterns::Patterns;
use solutions::SolutionEntry;
use words::WordSource;

/// The file that a path in a config stands for. Windows users write `levels\a.json`, but elsewhere a
/// name may hold a backslash.
fn resolve(root: &Path, written: &str, files: &dyn Surroundings) -> PathBuf {
    let literal = paths::absolute(root, written.as_ref());
    if !written.contains('\\') || files.has(&literal) {
        return literal;
    }
    paths::absolute(root, written.replace('\\', "/").as_ref())
}

/// How a config in `root` names a file.
pub fn name_for(root: &Path, path: &Path) -> Result<String, &'static str> {
    let name = paths::with_slashes(&paths::relative(root, path));
    if paths::absolute(root, name.as_ref()) == path {
        Ok(name)
    } else {
        Err("its name is not Unicode, so a config cannot hold it")
    }
}

/// Whether a text is a config, with known keys and codes.
pub fn check(text: &str) -> Result<(), String> {
    file::parse(text).map(drop).map_err(|(_, message)| message)
}

/// A file that settings come from.
#[derive(Debug)]
pub struct SettingsFile {
    pub path: PathBuf,
    pub text: Decoded,
}

/// A mistake in a config or a word list.
#[derive(Clone, Debug)]
pub struct Problem {
    pub file: Arc<SettingsFile>,
    pub span: Span,
    pub message: String,
}

#[derive(Debug)]
pub struct WordsFile {
    pub file: Arc<SettingsFile>,
    pub words: Vec<Word>,
    pub unread: Vec<word_list::UnreadInWord>,
    pub list: Span,
}

impl WordsFile {
    pub fn read(path: PathBuf, text: Decoded, problems: &mut Vec<Problem>) -> Self {
        let list = word_list::read_file(&text);
        let file = Arc::new(SettingsFile { path, text });
        let located = list.faults.into_iter().take(crate::text::limits::SHOWN_FINDINGS);
        problems.extend(located.map(|fault| Problem {
            file: file.clone(),
            span: fault.span.unwrap_or_default(),
            message: fault.message,
        }));
        Self { file, words: list.words, unread: list.unread, list: list.span }
    }
}

#[derive(Debug, Default)]
pub struct Config {
    /// None where no config applies.
    pub file: Option<Arc<SettingsFile>>,
    pub root: PathBuf,
    pub dialect: Option<Dialect>,
    pub physics: Option<Physics>,
    pub words: Option<WordsFile>,
    /// The word lists that `extend-words` names, and the words that it writes out.
    pub extra_lists: Vec<WordsFile>,
    pub extra_words: Vec<Word>,
    pub scenery: Arc<HashSet<String>>,
    pub own_keys: OwnKeys,
    pub fail_on: Option<Severity>,
    /// Why the config must not gain entries. `project` sets it for a link to another folder's config.
    pub no_additions: Option<&'static str>,
    include: Patterns,
    exclude: Patterns,
    lints: Vec<(Code, Setting)>,
    overrides: Overrides,
    formats: Vec<(Patterns, Mapped)>,
    pub allowed: HashMap<PathBuf, Vec<Allowance>>,
    solutions: HashMap<PathBuf, Vec<SolutionEntry>>,
    /// Built when a level first needs it.
    vocabulary: OnceLock<Arc<Vocabulary>>,
}

impl Config {
    /// Reads a config, and leaves out the parts that have mistakes. `files` gives the word list that it names.
    pub fn read(path: &Path, text: Decoded, files: &dyn Surroundings, problems: &mut Vec<Problem>) -> Self {
        let source = Arc::new(SettingsFile { path: path.to_owned(), text });
        let root = path.parent().unwrap_or(path).to_owned();
        let problem = |span, message| Problem { file: source.clone(), span, message };
        let resolve = |path: &str| resolve(&root, path, files);
        let parsed = match source
            .text
            .fault()
            .cloned()
            .or_else(|| format::merge_conflict(source.text.content(), true))
        {
            Some(fault) => Err((fault.span.unwrap_or_default(), fault.message)),
            None => file::parse(source.text.content()),
        };
        let file = parsed.unwrap_or_else(|(span, message)| {
            problems.push(problem(span, message));
            ConfigFile::default()
        });

        let read_list = |name: &str, span: Span, problems: &mut Vec<Problem>| {
            let path = resolve(name);
            match files.read(&path).and_then(|bytes| bytes.ok_or_else(|| "no such file or directory".into()))
            {
                Ok(bytes) => Some(WordsFile::read(path, bytes.decode(), problems)),
                Err(cause) => {
                    let name = paths::shown(name.as_ref());
                    problems.push(problem(span, format!("cannot read the word list `{name}`: {cause}")));
                    None
                }
            }
        };
        let words = file.words.and_then(|name| read_list(name.get_ref(), name.span().into(), problems));
        let (mut extra_lists, mut extra_words) = (Vec::new(), Vec::new());
        for entry in file.extend_words {
            let span = Span::from(entry.span());
            match entry.into_inner() {
                WordSource::File(name) => extra_lists.extend(read_list(&name, span, problems)),
                WordSource::Word(word) => {
                    let word = Word::from(word);
                    let mistake =
                        word_list::problem_with(&word).or_else(|| word_list::problem_with_meaning(&word));
                    problems.extend(mistake.map(|message| problem(span, message)));
                    extra_words.push(word);
                }
            }
        }

        let mut report = |span: Span, message: String| problems.push(problem(span, message));
        let own_keys = file.own_keys.into_iter().filter_map(|key| match keys::REQUIRED.contains(&&**key.get_ref()) {
            true => {
                let message = format!("no level can be read without `{}`; if yours has another meaning, describe your files in a [[format]] table", key.get_ref());
                report(Span::from(key.span()), message);
                None
            }
            false => Some(key.into_inner()),
        });
        let own_keys = OwnKeys::new(own_keys.collect());

        let mut allowed: HashMap<PathBuf, Vec<Allowance>> = HashMap::default();
        let lines = LineIndex::new(source.text.content(), Unit::Byte);
        for entry in file.allow {
            let (cell, line) =
                (entry.cell.map(|(x, y)| Cell::new(x, y)), lines.line_of(entry.file.span().start) + 1);
            let allowance = Allowance {
                code: entry.code.0,
                level: entry.level,
                cell,
                written_at: Some(ConfigLine { span: Span::from(entry.file.span()), number: line }),
            };
            allowed.entry(resolve(entry.file.get_ref())).or_default().push(allowance);
        }
        let solutions = solutions::by_file(file.solution, &resolve, &mut report);
        let mut formats = Vec::new();
        for table in &file.formats {
            let files = Patterns::new(&table.files, &mut report);
            match mapped::compile(table) {
                Ok(format) => formats.push((files, format)),
                Err(mistakes) => mistakes.into_iter().for_each(|(span, message)| report(span, message)),
            }
        }
        let overrides = Overrides::new(file.overrides, &mut report);
        Self {
            dialect: file.dialect,
            physics: file.physics,
            words,
            extra_lists,
            extra_words,
            scenery: Arc::new(file.extend_objects.into_iter().collect()),
            own_keys,
            fail_on: file.fail_on,
            no_additions: None,
            include: Patterns::new(&file.include, &mut report),
            exclude: Patterns::new(&file.exclude, &mut report),
            lints: file.lints.into_iter().collect(),
            overrides,
            formats,
            allowed,
            solutions,
            vocabulary: OnceLock::new(),
            file: Some(source.clone()),
            root,
        }
    }

    /// None where no config applies, or where its text is not the file byte for byte.
    pub fn text(&self) -> Option<&format::Text> {
        self.file.as_ref()?.text.exact()
    }

    /// The edits for an editor to apply. Where there is no config yet, they are edits of an empty text.
    pub fn edits(&self, changes: &[ConfigChange]) -> Result<Vec<Edit>, String> {
        edits(self.text().map_or("", |text| &text.content), changes)
    }

    pub fn word_lists(&self) -> impl Iterator<Item = &WordsFile> {
        self.words.iter().chain(&self.extra_lists)
    }

    pub fn solutions(&self, path: &Path) -> &[SolutionEntry] {
        self.solutions.get(path).map_or(&[], Vec::as_slice)
    }

    pub fn files_with_solutions(&self) -> impl Iterator<Item = &PathBuf> {
        self.solutions.keys()
    }

    pub fn excludes(&self, path: &Path, is_folder: bool) -> bool {
        self.exclude.matching(&self.root, path, is_folder).is_some()
    }

    /// A pattern such as `maps/**` takes the level files there; any other ending must be spelled out.
    pub fn includes(&self, path: &Path) -> bool {
        self.include.matching(&self.root, path, false).is_some_and(|pattern| {
            let is_word_list = self.word_lists().any(|words| words.file.path == path);
            let spells_ending =
                path.extension().is_some_and(|ending| Path::new(pattern).extension() == Some(ending));
            !is_word_list && (format::may_be_level(path) || spells_ending)
        })
    }

    /// The first `[[format]]` that matches a file. The config and its word list never match.
    pub fn mapping(&self, path: &Path) -> Option<&Mapped> {
        let (_, format) =
            self.formats.iter().find(|(files, _)| files.matching(&self.root, path, false).is_some())?;
        let mut own_files = self.file.iter().chain(self.word_lists().map(|words| &words.file));
        (!own_files.any(|file| file.path == path) && !path.ends_with(paths::CONFIG_NAME)).then_some(format)
    }

    pub fn lints(&self, path: &Path) -> Vec<(&'static str, Option<Severity>)> {
        let named = self.lints.iter().chain(self.overrides.applying(&self.root, path));
        named.map(|(code, setting)| (code.0, setting.severity())).collect()
    }

    pub fn allowed(&self, path: &Path) -> &[Allowance] {
        self.allowed.get(path).map_or(&[], Vec::as_slice)
    }
}
