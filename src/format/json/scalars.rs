//! Strings, numbers, booleans and null.

use std::borrow::Cow;

use super::scanner::{Scanner, word_length};
use super::token::{Token, Value};
use crate::format::Fault;
use crate::text::{Edit, Span, escape};

impl<'a> Scanner<'a> {
    /// Reads a scalar, or the character that opens a container.
    #[inline(always)]
    pub(super) fn value(&mut self, in_list: bool) -> Token<'a> {
        let start = self.at;
        let value = match self.peek() {
            Some(b'"') => self.string().map_or(Value::Broken, Value::String),
            Some(b'0'..=b'9' | b'-' | b'+' | b'.') => self.number(),
            Some(opener @ (b'{' | b'[')) => {
                self.at += 1;
                self.unread = true;
                if opener == b'{' { Value::Object } else { Value::Array }
            }
            _ => self.bare_word(),
        };
        Token { value, span: Span::new(start, self.at), in_list }
    }

    #[inline]
    pub(super) fn string(&mut self) -> Option<Cow<'a, str>> {
        let start = self.at + 1;
        let rest = &self.text.as_bytes()[start..];
        match rest.iter().position(|&byte| byte == b'"' || byte == b'\\' || byte < b' ') {
            Some(length) if rest[length] == b'"' => {
                self.at = start + length + 1;
                Some(Cow::Borrowed(&self.text[start..start + length]))
            }
            _ => self.string_with_escapes().map(Cow::Owned),
        }
    }

    #[cold]
    fn string_with_escapes(&mut self) -> Option<String> {
        let open = self.at;
        let mut text = String::new();
        let mut at = open + 1;
        let fault = loop {
            let rest = &self.text[at..];
            match (rest.as_bytes().first(), next_character(rest)) {
                (Some(b'"'), _) => {
                    self.at = at + 1;
                    return Some(text);
                }
                (None | Some(b'\n' | b'\r'), _) => {
                    break Fault::syntax(Span::new(open, at), "this string has no closing quote on its line");
                }
                (Some(..b' '), _) => {
                    let message = format!(
                        "a string cannot hold this control character; write it as {}",
                        escape::plain(&rest[..1])
                    );
                    break Fault::syntax(Span::new(at, at + 1), message);
                }
                (_, Some((character, length))) => {
                    text.push(character);
                    at += length;
                }
                (_, None) => {
                    let message = match rest.starts_with("\\u") {
                        true => "this \\u escape is not a whole character",
                        false => "JSON does not know this escape; write a backslash as \\\\",
                    };
                    break Fault::syntax(Span::new(at, at + 1), message);
                }
            }
        };
        self.damage(fault);
        None
    }

    #[inline]
    fn number(&mut self) -> Value<'a> {
        let start = self.at;
        let rest = &self.text.as_bytes()[start..];
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let continues = rest.get(digits).is_some_and(|&byte| is_number_byte(byte));
        if continues || (digits > 1 && rest[0] == b'0') {
            return self.unusual_number();
        }
        self.at += digits;
        Value::Number(&self.text[start..self.at])
    }

    #[cold]
    fn unusual_number(&mut self) -> Value<'a> {
        let rest = self.rest();
        let number = &rest[..rest.bytes().take_while(|&byte| is_number_byte(byte)).count()];
        let span = Span::new(self.at, self.at + number.len());
        if !is_number(number) {
            let shown = escape::name(number);
            let Ok(whole) = number.strip_suffix('.').unwrap_or(number).parse::<i64>() else {
                self.damage(Fault::syntax(span, format!("`{shown}` is not a JSON number")));
                return Value::Broken;
            };
            // 010 is eight in some languages, and in a list 000 may be the end of 1,000.
            let is_padded = number.trim_start_matches(['+', '-']).starts_with('0');
            let safe =
                !is_padded || whole.unsigned_abs() < 10 && self.text[..self.at].trim_end().ends_with(':');
            let message = format!("`{shown}` is not a JSON number; write {whole}");
            self.at = span.end();
            self.slip(message, &format!("Write {whole}"), safe, Edit::replace(span, whole.to_string()));
            return Value::Number(number);
        }
        self.at = span.end();
        Value::Number(number)
    }

    #[cold]
    fn bare_word(&mut self) -> Value<'a> {
        if let Some(text) = self.misquoted_string() {
            return Value::String(text.into());
        }
        let word = &self.rest()[..word_length(self.rest())];
        let span = Span::new(self.at, self.at + word.len());
        let (literal, value) = match word {
            "true" | "True" | "TRUE" => ("true", Value::Bool(true)),
            "false" | "False" | "FALSE" => ("false", Value::Bool(false)),
            "null" | "Null" | "NULL" | "None" => ("null", Value::Null),
            "NaN" | "Infinity" => {
                self.damage(Fault::syntax(span, format!("JSON has no `{word}`; write a number")));
                return Value::Broken;
            }
            "" => {
                self.damage(self.unexpected("a value"));
                return Value::Broken;
            }
            _ => {
                let message =
                    format!("`{}` is not a JSON value; text needs double quotes", escape::name(word));
                self.damage(Fault::syntax(span, message));
                return Value::Broken;
            }
        };
        self.at = span.end();
        if word != literal {
            let title = format!("Write {literal}");
            self.slip(
                format!("JSON spells `{word}` as {literal}"),
                &title,
                true,
                Edit::replace(span, literal),
            );
        }
        value
    }

    /// Reads through text in single or curly quotes.
    pub(super) fn misquoted_string(&mut self) -> Option<&'a str> {
        const QUOTES: [char; 5] = ['\'', '“', '”', '‘', '’'];
        let inside = self.rest().strip_prefix(QUOTES)?;
        let length = inside.find(|c: char| QUOTES.contains(&c) || matches!(c, '"' | '\\' | ..' '))?;
        let after = inside[length..].strip_prefix(QUOTES)?;
        let span = Span::new(self.at, self.text.len() - after.len());
        let quotes = if self.peek() == Some(b'\'') { "single" } else { "curly" };
        self.at = span.end();
        let edit = Edit::replace(span, format!("\"{}\"", &inside[..length]));
        self.slip(
            format!("JSON needs straight double quotes, not {quotes} quotes"),
            "Use double quotes",
            true,
            edit,
        );
        Some(&inside[..length])
    }
}

