//! The settings in force for one file, as plain values. Flags beat a level's own keys, which beat
//! the config.

mod allowance;
mod puzzle;
mod severity;
mod vocabulary;

use std::sync::Arc;

use foldhash::HashSet;

pub use allowance::{Allowance, ConfigLine};
pub use puzzle::{ConfigSolution, PlaySettings, Puzzle};
pub use severity::Severity;
pub use vocabulary::{Vocabulary, WordSources};

use crate::format::{self, AnyFormat};

#[derive(Clone)]
pub struct Settings {
    pub format: AnyFormat,
    pub vocabulary: Arc<Vocabulary>,
    /// Kinds of object that need no noun.
    pub scenery: Arc<HashSet<String>>,
    /// The lints that the config names, by code; None is off. A later entry beats an earlier one.
    pub lints: Vec<(&'static str, Option<Severity>)>,
    pub play: PlaySettings,
    pub allowed: Vec<Allowance>,
    /// The least severity that fails a check; by default, a warning.
    pub fail_on: Option<Severity>,
}

/// For text that has no file and no config.
impl Default for Settings {
    fn default() -> Self {
        Self {
            format: AnyFormat::BuiltIn(format::of("".as_ref())),
            vocabulary: Arc::default(),
            scenery: Arc::default(),
            lints: Vec::new(),
            play: PlaySettings::default(),
            allowed: Vec::new(),
            fail_on: None,
        }
    }
}
