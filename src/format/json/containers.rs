//! Objects and arrays, and the keys in them.

use super::recovery::Resume;
use super::scanner::word_length;
use super::separators::Holes;
use super::{Closed, Key, Scanner, Token, Value};
use crate::format::Fault;
use crate::text::{Edit, Span, escape, limits};

/// What comes next in a list.
#[derive(Clone, Copy, PartialEq)]
enum ListStep {
    Value,
    Close,
    Unclosed,
    /// A key of the object around the list, which so lacks its `]`.
    OuterKey,
    /// A key whose object lacks its `{`.
    LooseKey,
    StrayBracket,
    Misplaced,
}

impl<'a> Scanner<'a> {
    /// Visits the members of the object that `open` opens.
    #[inline]
    pub fn members(&mut self, open: &Token, visit: impl FnMut(&mut Self, &Key<'a>, &Token<'a>)) -> Closed {
        let (closed, found) = self.aside(|scanner| scanner.read_members(open, visit));
        if open.in_list && !found.is_empty() {
            self.keep_one_syntax_fault(found, closed.intact);
        } else {
            self.faults.keep(found);
        }
        closed
    }

    #[inline(always)]
    fn read_members(
        &mut self,
        open: &Token,
        mut visit: impl FnMut(&mut Self, &Key<'a>, &Token<'a>),
    ) -> Closed {
        if !self.enter(open) {
            return self.leave(open, false);
        }
        let mut intact = true;
        // Where the last member starts, and where it ends.
        let (mut member, mut end) = (self.at, self.at);
        let mut needs_comma = false;
        loop {
            let next = self.separator(b'}', Holes::MeanNothing, end, needs_comma, |next| next == b'"');
            if next == Ok(b'}') {
                self.at += 1;
                break;
            }
            let key = match next {
                Ok(b'{' | b']') | Err(None | Some(b'{' | b']')) => self.unclosed(end, '}'),
                Ok(_) => self.key(),
                Err(_) => self.misplaced("`,` or `}`"),
            };
            if let Some(key) = key {
                let token = self.value(false);
                if token.value != Value::Broken {
                    visit(self, &key, &token);
                    self.skip_unread(&token);
                    (member, end, needs_comma) = (key.span.start(), self.at, true);
                    continue;
                }
            }
            intact = false;
            if open.in_list {
                self.skip_damaged_entry(open.span.start(), member);
                break;
            }
            match self.skip_damaged_member() {
                Resume::Key => needs_comma = false,
                Resume::List => {
                    let key = Key { name: "".into(), span: Span::at(self.at) };
                    let token = self.value(false);
                    visit(self, &key, &token);
                    self.skip_unread(&token);
                    (end, needs_comma) = (self.at, true);
                }
                Resume::End => break,
            }
        }
        self.leave(open, intact)
    }

