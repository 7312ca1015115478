use foldhash::HashSet;

use super::near_miss;
use super::out_of_bounds::grow_to_hold;
use super::prelude::*;
use crate::engine::{Axis, Fragment, Gap, Known, ObjectId, Wants, WordId, word_kind};
use crate::lint::facts::FragmentClass;

pub const LINT: Lint = Lint {
    code: "half-sentence",
    summary: "A half-sentence that nothing on the board can finish",
    details: "\
A sentence such as `FLAG IS _` or `_ IS WIN` lacks a word, and the player has none to finish it with.
That is so in three cases:

- The gap is off the board.
- No loose word fits the gap, and none can be taken there from another rule.
- A loose word fits, but it can never be pushed there. That is reported if the word is one tile from a
  rule that can never form, or if the sentence's words can be in no other rule.

Two or more loose letters count as a word that fits. In the game's own files, so do WORD and a rule that
makes text. Where babalint cannot tell what the player can reach, the message names the words of other
rules that fit.

Fix: add or move the word, or store a solution that fills the gap, or mark the finding as intended.",
    bad: "\
BABA IS YOU
FLAG IS WIN
.    .  .
ROCK IS .
baba .  flag",
    good: "\
BABA IS YOU
FLAG IS WIN
.    .  .
ROCK IS PUSH
baba .  flag",
    check,
    ..Lint::WARNING
};

fn check(facts: &Facts, report: Sink) {
    let mut suggestions = None;
    for (fragment, class) in &facts.fragments {
        let (gap, in_rules) = match *class {
            FragmentClass::Stuck(gap, ref in_rules) => (gap, in_rules),
            FragmentClass::Blocked(gap, ref words) => {
                report(blocked(facts, fragment, gap, words).also_marked_as("open-sentence"));
                continue;
            }
            _ => continue,
        };
        let (start, wanted, cell) = (describe(facts, fragment, gap), facts.wanted(gap.wants), gap.cell);
        let tile = facts.tile(cell);
        let is_on_board = facts.board.contains(cell);
        let mut message = match is_on_board {
            true => format!("{start}, and no loose word could finish it; add {wanted} at {tile}"),
            false => {
                format!("{start}, and {tile} is off the board; move the sentence to make room for {wanted}")
            }
        };
        if !in_rules.is_empty() {
            let words = facts.either_of(in_rules, 4, "another word");
            message += &format!(
                ". If the player is to bring {words} out of its rule, store a solution, or mark this as intended with `babalint check --add-allow`"
            );
        }
        let mut finding = facts.finding_on(fragment, message).with_gap(gap.cell);
        let growth = grow_to_hold(facts, cell).filter(|_| !is_on_board);
        if is_on_board || growth.is_some() {
            let likely = suggestions.get_or_insert_with(|| likely_words(facts)).iter();
            for &word in likely
                .filter(|word| gap.wants.accepts(facts.lexicon, **word) && !fragment.words.contains(word))
                .take(3)
            {
                let mut title = format!("Add {} at {tile}", facts.word_name(word));
                let mut changes =
                    vec![Change::Add(word_kind(facts.lexicon.name(word)), cell, Default::default())];
                if let Some((growth, change)) = growth.clone() {
                    title += &format!(", and grow {growth}");
                    changes.push(change);
                }
                finding = finding.offer(title, changes);
            }
        }
        report(finding);
    }
    for miss in
        facts.near_misses.iter().filter(|miss| miss.is_blocked && facts.reach.rules_out(&miss.rule.rule))
    {
        report(
            near_miss::finding(facts, miss, ", but it can never be pushed there").also_marked_as("near-miss"),
        );
    }
}

fn blocked(facts: &Facts, fragment: &Fragment, gap: Gap, words: &[ObjectId]) -> Finding {
    let (start, tile) = (describe(facts, fragment, gap), facts.tile(gap.cell));
    let message =
        format!("{start}, and no word can ever be pushed to {tile}; put {} there", facts.wanted(gap.wants));
    // Only a word beside the gap is likely to be the one that was meant.
    let beside = words.iter().filter(|&&word| facts.board.cell(word).distance(gap.cell) == 1);
    beside.fold(facts.finding_on(fragment, message).with_gap(gap.cell), |finding, &word| {
        finding.offer(format!("Move {} to {tile}", facts.name(word)), [Change::Move(word, gap.cell)])
    })
}

/// `FLAG IS has no word after it`, for this lint and for `open-sentence`.
pub fn describe(facts: &Facts, fragment: &Fragment, gap: Gap) -> String {
    let side = match (gap.wants, fragment.axis) {
        (Wants::Subject, Axis::Across) => "before",
        (Wants::Subject, Axis::Down) => "above",
        (_, Axis::Across) => "after",
        (_, Axis::Down) => "below",
    };
    format!("{} has no word {side} it", facts.fragment_text(fragment))
}

/// The words that a level most likely lacks: its goals, then the nouns of its objects.
fn likely_words(facts: &Facts) -> Vec<WordId> {
    let named = |words: &'static [Known]| words.iter().filter_map(|&known| facts.lexicon.word_for(known));
    let on_board: HashSet<WordId> = facts.words().collect();
    let nouns = facts.kinds.present_nouns.iter().copied();
    let goals = named(&[Known::You, Known::Win]).filter(|word| !on_board.contains(word));
    let unnamed = nouns.clone().filter(|noun| !on_board.contains(noun)).take(8);
    let all = goals
        .chain(named(&[Known::Push, Known::Stop]))
        .chain(unnamed)
        .chain(nouns.take(8))
        .chain(["BABA", "ROCK"].into_iter().filter_map(|name| facts.lexicon.get(name)))
        .chain(named(&[Known::Text]));
    let mut seen = HashSet::default();
    all.filter(|&word| seen.insert(word)).collect()
}
