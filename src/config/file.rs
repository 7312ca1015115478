//! `babalint.toml` as it is written. The JSON Schema comes from these types.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};
use serde_spanned::Spanned;

use super::words::{WordSource, WrittenSources, word_sources};
use crate::engine::{self, Dialect, Expect, Move, Physics};
use crate::format::keys;
use crate::format::mapped::Table;
use crate::lint;
use crate::settings::Severity;
use crate::text::{Span, escape, phrase, suggest};

/// Settings for babalint. The nearest babalint.toml above a level applies; paths are relative to it.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[schemars(title = "babalint.toml")]
pub struct ConfigFile {
    /// The grammar of levels that do not name their own.
    pub dialect: Option<Dialect>,
    /// How levels that do not name their own physics are played.
    pub physics: Option<Physics>,
    /// A words.json that replaces the built-in list.
    #[schemars(with = "Option<String>")]
    pub words: Option<Spanned<String>>,
    /// Words to add to the list: the path of a words.json, or a list of such paths and of words.
    #[serde(default, deserialize_with = "word_sources")]
    #[schemars(with = "Option<WrittenSources>")]
    pub extend_words: Vec<Spanned<WordSource>>,
    /// Scenery that no noun names.
    #[serde(default)]
    pub extend_objects: Vec<String>,
    /// Keys of a JSON level that your engine uses for something else, such as "physics". They are never read or written.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub own_keys: Vec<Spanned<String>>,
    /// Files that are levels whatever their shape, as .gitignore patterns.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub include: Vec<Spanned<String>>,
    /// Files and folders to skip, as .gitignore patterns.
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub exclude: Vec<Spanned<String>>,
    /// Level formats of your own.
    #[serde(default, rename = "format")]
    pub formats: Vec<Table>,
    /// The least severity that fails `babalint check`.
    pub fail_on: Option<Severity>,
    /// The severity of each lint.
    #[serde(default)]
    pub lints: BTreeMap<Code, Setting>,
    /// Other severities for some files. A later entry beats an earlier one.
    #[serde(default, rename = "override")]
    pub overrides: Vec<Override>,
    /// Findings that are intended, for files that cannot carry a mark.
    #[serde(default)]
    pub allow: Vec<Allow>,
    /// Solutions, for files that cannot carry their own.
    #[serde(default)]
    pub solution: Vec<Solution>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Override {
    #[schemars(with = "Vec<String>")]
    pub files: Vec<Spanned<String>>,
    pub lints: BTreeMap<Code, Setting>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Allow {
    /// The path of one level file.
    #[schemars(with = "String")]
    pub file: Spanned<String>,
    pub code: Code,
    /// One level of a set, counting from 0.
    pub level: Option<usize>,
    /// The [x, y] of any tile that the finding concerns.
    pub cell: Option<(i64, i64)>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Solution {
    /// The path of one level file.
    #[schemars(with = "String")]
    pub file: Spanned<String>,
    /// One level of a set, counting from 0.
    pub level: Option<usize>,
    /// Moves that win the level: u, d, l, r, and w to wait. A number repeats the letter before it.
    /// In a list, all must win.
    #[serde(default, deserialize_with = "moves")]
    #[schemars(with = "Option<engine::OneOrMany<String>>", skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<Vec<Move>>,
    /// What every win must do. Of a list, a win must meet one.
    #[serde(default, deserialize_with = "expect")]
    #[schemars(with = "Option<engine::OneOrMany<Expect>>", skip_serializing_if = "Vec::is_empty")]
    pub expect: Vec<Expect>,
}

fn moves<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Vec<Move>>, D::Error> {
    let value = serde_json::Value::deserialize(deserializer)?;
    keys::solution::parse(&value.to_string()).map_err(de::Error::custom)
}

fn expect<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Expect>, D::Error> {
    keys::expect::from_config(&Deserialize::deserialize(deserializer)?).map_err(de::Error::custom)
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Setting {
    Error,
    Warning,
    Info,
    Off,
}

impl Setting {
    pub fn severity(self) -> Option<Severity> {
        match self {
            Setting::Error => Some(Severity::Error),
            Setting::Warning => Some(Severity::Warning),
            Setting::Info => Some(Severity::Info),
            Setting::Off => None,
        }
    }
}

/// The code of a lint that exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Code(pub &'static str);

impl<'de> Deserialize<'de> for Code {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let code = String::deserialize(deserializer)?;
        lint::by_code(&code)
            .map(|lint| Code(lint.code))
            .ok_or_else(|| de::Error::custom(lint::unknown_code(&code)))
    }
}

impl JsonSchema for Code {
    fn schema_name() -> Cow<'static, str> {
        "Code".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "enum": lint::codes().collect::<Vec<_>>() })
    }
}

pub fn parse(text: &str) -> Result<ConfigFile, (Span, String)> {
    toml_edit::de::from_str(text).map_err(|error| {
        let span = error.span().map_or(Span::at(0), |span| {
            Span::new(text.floor_char_boundary(span.start), text.ceil_char_boundary(span.end))
        });
        let unseen = span
            .of(text)
            .chars()
            .chain(text[span.end()..].chars().take(1))
            .find(|&c| !c.is_ascii() && escape::is_unprintable(c));
        let cause =
            unseen.map(|c| format!("; U+{:04X} is not a plain space", u32::from(c))).unwrap_or_default();
        (span, escape::plain(&reword(error.message())).into_owned() + &cause)
    })
}

/// Turns serde's "unknown field `a`, expected one of `b`, `c`" into a message with a suggestion.
fn reword(message: &str) -> String {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    let what = match message.split(" `").next() {
        Some("unknown field") => "key",
        Some("unknown variant") => "value",
        _ => return message.trim().replace("missing field", "missing key").replace("a sequence", "a list"),
    };
    let Some((typed, known)) = quoted.split_first() else { return message.to_owned() };
    let abbreviated =
        known.iter().find(|name| typed.len() > 2 && (name.starts_with(typed) || typed.starts_with(**name)));
    match suggest::nearest(typed, known.iter().copied()).first().or(abbreviated) {
        Some(meant) => format!("unknown {what} `{typed}`; did you mean `{meant}`?"),
        None => format!("unknown {what} `{typed}`; expected {}", phrase::list(known, "or")),
    }
}
