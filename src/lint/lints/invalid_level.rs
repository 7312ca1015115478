use super::prelude::*;
use crate::format::FaultKind;

pub const LINT: Lint = Lint {
    code: "invalid-level",
    summary: "A missing, repeated or mistyped field, or an unreadable set or game file",
    details: "\
A level needs `width`, `height` and `objects`, and each object needs a string `kind` and whole
numbers `x` and `y`. Extra keys are fine anywhere. An object with such a fault spells nothing.

Fix: a number in quotes, a key in the wrong letter case and an exact repeat are mended safely. A
misspelt key is renamed in the editor.",
    bad: r#"{"width": 3, "height": 3, "objects": [{"kind": "baba", "x": "2", "y": 0}]}"#,
    good: r#"{"width": 3, "height": 3, "objects": [{"kind": "baba", "x": 2, "y": 0}]}"#,
    faults: Some(FaultKind::Shape),
    ..Lint::ERROR
};
