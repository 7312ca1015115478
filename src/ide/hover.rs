//! Hover: what an object is and does, and what a finding means. Level text stays inside code.

use super::permanence::Permanence;
use super::{object_at, sentence};
use crate::analysis::{Analysis, CompiledLevel};
use crate::engine::{ObjectId, word_name};
use crate::lint::Lint;
use crate::render::{SceneBuilder, text};
use crate::text::escape::{self, code_block, code_span};
use crate::text::{Span, phrase};

/// How many of the rules that a word could be part of are listed.
const MAX_POSSIBLE: usize = 12;

pub struct Hover {
    pub span: Span,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Markdown,
    Plain,
}

impl Markup {
    fn span(self, text: &str) -> String {
        if self == Markup::Markdown { code_span(text) } else { text.to_owned() }
    }

    fn block(self, text: &str) -> String {
        if self == Markup::Markdown { code_block("text", text) } else { text.trim_end().to_owned() }
    }

    fn lint(self, Lint { code, summary, details, .. }: &Lint) -> String {
        match self {
            Markup::Markdown => format!("**{code}**: {summary}.\n\n{details}"),
            Markup::Plain => escape::without_markdown(&format!("{code}: {summary}.\n\n{details}")),
        }
    }
}

pub fn hover(analysis: &Analysis, offset: usize, markup: Markup) -> Option<Hover> {
    let object = object_at(analysis, offset);
    let mut span = object.and_then(|(level, object)| level.map.of(object)).map(|spans| spans.whole);
    let mut sections: Vec<String> =
        object.into_iter().map(|(level, object)| describe(level, object, markup)).collect();
    let mut explained = Vec::new();
    for finding in &analysis.findings {
        let is_on_object = object.is_some_and(|(level, object)| {
            finding.level == Some(level.index) && finding.object() == Some(object)
        });
        let is_here = is_on_object || finding.span.is_some_and(|span| span.touches(offset));
        if is_here && !explained.contains(&finding.lint.code) {
            explained.push(finding.lint.code);
            span = span.or(finding.span);
            sections.push(markup.lint(finding.lint));
        }
    }
    let divider = if markup == Markup::Markdown { "\n\n---\n\n" } else { "\n\n" };
    Some(Hover { span: span?, text: sections.join(divider) })
}

fn describe(level: &CompiledLevel, object: ObjectId, markup: Markup) -> String {
    let book = &level.book;
    let (kind, cell) = (book.board.kind(object), book.board.cell(object));
    let name = markup.span(&escape::name(book.board.name(object)));
    let (what, rules, if_none) = match (book.word(object), book.lexicon.noun_for(kind)) {
        (Some(word), None) => {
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
        (as_word, Some(noun)) => {
            let implications = book.implications();
            let about = (0..book.rules.len())
                .filter(|&index| implications.covers(book.rules[index].subject.term, noun));
            let mut rules = sentence::rule_lines(book, about, &Permanence::default());
            let spelled: Vec<_> =
                rules_with_word(level, object).into_iter().filter(|rule| !rules.contains(rule)).collect();
            rules.extend(spelled);
            let what = if as_word.is_some() { "an object that serves as a word" } else { "an object" };
            (what.into(), rules, "No rule is about it.")
        }
        _ => ("an object that no noun names".into(), Vec::new(), "No rule can reach it."),
    };
    let rules = if rules.is_empty() { if_none.to_owned() } else { markup.block(&rules.join("\n")) };
    let picture = markup.block(&text::plain(&SceneBuilder::new(level).around(cell)));
    let tile = level.notes.as_typed(&book.board, cell);
    let mut text = format!("{name} at {tile} is {what}.\n\n{rules}\n\n{picture}");
    if level.is_whole && book.word(object).is_some() {
        text += &format!("\n\n{}", possible_rules(level, object, markup));
    }
    text
}

/// The rules that a word could be part of after any moves.
fn possible_rules(level: &CompiledLevel, word: ObjectId, markup: Markup) -> String {
    let Some((bounds, rules)) = level.bounds().and_then(|bounds| Some((bounds, bounds.rules_of(word)?)))
    else {
        return "babalint cannot tell which rules it could be part of in this level.".into();
    };
    let which = if bounds.may_have_conditions() { " without conditions" } else { "" };
    if rules.is_empty() {
        return format!("It can never be part of a working rule{which}.");
    }
    let permanent = Permanence::of(level);
    let line = |rule: &String| {
        escape::rule(rule) + if permanent.has_text(rule) { sentence::PERMANENT_REMARK } else { "" }
    };
    let mut lines: Vec<String> = rules.iter().take(MAX_POSSIBLE).map(line).collect();
    let rest = rules.len() - lines.len();
    lines.extend((rest > 0).then(|| format!("… and {} more", phrase::thousands(rest))));
    format!("Rules{which} that it could ever be part of:\n\n{}", markup.block(&lines.join("\n")))
}

/// In BABA AND ROCK IS PUSH, the word ROCK is only in ROCK IS PUSH, while AND and IS are in both rules.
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
    sentence::rule_lines(book, rules, &Permanence::default())
}
