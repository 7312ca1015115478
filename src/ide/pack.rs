//! A pack of levels for others to play, and the one HTML file that holds it. The page comes from `editors/web`.

use std::io::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::GzEncoder;
use flate2::{Compression, Crc};
use serde::Serialize;

use crate::analysis::solving::{self, Stored};
use crate::analysis::{Analysis, CompiledLevel, Depth, convert};
use crate::config::FileSettings;
use crate::engine::{Game, Move, Outcome, write_moves};
use crate::format::Text;
use crate::replay;
use crate::text::{escape, limits, phrase};

/// The empty element that takes the pack. Its number changes when a page could no longer read `Pack`.
const SLOT: &str = r#"<script id="pack-1" type="application/gzip">"#;
const SLOT_END: &str = "</script>";

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Pack {
    title: String,
    has_hints: bool,
    levels: Vec<PackedLevel>,
}

#[derive(Serialize)]
struct PackedLevel {
    /// Progress is kept under it, and so outlives a new export in which the level is the same.
    id: String,
    name: String,
    /// Native JSON that needs no config, and gives nothing away.
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
}

impl Pack {
    pub fn new(title: String, has_hints: bool) -> Self {
        Self { title, has_hints, levels: Vec::new() }
    }

    /// Returns what the level loses on the way, or why it cannot be played in a page.
    pub fn add(
        &mut self,
        path: &Path,
        analysis: &Analysis,
        level: &CompiledLevel,
    ) -> Result<Vec<String>, String> {
        if level.notes.is_world_map {
            return Ok(vec!["left out, since it is a world map".into()]);
        }
        if !level.is_whole {
            return Err("part of it cannot be read".into());
        }
        let start = level.game().ok_or("its physics is none, so it cannot be played")?;
        match start.outcome() {
            Outcome::Playing | Outcome::Stuck => {}
            Outcome::Limit(_) => return Err(as_clause(&replay::ending(&start))),
            _ => {
                return Ok(vec![format!(
                    "left out, since no move can be made ({})",
                    as_clause(&replay::ending(&start))
                )]);
            }
        }
        let text = convert::to_playable(level);
        let copy = FileSettings::default().analyse_text(Text::new(text.clone()), Depth::Rules);
        let copy = copy.levels.first().filter(|copy| copy.is_whole).and_then(CompiledLevel::game);
        let copy = copy.ok_or("it cannot be written as a level that needs no config")?;

        let mut losses = Vec::new();
        let (stored, moves) = solving::telling_solution(level).unwrap_or_default();
        if !level.notes.links.is_empty() {
            losses.push("its links to other levels lead nowhere".into());
        }
        if !plays_alike(start, copy, moves) {
            losses.push("it plays differently without its config and its links".into());
        }
        losses.extend(stored.trouble());
        let solution = match stored {
            Stored::Wins { at, .. } if self.has_hints => Some(write_moves(&moves[..at])),
            _ => None,
        };
        if self.has_hints && solution.is_none() {
            losses.push("it has no stored win, so its hints must search for one".into());
        }
        let mut checksum = Crc::new();
        checksum.update(text.as_bytes());
        let (id, name) = (format!("{:08x}", checksum.sum()), name_of(path, analysis, level));
        self.levels.push(PackedLevel { id, name, text, solution });
        Ok(losses)
    }

    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    /// The file to hand out. The pack goes in as base64, so nothing in a level can become markup.
    pub fn in_page(&self, page: &str) -> Result<String, String> {
        let (before, after) = page.split_once(&format!("{SLOT}{SLOT_END}")).ok_or(
            "the page is not the player.html that editors/web builds, or is from another version of babalint",
        )?;
        if self.levels.is_empty() {
            return Err("there is no level to play".into());
        }
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        let packed = gzip.write_all(escape::to_json(self).as_bytes()).and_then(|()| gzip.finish());
        let packed = BASE64_STANDARD.encode(packed.expect("memory takes any write"));
        if packed.len() > limits::PACK_BYTES {
            let [size, limit] =
                [packed.len(), limits::PACK_BYTES].map(|bytes| phrase::thousands(bytes.div_ceil(1000)));
            return Err(format!(
                "these levels take {size} kB in a page, and the limit is {limit} kB; split the pack"
            ));
        }
        Ok([before, SLOT, &packed, SLOT_END, after].concat())
    }
}

fn plays_alike(mut original: Game, mut copy: Game, moves: &[Move]) -> bool {
    original.rules() == copy.rules()
        && original.play_all(moves).name() == copy.play_all(moves).name()
        && original.rules() == copy.rules()
}

fn as_clause(sentence: &str) -> String {
    let mut clause = sentence.trim_end_matches('.').to_owned();
    clause[..1].make_ascii_lowercase();
    clause
}

fn name_of(path: &Path, analysis: &Analysis, level: &CompiledLevel) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = match level.notes.name.as_deref().filter(|name| !name.trim().is_empty()) {
        Some(name) => name.to_owned(),
        None if analysis.is_set => format!("{stem} {}", level.index),
        None => stem.into_owned(),
    };
    escape::name(&name).into_owned()
}
