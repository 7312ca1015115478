use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::prelude::*;
use crate::engine::{Bounds, Expect, Game, Known, Outcome, Role, WordId, word_name};
use crate::text::{Edit, escape, suggest};

const MAX_SUGGESTIONS: usize = 100;

pub const LINT: Lint = Lint {
    code: "idle-expect",
    summary: "An `expect` that tests nothing, or that no win can meet",
    details: "\
`expect` says what every win must do. A rule under `breaks` that is not in force at the start, or a
rule under `forms` that already is, asks nothing of the player, so `solve` cannot find a shortcut
around it. Either the rule is misspelt, or an edit has done the player's work. A rule with a word that
the level lacks is reported under any key, and so is a kind under `uses` that it lacks.

So is a rule under `forms` that can never form, a rule under `breaks` that is permanent, and a rule
under `never` that is in force at the start. Every win would skip it.

Fix: the editor offers the name that you may have meant. If the edit was meant, `babalint solve --accept`
renews the `expect`.",
    bad: "\
expect: {\"forms\": [\"FLAG IS WIN\"]}
BABA IS YOU
FLAG IS WIN
baba .  flag",
    good: "\
expect: {\"breaks\": [\"WALL IS STOP\"]}
BABA IS   YOU  .
FLAG IS   WIN  .
.    baba wall flag
WALL IS   STOP .
.    .    .    .",
    check: |facts, report| {
        findings(facts.level, || facts.start().filter(|_| !facts.has_error), || facts.reach.bounds(), report)
    },
    ..Lint::WARNING
};

pub fn findings(
    level: LevelView,
    start: impl Fn() -> Option<Game>,
    bounds: impl Fn() -> Option<Bounds>,
    report: Sink,
) {
    if level.puzzle.expect.is_empty() {
        return;
    }
    let game = start().filter(|game| !matches!(game.outcome(), Outcome::Limit(_)));
    let Some(game) = game else { return report(Finding::undecided()) };
    let judge = Judge::new(level, &game, bounds);
    let spans: foldhash::HashMap<_, _> =
        level.map.expected.iter().map(|name| ((name.table, &*name.key, &*name.text), name.span)).collect();
    // Each suggestion is a pass over all words or rules.
    let mut suggestions = 0..MAX_SUGGESTIONS;
    for (table, Expect { forms, breaks, uses, never, .. }) in level.puzzle.expect.iter().enumerate() {
        let lists = [
            ("forms", "to be formed", forms),
            ("breaks", "to be broken", breaks),
            ("uses", "to be used", uses),
            ("never", "never to be formed", never),
        ];
        for (key, how, written) in
            lists.into_iter().flat_map(|(key, how, list)| list.iter().map(move |text| (key, how, text)))
        {
            let name = if key == "uses" { written.clone() } else { Expect::normal_form(written) };
            let Some(problem) = judge.problem(key, &name) else { continue };
            let span = spans.get(&(table, key, written)).copied();
            let shown = |name: &str| {
                if key == "uses" { format!("`{}`", escape::name(name)) } else { escape::rule(name) }
            };
            let message = format!("the level expects {} {how}, but {problem}", shown(&name));
            let mut finding =
                Finding::new(span.map_or(Place::Expect, |span| Place::File(Some(span))), message);
            if let Some(meant) = suggestions.next().and_then(|_| judge.meant(key, &name)) {
                finding.message += &format!("; did you mean {}?", shown(&meant));
                if let Some(span) = span {
                    let edit = Change::Text(Edit::replace(span, escape::json(&meant)));
                    finding = finding.offer(format!("Change to {}", shown(&meant)), [edit]);
                }
            }
            report(finding);
        }
    }
}

type Lazy<'a, T> = LazyCell<T, Box<dyn FnOnce() -> T + 'a>>;

struct Judge<'a> {
    level: LevelView<'a>,
    in_force: BTreeSet<String>,
    /// The lexicon, in capitals.
    words: Lazy<'a, foldhash::HashMap<String, WordId>>,
    on_tiles: foldhash::HashSet<WordId>,
    bounds: Lazy<'a, Option<Bounds>>,
}

/// Whether this lint would report a name under a key of `expect`.
pub fn is_idle(level: LevelView, key: &str, name: &str) -> bool {
    level.game().is_some_and(|game| Judge::new(level, &game, || None).problem(key, name).is_some())
}

