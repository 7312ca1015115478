//! Short labels for sentences, and the rules behind them.

use super::permanence::Permanence;
use crate::engine::{ObjectId, Rulebook, Sentence, Term};
use crate::text::{cancel, escape, phrase};

/// How many rules a tooltip or a hover lists.
const MAX_LISTED: usize = 100;

/// What follows the label of a sentence that can never be broken, and the line of such a rule.
pub const PERMANENT_MARK: &str = " ∞";
pub const PERMANENT_REMARK: &str = "  ∞ can never be broken";

/// `→ BABA AND ROCK IS PUSH`, made shorter step by step until it fits `width` characters.
pub fn label(book: &Rulebook, index: usize, width: usize) -> String {
    cancel::checkpoint();
    let sentence = &book.sentences[index];
    let rules = &book.rules[book.rules_of(index)];
    let mark = match rules.iter().filter(|rule| rule.cancelled_by.is_some()).count() {
        0 => String::new(),
        all if all == rules.len() => " ✗ cancelled".to_owned(),
        some => format!(" ✗ {some} cancelled"),
    };
    let mut last = String::new();
    for (terms, mark) in [(8, &*mark), (2, &mark), (1, &mark), (1, if mark.is_empty() { "" } else { " ✗" })]
    {
        let text = format!("{} {}", sentence.axis.arrow(), escape::plain(&text(book, sentence, terms)));
        let room = width.saturating_sub(mark.chars().count());
        last = phrase::shorten(&text, room) + mark;
        if text.chars().count() <= room {
            break;
        }
    }
    last
}

/// The sentence with at most `most` subjects and predicates, and a count of the others.
fn text(book: &Rulebook, sentence: &Sentence, most: usize) -> String {
    let lexicon = &*book.lexicon;
    let add = |text: &mut String, before: Option<ObjectId>, object: ObjectId, terms: &[Term]| {
        let mut words = String::new();
        terms.iter().for_each(|term| term.write(lexicon, &mut words));
        *text += match before {
            // Words that share a tile are choices, with no AND between them.
            Some(before) if book.board.cell(before) == book.board.cell(object) => "/",
            Some(_) => " AND ",
            None if text.is_empty() => "",
            None => " ",
        };
        *text += &words;
    };
    let count_rest =
        |text: &mut String, all: usize| text.extend((all > most).then(|| format!(" +{}", all - most)));

    let mut text = String::new();
    sentence.conditions.write_around(lexicon, &mut text, |text| {
        let mut before = None;
        for subject in sentence.subjects.iter().take(most) {
            add(text, before.replace(subject.object), subject.object, &[subject.term]);
        }
        count_rest(text, sentence.subjects.len());
    });
    let (mut before, mut verb) = (None, None);
    for predicate in sentence.predicates.iter().take(most) {
        let terms = [Term::plain(predicate.verb), predicate.argument.term];
        let repeats_verb = verb.replace(predicate.verb) == Some(predicate.verb);
        add(
            &mut text,
            before.replace(predicate.argument.object),
            predicate.argument.object,
            &terms[usize::from(repeats_verb)..],
        );
    }
    count_rest(&mut text, sentence.predicates.len());
    text
}

/// One line of plain text for each of these rules, and a last line for those left out.
pub fn rule_lines(
    book: &Rulebook,
    rules: impl Iterator<Item = usize>,
    permanent: &Permanence,
) -> Vec<String> {
    let show = |index: usize| escape::rule(&book.text(&book.rules[index]));
    let mut rules = rules.inspect(|_| cancel::checkpoint()).fuse();
    let listed = rules.by_ref().take(MAX_LISTED).map(|index| match book.rules[index].cancelled_by {
        Some(by) => format!("{}  ✗ cancelled by {}", show(index), show(by)),
        None if permanent.has(book, index) => show(index) + PERMANENT_REMARK,
        None => show(index),
    });
    let mut lines: Vec<String> = listed.collect();
    let rest = rules.count();
    lines.extend((rest > 0).then(|| format!("… and {} more", phrase::thousands(rest))));
    lines
}
