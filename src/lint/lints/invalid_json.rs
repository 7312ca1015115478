use super::prelude::*;
use crate::format::FaultKind;

pub const LINT: Lint = Lint {
    code: "invalid-json",
    summary: "Broken JSON syntax or encoding",
    details: "\
No engine can load the file. The message names the cause, such as a missing or trailing comma, a
comment, single quotes or UTF-16. One damaged object costs only that object: the rest of the level
is still read.

Fix: commas, colons, quotes and number spellings are mended safely. Removing a comment or adding a
bracket is offered in the editor.",
    bad: r#"{"width": 3, "height": 3, "objects": [{"kind": "baba", "x": 0, "y": 0},]}"#,
    good: r#"{"width": 3, "height": 3, "objects": [{"kind": "baba", "x": 0, "y": 0}]}"#,
    faults: Some(FaultKind::Syntax),
    ..Lint::ERROR
};
