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

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self(vec![message])
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Self {
        message.to_owned().into()
    }
}

impl Failure {
    pub fn report(self) -> Outcome {
        self.0.iter().for_each(|message| output::error(message));
        Outcome::Failed
    }
}
