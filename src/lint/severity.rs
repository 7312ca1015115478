//! How much each lint's findings weigh.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ALL, Lint};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Info,
    Warning,
    Error,
}

impl Severity {
    pub const WORST_FIRST: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Info];

    pub fn name(self) -> &'static str {
        match self {
            Severity::Info => "info",
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

/// The severity of every lint, in the order of the registry. None is off.
#[derive(Clone, Copy, Debug)]
pub struct Severities([Option<Severity>; ALL.len()]);

impl Default for Severities {
    fn default() -> Self {
        Self(std::array::from_fn(|index| ALL[index].default))
    }
}

impl Severities {
    pub fn of(&self, lint: &Lint) -> Option<Severity> {
        self.0[position(lint)]
    }

    pub fn set(&mut self, lint: &Lint, severity: Option<Severity>) {
        self.0[position(lint)] = severity;
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Option<Severity>> + use<> {
        self.0.into_iter()
    }
}

fn position(lint: &Lint) -> usize {
    ALL.iter().position(|known| known.code == lint.code).expect("every lint is in the registry")
}
