//! A `[[format]]` table as it is written. Its part of the config's JSON Schema comes from these types.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, de};
use serde_spanned::Spanned;

use crate::text::Span;

pub type PatternKey = Option<Spanned<Texts>>;

/// A level format of your own. The first table whose `files` match makes a file a level.
///
/// A pattern fits a whole line or symbol: `*` is any text, a space is a run of blanks, {x}, {y}, {width}
/// and {height} are whole numbers, and {kind}, {name} and {facing} are text. A path is keys and list
/// indexes joined by dots, with `*` for every member. Of a list of either, the first that fits wins.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[schemars(rename = "Format")]
pub struct Table {
    /// The files in this format, whatever their ending, as .gitignore patterns.
    #[schemars(with = "Vec<String>")]
    pub files: Vec<Spanned<String>>,
    /// How the files are laid out.
    #[serde(rename = "type")]
    #[schemars(with = "Type")]
    pub(super) shape: Spanned<Type>,
    /// The kind of each symbol, such as "wall" or "text:BABA"; "" is nothing. It comes before `word` and `object`.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    pub(super) legend: BTreeMap<Spanned<String>, String>,
    /// The pattern of a word's symbol, "text_{name}" by default. One without {name} names itself.
    #[schemars(with = "Option<Texts>")]
    pub(super) word: PatternKey,
    /// The pattern of an object's symbol, "{name}" by default.
    #[schemars(with = "Option<Texts>")]
    pub(super) object: PatternKey,
    /// The direction of each symbol for a facing: "right", "up", "left" or "down". Those names need no entry.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    pub(super) facings: BTreeMap<String, Spanned<String>>,
    /// Whether y = 0, or a grid's first row, is the bottom.
    #[serde(default)]
    pub(super) y_up: bool,
    /// For lines and grids: the pattern of lines to drop, before anything else.
    #[schemars(with = "Option<Texts>")]
    pub(super) ignore: PatternKey,
    /// For lines and grids: one pattern for each leading line, in order. They may give {width} and {height}.
    #[schemars(with = "Option<Texts>")]
    pub(super) header: PatternKey,
    /// For lines and grids: the pattern of the line that begins each level of a file. Its {name} names the level.
    #[schemars(with = "Option<Texts>")]
    pub(super) start: PatternKey,
    /// For lines: the pattern of an object, "{kind} {x} {y}*" by default. Two {kind} are joined by a space.
    #[schemars(with = "Option<Texts>")]
    pub(super) line: PatternKey,
    /// For grids: "" (the default) is a character a tile, and " " runs of blanks. With any other text, blanks part a stack.
    #[schemars(with = "Option<String>")]
    pub(super) separator: Option<Spanned<String>>,
    /// For grids: how many boards follow each other, to be stacked. The default is 1.
    #[schemars(with = "Option<std::num::NonZeroU8>")]
    pub(super) layers: Option<Spanned<i64>>,
    /// For JSON: the path to each level of a file with several. The other paths start there.
    #[schemars(with = "Option<Texts>")]
    pub(super) levels: PatternKey,
    /// For JSON: the paths to all entries, "objects.*" by default. A step {x} or {y} is a * whose index is that coordinate.
    #[schemars(with = "Option<Texts>")]
    pub(super) objects: PatternKey,
    /// For JSON: the paths to entries that are words, whatever their symbol.
    #[schemars(with = "Option<Texts>")]
    pub(super) text: PatternKey,
    /// For JSON: the path to the symbol within an entry, "kind" by default. A string or a number is its own symbol.
    #[schemars(with = "Option<Texts>")]
    pub(super) kind: PatternKey,
    /// For JSON: the path to the column within an entry, "x" by default.
    #[schemars(with = "Option<Texts>")]
    pub(super) x: PatternKey,
    /// For JSON: the path to the row within an entry, "y" by default.
    #[schemars(with = "Option<Texts>")]
    pub(super) y: PatternKey,
    /// For JSON: the path to the facing within an entry, "facing" by default.
    #[schemars(with = "Option<Texts>")]
    pub(super) facing: PatternKey,
    /// For JSON: the path to the number of columns from a level's top, "width" by default.
    #[schemars(with = "Option<Texts>")]
    pub(super) width: PatternKey,
    /// For JSON: the path to the number of rows from a level's top, "height" by default.
    #[schemars(with = "Option<Texts>")]
    pub(super) height: PatternKey,
    /// For JSON: the path to the moves that win, from a level's top, "solution" by default.
    #[schemars(with = "Option<Texts>")]
    pub(super) solution: PatternKey,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "FormatType")]
pub enum Type {
    /// One object a line.
    Lines,
    /// Rows of characters or of symbols.
    Grid,
    /// JSON with keys of your own.
    Json,
}

/// A pattern or a path, or a list of them.
pub enum Texts {
    One(String),
    List(Vec<Spanned<Texts>>),
}

/// Each string of a value, with its place.
pub fn strings(value: &Spanned<Texts>) -> Vec<(&str, Span)> {
    match value.get_ref() {
        Texts::One(text) => vec![(text, Span::from(value.span()))],
        Texts::List(list) => list.iter().flat_map(strings).collect(),
    }
}

impl<'de> Deserialize<'de> for Texts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct TextsVisitor;

        impl<'de> de::Visitor<'de> for TextsVisitor {
            type Value = Texts;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("text in quotes, or a list of such")
            }

            fn visit_str<E>(self, text: &str) -> Result<Texts, E> {
                Ok(Texts::One(text.to_owned()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Texts, A::Error> {
                std::iter::from_fn(|| list.next_element().transpose())
                    .collect::<Result<_, _>>()
                    .map(Texts::List)
            }
        }

        deserializer.deserialize_any(TextsVisitor)
    }
}

impl JsonSchema for Texts {
    fn schema_name() -> Cow<'static, str> {
        "Texts".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "array"], "items": generator.subschema_for::<Self>() })
    }
}
