//! How much each lint's findings weigh, and which of them fail a check.

use super::{ALL, Lint};
use crate::settings::{Settings, Severity};

pub struct Severities {
    /// In the order of the registry. None is off.
    pub by_lint: [Option<Severity>; ALL.len()],
    fail_on: Severity,
}

impl Severities {
    pub fn new(settings: &Settings) -> Self {
        let mut by_lint = std::array::from_fn(|index| ALL[index].default);
        for &(code, severity) in &settings.lints {
            by_lint[position(code)] = severity;
        }
        Self { by_lint, fail_on: settings.fail_on.unwrap_or(Severity::Warning) }
    }

    pub fn of(&self, code: &str) -> Option<Severity> {
        self.by_lint[position(code)]
    }

    /// A lint's severity, and whether its findings fail a check. None if it is off.
    pub fn weigh(&self, lint: &Lint) -> Option<(Severity, bool)> {
        self.of(lint.code).map(|severity| (severity, severity >= self.fail_on))
    }
}

fn position(code: &str) -> usize {
    ALL.iter().position(|known| known.code == code).expect("every lint is in the registry")
}
