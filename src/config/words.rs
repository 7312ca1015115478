//! The value of `extend-words`: word lists by their paths, and words written out.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};
use serde_spanned::Spanned;

use crate::engine::{Accepts, Role, Word};

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
pub enum WordSource {
    File(String),
    Word(ExtraWord),
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
pub enum WrittenSources {
    One(String),
    Many(#[schemars(with = "Vec<WordSource>")] Vec<Spanned<WordSource>>),
}

/// An untagged enum would lose the place and the cause of a mistake, so these two are read by hand.
impl<'de> Deserialize<'de> for WordSource {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct SourceVisitor;
        impl<'de> de::Visitor<'de> for SourceVisitor {
            type Value = WordSource;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(r#"the path of a word list, or a word such as { name = "SLIME", role = "noun" }"#)
            }

            fn visit_str<E>(self, path: &str) -> Result<WordSource, E> {
                Ok(WordSource::File(path.into()))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<WordSource, A::Error> {
                ExtraWord::deserialize(de::value::MapAccessDeserializer::new(map)).map(WordSource::Word)
            }
        }
        deserializer.deserialize_any(SourceVisitor)
    }
}

impl<'de> Deserialize<'de> for WrittenSources {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ListVisitor;
        impl<'de> de::Visitor<'de> for ListVisitor {
            type Value = WrittenSources;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("the path of a word list, or a list of words")
            }

            fn visit_str<E>(self, path: &str) -> Result<WrittenSources, E> {
                Ok(WrittenSources::One(path.into()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<WrittenSources, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(list)).map(WrittenSources::Many)
            }
        }
        deserializer.deserialize_any(ListVisitor)
    }
}

pub fn word_sources<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Spanned<WordSource>>, D::Error> {
    let value = Spanned::<WrittenSources>::deserialize(deserializer)?;
    let span = value.span();
    Ok(match value.into_inner() {
        WrittenSources::One(path) => vec![Spanned::new(span, WordSource::File(path))],
        WrittenSources::Many(sources) => sources,
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExtraWord {
    name: String,
    role: Role,
    accepts: Option<Accepts>,
    /// The built-in word of the same role that this one acts as, or "nothing".
    means: Option<String>,
}

impl From<ExtraWord> for Word {
    fn from(ExtraWord { name, role, accepts, means }: ExtraWord) -> Self {
        Word { accepts, means, ..Word::new(name, role) }
    }
}
