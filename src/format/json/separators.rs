//! The commas between values, and the slips that people make with them.

use super::Scanner;
use crate::format::Fault;
use crate::text::{Edit, Span};

/// What two commas in a row may mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Holes {
    /// To close the hole would move every later value to another index.
    MayBeValues,
    MeanNothing,
}

impl Scanner<'_> {
    /// Reads the comma after the value that ended at `end`. Returns the next byte, as an error
    /// if a comma is missing and more than that is wrong, or if the text ends.
    #[inline(always)]
    pub(super) fn separator(
        &mut self,
        closer: u8,
        holes: Holes,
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
        let mut is_certain = true;
        while next == b',' {
            is_certain = holes == Holes::MeanNothing;
            self.at += 1;
            let message = match is_certain {
                true => "this comma is one too many; remove it",
                false => "a value is missing before this comma, or the comma is one too many",
            };
            self.extra_comma(self.at - 1, message, is_certain);
            next = self.skip_space().ok_or(None)?;
        }
        match comma {
            Some(comma) if next == closer => {
                self.extra_comma(comma, "JSON allows no trailing comma; remove it", is_certain)
            }
            None if needs_comma && next != closer && starts_next(next) => self.missing_comma(end),
            None if needs_comma && next != closer => return Err(Some(next)),
            _ => {}
        }
        if self.gave_up { Err(None) } else { Ok(next) }
    }

    #[cold]
    fn extra_comma(&mut self, at: usize, message: &str, safe: bool) {
        self.slip(message, "Remove the comma", safe, Edit::delete(Span::new(at, at + 1)));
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
    pub(super) fn missing(&mut self, end: usize, mark: &str, name: &str, safe: bool) {
        let fault = Fault::syntax(self.last_character(end), format!("missing {name} after this"));
        self.report(fault.repaired_by(format!("Add the {name}"), safe, Edit::insert(end, mark)));
    }

    pub(super) fn last_character(&self, end: usize) -> Span {
        Span::new(self.text.floor_char_boundary(end.saturating_sub(1)), end)
    }
}
