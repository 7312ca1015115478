use super::prelude::*;
use crate::engine::{Known, Physics};
use crate::lint::facts::Opening;

pub const LINT: Lint = Lint {
    code: "instant-win",
    summary: "Something is YOU and WIN at the start",
    details: "\
One kind is both YOU and WIN, so the first move wins the level. It is not reported if play shows
otherwise, as when that kind is also DEFEAT. Where the win comes about in another way, such as through a
rule with a condition, `won-at-start` reports it.",
    bad: "\
BABA IS YOU
BABA IS WIN
baba .  flag",
    good: "\
BABA IS YOU
FLAG IS WIN
baba .  flag",
    check: |facts, report| finding(facts).into_iter().for_each(report),
    ..Lint::WARNING
};

pub fn finding(facts: &Facts) -> Option<Finding> {
    let LevelView { book, lexicon, .. } = facts.level;
    let win = lexicon.word_for(Known::Win).filter(|&win| facts.rules_giving(win).next().is_some())?;
    // Most levels are settled here, without working out what their rules imply.
    let subjects = |property| facts.rules_giving(property).map(|rule| rule.subject.term);
    let is_few = book.rules.len() < 64;
    if is_few
        && !book.implies_rules()
        && !facts.player_words().flat_map(subjects).any(|you| subjects(win).any(|winner| winner == you))
    {
        return None;
    }
    let implications = facts.implications();
    let wins = |noun| {
        let by = implications.source_of(noun, win, true)?;
        let you = facts.player_words().find_map(|you| implications.source_of(noun, you, true))?;
        Some((noun, &book.rules[by], &book.rules[you]))
    };
    let (noun, by, you) =
        facts.kinds.present_nouns.iter().copied().chain(lexicon.word_for(Known::Text)).find_map(wins)?;
    let (name, rules) = (facts.word_name(noun), [you, by].map(|rule| facts.rule_text(rule)).join(" and "));
    let message = format!("{name} wins on the first move, by {rules}; break one of them");
    let finding = Finding::on(by.argument.object, message).among(&book.sentences[by.sentence].objects);
    let is_borne_out = matches!(facts.play.opening, Opening::Won(_)) || facts.puzzle.physics == Physics::None;
    Some(finding.see([you.argument.object], "makes it the player").explained_if(!is_borne_out))
}
