//! The words in force for a level, and what each accepts.

use std::sync::{Arc, LazyLock, OnceLock};

use compact_str::CompactString;
use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::trie::Trie;
use super::{Accepts, Dialect, Known, Role, Word};

static BUILT_IN: LazyLock<IndexMap<String, Word, RandomState>> = LazyLock::new(|| {
    let words: Vec<Word> =
        serde_json::from_str(include_str!("words.json")).expect("the built-in word list is valid");
    words.into_iter().map(|word| (word.name.clone(), word)).collect()
});

/// The words that every lexicon has, whatever its list says.
const ENGINE_WORDS: [Known; 5] = [Known::Is, Known::And, Known::Not, Known::Text, Known::Push];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct WordId(u32);

#[derive(Clone, Debug)]
struct WordEntry {
    role: Role,
    known: Option<Known>,
    /// False for a note such as CSHARP5, which can be spelled but has no tile of its own.
    is_tile: bool,
    is_spellable: bool,
    arguments: Option<Arc<AcceptedSet>>,
}

#[derive(Debug)]
struct AcceptedSet {
    roles: Vec<Role>,
    words: HashSet<WordId>,
}

#[derive(Clone, Debug)]
pub struct Lexicon {
    dialect: Dialect,
    entries: IndexMap<CompactString, WordEntry, RandomState>,
    /// Words of the list that the dialect has no use for.
    foreign: HashMap<CompactString, Role>,
    /// The nouns such as `Slime`, by the kind of their objects, that no change of case leads back to.
    mixed_case_nouns: HashMap<CompactString, WordId>,
    /// The word that stands for each known one.
    known: [Option<WordId>; Known::EVERY.len()],
    spellings: OnceLock<Trie<WordId>>,
}

impl Lexicon {
    pub fn built_in(dialect: Dialect) -> Arc<Self> {
        static LEXICONS: [OnceLock<Arc<Lexicon>>; 2] = [OnceLock::new(), OnceLock::new()];
        LEXICONS[dialect as usize].get_or_init(|| Arc::new(Self::new(dialect, None))).clone()
    }

    /// A lexicon of the engine's own words, the letters and `list`, or of the built-in list.
    pub fn new(dialect: Dialect, list: Option<&[Word]>) -> Self {
        let mut lexicon = Self {
            dialect,
            entries: IndexMap::default(),
            foreign: HashMap::default(),
            mixed_case_nouns: HashMap::default(),
            known: [None; Known::EVERY.len()],
            spellings: OnceLock::new(),
        };
        let own = ENGINE_WORDS.map(|known| &BUILT_IN[known.name()]);
        match list {
            Some(list) => {
                // A list may repeat these under whatever role its own engine gives them.
                let rest = list.iter().filter(|word| own.iter().all(|own| own.name != word.name));
                let letters = BUILT_IN.values().filter(|word| word.role == Role::Letter);
                lexicon.add(own.into_iter().chain(letters).chain(rest));
            }
            None => lexicon.add(BUILT_IN.values()),
        }
        lexicon
    }

    /// This lexicon with more words, which override its own by name.
    pub fn extended(&self, words: &[&Word]) -> Self {
        let mut lexicon = Self { spellings: OnceLock::new(), ..self.clone() };
        lexicon.add(words.iter().copied());
        lexicon
    }

