use super::prelude::*;
use crate::engine::{Role, Word, word_kind};
use crate::lint::facts::Misspelling;
use crate::text::{escape, phrase};

pub const LINT: Lint = Lint {
    code: "unknown-object",
    summary: "An object that no noun names",
    details: "\
No rule can reach such an object. It is often a typo, or a word that has lost its `text:`, like
`BABA` or `text_baba` for `text:BABA`. List real scenery under `extend-objects` in the config.

Fix: letter case and spaces are mended safely, except in your own format. The editor offers the nearest kinds.",
    bad: "\
BABA IS YOU
FLAG IS WIN
bbaa .  flag",
    good: "\
BABA IS YOU
FLAG IS WIN
baba .  flag",
    check,
    ..Lint::WARNING
};

fn check(facts: &Facts, report: Sink) {
    let lexicon = facts.lexicon;
    let mut trials = facts.book.trials();
    for (object, unknown) in facts.kinds.unknown_objects(facts.board).filter(|(_, unknown)| !unknown.is_text)
    {
        // That is an `invalid-level` already.
        if facts.notes.unlisted.iter().any(|(kind, _)| *kind == facts.board.kind_id(object)) {
            continue;
        }
        let words = unknown.words.iter().map(|&word| word_kind(lexicon.name(word)));
        let objects = unknown.objects.iter().map(|&noun| lexicon.name(noun).to_lowercase());
        let mut guesses: Vec<String> = words.chain(objects).take(3).collect();
        // `Baba` is `baba` for sure, unless the word BABA would make a sentence there.
        let as_word = unknown.objects.first().filter(|_| unknown.cause == Misspelling::LetterCase);
        let as_word =
            as_word.filter(|&&noun| trials.new_rule(noun, facts.board.cell(object), None).is_some());
        guesses.extend(as_word.map(|&noun| word_kind(lexicon.name(noun))));

        let kind = facts.name(object);
        let named: Vec<_> =
            guesses.iter().take(2).map(|guess| format!("`{}`", escape::name(guess))).collect();
        let meant = phrase::list(&named, "or");
        let mut message = match unknown.cause {
            Misspelling::Prefix => {
                format!("`{kind}` is not an object, and a word starts with `text:`; did you mean {meant}?")
            }
            Misspelling::LetterCase => {
                format!("no noun names `{kind}`, as letter case counts; write {meant}")
            }
            Misspelling::Spaces => format!("`{kind}` has stray spaces; write {meant}"),
            Misspelling::Typo => format!("no noun names `{kind}`; did you mean {meant}?"),
            _ => {
                format!("no noun names `{kind}`; add its noun to the lexicon, or list it in `extend-objects`")
            }
        };
        // In a project's own format the file may be right and its table wrong, so no fix is safe.
        let is_mapped = facts.notes.traits.is_mapped;
        if is_mapped && unknown.cause != Misspelling::Typo {
            let key = if unknown.words.is_empty() { "object" } else { "word" };
            message +=
                &format!(" (if your game spells it so, set `{key}` or `legend` in its [[format]] table)");
        }
        let safe = guesses.len() == 1
            && matches!(unknown.cause, Misspelling::LetterCase | Misspelling::Spaces)
            && !is_mapped;
        let mut finding = Finding::on(object, message);
        for guess in guesses {
            finding = finding.fix(
                format!("Change to {}", escape::name(&guess)),
                safe,
                [Change::SetKind(object, guess)],
            );
        }
        let name = facts.board.kind(object);
        if unknown.words.is_empty() && !safe && !name.is_empty() && name == name.to_lowercase() {
            let noun = Word::new(name.to_uppercase(), Role::Noun);
            finding = finding.offer(
                format!("Add {} to the lexicon as a noun", escape::name(&noun.name)),
                [Change::Define(noun)],
            );
        }
        report(finding);
    }
}
