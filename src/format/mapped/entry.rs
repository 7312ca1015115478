//! Reads the fields of one entry of a mapped JSON file.

use std::borrow::Cow;

use super::mapping::EntryPart;
use super::path::{MisspeltStep, PathSet, Paths, Selector};
use crate::format::json::{Closed, PlainVisitor, Scanner, Token, Value, whole_number};
use crate::text::Span;

/// Visits the members of an object or the items of a list, each with its place among them.
#[inline]
pub fn children<'a>(
    scanner: &mut Scanner<'a>,
    open: &Token,
    mut visit: impl FnMut(&mut Scanner<'a>, Selector, usize, &Token<'a>),
) -> Option<Closed> {
    let mut places = 0..;
    match open.value {
        Value::Object => Some(scanner.members(open, |scanner, key, token| {
            visit(scanner, Selector::Key(&key.name), places.next().unwrap_or(0), token);
        })),
        Value::Array => Some(scanner.items(open, |scanner, token| {
            let place = places.next().unwrap_or(0);
            visit(scanner, Selector::Index(place), place, token);
        })),
        _ => None,
    }
}

#[derive(Clone)]
pub struct FoundValue<'a> {
    pub value: Value<'a>,
    pub span: Span,
    /// The priority of the path that found it. The lowest wins.
    pub rank: usize,
}

impl<'a> FoundValue<'a> {
    pub fn new(token: &Token<'a>, rank: usize) -> Self {
        Self { value: token.value.clone(), span: token.span, rank }
    }

    /// Keeps this in `slot`, unless an earlier path has found something too.
    #[inline]
    pub fn offer(self, slot: &mut Option<Self>) {
        if slot.as_ref().is_none_or(|other| self.rank < other.rank) {
            *slot = Some(self);
        }
    }

    #[inline]
    pub fn symbol(&self) -> Option<Cow<'a, str>> {
        match self.value {
            Value::String(ref text) => Some(text.clone()),
            Value::Number(digits) if digits.bytes().all(|byte| byte.is_ascii_digit()) => Some(digits.into()),
            Value::Number(number) => {
                Some(whole_number(number).map_or(number.into(), |whole| whole.to_string().into()))
            }
            _ => None,
        }
    }

    /// Some engines keep their numbers in strings.
    #[inline]
    pub fn number(&self) -> Option<i64> {
        match &self.value {
            Value::Number(number) => whole_number(number),
            Value::String(text) => text.trim().parse().ok(),
            _ => None,
        }
    }
}

pub struct JsonEntry<'a> {
    /// By `EntryPart`.
    fields: [Option<FoundValue<'a>>; 4],
    pub span: Span,
    pub is_intact: bool,
    pub misspelt_facing: Option<Box<MisspeltStep>>,
}

impl<'a> JsonEntry<'a> {
    /// Reads the entry that `token` starts.
    #[inline]
    pub fn read(paths: &Paths<EntryPart>, scanner: &mut Scanner<'a>, token: &Token<'a>) -> Self {
        let mut entry = Self {
            fields: Default::default(),
            span: token.span,
            is_intact: token.value != Value::Broken,
            misspelt_facing: None,
        };
        let all = paths.all();
        match token.value {
            Value::Object | Value::Array => {
                let plain = scanner.plain_tree(token, &mut FastPath { entry: &mut entry, paths }, (all, 0));
                // If the fast path gives up, its fields are found again, which is harmless.
                let closed = plain.map(|span| Closed { span, intact: true });
                if let Some(closed) = closed.or_else(|| entry.descend(paths, scanner, token, all, 0)) {
                    (entry.span, entry.is_intact) = (closed.span, closed.intact);
                }
            }
            _ => entry.fields[EntryPart::Kind as usize] = Some(FoundValue::new(token, 0)),
        }
        entry
    }

    /// Reads the entry at `span` once more.
    pub fn at(paths: &Paths<EntryPart>, text: &'a str, span: Span) -> Self {
        let mut scanner = Scanner::within(text, span);
        let token = scanner.root();
        Self::read(paths, &mut scanner, &token)
    }

    #[inline]
    pub fn get(&self, part: EntryPart) -> Option<&FoundValue<'a>> {
        self.fields[part as usize].as_ref()
    }

    #[inline(always)]
    fn note(&mut self, paths: &Paths<EntryPart>, ending: PathSet, value: &Value<'a>, span: Span) {
        for index in ending.iter() {
            // A later path may find a value that can be used.
            let rank =
                index + if matches!(value, Value::String(_) | Value::Number(_)) { 0 } else { paths.0.len() };
            FoundValue { value: value.clone(), span, rank }
                .offer(&mut self.fields[paths.0[index].0 as usize]);
        }
    }

    fn descend(
        &mut self,
        paths: &Paths<EntryPart>,
        scanner: &mut Scanner<'a>,
        open: &Token,
        subset: PathSet,
        depth: usize,
    ) -> Option<Closed> {
        children(scanner, open, |scanner, member, _, token| {
            let (ending, going_on) = paths.step(subset, depth, member);
            self.note(paths, ending, &token.value, token.span);
            if !going_on.is_empty() {
                self.descend(paths, scanner, token, going_on, depth + 1);
            } else if ending.is_empty() && self.misspelt_facing.is_none() {
                self.misspelt_facing = paths.misspelt(EntryPart::Facing, subset, depth, member, token.span);
            }
        })
    }
}

struct FastPath<'e, 'a> {
    entry: &'e mut JsonEntry<'a>,
    paths: &'e Paths<EntryPart>,
}

fn member((key, index): (Option<&str>, usize)) -> Selector<'_> {
    key.map_or(Selector::Index(index), Selector::Key)
}

impl<'a> PlainVisitor<'a> for FastPath<'_, 'a> {
    /// The paths that lead here, and the number of their steps so far.
    type Container = (PathSet, usize);

    #[inline(always)]
    fn scalar(
        &mut self,
        (open, depth): Self::Container,
        at: (Option<&'a str>, usize),
        value: Value<'a>,
        span: Span,
    ) {
        let (ending, _) = self.paths.step(open, depth, member(at));
        if ending.is_empty() && self.entry.misspelt_facing.is_none() {
            self.entry.misspelt_facing =
                self.paths.misspelt(EntryPart::Facing, open, depth, member(at), span);
        }
        self.entry.note(self.paths, ending, &value, span);
    }

    #[inline(always)]
    fn enter(
        &mut self,
        (open, depth): Self::Container,
        at: (Option<&'a str>, usize),
    ) -> Option<Self::Container> {
        let (ending, going_on) = self.paths.step(open, depth, member(at));
        ending.is_empty().then_some((going_on, depth + 1))
    }
}
