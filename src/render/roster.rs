//! Gives each kind on a board a label and a drawing that no other kind there has.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use compact_str::{CompactString, format_compact};
use foldhash::{HashMap, HashSet};

use super::art::{self, Badges, Drawing};
use crate::engine::{Board, Role, Rulebook, word_name};
use crate::text::{escape, phrase};

const LONGEST_LABEL: usize = 12;

/// Kinds of the start come first, so that they keep their looks while others come and go in play.
pub struct Roster<'a> {
    start: &'a Rulebook,
    now: &'a Board,
    /// Most boards need neither.
    badges: OnceCell<Badges>,
    odd_labels: OnceCell<HashMap<&'a str, CompactString>>,
}

impl<'a> Roster<'a> {
    pub fn new(start: &'a Rulebook, now: &'a Board) -> Self {
        Self { start, now, badges: OnceCell::new(), odd_labels: OnceCell::new() }
    }

    /// A kind that is neither on the board nor named there gets the look that it would have alone.
    pub fn drawing(&self, kind: &str) -> Drawing {
        if let Some(sprite) = art::sprite(kind) {
            return Drawing::Sprite(sprite);
        }
        let given = self.badges.get_or_init(|| self.badges()).get(kind).cloned();
        Drawing::Badge(given.unwrap_or_else(|| Badges::default().add(kind).clone()))
    }

    pub fn label(&self, kind: &str) -> CompactString {
        let odd = || self.odd_labels.get_or_init(|| self.odd_labels()).get(kind).cloned();
        plain_label(kind).map(CompactString::from).or_else(odd).unwrap_or_default()
    }

    fn kinds(&self) -> impl Iterator<Item = &'a str> {
        [&self.start.board, self.now]
            .into_iter()
            .flat_map(|board| BTreeSet::from_iter(board.kinds().map(|(_, kind)| kind)))
    }

    /// Objects, and after those of the start, the ones that its nouns could bring into play.
    fn badges(&self) -> Badges {
        let (lexicon, mut badges) = (&self.start.lexicon, Badges::default());
        let is_noun = |name: &&str| {
            lexicon
                .get(name)
                .is_some_and(|word| lexicon.role(word) == Role::Noun && lexicon.is_ordinary(word))
        };
        for board in [&self.start.board, self.now] {
            let kinds = BTreeSet::from_iter(board.kinds().map(|(_, kind)| kind));
            let objects = kinds.iter().filter(|kind| word_name(kind).is_none()).map(|kind| kind.to_string());
            let named =
                kinds.iter().filter_map(|kind| word_name(kind)).filter(is_noun).map(str::to_lowercase);
            for kind in objects.chain(named).filter(|kind| art::sprite(kind).is_none()) {
                badges.add(&kind);
            }
        }
        badges
    }

    /// Names that are cut short, or in the other case, can come out the same. A number sets them apart.
    fn odd_labels(&self) -> HashMap<&'a str, CompactString> {
        let mut taken: HashSet<CompactString> =
            self.kinds().filter_map(plain_label).map(Into::into).collect();
        let (mut labels, mut number) = (HashMap::default(), 1);
        for kind in self.kinds().filter(|kind| plain_label(kind).is_none()) {
            labels.entry(kind).or_insert_with(|| {
                let name = match word_name(kind).unwrap_or(kind) {
                    "" => "\"\"".into(),
                    name => escape::name(name),
                };
                let mut label = CompactString::from(phrase::shorten(&name, LONGEST_LABEL));
                while !taken.insert(label.clone()) {
                    number += 1;
                    label = format_compact!("{}~{number}", phrase::shorten(&name, LONGEST_LABEL - 2));
                }
                label
            });
        }
        labels
    }
}

/// The name of a kind that can stand as it is: an object's has a small letter, and a word's has none.
fn plain_label(kind: &str) -> Option<&str> {
    let (name, is_word) = word_name(kind).map_or((kind, false), |name| (name, true));
    let is_plain =
        (1..=LONGEST_LABEL).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_graphic());
    (is_plain && name.bytes().any(|byte| byte.is_ascii_lowercase()) != is_word).then_some(name)
}
