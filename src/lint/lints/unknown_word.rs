use super::prelude::*;
use crate::engine::{Role, Word, word_kind};
use crate::lint::facts::Misspelling;

pub const LINT: Lint = Lint {
    code: "unknown-word",
    summary: "Text that is not in the lexicon",
    details: "\
Words match exactly, letter case included, and an engine drops text that it does not know. The
message names the cause: a typo, letter case, stray spaces, or a word of the `game` dialect.

Fix: letter case and spaces are mended safely, except in your own format. The editor offers the
nearest words, and to add the word to the lexicon.",
    bad: "\
BABA IS YUO
FLAG IS WIN
baba .  flag",
    good: "\
BABA IS YOU
FLAG IS WIN
baba .  flag",
    check,
    ..Lint::ERROR
};

fn check(facts: &Facts, report: Sink) {
    let mut trials = facts.book.trials();
    for (object, unknown) in facts.kinds.unknown_objects(facts.board).filter(|(_, unknown)| unknown.is_text) {
        // Of several near words, the one that makes a sentence here was meant.
        let cell = facts.board.cell(object);
        let mut guesses = unknown.words.clone();
        if guesses.len() > 1 {
            guesses.sort_by_cached_key(|&word| trials.new_rule(word, cell, None).is_none());
        }
        let meant = guesses.first().map(|&word| facts.word_name(word)).unwrap_or_default();
        let name = facts.name(object);
        // In a project's own format the file may be right and its table wrong, so no fix is safe.
        let is_mapped = facts.notes.traits.is_mapped;
        let message = match unknown.cause {
            Misspelling::LetterCase if is_mapped => format!(
                "this is read as `text:{name}`, not as {meant}; in its [[format]] table, correct the `legend`, or set `word` to how your game spells words, such as \"text:{{name}}\""
            ),
            Misspelling::LetterCase => {
                format!("`{name}` is not a word, as letter case counts; write {meant}")
            }
            Misspelling::Spaces => format!("`{name}` has stray spaces; write {meant}"),
            Misspelling::OtherDialect(role) => format!(
                "{name} is {} of the `game` dialect, and this level is read as `classic`; set \"dialect\": \"game\"",
                role.described()
            ),
            Misspelling::Typo | Misspelling::Prefix => {
                format!("`{name}` is not a word; did you mean {meant}?")
            }
            Misspelling::Unknown if name.trim().is_empty() => {
                "this text has no word after `text:`".to_owned()
            }
            Misspelling::Unknown => format!("`{name}` is not a word; correct it, or add it to the lexicon"),
        };
        let mut finding = Finding::on(object, message);
        let safe = matches!(unknown.cause, Misspelling::LetterCase | Misspelling::Spaces) && !is_mapped;
        for &word in guesses.iter().take(3) {
            let change = Change::SetKind(object, word_kind(facts.lexicon.name(word)));
            finding = finding.fix(format!("Change to {}", facts.word_name(word)), safe, [change]);
        }
        if matches!(unknown.cause, Misspelling::Typo | Misspelling::Unknown) && !name.trim().is_empty() {
            for role in [Role::Noun, Role::Property] {
                let change = Change::Define(Word::new(facts.board.name(object), role));
                finding =
                    finding.offer(format!("Add {name} to the lexicon as {}", role.described()), [change]);
            }
        }
        report(finding);
    }
}
