use super::prelude::*;
use crate::format::keys::UnreadKey;
use crate::text::escape;

pub const LINT: Lint = Lint {
    code: "unread-key",
    summary: "A key that babalint ignores, because its name or its value is mistyped",
    details: "\
A typo in `solution` or `expect` switches off the check that guards the puzzle. A typo in `facing`,
`physics` or `means` changes how the level is played. This lint reports a value under one of those keys
that cannot be read, a key that is given twice, and a key that is one slip away from one of
babalint's, such as `soluton`, `Expect` or `break`. `solve` and `play` report it too.

`null` counts as no value, and an empty `solution` as no solution. A `means` in a word list is reported
in each level that has the word.

Fix: a slip with only one reading is mended safely. If your engine uses the key for something else,
say so once in the config: `own-keys = [\"physics\"]`. In a format of your own, change its
`[[format]]` table instead.",
    bad: "\
solution: rrx
BABA IS YOU
FLAG IS WIN
baba .  flag",
    good: "\
solution: rr
BABA IS YOU
FLAG IS WIN
baba .  flag",
    check: |facts, report| findings(facts.level, report),
    ..Lint::WARNING
};

pub fn findings(level: LevelView, report: Sink) {
    for UnreadKey { written, span, object, message, repair, .. } in &level.notes.unread {
        let place = match (span, object) {
            (None, &Some(object)) => Place::Object(object),
            _ => Place::File(*span),
        };
        let mut finding = Finding::new(place, message.clone()).among(object.as_slice());
        if !message.ends_with('?') && !level.notes.traits.is_mapped {
            finding.message +=
                &format!("; if \"{}\" is your engine's, list it under `own-keys`", escape::name(written));
        }
        finding.fixes.extend(repair.clone().map(Into::into));
        report(finding);
    }
}
