//! The objects and words that a level needs in the game, under the names that they have there.

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};

use super::slots::ROLES;
use crate::engine::{Dialect, Known, Lexicon, Role, Rulebook, Word, WordId, word_kind, word_name};
use crate::text::escape;

/// What one slot holds.
#[derive(Clone, Debug)]
pub struct Member {
    /// `crab`, or `text_crab` for the word.
    pub name: String,
    /// None for an object.
    pub word: Option<Word>,
    pub need: Need,
    /// The game has a picture of it.
    pub is_stock: bool,
    /// Whether to list it under `changed_short`, which lets letters spell it.
    pub is_listed: bool,
}

/// Why a level needs a member, the strongest reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Placed,
    /// A rule may make it, or the board's letters may spell it.
    Possible,
    /// Only more letters than the board has would spell it.
    Remote,
}

impl Member {
    /// Its kind when it is read back.
    pub fn kind(&self) -> String {
        self.word.as_ref().map_or_else(|| self.name.clone(), |word| word_kind(&word.name))
    }

    pub fn shown(&self) -> String {
        escape::name(self.word.as_ref().map_or(&self.name, |word| &word.name)).into_owned()
    }
}

pub struct Cast<'a> {
    lexicon: &'a Lexicon,
    /// By name, in the order of their need.
    pub members: IndexMap<String, Member>,
    /// The member that each kind on the board is.
    pub by_kind: HashMap<&'a str, usize>,
    /// Each word that acts as one of the game's, with that one.
    pub renamed: Vec<(String, String)>,
    /// The words that do something else in the game than in the level.
    pub changed: Vec<String>,
    /// The text of all letter tiles.
    letters: String,
}

