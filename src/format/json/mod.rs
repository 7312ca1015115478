//! A JSON scanner that keeps byte ranges and goes on after a fault.
//!
//! No crate is both fast and tolerant, and half-typed JSON is the normal case in an editor.
//! The scanner builds no tree: callers pull values, and whatever they leave unread is skipped.
//! A *slip*, such as a trailing comma, is reported and read through. *Damage*, such as an unclosed
//! string, costs the list entry that holds it.

mod containers;
mod plain;
mod recovery;
mod scalars;

use std::borrow::Cow;

pub use plain::PlainObject;
pub use scalars::{characters, whole_number};

use super::Fault;
use crate::text::{Edit, Span, escape, limits};

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// An opening brace; `Scanner::members` reads on.
    Object,
    /// An opening bracket; `Scanner::items` reads on.
    Array,
    String(Cow<'a, str>),
    Number(&'a str),
    Bool(bool),
    Null,
    /// Damage, which has been reported.
    Broken,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub value: Value<'a>,
    /// Of the opening character alone, for an object or an array.
    pub span: Span,
    in_list: bool,
}

impl Token<'_> {
    pub fn as_str(&self) -> Option<&str> {
        match &self.value {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    /// What the value is, for "must be …, not …".
    pub fn describe(&self) -> String {
        match &self.value {
            Value::Object => "an object".into(),
            Value::Array => "a list".into(),
            Value::String(text) => format!("the string \"{}\"", escape::name(text)),
            Value::Number(number) => escape::name(number).into_owned(),
            Value::Bool(value) => value.to_string(),
            Value::Null | Value::Broken => "null".into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Key<'a> {
    /// Empty where the key is damaged and its value is not.
    pub name: Cow<'a, str>,
    pub span: Span,
}

/// An object or an array that has been read to its end.
#[derive(Clone, Copy, Debug)]
pub struct Closed {
    pub span: Span,
    pub intact: bool,
}

pub struct Scanner<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    /// The last value opened a container that nobody has read yet.
    unread: bool,
    /// Recovery never looks back past here, so no byte is read more than twice.
    floor: usize,
    /// Recovery or a limit has used up the text, so open containers just end.
    gave_up: bool,
    damage_count: usize,
    /// The faults of syntax and of limits so far.
    faults: Vec<Fault>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::within(text, Span::new(if text.starts_with('\u{feff}') { 3 } else { 0 }, text.len()))
    }

    /// A scanner for one value of a larger text.
    pub fn within(text: &'a str, span: Span) -> Self {
        let (text, at) = (&text[..span.end()], span.start());
        Self {
            text,
            at,
            depth: 0,
            unread: false,
            floor: at,
            gave_up: false,
            damage_count: 0,
            faults: Vec::new(),
        }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Reads the text's one value.
    pub fn root(&mut self) -> Token<'a> {
        self.skip_space();
        if self.peek().is_none() {
            self.damage(Fault::syntax(Span::at(0), "this file is empty"));
            return Token { value: Value::Broken, span: Span::at(0), in_list: false };
        }
        self.value(false)
    }

    /// Skips what is left of the root value, and returns the faults.
    pub fn finish(mut self, root: &Token) -> Vec<Fault> {
        self.skip(root);
        if self.damage_count == 0 {
            self.skip_space();
            if self.peek().is_some() {
                self.damage(self.unexpected("the end of the file"));
            }
        }
        // Past damage, a slip may be a misreading, and its repair no longer the only one.
        if self.damage_count > 0 {
            let slips = self.faults.iter_mut().filter(|fault| fault.kind == super::FaultKind::Syntax);
            slips.filter_map(|fault| fault.repair.as_mut()).for_each(|repair| repair.safe = false);
        }
        self.faults
    }

    /// Reads to the end of a value if nobody has, and returns its whole span.
    pub fn skip(&mut self, token: &Token) -> Span {
        match token.value {
            Value::Object if self.unread => self.members(token, |_, _, _| {}).span,
            Value::Array if self.unread => self.items(token, |_, _| {}).span,
            _ => Span::new(token.span.start(), self.at.max(token.span.start())),
        }
    }

    /// Adds a fault. Past the limit on faults, the rest of the text is left unread.
    fn report(&mut self, fault: Fault) {
        if self.faults.len() < limits::FAULTS {
            self.faults.push(fault);
        } else if !self.gave_up {
            self.stop(Fault::too_many(fault.span, limits::FAULTS, "faults"));
        }
    }

    /// Reports a fault and leaves the rest of the text unread.
    pub fn stop(&mut self, fault: Fault) {
        self.faults.push(fault);
        self.damage_count += 1;
        self.gave_up = true;
        self.at = self.text.len();
    }

    pub fn is_damaged(&self) -> bool {
        self.damage_count > 0
    }

    fn slip(&mut self, message: impl Into<String>, title: &str, safe: bool, edit: Edit) {
        self.report(Fault::syntax(edit.span, message).repaired_by(title, safe, edit));
    }

    fn damage(&mut self, fault: Fault) {
        self.damage_count += 1;
        if !self.gave_up {
            self.report(fault);
        }
    }

    #[inline]
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Moves to the next byte that matters, and returns it.
    #[inline(always)]
    fn skip_space(&mut self) -> Option<u8> {
        loop {
            match self.peek() {
                Some(b' ' | b'\n' | b'\t' | b'\r') => self.at += 1,
                Some(b'/' | b'#' | 0xC2 | 0xE2 | 0xE3 | 0xEF) if self.skip_foreign_space() => {}
                next => return next,
            }
        }
    }

    /// Reads through a comment, or a space that JSON does not know.
    #[cold]
    fn skip_foreign_space(&mut self) -> bool {
        let (start, rest) = (self.at, self.rest());
        let line_length = || rest.find(['\r', '\n']).unwrap_or(rest.len());
        let comment = if rest.starts_with("//") || rest.starts_with("# ") {
            Some(line_length())
        } else {
            rest.strip_prefix("/*").map(|inside| inside.find("*/").map_or(rest.len(), |end| end + 4))
        };
        if let Some(length) = comment {
            self.at += length;
            let edit = Edit::delete(Span::new(start, self.at));
            self.slip("JSON has no comments; remove this one", "Remove the comment", false, edit);
            return true;
        }
        let is_space = |c: char| !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
        let spaces = &rest[..rest.len() - rest.trim_start_matches(is_space).len()];
        let Some(first) = spaces.chars().next() else { return false };
        self.at += spaces.len();
        let message =
            format!("U+{:04X} looks like a space, but JSON does not allow it here", u32::from(first));
        let edit = Edit::replace(Span::new(start, self.at), " ".repeat(spaces.chars().count()));
        self.slip(message, "Use a plain space", true, edit);
        true
    }

    #[cold]
    fn unexpected(&self, expected: &str) -> Fault {
        let rest = self.rest();
        let Some(first) = rest.chars().next() else {
            let end = Span::at(self.text.trim_end().len());
            return Fault::syntax(end, format!("the file ends where {expected} should come"));
        };
        if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| rest.starts_with(marker)) {
            return Fault::syntax(Span::new(self.at, self.at + 7), "a merge conflict is still open here");
        }
        if rest.starts_with("```") {
            return Fault::syntax(
                Span::new(self.at, self.at + 3),
                "this is a Markdown code fence, not JSON; remove it",
            );
        }
        let found = &rest[..scalars::word_length(rest).max(first.len_utf8())];
        let span = Span::new(self.at, self.at + found.len());
        Fault::syntax(span, format!("expected {expected}, found `{}`", escape::name(found)))
    }
}
