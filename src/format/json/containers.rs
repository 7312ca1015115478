//! Objects and arrays, with the commas and colons in them.

use super::recovery::Resume;
use super::{Closed, Key, Scanner, Token, Value, scalars};
use crate::format::Fault;
use crate::text::{Edit, Span, escape, limits};

impl<'a> Scanner<'a> {
    /// Visits the members of the object that `open` opens.
    #[inline]
    pub fn members(
        &mut self,
        open: &Token,
        mut visit: impl FnMut(&mut Self, &Key<'a>, &Token<'a>),
    ) -> Closed {
        let first_fault = self.faults.len();
        if !self.enter(open) {
            return self.leave(open, false);
        }
        let mut intact = true;
        // Where the last member starts, and where it ends.
        let (mut member, mut end) = (self.at, self.at);
        let mut needs_comma = false;
        loop {
            let next = self.separator(b'}', end, needs_comma, |next| next == b'"');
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
        if open.in_list && self.faults.len() > first_fault + 1 {
            self.keep_one_syntax_fault(first_fault, intact);
        }
        self.leave(open, intact)
    }

    /// Visits the entries of the array that `open` opens. A damaged one comes as `Value::Broken`.
    #[inline]
    pub fn items(&mut self, open: &Token, mut visit: impl FnMut(&mut Self, &Token<'a>)) -> Closed {
        if !self.enter(open) {
            return self.leave(open, false);
        }
        let mut intact = true;
        let mut end = self.at;
        let mut needs_comma = false;
        let mut after_damage = false;
        let mut faults_before_entry = self.faults.len();
        loop {
            if after_damage && self.skip_space() == Some(b',') {
                self.at += 1;
            }
            let starts_value = |next| matches!(next, b'{' | b'[' | b'"' | b'0'..=b'9');
            let faults_before_comma = self.faults.len();
            let next = self.separator(b']', end, needs_comma, starts_value);
            let start = self.at;
            let token = match next {
                Ok(b']') if open.in_list || self.depth == 1 || !self.bracket_is_stray(start) => {
                    self.at += 1;
                    break;
                }
                Err(None) => {
                    intact = false;
                    self.unclosed(end, ']');
                    break;
                }
                Ok(b'}') | Err(Some(b'}')) if !self.bracket_is_stray(start) => {
                    intact = false;
                    self.unclosed(end, ']');
                    break;
                }
                Ok(b']' | b'}') | Err(Some(b'}')) => {
                    let span = Span::new(start, start + 1);
                    self.faults.truncate(faults_before_comma);
                    let fault = Fault::syntax(span, format!("this `{}` closes nothing", span.of(self.text)));
                    self.damage(fault.repaired_by("Remove it", false, Edit::delete(span)));
                    self.at += 1;
                    (needs_comma, after_damage) = (false, true);
                    continue;
                }
                Ok(b'"') if self.is_key(start) && self.closes_file(start) => {
                    intact = false;
                    self.unclosed(end, ']');
                    self.at = end;
                    break;
                }
                Ok(b'"') if self.is_key(start) => {
                    // With no comma before it, the key is the rest of an entry that closed too early.
                    if self.faults.len() > faults_before_comma {
                        self.faults.truncate(faults_before_entry);
                    }
                    self.damage(Fault::syntax(
                        Span::new(start, start + 1),
                        "a `{` is missing before this key",
                    ));
                    None
                }
                Ok(_) => Some(self.value(true)).filter(|token| token.value != Value::Broken),
                Err(_) => self.misplaced("`,` or `]`"),
            };
            let (damage_before, is_broken) = (self.damage_count, token.is_none());
            let token = token.unwrap_or_else(|| {
                self.skip_damaged_entry(start, start);
                Token { value: Value::Broken, span: Span::new(start, self.at), in_list: true }
            });
            faults_before_entry = self.faults.len();
            visit(self, &token);
            self.skip_unread(&token);
            after_damage = is_broken || self.damage_count > damage_before;
            (end, needs_comma) = (self.at, !after_damage);
        }
        self.leave(open, intact)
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

    /// Reads the comma after the value that ended at `end`. Returns the next byte, as an error
    /// if a comma is missing and more than that is wrong, or if the text ends.
    #[inline(always)]
    fn separator(
        &mut self,
        closer: u8,
        end: usize,
        needs_comma: bool,
        starts_next: fn(u8) -> bool,
    ) -> Result<u8, Option<u8>> {
        let mut next = self.skip_space().ok_or(None)?;
        let mut comma = None;
        if next == b',' && needs_comma {
            comma = Some(self.at);
            self.at += 1;
            next = self.skip_space().ok_or(None)?;
        }
        while next == b',' {
            self.at += 1;
            self.extra_comma(self.at - 1, "this comma is one too many");
            next = self.skip_space().ok_or(None)?;
        }
        match comma {
            Some(comma) if next == closer => self.extra_comma(comma, "JSON allows no trailing comma"),
            None if needs_comma && next != closer && starts_next(next) => self.missing_comma(end),
            None if needs_comma && next != closer => return Err(Some(next)),
            _ => {}
        }
        if self.gave_up { Err(None) } else { Ok(next) }
    }

    #[cold]
    fn extra_comma(&mut self, at: usize, problem: &str) {
        self.slip(
            format!("{problem}; remove it"),
            "Remove the comma",
            true,
            Edit::delete(Span::new(at, at + 1)),
        );
    }

    #[cold]
    fn missing_comma(&mut self, end: usize) {
        // Two values on one line may be one, as in `1 000` or `"a ""b"" c"`.
        let is_certain = self.text[end..self.at].contains('\n')
            || self.text[..end].ends_with(['}', ']'])
            || self.peek() == Some(b'"') && self.is_key(self.at);
        self.missing(end, ",", "comma", is_certain);
    }

    #[cold]
    fn missing(&mut self, end: usize, mark: &str, name: &str, safe: bool) {
        let fault = Fault::syntax(self.last_character(end), format!("missing {name} after this"));
        self.report(fault.repaired_by(format!("Add the {name}"), safe, Edit::insert(end, mark)));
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
        if self.text[..self.at].ends_with('"') && scalars::word_length(self.rest()) > 0 {
            fault.message.push_str("; a quote before it is missing or one too many");
        }
        self.damage(fault);
        None
    }

    fn last_character(&self, end: usize) -> Span {
        Span::new(self.text.floor_char_boundary(end.saturating_sub(1)), end)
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
        let (name, after) = self.rest().split_at(scalars::word_length(self.rest()));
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