impl<'a> Cast<'a> {
    /// `kinds` are those that stand inside the board.
    pub fn new(book: &'a Rulebook, kinds: &[&'a str]) -> Result<Self, String> {
        let (board, lexicon) = (&book.board, &*book.lexicon);
        let word_of = |kind: &str| lexicon.get(word_name(kind)?);
        let words = board.objects_on_board().filter_map(|object| word_of(board.kind(object)));
        let letters = words.filter(|&word| lexicon.role(word) == Role::Letter).map(|word| lexicon.name(word));
        let mut cast = Self {
            lexicon,
            members: IndexMap::new(),
            by_kind: HashMap::default(),
            renamed: Vec::new(),
            changed: Vec::new(),
            letters: letters.collect(),
        };
        for &kind in kinds {
            cast.place(kind)?;
        }
        for &kind in kinds {
            match word_of(kind) {
                Some(word) => cast.add_with_object(word, Need::Possible),
                None if word_name(kind).is_none() => cast.add_noun_of(kind),
                None => {}
            }
        }
        // Should the palette fill up, the words that letters spell at the start must be in it.
        let spelled = book.rules.iter().flat_map(|rule| {
            let conditions = book.sentences[rule.sentence].conditions.all().iter();
            let ends = [rule.subject.term.word, rule.verb, rule.argument.term.word];
            ends.into_iter().chain(conditions.map(|condition| condition.term().word))
        });
        let joining = [Known::And, Known::Not].into_iter().filter_map(|known| lexicon.word_for(known));
        let joining = joining.filter(|&word| has_enough(&cast.letters, lexicon.name(word)));
        for word in IndexSet::<WordId>::from_iter(joining.chain(spelled)) {
            if lexicon.role(word) != Role::Letter {
                cast.add_with_object(word, Need::Possible);
            }
        }
        let spellable = lexicon.spellable_with(&cast.letters);
        let spellable = spellable.filter(|&word| lexicon.role(word) != Role::Letter);
        let (possible, remote): (Vec<_>, Vec<_>) =
            spellable.partition(|&word| has_enough(&cast.letters, lexicon.name(word)));
        possible.into_iter().for_each(|word| cast.add_with_object(word, Need::Possible));
        remote.into_iter().for_each(|word| cast.add_with_object(word, Need::Remote));
        Ok(cast)
    }

    fn place(&mut self, kind: &'a str) -> Result<(), String> {
        let name = word_name(kind).unwrap_or(kind);
        let shown = escape::name(name);
        let member = match (word_name(kind), self.lexicon.get(name)) {
            (None, _) if name != name.to_lowercase() || name.starts_with("text_") => {
                return Err(format!(
                    "`{shown}` cannot name an object of the game; use small letters, and no `text_` in front"
                ));
            }
            (None, _) => object(name, Need::Placed),
            (_, Some(word)) => self.own_word(word, Need::Placed),
            (_, None) => {
                let unknown = || format!("`{shown}` is not a word; mend it, or add it to your word list");
                let role = self.lexicon.foreign_role(name).ok_or_else(unknown)?;
                self.changed.push(name.to_owned());
                let stock = Lexicon::stock_word(name).filter(|stock| stock.role == role);
                self.word(stock.cloned().unwrap_or_else(|| Word::new(name, role)), Need::Placed)
            }
        };
        if !is_writable(name) {
            return Err(format!("the game's files cannot hold the name `{shown}`"));
        }
        let is_alias = |name: &str| self.renamed.iter().any(|(_, stock)| stock == name);
        if self.members.contains_key(&member.name)
            && !member.word.as_ref().is_some_and(|word| is_alias(&word.name))
        {
            return Err(format!(
                "`{shown}` differs from another word only in letter case, which the game ignores"
            ));
        }
        let entry = self.members.entry(member.name.clone());
        self.by_kind.insert(kind, entry.index());
        entry.or_insert(member);
        Ok(())
    }

    fn add(&mut self, member: Member) {
        if is_writable(&member.name) {
            self.members.entry(member.name.clone()).or_insert(member);
        }
    }

    fn add_with_object(&mut self, word: WordId, need: Need) {
        let member = self.own_word(word, need);
        self.add(member);
        let has_objects = matches!(self.lexicon.known(word), None | Some(Known::Cursor | Known::Image));
        if self.lexicon.role(word) == Role::Noun && has_objects {
            self.add(object(&self.lexicon.name(word).to_lowercase(), need));
        }
    }

    /// `ALL IS TEXT` turns an object into its word, even one that the level has no noun for.
    fn add_noun_of(&mut self, kind: &str) {
        let name = kind.to_uppercase();
        let member = match self.lexicon.noun_for(kind) {
            Some(noun) => self.own_word(noun, Need::Possible),
            None if self.lexicon.get(&name).is_some() => return,
            None => self.word(Word { spellable: Some(false), ..Word::new(name, Role::Noun) }, Need::Possible),
        };
        self.add(member);
    }

    /// The game goes by a word's name alone, so a word that `means` another takes that one's name.
    fn own_word(&mut self, id: WordId, need: Need) -> Member {
        let has_effect = |known: &Known| !matches!(known, Known::Nothing | Known::OtherGroup | Known::Image);
        let (mut word, meaning) = (self.lexicon.definition(id), self.lexicon.known(id).filter(has_effect));
        let own_name = word.name.clone();
        if let Some(stock) = meaning.filter(|&known| known != Known::Unknown) {
            word.name = stock.name().to_owned();
        }
        let member = self.word(word, need);
        if let Some(word) = member.word.as_ref().filter(|_| need == Need::Placed) {
            let game = Lexicon::built_in(Dialect::Game);
            let namesake = game.get(&word.name).filter(|&stock| game.role(stock) == word.role);
            let in_game = namesake.and_then(|stock| game.known(stock)).filter(has_effect);
            if in_game != meaning || word.role != self.lexicon.role(id) {
                self.changed.push(own_name);
            } else if word.name != own_name.to_uppercase() {
                self.renamed.push((own_name, word.name.clone()));
            }
        }
        member
    }

    fn word(&self, mut word: Word, need: Need) -> Member {
        word.name = word.name.to_uppercase();
        // The game has no word that is part of no sentence. A property that does nothing comes nearest.
        if !ROLES.contains(&word.role) {
            word.role = Role::Property;
        }
        let could_be_spelled = word.name.chars().all(|letter| self.letters.contains(letter));
        Member {
            name: format!("text_{}", word.name.to_lowercase()),
            need,
            is_stock: Lexicon::stock_word(&word.name).is_some(),
            is_listed: !(word.spellable == Some(false) && could_be_spelled),
            word: Some(word),
        }
    }
}

fn object(name: &str, need: Need) -> Member {
    let game = Lexicon::built_in(Dialect::Game);
    let is_stock =
        game.noun_for(name).is_some_and(|noun| matches!(game.known(noun), None | Some(Known::Cursor)));
    Member { name: name.to_owned(), word: None, need, is_stock, is_listed: true }
}

/// A `.ld` has no quoting.
fn is_writable(name: &str) -> bool {
    !name.is_empty() && name == name.trim() && !name.contains(char::is_control)
}

fn has_enough(letters: &str, word: &str) -> bool {
    word.chars().all(|letter| word.matches(letter).count() <= letters.matches(letter).count())
}
