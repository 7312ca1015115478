//! Words as data: one entry of a `words.json`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Known;

/// Which grammar a level is read in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// Nouns, properties, IS, AND and NOT.
    #[default]
    Classic,
    /// The grammar of Baba Is You: verbs, conditions and letters too.
    Game,
}

impl Dialect {
    pub const NAMES: [&str; 2] = ["classic", "game"];

    pub fn from_name(name: &str) -> Option<Self> {
        [Dialect::Classic, Dialect::Game].into_iter().find(|dialect| dialect.name() == name)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The rule that holds, and is listed, without being spelled.
    pub fn base_rule(self) -> Option<&'static str> {
        (self == Dialect::Classic).then_some("TEXT IS PUSH")
    }

    /// Whether the dialect's engine gives up on a line with too many stacks.
    pub fn limits_stacks(self) -> bool {
        self == Dialect::Game
    }

    pub fn has(self, word: &Word) -> bool {
        self == Dialect::Game
            || match word.role {
                Role::Verb => word.name == Known::Is.name(),
                Role::Prefix | Role::Infix | Role::Letter => false,
                _ => true,
            }
    }
}

/// The job of a word in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// A subject or an argument, like BABA.
    Noun,
    /// An argument only, like YOU.
    Property,
    /// Joins subjects to arguments, like IS and HAS.
    Verb,
    /// A condition before the subjects, like LONELY.
    Prefix,
    /// A condition after the subjects that takes arguments, like ON.
    Infix,
    /// Joins, like AND.
    And,
    /// Negates, like NOT.
    Not,
    /// Spells words together with its neighbours.
    Letter,
    /// A known word that is part of no sentence.
    Decoration,
    /// Stands for the engine's own role of IS, AND or NOT.
    Operator,
}

impl Role {
    pub const ALL: [Role; 10] = [
        Role::Noun,
        Role::Property,
        Role::Verb,
        Role::Prefix,
        Role::Infix,
        Role::And,
        Role::Not,
        Role::Letter,
        Role::Decoration,
        Role::Operator,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Role::Noun => "noun",
            Role::Property => "property",
            Role::Verb => "verb",
            Role::Prefix => "prefix",
            Role::Infix => "infix",
            Role::And => "and",
            Role::Not => "not",
            Role::Letter => "letter",
            Role::Decoration => "decoration",
            Role::Operator => "operator",
        }
    }

    /// The role with its article, for a message.
    pub fn described(self) -> &'static str {
        match self {
            Role::Noun => "a noun",
            Role::Property => "a property",
            Role::Verb => "a verb",
            Role::Prefix | Role::Infix => "a condition",
            Role::And => "a joining word",
            Role::Not => "a negating word",
            Role::Operator => "a grammar word",
            Role::Letter => "a letter",
            Role::Decoration => "a decoration",
        }
    }

    pub fn takes_arguments(self) -> bool {
        matches!(self, Role::Verb | Role::Infix)
    }
}

/// The arguments that a verb or an infix takes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Accepts {
    /// Every word with one of these roles.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<Role>,
    /// These words, whatever their role.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub words: Vec<String>,
}

/// One word of a lexicon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Word {
    /// The word as a level writes it after `text:`. Letter case counts.
    pub name: String,
    pub role: Role,
    /// For a verb or an infix. Defaults to what the built-in word accepts, or else to nouns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accepts: Option<Accepts>,
    /// The built-in word of the same role that this one acts as, "nothing", or "unknown".
    #[schemars(with = "Option<serde_json::Value>")]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub means: Option<String>,
    /// False for a word that letter tiles cannot spell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spellable: Option<bool>,
}

impl Word {
    pub fn new(name: impl Into<String>, role: Role) -> Self {
        Self { name: name.into(), role, accepts: None, means: None, spellable: None }
    }
}
