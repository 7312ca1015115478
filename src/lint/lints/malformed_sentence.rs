use super::prelude::*;
use crate::engine::{Flaw, Fragment, Role, Wants};
use crate::lint::facts::FragmentClass;

pub const LINT: Lint = Lint {
    code: "malformed-sentence",
    summary: "Words around a verb that form no rule, or a loose AND or NOT at the end of a rule",
    details: "\
`YOU IS WIN` looks like a rule, but only a noun can be a subject. It is not reported when one of its
words serves a crossing rule.",
    bad: "\
BABA IS YOU
FLAG IS WIN
.    .  .
PUSH IS STOP
baba .  flag",
    good: "\
BABA IS YOU
FLAG IS WIN
.    .  .
ROCK IS STOP
baba .  flag",
    check,
    ..Lint::INFO
};

fn check(facts: &Facts, report: Sink) {
    for (fragment, _) in facts.fragments.iter().filter(|(_, class)| matches!(class, FragmentClass::Malformed))
    {
        let text = facts.fragment_text(fragment);
        let message = match fragment.flaw {
            Flaw::Dangling => {
                format!("{text} at the end of this rule adds nothing to it; give it a word or remove it")
            }
            _ => format!("{text} forms no rule: {}", cause(facts, fragment)),
        };
        report(facts.finding_on(fragment, message));
    }
}

/// What is wrong with the word before the verb, or else with the one after it.
fn cause(facts: &Facts, fragment: &Fragment) -> String {
    let (words, role) = (&fragment.words, |word| facts.lexicon.role(word));
    let at = (1..words.len() - 1).find(|&index| role(words[index]) == Role::Verb).unwrap_or(1);
    let (before, verb) = (words[at - 1], words[at]);
    let after = words[at + 1..]
        .iter()
        .copied()
        .find(|&word| role(word) != Role::Not)
        .unwrap_or(words[words.len() - 1]);

    // A noun may lie elsewhere in a stack, or be spelled by letters.
    let stack = facts.book.tiles.at(facts.board.cell(fragment.pivot).step(fragment.axis, -1));
    let may_have_subject = stack.iter().any(|piece| matches!(role(piece.word), Role::Noun | Role::Letter));
    let may_have_argument = facts.lexicon.accepts(verb, after) || role(after) == Role::Letter;
    let [before_name, verb_name, after_name] = [before, verb, after].map(|word| facts.word_name(word));
    let wanted = facts.wanted(Wants::ArgumentOf(verb));
    if role(before) == Role::Noun || may_have_subject && !may_have_argument {
        return match role(after) {
            Role::And | Role::Not => format!("{verb_name} needs {wanted} after it, not {after_name}"),
            Role::Letter => format!("{verb_name} needs {wanted} after it, and the letters there spell none"),
            other => format!("{verb_name} does not take {after_name}, which is {}", other.described()),
        };
    }
    match role(before) {
        Role::Not => format!(
            "{before_name} cannot stand just before {verb_name}; put it after {verb_name}, or before the noun"
        ),
        Role::And => format!("{verb_name} needs a noun before it, not {before_name}"),
        Role::Letter => format!("{verb_name} needs a noun before it, and the letters there spell none"),
        other => format!(
            "{before_name} is {}, so it cannot be a subject; {verb_name} needs a noun before it",
            other.described()
        ),
    }
}
