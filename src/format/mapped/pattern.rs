//! The patterns of a table, such as `{kind} {x} {y}*`. Each is translated to a regular expression.

use std::sync::OnceLock;

use regex::{Regex, RegexBuilder};

use crate::text::{Span, phrase, suggest};

const MAX_PARTS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    X,
    Y,
    Width,
    Height,
    Kind,
    Name,
    Facing,
    /// The second `{kind}` of a pattern.
    MoreKind,
}

impl Field {
    pub const NAMED: [Field; 7] =
        [Field::X, Field::Y, Field::Width, Field::Height, Field::Kind, Field::Name, Field::Facing];

    pub fn name(self) -> &'static str {
        ["x", "y", "width", "height", "kind", "name", "facing", "kind"][self as usize]
    }

    fn is_number(self) -> bool {
        matches!(self, Field::X | Field::Y | Field::Width | Field::Height)
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Literal(String),
    Blanks,
    Number(Field),
    /// `*` has no field, and may be empty.
    Text(Option<Field>),
}

impl Part {
    fn field(&self) -> Option<Field> {
        match *self {
            Part::Number(field) | Part::Text(Some(field)) => Some(field),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Pattern {
    source: String,
    parts: Vec<Part>,
    /// Compiled on first use, since most runs need few of a config's patterns.
    regex: OnceLock<Regex>,
}

/// Where each field was found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Captures([Span; 8]);

impl Captures {
    #[inline]
    pub fn get(&self, field: Field) -> Option<Span> {
        Some(self.0[field as usize]).filter(|span| span.end() > span.start())
    }

    /// Where the last field ends.
    #[inline]
    pub fn end(&self) -> usize {
        self.0.iter().map(|span| span.end()).max().unwrap_or(0)
    }

    #[inline]
    pub fn map(self, place: impl Fn(Span) -> Span) -> Self {
        Self(self.0.map(place))
    }
}

impl Pattern {
    /// `allowed` are the fields that mean something where the pattern stands.
    pub fn parse(source: &str, allowed: &[Field]) -> Result<Self, String> {
        let mut pattern =
            Self { source: source.trim().to_owned(), parts: Vec::new(), regex: OnceLock::new() };
        let mut rest = source.trim();
        while let Some(first) = rest.chars().next() {
            let braced = rest.strip_prefix('{').and_then(|inside| Some(inside.split_once('}')?.0));
            let field = Field::NAMED.into_iter().find(|field| Some(field.name()) == braced);
            rest = &rest[field.map_or(first.len_utf8(), |field| field.name().len() + 2)..];
            match (field, first, pattern.parts.last_mut()) {
                (Some(field), ..) => pattern.add_field(field, allowed)?,
                (_, ' ', Some(Part::Blanks)) | (_, '*', Some(Part::Text(None))) => {}
                (_, ' ', _) => pattern.parts.push(Part::Blanks),
                (_, '*', _) => pattern.parts.push(Part::Text(None)),
                (_, _, Some(Part::Literal(text))) => text.push(first),
                _ => pattern.parts.push(Part::Literal(first.into())),
            }
            if pattern.parts.len() > MAX_PARTS {
                return Err(format!("this pattern has more parts than the limit of {MAX_PARTS}"));
            }
        }
        Ok(pattern)
    }

    fn add_field(&mut self, field: Field, allowed: &[Field]) -> Result<(), String> {
        if !allowed.contains(&field) {
            let names: Vec<_> = allowed.iter().map(|field| format!("{{{}}}", field.name())).collect();
            let advice = if names.is_empty() { "*".into() } else { phrase::list(&names, "or") };
            return Err(format!("{{{}}} means nothing here; use {advice}", field.name()));
        }
        let field = if field == Field::Kind && self.has(field) { Field::MoreKind } else { field };
        if self.has(field) {
            return Err(format!(
                "{{{}}} comes once too often; use * for text that is not needed",
                field.name()
            ));
        }
        self.parts.push(if field.is_number() { Part::Number(field) } else { Part::Text(Some(field)) });
        Ok(())
    }

    /// A name in braces that is literal text as it stands, but is likely a slip for one of `fields`.
    pub fn misspelt(&self, fields: &[Field]) -> Option<(&str, Field)> {
        let braced = self.source.split('{').skip(1).filter_map(|after| Some(after.split_once('}')?.0));
        braced.filter(|typed| Field::NAMED.iter().all(|field| field.name() != *typed)).find_map(|typed| {
            let is_like = |name: &str| {
                typed.trim().eq_ignore_ascii_case(name)
                    || name.len() > 1 && !suggest::nearest(typed, [name]).is_empty()
            };
            Some((typed, *fields.iter().find(|field| !self.has(**field) && is_like(field.name()))?))
        })
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub fn has(&self, field: Field) -> bool {
        self.parts.iter().any(|part| part.field() == Some(field))
    }

    /// Whether it has a `*` before its end. No line can be written from such a pattern.
    pub fn hides_text(&self) -> bool {
        self.parts.iter().rev().skip(1).any(|part| *part == Part::Text(None))
    }

    /// The text with these values for its fields, and nothing for a `*`.
    pub fn write(&self, value: &dyn Fn(Field) -> Option<String>) -> Option<String> {
        let part = |part: &Part| match part {
            Part::Literal(text) => Some(text.clone()),
            Part::Blanks => Some(" ".into()),
            Part::Text(None) => Some(String::new()),
            Part::Number(field) | Part::Text(Some(field)) => value(*field),
        };
        Some(self.parts.iter().map(part).collect::<Option<String>>()?.trim_end().to_owned())
    }

    /// Whether the pattern spells out a digit. If not, it treats all digits before a `.` alike.
    pub fn has_digit(&self) -> bool {
        self.source.contains(|character: char| character.is_ascii_digit())
    }

    /// Matches the whole of `text`.
    pub fn fit(&self, text: &str) -> Option<Captures> {
        let groups = self.regex.get_or_init(|| self.compile()).captures(text)?;
        let mut captures = Captures::default();
        for (field, group) in self.parts.iter().filter_map(Part::field).zip(groups.iter().flatten().skip(1)) {
            captures.0[field as usize] = group.range().into();
        }
        Some(captures)
    }

    fn compile(&self) -> Regex {
        let is_number = |index: usize| matches!(self.parts.get(index), Some(Part::Number(_)));
        let translate = |(index, part): (usize, &Part)| match part {
            // People type blanks around a separator, and data tools write 2 as 2.0.
            Part::Literal(text) => regex::escape(text).replace(',', " *, *").replace(';', " *; *"),
            Part::Blanks => r"[\t\p{Zs}]+".into(),
            Part::Number(_) => r"(-?[0-9]+)(?:\.0+)??".into(),
            Part::Text(Some(_)) => "(.+?)".into(),
            // After a number, `*` may take `.0` but no other fraction, or 2.5 would be read as 2.
            Part::Text(None) if is_number(index.wrapping_sub(1)) && !is_number(index + 1) => {
                r"(?:[^0-9.].*?|\.0*?(?:[^0-9].*?)??)??".into()
            }
            Part::Text(None) => ".*?".into(),
        };
        let source: String = self.parts.iter().enumerate().map(translate).collect();
        RegexBuilder::new(&format!("(?s)^{source}$"))
            .size_limit(usize::MAX)
            .build()
            .expect("literals are escaped")
    }
}

/// The captures of the first pattern that fits.
#[inline]
pub fn fit(patterns: &[Pattern], text: &str) -> Option<Captures> {
    patterns.iter().find_map(|pattern| pattern.fit(text))
}
