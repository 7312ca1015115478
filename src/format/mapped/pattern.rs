//! Patterns such as `{kind} {x} {y}*`. A match takes time in proportion to the text's length.

use smallvec::SmallVec;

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

#[derive(Clone, Debug)]
pub struct Pattern {
    source: String,
    parts: Vec<Part>,
}

/// Where each field was found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Captures([Span; 8]);

impl Captures {
    #[inline]
    pub fn get(&self, field: Field) -> Option<Span> {
        Some(self.0[field as usize]).filter(|span| span.end() > span.start())
    }

    #[inline]
    pub fn map(self, place: impl Fn(Span) -> Span) -> Self {
        Self(self.0.map(place))
    }
}

#[inline]
pub fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

impl Pattern {
    /// `allowed` are the fields that mean something where the pattern stands.
    pub fn parse(source: &str, allowed: &[Field]) -> Result<Self, String> {
        let mut pattern = Self { source: source.trim().to_owned(), parts: Vec::new() };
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
        self.parts.iter().any(|part| *part == Part::Number(field) || *part == Part::Text(Some(field)))
    }

    /// Whether a `*` stands for text that could not be made up: any but one at the very end.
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

    /// Fits the pattern to the whole of `text`.
    #[inline]
    pub fn fit(&self, text: &str) -> Option<Captures> {
        let mut matcher =
            Matcher { parts: &self.parts, text, captures: Captures::default(), tried: SmallVec::new() };
        matcher.fits(0, 0).then_some(matcher.captures)
    }
}

/// The first of `patterns` that fits.
#[inline]
pub fn fit(patterns: &[Pattern], text: &str) -> Option<Captures> {
    patterns.iter().find_map(|pattern| pattern.fit(text))
}

/// Backtracks, but lets no part end twice at one place. Each part tries its ends as one unbroken range,
/// so on meeting an end that it has tried, it knows that it has tried those beyond it too.
struct Matcher<'a> {
    parts: &'a [Part],
    text: &'a str,
    captures: Captures,
    /// A bit for each part and place. It is empty until something fails.
    tried: SmallVec<[u32; 64]>,
}

impl Matcher<'_> {
    fn fits(&mut self, mut index: usize, mut at: usize) -> bool {
        let bytes = self.text.as_bytes();
        loop {
            let (field, end) = match self.parts.get(index) {
                None => return at == bytes.len(),
                Some(Part::Literal(literal)) if bytes[at..].starts_with(literal.as_bytes()) => {
                    (index, at) = (index + 1, at + literal.len());
                    continue;
                }
                Some(Part::Literal(_)) => return false,
                Some(Part::Blanks) => (None, self.longest(index, at, is_blank)),
                Some(&Part::Number(field)) => {
                    let digits = at + usize::from(bytes.get(at) == Some(&b'-'));
                    (Some(field), self.longest(index, digits, |byte| byte.is_ascii_digit()))
                }
                Some(&Part::Text(field)) => (field, self.shortest(index, at + usize::from(field.is_some()))),
            };
            if let Some((field, end)) = field.zip(end) {
                self.captures.0[field as usize] = Span::new(at, end);
            }
            return end.is_some();
        }
    }

    /// The end of the longest run from `start` after which the rest fits.
    #[inline]
    fn longest(&mut self, index: usize, start: usize, is_in_run: impl Fn(u8) -> bool) -> Option<usize> {
        let mut end = start;
        while self.text.as_bytes().get(end).is_some_and(|&byte| is_in_run(byte))
            && !self.has_tried(index, end + 1)
        {
            end += 1;
        }
        (start + 1..=end).rev().find(|&end| self.fits(index + 1, end) || self.fail(index, end))
    }

    /// The first end from `least` on after which the rest fits.
    #[inline]
    fn shortest(&mut self, index: usize, least: usize) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let Some(next) = self.parts.get(index + 1) else {
            return (least <= bytes.len()).then_some(bytes.len());
        };
        let mut end = least;
        while end <= bytes.len() && !self.has_tried(index, end) {
            let may_go_on = match (next, bytes.get(end)) {
                (Part::Literal(literal), byte) => byte == literal.as_bytes().first(),
                (Part::Blanks, byte) => byte.is_some_and(|&byte| is_blank(byte)),
                _ => self.text.is_char_boundary(end),
            };
            if may_go_on && self.fits(index + 1, end) {
                return Some(end);
            }
            end += 1;
        }
        // No later part leads back to this one, so it is enough to note the ends afterwards.
        (least..end).for_each(|end| _ = index > 0 && self.fail(index, end));
        None
    }

    #[inline]
    fn has_tried(&self, index: usize, end: usize) -> bool {
        self.tried.get(end).is_some_and(|parts| parts >> index & 1 == 1)
    }

    /// Notes that a part cannot end here, and returns false.
    #[cold]
    fn fail(&mut self, index: usize, end: usize) -> bool {
        self.tried.resize(self.text.len() + 1, 0);
        self.tried[end] |= 1 << index;
        false
    }
}
