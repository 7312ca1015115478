//! The words and the dialect that each level of a project is read with.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use crate::engine::{Board, Dialect, Lexicon, Word, word_name};
use crate::format::Notes;
use crate::format::keys::UnreadKey;
use crate::format::word_list::UnreadInWord;
use crate::text::escape;

/// What the command line and the config say about words.
#[derive(Debug, Default)]
pub struct WordSources {
    pub flag_dialect: Option<Dialect>,
    pub flag_list: Option<Vec<Word>>,
    pub config_dialect: Option<Dialect>,
    pub config_list: Option<Vec<Word>>,
    pub extra_words: Vec<Word>,
    /// The keys in those word lists that could not be read.
    pub unread: Vec<UnreadInWord>,
}

#[derive(Debug, Default)]
pub struct Vocabulary {
    sources: WordSources,
    /// The lexicon of each dialect, built when a level first needs it.
    lexicons: [OnceLock<Arc<Lexicon>>; 2],
}

impl Vocabulary {
    pub fn new(sources: WordSources) -> Self {
        Self { sources, lexicons: Default::default() }
    }

    pub fn lexicon(&self, notes: &Notes) -> Arc<Lexicon> {
        let WordSources { flag_dialect, config_dialect, .. } = self.sources;
        let dialect = flag_dialect.or(notes.dialect).or(config_dialect).unwrap_or_default();
        let base = self.lexicons[dialect as usize].get_or_init(|| self.project_lexicon(dialect));
        let own = || notes.format_words.iter().flat_map(|words| words.iter()).chain(&notes.words);
        if own().all(|word| base.agrees_with(word)) {
            return base.clone();
        }
        Arc::new(base.extended(&self.not_in_flags(own())))
    }

    /// Copies each unread key of a word list into the notes of a level that uses its word, since the key may
    /// change how the level plays.
    pub fn note_unread_keys(&self, board: &Board, notes: &mut Notes) {
        if self.sources.unread.is_empty() {
            return;
        }
        let words = board.objects().filter_map(|object| Some((word_name(board.kind(object))?, object)));
        let mut tiles: HashMap<&str, _> = words.collect();
        notes.words.iter().for_each(|own| _ = tiles.remove(own.name.as_str()));
        for (name, unread) in &self.sources.unread {
            let Some(&object) = tiles.get(name.as_str()) else { continue };
            let message = format!("in the word list's entry for {}, {}", escape::name(name), unread.message);
            notes.note_unread(UnreadKey {
                span: None,
                object: Some(object),
                message,
                repair: None,
                ..unread.clone()
            });
        }
    }

    fn project_lexicon(&self, dialect: Dialect) -> Arc<Lexicon> {
        let base = match self.sources.flag_list.as_ref().or(self.sources.config_list.as_ref()) {
            Some(list) => Arc::new(Lexicon::new(dialect, Some(list))),
            None => Lexicon::built_in(dialect),
        };
        match &self.sources.extra_words[..] {
            [] => base,
            extra => Arc::new(base.extended(&self.not_in_flags(extra.iter()))),
        }
    }

    fn not_in_flags<'a>(&self, words: impl Iterator<Item = &'a Word>) -> Vec<&'a Word> {
        let fixed: HashSet<&str> =
            self.sources.flag_list.iter().flatten().map(|word| word.name.as_str()).collect();
        words.filter(|word| !fixed.contains(word.name.as_str())).collect()
    }
}
