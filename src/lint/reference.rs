//! The lints' documentation, for `explain`, hover, SARIF and `docs/lints.md`.

use super::{ALL, Lint};
use crate::text::escape::code_block;

const INTRODUCTION: &str = "\
# Lints

<!-- Generated: babalint explain --markdown > docs/lints.md -->

A *loose* word is in no rule, across or down. Loose words and half-sentences are often the puzzle \
itself, so only the suspicious ones are warnings. [Config](config.md) changes a lint's severity or \
marks a finding as intended.

One mistake gets one finding:

- An unknown word, an unknown object, or one that is damaged or off the board silences `no-you`, \
`no-win`, `near-miss` and `swapped-coordinates`, and the broken sentences that it would mend.
- A broken sentence gets the first that fits of `backwards-sentence`, `swapped-coordinates`, \
`half-sentence`, `open-sentence` and `malformed-sentence`.
- Sentences that cross leave accidental neighbours. So a broken sentence is not reported when all its \
words serve rules in the other direction, or when one does and the missing tile is off the board.

A stored solution says what the author meant. Where it wins, `no-you`, `no-win` and `lost-at-start` \
are silent, and so is a half, open, backwards or malformed sentence or a near miss whose words it \
moves or whose gap it fills. An error in a level silences the lints that play it. `check` never \
searches, and one file's replays share a limit on work, twice that of one replay; levels past it are \
not played.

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
