//! What a level may say about how it is played and won.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a turn is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Physics {
    /// As in Baba Is You.
    #[default]
    Game,
    /// As in the engine of the Keke AI competition.
    Keke,
    /// The level is not played or searched.
    None,
}

impl Physics {
    pub const NAMES: [&str; 3] = ["game", "keke", "none"];

    pub fn from_name(name: &str) -> Option<Self> {
        [Physics::Game, Physics::Keke, Physics::None].into_iter().find(|physics| physics.name() == name)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// What every win must do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(target_family = "wasm", derive(serde::Deserialize))]
#[serde(deny_unknown_fields)]
pub struct Expect {
    /// Rules that are in force after at least one turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "OneOrMany<String>")]
    pub forms: Vec<String>,
    /// Rules that are out of force after at least one turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "OneOrMany<String>")]
    pub breaks: Vec<String>,
    /// Kinds, such as "rock" or "text:PUSH", of which a thing is moved, changed or destroyed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "OneOrMany<String>")]
    pub uses: Vec<String>,
    /// Rules that are never in force.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "OneOrMany<String>")]
    pub never: Vec<String>,
    /// The least number of moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<usize>,
}

/// For the schema of a key that takes one value, or a list of them.
#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[schemars(description = "")]
#[allow(dead_code, reason = "only its schema is used")]
pub enum OneOrMany<T> {
    One(T),
    Many(Vec<T>),
}

impl Expect {
    /// A rule as it is compared, whatever its letter case and spacing.
    pub fn normal_form(rule: &str) -> String {
        rule.split_whitespace().collect::<Vec<_>>().join(" ").to_uppercase()
    }
}
