use super::prelude::*;
use crate::engine::Rulebook;
use crate::format::FaultKind;
use crate::text::{limits, phrase};

pub const LINT: Lint = Lint {
    code: "limit-exceeded",
    summary: "Input past one of babalint's limits",
    details: "\
babalint refuses input that it could not answer quickly and in bounded memory.

| What | Limit |
|---|---|
| File size, after decompression too | 64 MiB |
| JSON nesting | 128 |
| Width, height | 1,000,000 each |
| Rules in a level | 100,000, or about 12 million words in all its rules |
| Levels, objects and faults in a file | 100,000, 4,000,000 and 500,000 |
| Moves in all the solutions of a file | 50,000,000 |
| Other findings in a file | 250,000 |",
    bad: r#"{"width": 1000001, "height": 3, "objects": []}"#,
    good: r#"{"width": 1000000, "height": 3, "objects": []}"#,
    faults: Some(FaultKind::Limit),
    check: |facts, report| too_many_rules(facts.book).into_iter().for_each(report),
    ..Lint::ERROR
};

pub fn too_many_rules(book: &Rulebook) -> Option<Finding> {
    book.overflowed.then(|| {
        let limit = phrase::thousands(limits::RULES);
        let message = format!(
            "this level spells more than the limit of {limit} rules, or rules too long to build; shorten its AND lists or stacks"
        );
        Finding::new(Place::Level, message)})
}
