//! What was agreed with the client at the start.

use serde::Deserialize;

use crate::text::Unit;

/// Returns a document's rules.
pub const RULES: &str = "babalint.rules";
/// The lens's command. The plug-ins handle it; in other editors the server points to `babalint show`.
pub const OPEN_BOARD: &str = "babalint.openBoard";
/// Follows an edit to a config or a word list. The plug-ins save the file; the server can only ask for that.
pub const SAVE: &str = "babalint.save";
/// Makes the edit of a code action, for a client that takes only commands.
pub const APPLY: &str = "babalint.apply";
/// Searches a level for long, and stores the win. It takes a URI and the index of the level.
pub const SOLVE: &str = "babalint.solve";
/// Reviews a level, unless it has a review that still holds. This and the next take the same as `SOLVE`.
pub const REVIEW: &str = "babalint.review";
pub const CLOSE_REVIEW: &str = "babalint.closeReview";
/// Stops the long search or the review.
pub const STOP_SEARCH: &str = "babalint.stopSearch";
pub const COMMANDS: [&str; 8] = [RULES, OPEN_BOARD, SAVE, APPLY, SOLVE, REVIEW, CLOSE_REVIEW, STOP_SEARCH];

/// The `initializationOptions`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct InitializationOptions {
    /// False leaves JSON syntax errors in open files to an editor that reports them itself.
    pub syntax_diagnostics: Option<bool>,
    /// How many characters the hints of one line may take.
    pub hint_line_width: Option<usize>,
    /// How many columns of text are surely in sight.
    pub hint_columns: Option<usize>,
    /// False turns off the short search after each edit.
    pub search: Option<bool>,
    /// Looks for changes on disk again and again, for a file system that reports none.
    pub poll: bool,
    /// The commands that a plug-in runs itself.
    pub client_commands: Option<Vec<String>>,
}

#[derive(Default)]
pub struct Session {
    pub options: InitializationOptions,
    pub unit: Unit,
    pub can_watch: bool,
    pub can_apply_edits: bool,
    pub can_prepare_rename: bool,
    pub has_markdown: bool,
    pub has_progress: bool,
    pub has_snippets: bool,
    /// Most editors indent a snippet's later lines like its first.
    pub keeps_snippet_indentation: bool,
    pub has_action_literals: bool,
    pub has_preferred_actions: bool,
    pub has_related_information: bool,
    pub has_unnecessary_tag: bool,
    pub has_versioned_edits: bool,
    pub has_nested_symbols: bool,
    pub has_operator_symbols: bool,
    pub has_enum_member_completions: bool,
    pub refreshes_hints: bool,
    pub refreshes_lenses: bool,
}

impl Session {
    /// Whether the editor has diagnostics and completions of its own for any JSON file.
    pub fn has_json_service(&self) -> bool {
        self.options.syntax_diagnostics == Some(false)
    }

    pub fn searches(&self) -> bool {
        self.options.search != Some(false)
    }

    /// Only a plug-in knows the `babalint/…` notifications.
    pub fn is_plugin(&self) -> bool {
        self.options.client_commands.is_some()
    }

    pub fn client_runs(&self, command: &str) -> bool {
        self.options.client_commands.iter().flatten().any(|own| own == command)
    }
}