    fn add<'a>(&mut self, words: impl IntoIterator<Item = &'a Word>) {
        let mut takers = Vec::new();
        for word in words {
            let word =
                if word.role == Role::Operator { BUILT_IN.get(&word.name).unwrap_or(word) } else { word };
            let is_tile = self.dialect.has(word);
            if !is_tile {
                self.foreign.insert(word.name.as_str().into(), word.role);
            }
            let is_spellable = word.spellable != Some(false);
            let entry = WordEntry {
                role: word.role,
                known: meaning_of(word),
                is_tile,
                is_spellable,
                arguments: None,
            };
            if is_tile || self.entries.contains_key(word.name.as_str()) {
                let (index, _) = self.entries.insert_full(word.name.as_str().into(), entry);
                if word.role == Role::Noun && !word.name.bytes().all(|byte| byte.is_ascii_uppercase()) {
                    self.mixed_case_nouns
                        .entry(word.name.to_lowercase().into())
                        .or_insert(WordId(index as u32));
                }
                if word.role.takes_arguments() {
                    takers.push((index, accepts_of(word)));
                }
            }
        }
        // Accepted words may come later in the list, so they are looked up last.
        for (index, accepts) in takers {
            self.entries[index].arguments = Some(Arc::new(self.arguments(accepts)));
        }
        self.known.fill(None);
        for word in self.ids() {
            if let WordEntry { known: Some(known), is_tile: true, .. } = self.entries[word.0 as usize] {
                self.known[known as usize].get_or_insert(word);
            }
        }
    }

    fn arguments(&mut self, accepts: Accepts) -> AcceptedSet {
        let words = accepts.words.iter().map(|name| self.add_name(name, Role::Letter, None));
        AcceptedSet { words: words.collect(), roles: accepts.roles }
    }

    /// Gives a name an id, though `get` will not find it.
    fn add_name(&mut self, name: &str, role: Role, known: Option<Known>) -> WordId {
        let slot = self.entries.entry(name.into());
        let id = WordId(slot.index() as u32);
        slot.or_insert(WordEntry { role, known, is_tile: false, is_spellable: false, arguments: None });
        id
    }

    /// An id for a word that the lexicon lacks, so that play can name it.
    pub fn add_unknown(&mut self, name: &str) -> WordId {
        let word = self.add_name(name, Role::Decoration, Some(Known::Unknown));
        if !self.entries[word.0 as usize].is_tile {
            self.entries[word.0 as usize].known = Some(Known::Unknown);
        }
        word
    }

    /// A word of the built-in list, in either dialect.
    pub fn stock_word(name: &str) -> Option<&'static Word> {
        BUILT_IN.get(name)
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    pub fn get(&self, name: &str) -> Option<WordId> {
        let (index, _, entry) = self.entries.get_full(name)?;
        entry.is_tile.then_some(WordId(index as u32))
    }

    /// What a word means to the engine.
    pub fn known(&self, word: WordId) -> Option<Known> {
        self.entries[word.0 as usize].known
    }

    pub fn means(&self, word: WordId, known: Known) -> bool {
        self.known(word) == Some(known)
    }

    /// The word that stands for a known one.
    pub fn word_for(&self, known: Known) -> Option<WordId> {
        self.known[known as usize]
    }

    /// One word for all those that mean the same, such as DEFEAT for a project's KILL.
    pub fn canonical(&self, word: WordId) -> WordId {
        self.known(word)
            .filter(|known| !matches!(known, Known::Nothing | Known::Unknown | Known::OtherGroup))
            .and_then(|known| self.word_for(known))
            .unwrap_or(word)
    }

    /// The role of a word that only the `game` dialect could read.
    pub fn foreign_role(&self, name: &str) -> Option<Role> {
        self.foreign.get(name).copied()
    }

    /// The noun that names a plain object: BABA for `baba`.
    pub fn noun_for(&self, kind: &str) -> Option<WordId> {
        let noun = |name: &str| self.get(name).filter(|&word| self.role(word) == Role::Noun);
        let mut capitals = CompactString::from(kind);
        if kind.is_ascii() {
            capitals.make_ascii_uppercase();
        } else {
            capitals = capitals.to_uppercase();
        }
        let in_mixed_case = || noun(self.name(*self.mixed_case_nouns.get(kind)?));
        noun(&capitals)
            .or_else(|| noun(kind))
            .or_else(in_mixed_case)
            .filter(|_| !kind.chars().any(char::is_uppercase))
    }

    pub fn name(&self, word: WordId) -> &str {
        self.entries.get_index(word.0 as usize).map_or("", |(name, _)| name)
    }

    pub fn role(&self, word: WordId) -> Role {
        self.entries[word.0 as usize].role
    }

    /// The words that can stand on a tile.
    pub fn words(&self) -> impl Iterator<Item = WordId> {
        self.ids().filter(|word| self.entries[word.0 as usize].is_tile)
    }

    fn ids(&self) -> impl Iterator<Item = WordId> + use<> {
        (0..self.entries.len() as u32).map(WordId)
    }

    pub fn accepts(&self, taker: WordId, word: WordId) -> bool {
        self.accepted_roles(taker).contains(&self.role(word))
            || self.arguments_of(taker).is_some_and(|arguments| arguments.words.contains(&word))
    }

    pub fn accepted_roles(&self, taker: WordId) -> &[Role] {
        self.arguments_of(taker).map_or(&[], |arguments| &arguments.roles)
    }

    /// The words that `taker` accepts by name, in no order.
    pub fn accepted_words(&self, taker: WordId) -> impl Iterator<Item = WordId> {
        self.arguments_of(taker).into_iter().flat_map(|arguments| arguments.words.iter().copied())
    }

    /// The letters and runs of letters that `taker` accepts, as PLAY does.
    pub fn notes_of(&self, taker: WordId) -> impl Iterator<Item = WordId> {
        self.accepted_words(taker).filter(|&word| self.role(word) == Role::Letter)
    }

    fn arguments_of(&self, taker: WordId) -> Option<&AcceptedSet> {
        self.entries[taker.0 as usize].arguments.as_deref()
    }

    /// Whether the lexicon already says all that `word` does.
    pub fn agrees_with(&self, word: &Word) -> bool {
        self.get(&word.name).is_some_and(|id| {
            self.role(id) == word.role
                && self.known(id) == meaning_of(word)
                && self.is_spellable(id) == (word.spellable != Some(false))
                && (!word.role.takes_arguments() || self.definition(id).accepts == Some(accepts_of(word)))
        })
    }

    /// The entry of a word list that would define a word as it is here.
    pub fn definition(&self, word: WordId) -> Word {
        let accepts = self.role(word).takes_arguments().then(|| {
            let mut words: Vec<String> =
                self.accepted_words(word).map(|word| self.name(word).to_owned()).collect();
            words.sort();
            Accepts { roles: self.accepted_roles(word).to_vec(), words }
        });
        let plain = Word { accepts, ..Word::new(self.name(word), self.role(word)) };
        let known = self.known(word).or((self.role(word) == Role::Noun).then_some(Known::Nothing));
        let means =
            known.filter(|_| self.known(word) != meaning_of(&plain)).map(|known| known.name().to_owned());
        Word { means, spellable: (!self.is_spellable(word)).then_some(false), ..plain }
    }

    fn is_spellable(&self, word: WordId) -> bool {
        self.entries[word.0 as usize].is_spellable
    }

    /// The words that these letters could spell, were there enough of each.
    pub fn spellable_with(&self, letters: &str) -> impl Iterator<Item = WordId> {
        let fits = |&word: &WordId| {
            self.is_spellable(word) && self.name(word).chars().all(|letter| letters.contains(letter))
        };
        self.words().take_while(|_| !letters.is_empty()).filter(fits)
    }

    /// Everything that letters can spell.
    pub fn spellings(&self) -> &Trie<WordId> {
        self.spellings.get_or_init(|| {
            let notes: HashSet<WordId> = self.words().flat_map(|word| self.notes_of(word)).collect();
            let whole =
                self.words().filter(|&word| self.role(word) != Role::Letter && self.is_spellable(word));
            Trie::new(whole.chain(notes).map(|word| (self.name(word), word)))
        })
    }
}

