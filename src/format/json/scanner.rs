//! The scanner's place in a text, the space between values, and how it reports.

use super::token::{Token, Value};
use crate::format::encoding::content_start;
use crate::format::fault::{Fault, FaultKind};
use crate::format::sink::Faults;
use crate::text::{Edit, Span, escape, limits};

#[derive(Default)]
pub struct Scanner<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
    pub(super) depth: usize,
    /// The last value opened a container that nobody has read yet.
    pub(super) unread: bool,
    /// Recovery never looks back past here, so no byte is read more than twice.
    pub(super) floor: usize,
    /// Recovery or a limit has used up the text, so open containers just end.
    pub(super) gave_up: bool,
    pub(super) damage_count: usize,
    /// The faults of syntax so far.
    pub(super) faults: Faults,
    /// The limit that has ended the reading.
    stopped_by: Option<Fault>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::within(text, Span::new(content_start(text), text.len()))
    }

    /// A scanner for one value of a larger text.
    pub fn within(text: &'a str, span: Span) -> Self {
        Self { text: &text[..span.end()], at: span.start(), floor: span.start(), ..Self::default() }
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
        let mut faults = self.faults.into_vec();
        faults.extend(self.stopped_by);
        // Past damage, a slip may be a misreading, and its repair no longer the only one.
        if self.damage_count > 0 {
            let slips = faults.iter_mut().filter(|fault| fault.kind == FaultKind::Syntax);
            slips.filter_map(|fault| fault.repair.as_mut()).for_each(|repair| repair.safe = false);
        }
        faults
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
    pub(super) fn report(&mut self, fault: Fault) {
        if !self.faults.is_full() {
            self.faults.push(fault);
        } else if !self.gave_up {
            self.stop(Fault::too_many(fault.span, limits::FAULTS, "faults"));
        }
    }

    /// Reads with a sink of its own, so that the caller can judge the faults before it keeps them.
    #[inline(always)]
    pub(super) fn aside<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> (T, Faults) {
        let aside = self.faults.aside();
        let outer = std::mem::replace(&mut self.faults, aside);
        let result = read(self);
        (result, std::mem::replace(&mut self.faults, outer))
    }

    /// Ends the reading of a file that is nothing but faults, before they fill the memory.
    #[inline]
    pub fn stop_if_full(&mut self, faults: &Faults) {
        if faults.is_full() && self.stopped_by.is_none() {
            faults.overflow().into_iter().for_each(|fault| self.stop(fault));
        }
    }

    /// Reports a fault and leaves the rest of the text unread.
    pub fn stop(&mut self, fault: Fault) {
        self.stopped_by.get_or_insert(fault);
        self.damage_count += 1;
        self.gave_up = true;
        self.at = self.text.len();
    }

    pub fn is_damaged(&self) -> bool {
        self.damage_count > 0
    }

    pub(super) fn slip(&mut self, message: impl Into<String>, title: &str, safe: bool, edit: Edit) {
        self.report(Fault::syntax(edit.span, message).repaired_by(title, safe, edit));
    }

    pub(super) fn damage(&mut self, fault: Fault) {
        self.damage_count += 1;
        if !self.gave_up {
            self.report(fault);
        }
    }

    #[inline]
    pub(super) fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Moves to the next byte that matters, and returns it.
    #[inline(always)]
    pub(super) fn skip_space(&mut self) -> Option<u8> {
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
    pub(super) fn unexpected(&self, expected: &str) -> Fault {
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
        let found = &rest[..word_length(rest).max(first.len_utf8())];
        let span = Span::new(self.at, self.at + found.len());
        Fault::syntax(span, format!("expected {expected}, found `{}`", escape::name(found)))
    }
}

pub(super) fn word_length(text: &str) -> usize {
    text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())
}