impl<'a> Judge<'a> {
    fn new(level: LevelView<'a>, start: &Game, bounds: impl FnOnce() -> Option<Bounds> + 'a) -> Self {
        let words = move || {
            level.lexicon.words().map(|word| (level.lexicon.name(word).to_uppercase(), word)).collect()
        };
        Self {
            level,
            in_force: start.rules_in_force().iter().map(|rule| Expect::normal_form(rule)).collect(),
            words: LazyCell::new(Box::new(words)),
            on_tiles: level.words().collect(),
            bounds: LazyCell::new(Box::new(bounds)),
        }
    }

    fn problem(&self, key: &str, name: &str) -> Option<String> {
        if key == "uses" {
            return (!self.may_have_kind(name)).then(|| "it has no such thing".into());
        }
        let (is_in_force, bounds) = (self.in_force.contains(name), || self.bounds.as_ref());
        let lacking = || {
            name.split(' ').find(|&word| self.words.get(word).is_some_and(|&word| !self.may_have_word(word)))
        };
        Some(match key {
            "breaks" if is_in_force => {
                let is_permanent = bounds()?.permanent(self.level.book).iter().any(|rule| rule == name);
                is_permanent.then_some("no moves can ever break it")?.into()
            }
            _ if is_in_force => "it is in force from the start".into(),
            _ if let Some(word) = self.unknown_word(name) => format!("{} is no word", escape::name(word)),
            "breaks" => "it is not in force at the start".into(),
            _ if name.split(' ').count() < 3 => "that is too short to be a rule".into(),
            _ if let Some(word) = lacking() => format!("it has no word {}", escape::name(word)),
            "forms" if !bounds()?.may_form(name) => "no moves can ever form it".into(),
            _ => return None,
        })
    }

    fn unknown_word<'r>(&self, rule: &'r str) -> Option<&'r str> {
        rule.split(' ').find(|word| !word.is_empty() && !self.words.contains_key(*word))
    }

    /// On a tile, in letters, or as an object that could be WORD or turn into TEXT.
    fn may_have_word(&self, word: WordId) -> bool {
        let LevelView { board, lexicon, notes, .. } = self.level;
        let has_object =
            || !notes.icons.is_empty() || board.kinds().any(|(_, kind)| lexicon.noun_for(kind) == Some(word));
        let makes_words = |other| matches!(lexicon.known(other), Some(Known::Word | Known::Text));
        self.on_tiles.contains(&word)
            || self.level.can_spell_any(|other| other == word || makes_words(other) && has_object())
    }

    /// On the board, or something that a rule might make.
    fn may_have_kind(&self, kind: &str) -> bool {
        let LevelView { board, lexicon, .. } = self.level;
        if board.kinds().any(|(_, own)| own == kind) {
            return true;
        } else if let Some(name) = word_name(kind) {
            return lexicon.get(name).is_some_and(|word| self.may_have_word(word));
        }
        // Another spelling of a kind on the board, such as ROCK for rock, names nothing.
        let is_new = |&noun: &WordId| board.kinds().all(|(_, own)| lexicon.noun_for(own) != Some(noun));
        let Some(noun) = lexicon.noun_for(kind).filter(is_new).filter(|&noun| self.may_have_word(noun))
        else {
            return false;
        };
        let makes_it = |rule: &String| {
            let last = rule.rsplit(' ').next().and_then(|last| self.words.get(last));
            last.is_some_and(|&last| {
                last == noun || lexicon.role(last) == Role::Noun && !lexicon.is_ordinary(last)
            })
        };
        self.bounds.as_ref().is_none_or(|bounds| {
            bounds.may_have_conditions() || bounds.possible(self.level.book).iter().any(makes_it)
        })
    }

    /// What a misspelt name may stand for.
    fn meant(&self, key: &str, name: &str) -> Option<String> {
        let LevelView { board, lexicon, .. } = self.level;
        if key == "uses" {
            let kinds = || board.kinds().map(|(_, kind)| kind);
            let as_word = kinds().find(|kind| {
                word_name(kind) == Some(name) && lexicon.noun_for(&name.to_lowercase()).is_none()
            });
            return as_word.or_else(|| suggest::nearest(name, kinds()).first().copied()).map(str::to_owned);
        }
        let unknown = self.unknown_word(name).filter(|_| !self.in_force.contains(name))?;
        let rules = self.in_force.iter().map(String::as_str).filter(|_| key == "breaks");
        suggest::nearest(name, rules).first().map(|rule| rule.to_string()).or_else(|| {
            let meant = *suggest::nearest(unknown, lexicon.words().map(|word| lexicon.name(word))).first()?;
            Some(
                Vec::from_iter(name.split(' ').map(|word| if word == unknown { meant } else { word }))
                    .join(" "),
            )
        })
    }
}
