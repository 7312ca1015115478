//! The lints' documentation, for `explain`, hover, SARIF and `docs/lints.md`.

use super::{ALL, Lint};
use crate::text::escape::code_block;

const INTRODUCTION: &str = "\
# Lints

<!-- Generated: babalint explain --markdown > docs/lints.md -->

With no config, `babalint check` fails on errors and warnings, and only shows infos. \
[Config](config.md) says how to change a lint's severity, or mark a finding as intended.

A *loose* word is in no rule, across or down. Loose words and half-sentences are often the puzzle \
itself, so only the suspicious ones are warnings.

One mistake gets one finding:

- While an object is unknown, damaged or off the board, `no-you`, `no-win`, `inert-object`, `near-miss` \
and `swapped-coordinates` wait. So do the broken sentences that mending it would complete.
- A broken sentence gets the first that fits of `backwards-sentence`, `swapped-coordinates`, \
`half-sentence`, `open-sentence` and `malformed-sentence`.
- Where sentences cross, words line up by accident. So a broken sentence is not reported if all its \
words are in rules that run the other way, or if one is and the missing tile is off the board.

A stored solution shows what you meant. If it wins, `no-you`, `no-win` and `lost-at-start` are not \
reported. Nor is a broken sentence or a near miss whose words it moves, or whose gap it fills. `check` \
replays solutions but never searches, and it does not judge the play of a level that has an error.

A fix is *safe* when only one reading is possible. `check --fix` applies those; the editor offers all.

In the boards below, capitals are words, small letters are objects, `.` is an empty tile and `+` \
joins a stack.
";

impl Lint {
    pub fn default_name(&self) -> &'static str {
        self.default.map_or("off", |severity| severity.name())
    }

    /// The lint's page in Markdown, without a heading.
    pub fn explanation(&self) -> String {
        let (bad, good) = (example(self.bad), example(self.good));
        format!(
            "{}. Default: {}.\n\n{}\n\nBad:\n\n{bad}\n\nGood:\n\n{good}\n",
            self.summary,
            self.default_name(),
            self.details
        )
    }
}

fn example(level: &str) -> String {
    let language = match level.chars().next() {
        Some('{') => "json",
        Some('[') => "ini",
        _ => "text",
    };
    code_block(language, level)
}

pub fn markdown() -> String {
    let mut page = format!("{INTRODUCTION}\n| Lint | Default | Reports |\n|---|---|---|\n");
    for lint in ALL {
        page += &format!("| [`{0}`](#{0}) | {1} | {2} |\n", lint.code, lint.default_name(), lint.summary);
    }
    for lint in ALL {
        page += &format!("\n## {}\n\n{}", lint.code, lint.explanation());
    }
    page
}
