//! Finds the place to read on after damage, when quotes and brackets can no longer be trusted.

use super::Scanner;
use crate::format::FaultKind;
use crate::format::sink::Faults;

/// What follows a damaged member.
pub enum Resume {
    Key,
    /// A list whose key was lost.
    List,
    End,
}

impl Scanner<'_> {
    /// Skips the rest of the list entry that starts at `start`, looking from `from` on.
    #[cold]
    pub(super) fn skip_damaged_entry(&mut self, start: usize, from: usize) {
        let damage = self.at;
        // An unclosed string or a missing value may have swallowed the next entry, so look back.
        let mut at = from.max(self.floor).min(damage);
        self.floor = self.floor.max(damage);
        let mut depth = 0_usize;
        self.at = loop {
            let Some(byte) = self.next_bracket(&mut at) else { break self.give_up() };
            match byte {
                b'{' if at > start && self.starts_entry(at, depth) => break at,
                b'{' | b'[' => depth += 1,
                b'}' | b']' if depth > 0 => depth -= 1,
                b'}' if self.ends_entry(at) => break at + 1,
                b']' if at > start && self.ends_list(at) => break at,
                _ => {}
            }
            at += 1;
        };
    }

    /// Skips to the next member of an object that is no list entry.
    #[cold]
    pub(super) fn skip_damaged_member(&mut self) -> Resume {
        let damage = self.at;
        let mut depth = 0_usize;
        while let Some(byte) = self.peek() {
            match byte {
                b'"' if depth == 0 && self.at > damage && self.is_key(self.at) => return Resume::Key,
                b'"' => self.at = self.string_end(self.at).map_or(self.at, |end| end - 1),
                b'\\' => self.at = (self.at + 1).min(self.text.len() - 1),
                b'[' if depth == 0 => return Resume::List,
                b'{' | b'[' => depth += 1,
                b'}' if depth == 0 => {
                    self.at += 1;
                    return Resume::End;
                }
                b'}' | b']' => depth = depth.saturating_sub(1),
                _ => {}
            }
            self.at += 1;
        }
        self.give_up();
        Resume::End
    }

    /// Skips a container that nests too deep, without recursion.
    #[cold]
    pub(super) fn skip_nested(&mut self) {
        let (mut at, mut depth) = (self.at, 1_usize);
        while depth > 0 {
            match self.next_bracket(&mut at) {
                Some(b'{' | b'[') => depth += 1,
                Some(_) => depth -= 1,
                None => {
                    self.at = self.give_up();
                    return;
                }
            }
            at += 1;
        }
        self.at = at;
    }

    /// One entry gets one syntax fault: its damage, or else its first slip with all the repairs.
    #[cold]
    pub(super) fn keep_one_syntax_fault(&mut self, found: Faults, intact: bool) {
        let (mut syntax, others): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|fault| fault.kind == FaultKind::Syntax);
        self.faults.extend(others);
        if !intact {
            self.faults.extend(syntax.pop());
            return;
        }
        let mut syntax = syntax.into_iter();
        let Some(mut kept) = syntax.next() else { return };
        if let Some(repair) = &mut kept.repair {
            let same_cause =
                syntax.filter_map(|fault| fault.repair).filter(|other| other.title == repair.title);
            for other in same_cause {
                repair.safe &= other.safe;
                repair.edits.extend(other.edits);
            }
        }
        self.faults.push(kept);
    }

    fn give_up(&mut self) -> usize {
        self.gave_up = true;
        self.text.len()
    }

    /// Moves `at` to the next bracket that is not in a believable string.
    fn next_bracket(&self, at: &mut usize) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(*at)? {
                bracket @ (b'{' | b'}' | b'[' | b']') => return Some(bracket),
                b'"' => *at = self.string_end(*at).unwrap_or(*at + 1),
                b'\\' if matches!(self.text.as_bytes().get(*at + 1), Some(b'"' | b'\\')) => *at += 2,
                _ => *at += 1,
            }
        }
    }

    /// The end of the string that opens at `open`, if it closes on its line where a string can end.
    fn string_end(&self, open: usize) -> Option<usize> {
        let mut at = open + 1;
        loop {
            match *self.text.as_bytes().get(at)? {
                b'"' => break,
                b'\\' => at += 2,
                b'\n' => return None,
                _ => at += 1,
            }
        }
        matches!(self.after(at).next(), None | Some(b',' | b':' | b'}' | b']')).then_some(at + 1)
    }

    /// The bytes after `at` that are not white space.
    fn after(&self, at: usize) -> impl Iterator<Item = u8> {
        self.text.as_bytes()[at + 1..].iter().copied().filter(|byte| !byte.is_ascii_whitespace())
    }

    pub(super) fn is_key(&self, at: usize) -> bool {
        self.string_end(at).is_some_and(|end| self.after(end - 1).next() == Some(b':'))
    }

    /// Whether the `{` at `at` starts the next entry, and not a value inside the damaged one.
    fn starts_entry(&self, at: usize, depth: usize) -> bool {
        let inside = self.text[at + 1..].trim_ascii_start();
        let is_value = self.text[..at].trim_ascii_end().ends_with(':');
        let has_key = inside.starts_with('"') && self.is_key(self.text.len() - inside.len());
        let starts_file_entry = starts_with_entry_key(inside);
        let follows_entry = self.text[..at]
            .trim_ascii_end()
            .strip_suffix(',')
            .is_some_and(|before| before.trim_ascii_end().ends_with('}'));
        has_key && (depth == 0 && (!is_value || starts_file_entry) || starts_file_entry && follows_entry)
    }

    /// Whether the `}` at `at` is followed by what follows an entry.
    fn ends_entry(&self, at: usize) -> bool {
        let mut after = self.after(at);
        match after.next() {
            Some(b',') => after.next() != Some(b'"'),
            next => matches!(next, None | Some(b']' | b'{' | b'/')),
        }
    }

    /// Whether the `]` at `at` is followed by what follows a list, and not by more of its entry.
    fn ends_list(&self, at: usize) -> bool {
        let rest = self.text[at + 1..].trim_ascii_start();
        match rest.as_bytes().first() {
            Some(b',') => rest[1..].trim_ascii_start().starts_with('"') && !starts_with_entry_key(&rest[1..]),
            Some(b'}') => !self.bracket_is_stray(self.text.len() - rest.len()),
            next => next.is_none(),
        }
    }

    /// Whether the list goes on after the closing bracket at `at`.
    pub(super) fn bracket_is_stray(&self, at: usize) -> bool {
        let mut after = self.after(at);
        match after.next() {
            Some(b',') => after.next() == Some(b'{'),
            next => matches!(next, Some(b'{' | b']')),
        }
    }

    /// Whether the members from `at` on run to the file's last brace, with no entry among them.
    pub(super) fn closes_file(&self, mut at: usize) -> bool {
        self.next_bracket(&mut at) == Some(b'}') && self.after(at).next().is_none()
    }
}

/// Whether text starts with a key that an object or a Keke level has.
fn starts_with_entry_key(text: &str) -> bool {
    ["\"kind\"", "\"x\"", "\"y\"", "\"ascii\"", "\"id\""]
        .iter()
        .any(|key| text.trim_ascii_start().starts_with(key))
}
