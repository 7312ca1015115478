//! How a command ends.

use super::output;

/// How a command ended. The worse outcome is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    #[default]
    Clean = 0,
    Findings = 1,
    Failed = 2,
    /// As a shell reports Ctrl-C.
    Interrupted = 130,
}

/// Why a command could not do its job.
#[derive(Debug)]
pub struct Failure(pub Vec<String>);

impl<T: Into<String>> From<T> for Failure {
    fn from(message: T) -> Self {
        Self(vec![message.into()])
    }
}

impl Failure {
    pub fn report(self) -> Outcome {
        self.0.iter().for_each(|message| output::error(message));
        Outcome::Failed
    }
}