/// What a word acts as: what its `means` names, or else its built-in namesake. A word that has been
/// given another role shares only its name with the built-in one.
fn meaning_of(word: &Word) -> Option<Known> {
    let of_stock = |name: &str| match BUILT_IN.get(name) {
        Some(stock) if stock.role == word.role => {
            Some(Known::from_name(stock.means.as_deref().unwrap_or(name)))
        }
        None if name == Known::Image.name() && word.role == Role::Noun => Some(Some(Known::Image)),
        None if name.to_uppercase().starts_with(Known::Group.name()) && word.role == Role::Noun => {
            Some(Some(Known::OtherGroup))
        }
        _ => None,
    };
    let stated = word.means.as_deref().and_then(|name| match Known::from_name(name) {
        known @ Some(Known::Nothing | Known::Unknown) => Some(known),
        _ => of_stock(name),
    });
    stated.or_else(|| of_stock(&word.name)).flatten()
}

/// What a verb or an infix accepts: what it says, or what its built-in namesake does, or nouns.
pub fn accepts_of(word: &Word) -> Accepts {
    let stated = word.accepts.as_ref().or_else(|| {
        let model =
            word.means.as_ref().and_then(|name| BUILT_IN.get(name)).filter(|stock| stock.role == word.role);
        model.or(BUILT_IN.get(&word.name))?.accepts.as_ref()
    });
    let mut accepts = stated.cloned().unwrap_or(Accepts { roles: vec![Role::Noun], words: Vec::new() });
    accepts.words.sort();
    accepts
}
