use super::prelude::*;

// This lint judges what the others have left, so its check is in `stale`, which the linter calls last.
pub const LINT: Lint = Lint {
    code: "unused-allow",
    summary: "An `allow` that silences nothing or names no lint",
    details: "\
A mark that silences nothing today would hide the next real mistake there. An `[[allow]]` of the config
is reported on the file that it names, or on the config if that file is gone.

A mark is left alone while its lint is off, while an error may be hiding its finding, and in a level
where an object that is WORD spells a rule. So is a mark whose finding a solution or a door explains.

Fix: a mark that silences nothing is removed safely. A misspelt code is corrected in the editor.",
    bad: r#"{"width": 3, "height": 3, "allow": ["no-win"], "objects": []}"#,
    good: r#"{"width": 3, "height": 3, "objects": []}"#,
    ..Lint::WARNING
};
