//! How a command ends.

use super::output;

pub type CommandResult = Result<ExitStatus, CommandError>;

/// The exit code of a command. A worse status compares as greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitStatus {
    #[default]
    Clean = 0,
    Findings = 1,
    Failed = 2,
    /// As a shell reports Ctrl-C.
    Interrupted = 130,
}

/// Why a command could not do its job.
#[derive(Debug)]
pub struct CommandError(pub Vec<String>);

impl<T: Into<String>> From<T> for CommandError {
    fn from(message: T) -> Self {
        Self(vec![message.into()])
    }
}

impl CommandError {
    pub fn report(self) -> ExitStatus {
        self.0.iter().for_each(|message| output::error(message));
        ExitStatus::Failed
    }
}
