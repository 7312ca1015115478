use super::prelude::*;

// This lint judges what the others have left, so its check is in `stale`, which the linter calls last.
pub const LINT: Lint = Lint {
    code: "unused-allow",
    default: Some(Severity::Warning),
    summary: "An `allow` that silences nothing or names no lint",
    details: "\
A stale mark would hide the next real mistake. An `[[allow]]` of the config is reported on the file that
it names, or on the config if that file is gone. A mark is not judged while its lint is off, while an
error in the level may be hiding its finding, or where an object that is WORD spells a rule. Nor is it
stale if a solution or a door explains its finding.

Fix: a mark that silences nothing is removed safely. A misspelt code is corrected in the editor.",
    bad: r#"{"width": 3, "height": 3, "allow": ["no-win"], "objects": []}"#,
    good: r#"{"width": 3, "height": 3, "objects": []}"#,
    faults: None,
    check: |_, _| {},
};
