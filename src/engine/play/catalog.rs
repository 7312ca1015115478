//! Every kind of thing that one level can ever hold. It is worked out once, and shared by all its states.

use std::sync::Arc;

use compact_str::CompactString;
use foldhash::HashMap;

use super::limits::{self, Limit};
use super::spot::BoardSize;
use crate::engine::meaning::{Atom, Noun, NounTable};
use crate::engine::model::{Board, Known, Lexicon, Role, WordId, WordSet, word_kind, word_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Kind(pub u16);

#[derive(Debug)]
pub struct KindFacts {
    /// As a level writes it: `baba` or `text:BABA`.
    pub name: CompactString,
    pub noun: Noun,
    /// What it reads as: a tile's word, or an object's noun.
    pub word: Option<WordId>,
    /// The ordinary noun that it brings onto the board, as object or as word.
    pub brings: Option<Noun>,
}

#[derive(Debug)]
pub struct KindCatalog {
    /// The level's lexicon, with an id for each unknown word too.
    pub lexicon: Arc<Lexicon>,
    pub size: BoardSize,
    pub nouns: NounTable,
    /// The nouns below this one are on the board at the start. Letters could spell the others.
    pub first_late_noun: Noun,
    /// The known words that are on the board, or that its letters could spell.
    pub words: WordSet,
    /// Some word on the board takes notes, as PLAY does.
    pub has_notes: bool,
    /// The nouns whose words are on the board, or that its letters could spell.
    spelled_nouns: Vec<Noun>,
    /// The board's own kinds come first, in the order of their ids.
    kinds: Vec<KindFacts>,
    objects: HashMap<Noun, Kind>,
    texts: HashMap<Atom, Kind>,
}

impl KindCatalog {
    pub fn new(board: &Board, lexicon: &Arc<Lexicon>) -> Result<Self, Limit> {
        let mut catalog = Self {
            lexicon: lexicon.clone(),
            size: BoardSize::of(board)?,
            nouns: NounTable::default(),
            first_late_noun: Noun::FIRST_ORDINARY,
            words: WordSet::default(),
            has_notes: false,
            spelled_nouns: Vec::new(),
            kinds: Vec::with_capacity(64),
            objects: HashMap::default(),
            texts: HashMap::default(),
        };
        for (_, name) in board.kinds() {
            match word_name(name) {
                Some(word) => {
                    let word = lexicon.get(word).unwrap_or_else(|| catalog.add_unknown(word));
                    catalog.add_text(name.into(), word)
                }
                None => catalog.add_object(name.into(), lexicon.noun_for(name)),
            }?;
        }
        catalog.first_late_noun = Noun(catalog.nouns.count() as u16);
        let tiles = || board.kinds().filter_map(|(_, kind)| lexicon.get(word_name(kind)?));
        catalog.has_notes = tiles().any(|word| lexicon.notes_of(word).next().is_some());
        let letters: String = tiles()
            .filter(|&word| lexicon.role(word) == Role::Letter)
            .map(|word| lexicon.name(word))
            .collect();
        for word in lexicon.spellable_with(&letters) {
            catalog.add_text(word_kind(lexicon.name(word)).into(), word)?;
        }
        catalog.add_counterparts()?;
        Ok(catalog)
    }

    fn add(&mut self, facts: KindFacts) -> Result<Kind, Limit> {
        self.kinds.push(facts);
        if self.kinds.len() > limits::SLOTS {
            Err(Limit::Things)
        } else {
            Ok(Kind(self.kinds.len() as u16 - 1))
        }
    }

    fn add_unknown(&mut self, name: &str) -> WordId {
        Arc::make_mut(&mut self.lexicon).add_unknown(name)
    }

    fn add_text(&mut self, name: CompactString, word: WordId) -> Result<(), Limit> {
        let atom = self.nouns.add(&self.lexicon, word);
        let brings = atom.noun().filter(|noun| noun.is_ordinary());
        let kind = self.add(KindFacts { name, noun: Noun::TEXT, word: Some(word), brings })?;
        self.spelled_nouns.extend(atom.noun());
        self.texts.entry(atom).or_insert(kind);
        self.lexicon.known(word).into_iter().for_each(|known| self.words.add(known));
        Ok(())
    }

    fn add_object(&mut self, name: CompactString, word: Option<WordId>) -> Result<(), Limit> {
        let named = word.and_then(|word| self.nouns.add(&self.lexicon, word).noun());
        let named = named.filter(|&noun| noun >= Noun::LEVEL);
        let noun = named.unwrap_or_else(|| self.nouns.add_unnamed());
        let brings = Some(noun).filter(|noun| noun.is_ordinary());
        let kind = self.add(KindFacts { name, noun, word: named.and(word), brings })?;
        self.objects.entry(noun).or_insert(kind);
        Ok(())
    }

    /// Rules can turn any object into its word, and make the object of any noun.
    fn add_counterparts(&mut self) -> Result<(), Limit> {
        // Through ALL or NOT, an object that no noun names can come to be read as a word.
        if self.words.meets(WordSet::of(&[Known::Word, Known::Text]))
            && self.words.meets(WordSet::of(&[Known::All, Known::Not]))
        {
            for index in 0..self.kinds.len() {
                let KindFacts { name, word: None, .. } = &self.kinds[index] else { continue };
                let name = name.to_uppercase();
                self.kinds[index].word = self.lexicon.get(&name).is_none().then(|| self.add_unknown(&name));
            }
        }
        let lexicon = self.lexicon.clone();
        if !self.texts.contains_key(&Atom::Noun(Noun::TEXT)) {
            let word = lexicon.word_for(Known::Text);
            let name = word_kind(Known::Text.name()).into();
            let kind = self.add(KindFacts { name, noun: Noun::TEXT, word, brings: None })?;
            self.texts.insert(Atom::Noun(Noun::TEXT), kind);
        }
        for index in 0..self.kinds.len() {
            let KindFacts { ref name, noun, word, brings } = self.kinds[index];
            if noun != Noun::TEXT {
                if !self.texts.contains_key(&Atom::Noun(noun)) {
                    let name = word_kind(word.map_or(&name.to_uppercase(), |word| lexicon.name(word))).into();
                    let kind = self.add(KindFacts { name, noun: Noun::TEXT, word, brings })?;
                    self.texts.insert(Atom::Noun(noun), kind);
                }
            } else if let Some(word) = word
                && let Some(noun) = self.nouns.atom(&lexicon, word).noun()
                && noun >= Noun::LEVEL
                && !self.objects.contains_key(&noun)
            {
                self.add_object(CompactString::from(lexicon.name(word)).to_lowercase(), Some(word))?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn facts(&self, kind: Kind) -> &KindFacts {
        &self.kinds[usize::from(kind.0)]
    }

    /// The nouns of ALL: those of the start, and those that have come since.
    pub fn ordinary_nouns(&self, late: &[Noun]) -> impl Iterator<Item = Noun> {
        (Noun::FIRST_ORDINARY.0..self.first_late_noun.0).map(Noun).chain(late.iter().copied())
    }

    /// Whether any rule that the level could spell looks at a facing.
    pub fn heeds_facing(&self) -> bool {
        self.words.meets(WordSet::READS_FACING)
    }

    /// Whether any rule that the level could spell is about this noun.
    pub fn may_be_subject(&self, noun: Noun) -> bool {
        self.spelled_nouns.contains(&noun)
            || self.words.has(Known::All)
            || noun.is_ordinary() && self.words.has(Known::Not)
    }

    pub fn kinds(&self) -> &[KindFacts] {
        &self.kinds
    }

    /// None for TEXT and EMPTY, which name no object.
    pub fn object_of(&self, noun: Noun) -> Option<Kind> {
        self.objects.get(&noun).copied()
    }

    /// What a thing named `maker` creates by naming a noun: its object, or for TEXT the maker's own word.
    pub fn product(&self, maker: Noun, noun: Noun) -> Option<Kind> {
        if noun == Noun::TEXT { self.text_of(Atom::Noun(maker)) } else { self.object_of(noun) }
    }

    pub fn text_of(&self, atom: Atom) -> Option<Kind> {
        self.texts.get(&atom).copied()
    }
}
