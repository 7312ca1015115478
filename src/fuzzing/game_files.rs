//! The game's binary files.

use std::path::Path;

use super::exercise::exercise;
use crate::analysis::{Analysis, Depth, convert};
use crate::format::{self, Bytes, Surroundings, Text};
use crate::settings::Settings;

struct Companion<'a>(&'a [u8]);

impl Surroundings for Companion<'_> {
    fn read(&self, _: &Path) -> Result<Option<Bytes>, String> {
        Ok(Some(Bytes::Whole(self.0.to_vec())))
    }

    fn has(&self, path: &Path) -> bool {
        path.as_os_str().len().is_multiple_of(2)
    }
}

/// The first byte says where the `.l` ends and the `.ld` starts, counted from the end.
pub fn game_file(bytes: &[u8]) {
    let Some((&split, bytes)) = bytes.split_first() else { return };
    let (board, metadata) = bytes.split_at(bytes.len().saturating_sub(usize::from(split) * 2));
    let path = Path::new("a.l");
    let document = format::of(path).load(path, Bytes::Whole(board.to_vec()), &Companion(metadata)).document;
    let analysis = Analysis::new(document, None, &Settings::default(), Depth::Findings);
    assert!(
        !analysis.levels.is_empty() || analysis.faults().next().is_some(),
        "an unreadable file needs a fault"
    );
    exercise(&analysis, 0);
    for level in analysis.levels.iter().filter(|_| analysis.faults().next().is_none()) {
        let native = Analysis::of_text(
            Text::new(convert::to_native(level, &Settings::default())),
            &Settings::default(),
        );
        assert_eq!(
            native.levels[0].book.rule_texts(),
            level.book.rule_texts(),
            "conversion changed the rules"
        );
    }
}
