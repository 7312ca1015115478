use super::prelude::*;
use crate::engine::{Effect, Known, Outcome, Rule, Term};

pub const LINT: Lint = Lint {
    code: "no-you",
    summary: "Nothing on the board is YOU at the start",
    details: "\
The player has nothing to move. YOU2 and 3D count as YOU.

A YOU rule is enough if its subject is TEXT, EMPTY, ALL, LEVEL, GROUP or CURSOR, or has NOT before it.
Conditions are assumed to hold. In the game's own files, the player may also come from a rule such as
`ROCK IS BABA`. World maps, boards with no word yet and word lists without YOU are not checked.",
    bad: "\
BABA IS YOU
FLAG IS WIN
keke .  flag",
    good: "\
BABA IS YOU
FLAG IS WIN
baba .  flag",
    check,
    ..Lint::WARNING
};

fn check(facts: &Facts, report: Sink) {
    if !facts.is_puzzle_with(Known::You) {
        return;
    }
    // Play has the last word: under Keke's physics, a rule can make the player as the level loads.
    let is_explained =
        || facts.play.is_won() || facts.start().is_some_and(|game| game.outcome() == Outcome::Playing);
    let mut report = |finding: Finding| report(finding.explained_if(is_explained()));
    let is_alias = |rule: &Rule| facts.is_alias(rule.argument.term.word);
    let rules = || facts.player_words().flat_map(|you| facts.rules_giving(you));
    let makes = |rule: &&Rule| {
        let is_change = rule.subject.term != rule.argument.term && rule.cancelled_by.is_none();
        facts.notes.traits.is_drawn && is_change && facts.lexicon.effect(rule.verb) == Effect::Creates
    };
    let made: foldhash::HashSet<Term> =
        facts.book.rules.iter().filter(makes).map(|rule| rule.argument.term).collect();
    let is_present = |subject: Term| {
        subject.negated
            || made.contains(&subject)
            || facts.kinds.is_present(subject.word)
            || !facts.lexicon.is_ordinary(subject.word)
            || facts.lexicon.means(subject.word, Known::Cursor)
    };
    let is_implied =
        |&noun| facts.player_words().any(|you| facts.implications().source_of(noun, you, false).is_some());
    if rules().any(|rule| is_present(rule.subject.term)) || facts.kinds.present_nouns.iter().any(is_implied) {
        // A stored mark may be on a level whose player word `means` YOU.
        return rules().any(is_alias).then(Finding::undecided).into_iter().for_each(report);
    }
    let may_give_you = |rule: &Rule| {
        !facts.lexicon.is_played(rule.verb)
            && facts.lexicon.effect(rule.argument.term.word) == Effect::Controls
    };
    let is_in_doubt = || {
        facts.words().any(|word| facts.lexicon.has_open_grammar(word))
            && facts.start().is_some_and(|game| matches!(game.outcome(), Outcome::Unplayed(_)))
    };
    if facts.book.rules.iter().any(may_give_you) || is_in_doubt() {
        return report(Finding::undecided());
    }
    let is_overruled = |rule: &&Rule| {
        rule.cancelled_by.is_some() && facts.player_words().any(|you| rule.argument.term == Term::plain(you))
    };
    if let Some((rule, by)) = facts
        .book
        .rules
        .iter()
        .find(is_overruled)
        .and_then(|rule| Some((rule, &facts.book.rules[rule.cancelled_by?])))
    {
        let message = format!(
            "nothing is YOU at the start, as {} cancels {}; break that rule",
            facts.rule_text(by),
            facts.rule_text(rule)
        );
        return report(
            Finding::new(Place::Level, message).see([by.argument.object], "is in the rule that cancels it"),
        );
    }
    report(match rules().next() {
        Some(rule) => {
            let object = facts.word_name(rule.subject.term.word).to_lowercase();
            let message = format!(
                "nothing is YOU at the start: {}, but the board has no `{object}`; add one",
                facts.rule_text(rule)
            );
            Finding::on(rule.subject.object, message).among(&facts.book.sentences[rule.sentence].objects)
        }
        None => {
            let message =
                "nothing is YOU at the start, so the player cannot move; spell a rule such as BABA IS YOU";
            Finding::new(Place::Level, message.into())
        }
    });
}