fn is_number_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'+' | b'-' | b'_')
}

fn is_number(text: &str) -> bool {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    digits(whole)
        && (whole == "0" || !whole.starts_with('0'))
        && digits(fraction)
        && digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))
}

/// A number that is whole, however it is spelled: `3`, `3.0`, `3e0`. A huge one saturates.
#[inline]
pub fn whole_number(number: &str) -> Option<i64> {
    number.parse().ok().or_else(|| {
        let value: f64 =
            number.parse().ok().filter(|_| number.ends_with(|c: char| c.is_ascii_digit() || c == '.'))?;
        (value.is_infinite() || value.fract() == 0.0).then_some(value as i64)
    })
}

/// Each character of the intact string at `span`, with the bytes that write it.
pub fn characters(text: &str, span: Span) -> impl Iterator<Item = (char, Span)> {
    let mut inside = span.of(text).chars();
    let mut at = span.start() + inside.next().map_or(0, char::len_utf8);
    let end = span.end() - inside.next_back().map_or(0, char::len_utf8);
    std::iter::from_fn(move || {
        let (character, length) = next_character(text.get(at..end)?)?;
        at += length;
        Some((character, Span::new(at - length, at)))
    })
}

/// The first character of a string's inside, and its length there.
fn next_character(text: &str) -> Option<(char, usize)> {
    let Some(escape) = text.strip_prefix('\\') else {
        return text.chars().next().map(|character| (character, character.len_utf8()));
    };
    let unit = |at: usize| {
        let hex = text.get(at..at + 6)?.strip_prefix("\\u").filter(|hex| !hex.starts_with('+'))?;
        u16::from_str_radix(hex, 16).ok()
    };
    let character = match escape.chars().next()? {
        'u' => {
            let character = char::decode_utf16([unit(0)?].into_iter().chain(unit(6))).next()?.ok()?;
            return Some((character, 6 * character.len_utf16()));
        }
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'b' => '\u{8}',
        'f' => '\u{c}',
        same @ ('"' | '\\' | '/') => same,
        _ => return None,
    };
    Some((character, 2))
}