    /// Visits the entries of the array that `open` opens. A damaged one comes as `Value::Broken`.
    #[inline]
    pub fn items(&mut self, open: &Token, visit: impl FnMut(&mut Self, &Token<'a>)) -> Closed {
        self.read_items(open, Holes::MayBeValues, visit)
    }

    /// As `items`, for a list in which an entry's index says nothing, such as the objects of a level.
    #[inline]
    pub fn entries(&mut self, open: &Token, visit: impl FnMut(&mut Self, &Token<'a>)) -> Closed {
        self.read_items(open, Holes::MeanNothing, visit)
    }

    #[inline(always)]
    fn read_items(
        &mut self,
        open: &Token,
        holes: Holes,
        mut visit: impl FnMut(&mut Self, &Token<'a>),
    ) -> Closed {
        if !self.enter(open) {
            return self.leave(open, false);
        }
        let mut intact = true;
        let mut end = self.at;
        let mut needs_comma = false;
        let mut after_damage = false;
        // The faults within the last entry wait for what follows it, which may explain them.
        let mut within_entry = self.faults.aside();
        loop {
            let (next, in_gap) = self.aside(|scanner| {
                if after_damage && scanner.skip_space() == Some(b',') {
                    scanner.at += 1;
                }
                let starts_value = |next| matches!(next, b'{' | b'[' | b'"' | b'0'..=b'9');
                scanner.separator(b']', holes, end, needs_comma, starts_value)
            });
            let (start, step) = (self.at, self.step(open, next));
            // With no comma before it, a key is the rest of an entry that closed too early.
            if step != ListStep::LooseKey || in_gap.is_empty() {
                self.faults.keep(within_entry);
                if step != ListStep::StrayBracket {
                    self.faults.keep(in_gap);
                }
            }
            let token = match step {
                ListStep::Value => Some(self.value(true)).filter(|token| token.value != Value::Broken),
                ListStep::Close => {
                    self.at += 1;
                    break;
                }
                ListStep::Unclosed | ListStep::OuterKey => {
                    intact = false;
                    self.unclosed(end, ']');
                    self.at = if step == ListStep::OuterKey { end } else { self.at };
                    break;
                }
                ListStep::StrayBracket => {
                    let span = Span::new(start, start + 1);
                    let fault = Fault::syntax(span, format!("this `{}` closes nothing", span.of(self.text)));
                    self.damage(fault.repaired_by("Remove it", false, Edit::delete(span)));
                    self.at += 1;
                    (needs_comma, after_damage, within_entry) = (false, true, self.faults.aside());
                    continue;
                }
                ListStep::LooseKey => {
                    let span = Span::new(start, start + 1);
                    self.damage(Fault::syntax(span, "a `{` is missing before this key"));
                    None
                }
                ListStep::Misplaced => self.misplaced("`,` or `]`"),
            };
            let (damage_before, is_broken) = (self.damage_count, token.is_none());
            let token = token.unwrap_or_else(|| {
                self.skip_damaged_entry(start, start);
                Token { value: Value::Broken, span: Span::new(start, self.at), in_list: true }
            });
            (_, within_entry) = self.aside(|scanner| {
                visit(scanner, &token);
                scanner.skip_unread(&token);
            });
            after_damage = is_broken || self.damage_count > damage_before;
            (end, needs_comma) = (self.at, !after_damage);
        }
        self.leave(open, intact)
    }

    /// Tells what the byte after a separator in the list `open` is.
    #[inline(always)]
    fn step(&self, open: &Token, next: Result<u8, Option<u8>>) -> ListStep {
        match next {
            Ok(b']') if open.in_list || self.depth == 1 || !self.bracket_is_stray(self.at) => ListStep::Close,
            Err(None) => ListStep::Unclosed,
            Ok(b'}') | Err(Some(b'}')) if !self.bracket_is_stray(self.at) => ListStep::Unclosed,
            Ok(b']' | b'}') | Err(Some(b'}')) => ListStep::StrayBracket,
            Ok(b'"') if self.is_key(self.at) => match self.closes_file(self.at) {
                true => ListStep::OuterKey,
                false => ListStep::LooseKey,
            },
            Ok(_) => ListStep::Value,
            Err(_) => ListStep::Misplaced,
        }
    }

    #[inline]
    fn skip_unread(&mut self, token: &Token) {
        if self.unread {
            self.skip(token);
        }
    }

    #[inline]
    fn enter(&mut self, open: &Token) -> bool {
        self.unread = false;
        self.depth += 1;
        if self.depth > limits::JSON_DEPTH {
            let message =
                format!("lists and objects nest deeper here than the limit of {}", limits::JSON_DEPTH);
            self.damage(Fault::limit(Some(open.span), message));
            self.skip_nested();
        }
        self.depth <= limits::JSON_DEPTH
    }

    #[inline]
    fn leave(&mut self, open: &Token, intact: bool) -> Closed {
        self.depth -= 1;
        Closed { span: Span::new(open.span.start(), self.at), intact }
    }

    #[cold]
    fn unclosed(&mut self, end: usize, closer: char) -> Option<Key<'a>> {
        let what = if closer == '}' { "object" } else { "list" };
        let at_end = self.peek().is_none();
        let cause = if at_end { "the file ends before this" } else { "this" };
        let verb = if at_end { "is closed" } else { "is not closed" };
        let fault = Fault::syntax(
            self.last_character(end),
            format!("{cause} {what} {verb}; a `{closer}` is missing"),
        );
        self.damage(fault.repaired_by(format!("Add the `{closer}`"), false, Edit::insert(end, closer)));
        self.gave_up |= at_end;
        None
    }

    #[cold]
    fn misplaced<T>(&mut self, expected: &str) -> Option<T> {
        let mut fault = self.unexpected(expected);
        if self.text[..self.at].ends_with('"') && word_length(self.rest()) > 0 {
            fault.message.push_str("; a quote before it is missing or one too many");
        }
        self.damage(fault);
        None
    }

    /// Reads a key and its colon, up to the value.
    #[inline]
    fn key(&mut self) -> Option<Key<'a>> {
        let start = self.at;
        let name = if self.peek() == Some(b'"') { self.string()? } else { self.unquoted_key()?.into() };
        let span = Span::new(start, self.at);
        match self.skip_space() {
            Some(b':') => self.at += 1,
            Some(b'"' | b'[' | b'0'..=b'9') => {
                self.missing(span.end(), ":", "colon", self.peek() != Some(b'"'))
            }
            _ => return self.misplaced("`:`"),
        }
        self.skip_space();
        Some(Key { name, span })
    }

    #[cold]
    fn unquoted_key(&mut self) -> Option<&'a str> {
        if let Some(name) = self.misquoted_string() {
            return Some(name);
        }
        let (name, after) = self.rest().split_at(word_length(self.rest()));
        if name.is_empty() || !after.trim_start_matches(' ').starts_with(':') {
            return self.misplaced("a key in double quotes");
        }
        let span = Span::new(self.at, self.at + name.len());
        self.at = span.end();
        let message = format!("the key `{}` needs double quotes", escape::name(name));
        self.slip(message, "Add the quotes", true, Edit::replace(span, format!("\"{name}\"")));
        Some(name)
    }
}
