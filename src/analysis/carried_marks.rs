//! Works out the marks of a converted level.
//!
//! Some lints skip some formats: stacked words are fine in the game's own files, for example. In native JSON
//! they would be reported, so the converted level marks them as intended.

use foldhash::HashSet;

use super::{Analysis, CompiledLevel};
use crate::engine::{Cell, ObjectId, word_name};
use crate::format::Text;
use crate::lint::{Finding, Lint, Linter, Place};
use crate::settings::{PlaySettings, Settings, Severity};

/// Adding a mark can uncover another finding, so this takes several rounds.
const MAX_ROUNDS: usize = 4;

/// The object that a mark is on, or None for the level, and its lint code.
pub type CarriedMark<'a> = (Option<ObjectId>, &'a str);

/// Calls `write` with the level's own marks, plus a mark for each warning that only the converted level has.
pub fn write_with_marks(
    level: &CompiledLevel,
    settings: &Settings,
    write: impl Fn(&[CarriedMark]) -> String,
) -> String {
    let mut linter = Linter::new(settings, Vec::new());
    linter.check_level(level.index, level.view(), Vec::new());
    let [reports, _] = linter.finish();
    let in_source: HashSet<_> = reports.iter().map(|report| identity(report.lint, &report.finding)).collect();
    // The config's entries are for the source file, so they do not apply to the copy.
    let settings = Settings {
        format: Settings::default().format,
        allowed: Vec::new(),
        play: PlaySettings::default(),
        ..settings.clone()
    };

    let mut marks = own_marks(level);
    for _ in 0..MAX_ROUNDS {
        let copy = Analysis::of_text(Text::new(write(&marks)), &settings);
        let is_new = |lint, finding| !in_source.contains(&identity(lint, finding));
        let (mut stale, mut added) = (HashSet::default(), HashSet::default());
        for finding in copy
            .findings
            .iter()
            .filter(|finding| finding.severity >= Severity::Warning && is_new(finding.lint, finding))
        {
            match (finding.place, finding.object_to_mark) {
                _ if finding.lint.is_about_reading() => {}
                (Place::Mark(index), _) => {
                    let mark = &copy.levels[0].notes.marks[index];
                    stale.insert((mark.object, mark.code.as_str()));
                }
                (_, object) if added.insert((object, finding.lint.code)) => {
                    marks.push((object, finding.lint.code))
                }
                _ => {}
            }
        }
        if stale.is_empty() && added.is_empty() {
            return copy.text().to_owned();
        }
        marks.retain(|mark| !stale.contains(mark));
    }
    write(&marks)
}

fn own_marks(level: &CompiledLevel) -> Vec<CarriedMark<'_>> {
    let (book, notes) = (&level.book, &level.notes);
    let mut marks: Vec<_> = notes.marks.iter().map(|mark| (mark.object, mark.code.as_str())).collect();
    // Defining a noun for this scenery would give letters a new word to spell, so it gets a mark instead.
    let is_scenery =
        |(_, kind): (_, &str)| word_name(kind).is_none() && book.lexicon.noun_for(kind).is_none();
    if notes.traits.declares_objects && book.board.kinds().any(is_scenery) {
        marks.push((None, "unknown-object"));
    }
    marks
}

/// The key by which findings are compared. A finding on a mark also needs its message, which names the code.
fn identity<'a>(lint: &Lint, finding: &'a Finding) -> (&'static str, &'a [Cell], Option<&'a str>) {
    (lint.code, &finding.cells, matches!(finding.place, Place::Mark(_)).then_some(&finding.message))
}
