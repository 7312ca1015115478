//! The settings in force for one file, as plain values. `config` builds them, and `analysis` reads them.
//!
//! Start at `Settings` below. `vocabulary` picks a level's words and dialect, and `puzzle` its physics and
//! solution. In both, a flag beats the level's own key, which beats the config.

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

use crate::format::{self, Format};

#[derive(Clone)]
pub struct Settings {
    pub format: Arc<dyn Format>,
    pub vocabulary: Arc<Vocabulary>,
    /// Kinds of object that need no noun.
    pub scenery: Arc<HashSet<String>>,
    /// The severities that the config sets, by lint code. None turns a lint off. A later entry beats an
    /// earlier one.
    pub lints: Vec<(&'static str, Option<Severity>)>,
    pub play: PlaySettings,
    pub allowed: Vec<Allowance>,
    /// Findings of this severity or worse fail a check. None means warnings.
    pub fail_on: Option<Severity>,
}

/// For text that has no file and no config.
impl Default for Settings {
    fn default() -> Self {
        Self {
            format: format::built_in("".as_ref(), &Default::default()),
            vocabulary: Arc::default(),
            scenery: Arc::default(),
            lints: Vec::new(),
            play: PlaySettings::default(),
            allowed: Vec::new(),
            fail_on: None,
        }
    }
}
