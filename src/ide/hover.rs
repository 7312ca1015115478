//! Hover: what an object is and does, and what a finding means. Level text stays inside code.

use super::{object_at, sentence};
use crate::analysis::{Analysis, CompiledLevel};
use crate::engine::{Known, ObjectId, word_name};
use crate::render::{SceneBuilder, text};
use crate::text::escape::{self, code_block, code_span};
use crate::text::{Span, phrase};

pub struct Hover {
    pub span: Span,
    pub markdown: String,
}

pub fn hover(analysis: &Analysis, offset: usize) -> Option<Hover> {
    let object = object_at(analysis, offset);
    let mut span = object.and_then(|(level, object)| level.map.of(object)).map(|spans| spans.whole);
    let mut sections: Vec<String> =
        object.into_iter().map(|(level, object)| describe(level, object)).collect();
    let mut explained = Vec::new();
    for finding in &analysis.findings {
        let is_on_object = object.is_some_and(|(level, object)| {
            finding.level == Some(level.index) && finding.object() == Some(object)
        });
        let is_here = is_on_object || finding.span.is_some_and(|span| span.touches(offset));
        if is_here && !explained.contains(&finding.lint.code) {
            explained.push(finding.lint.code);
            span = span.or(finding.span);
            sections.push(format!(
                "**{}**: {}.\n\n{}",
                finding.lint.code, finding.lint.summary, finding.lint.details
            ));
        }
    }
    Some(Hover { span: span?, markdown: sections.join("\n\n---\n\n") })
}

fn describe(level: &CompiledLevel, object: ObjectId) -> String {
    let book = &level.book;
    let (kind, cell) = (book.board.kind(object), book.board.cell(object));
    let name = code_span(&escape::name(book.board.name(object)));
    let (what, rules, if_none) = match (book.word(object), book.lexicon.noun_for(kind)) {
        (Some(word), _) => {
            let role = book.lexicon.role(word);
            let takes: Vec<_> =
                book.lexicon.accepted_roles(word).iter().map(|role| role.described()).collect();
            let takes = if takes.is_empty() {
                String::new()
            } else {
                format!(" that takes {}", phrase::list(&takes, "or"))
            };
            (
                format!("{}{takes}", role.described()),
                rules_with_word(level, object),
                "It is loose: in no rule, across or down.",
            )
        }
        _ if word_name(kind).is_some() => ("not in the lexicon".into(), Vec::new(), "It spells nothing."),
        (_, Some(noun)) => {
            let about = (0..book.rules.len()).filter(|&index| {
                let subject = book.rules[index].subject.term;
                (subject.word == noun || book.lexicon.means(subject.word, Known::All)) != subject.negated
            });
            ("an object".into(), sentence::rule_lines(book, about), "No rule is about it.")
        }
        _ => ("an object that no noun names".into(), Vec::new(), "No rule can reach it."),
    };
    let rules = if rules.is_empty() { if_none.to_owned() } else { code_block("text", &rules.join("\n")) };
    let picture = code_block("text", &text::plain(&SceneBuilder::new(level).around(cell)));
    format!("{name} at {cell} is {what}.\n\n{rules}\n\n{picture}")
}

/// Of a sentence's rules, a subject or an argument is in its own, and any other word in all.
fn rules_with_word(level: &CompiledLevel, object: ObjectId) -> Vec<String> {
    let book = &level.book;
    let piece = book.piece_for(object).map_or(object, |piece| piece.object);
    let rules = book.sentences_with(object).flat_map(|sentence| {
        let is_own = move |&index: &usize| {
            [book.rules[index].subject.object, book.rules[index].argument.object].contains(&piece)
        };
        let is_shared = !book.rules_of(sentence).any(|index| is_own(&index));
        book.rules_of(sentence).filter(move |index| is_shared || is_own(index))
    });
    sentence::rule_lines(book, rules)
}
