//! The board's requests, as JSON in and JSON out. The server and the playground both answer through here.
//! `editors/board/protocol.ts` describes them. A new one is a variant of `Request`, an arm in `answer`, and a
//! name in `METHODS`.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::gesture::Gesture;
use super::picture::DrawOptions;
use super::replays::ReplayView;
use super::selection::{Occupant, Selection};
use super::shape::{Pair, cell};
use super::{brush, edit, play, reach, view};
use crate::analysis::{Analysis, CompiledLevel};
use crate::config::FileSettings;
use crate::format::{Notes, starter_in};
use crate::ide::patch::Patch;
use crate::ide::ranges::{Ranges, TextEdit, TextPosition};
use crate::ide::verdict::Searched;
use crate::render::Theme;
use crate::text::{self, Edit, Unit};

pub const METHODS: &[&str] = &[
    "babalint/board",
    "babalint/edit",
    "babalint/levels",
    "babalint/offers",
    "babalint/play",
    "babalint/reach",
    "babalint/select",
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    Board {
        #[serde(flatten)]
        look: DrawOptions,
        focus: Option<Pair>,
    },
    Edit {
        /// The version of the text that the edits are for. None for a file that is not open.
        version: Option<i32>,
        gesture: Gesture,
    },
    Levels {},
    Offers {
        cell: Option<Pair>,
        theme: Option<Theme>,
    },
    Play {
        #[serde(flatten)]
        look: DrawOptions,
        moves: String,
        replay: Option<ReplayView>,
    },
    /// The tiles that the selected words may get to.
    Reach {
        selection: Selection,
    },
    Select {
        selection: Selection,
    },
}

/// The level that a request is about: that with an index, or else the one at a position, or else the first.
#[derive(Clone, Copy, Deserialize)]
pub struct LevelChoice {
    level: Option<usize>,
    position: Option<TextPosition>,
}

/// One version of one file, and what its host knows about it.
pub struct Scope<'a, 'text> {
    pub analysis: &'a Analysis,
    pub settings: &'a FileSettings,
    pub searched: &'a Searched,
    pub ranges: &'a Ranges<'text>,
    /// None for a file that is not open.
    pub version: Option<i32>,
    /// Where a new config goes.
    pub root: &'a Path,
    /// The host's name for the config. None while the settings lag behind a config that is broken.
    pub config_uri: &'a dyn Fn(&Path) -> Option<String>,
}

/// A change of a config. `edits` make it now, and `patch` finds it again later.
#[derive(Serialize)]
pub struct ConfigEdit {
    uri: String,
    edits: Vec<TextEdit>,
    patch: Patch,
}

impl ConfigEdit {
    pub fn new(uri: String, text: &str, edits: Vec<Edit>, unit: Unit) -> Self {
        let patch = Patch::between(text, &text::apply(text, edits.clone()));
        Self { uri, edits: Ranges::new(text, unit).edits(edits), patch }
    }
}

impl LevelChoice {
    /// The error tells the author why there is no level.
    pub fn level<'a>(self, analysis: &'a Analysis, ranges: &Ranges) -> Result<&'a CompiledLevel, String> {
        let level = match self.level {
            Some(index) if index >= analysis.levels.len() && !analysis.levels.is_empty() => {
                return Err("That level is no longer in the file.".into());
            }
            Some(index) => analysis.levels.get(index),
            None => analysis.level_at(self.position.map_or(0, |position| ranges.offset(position))),
        };
        level.ok_or_else(|| view::why_none(analysis))
    }
}

pub(super) fn parse<T: DeserializeOwned>(
    method: &str,
    params: Value,
) -> serde_json::Result<(LevelChoice, T)> {
    let name = method.trim_start_matches("babalint/").to_owned();
    Ok((LevelChoice::deserialize(&params)?, T::deserialize(Value::from_iter([(name, params)]))?))
}

impl Request {
    pub fn parse(method: &str, params: Value) -> serde_json::Result<(LevelChoice, Self)> {
        parse(method, params)
    }

    /// The error is for the author.
    pub fn answer(self, mut place: LevelChoice, scope: &Scope) -> Result<Value, String> {
        let Scope { analysis, searched, ranges, .. } = *scope;
        if let Self::Board { .. } = self {
            // A set may have lost levels since the index was learnt.
            place.level = place.level.map(|index| index.min(analysis.levels.len().saturating_sub(1)));
        }
        let level = place.level(analysis, ranges)?;
        Ok(match self {
            Self::Board { look, focus } => {
                let attention = (place.position.map(|position| ranges.offset(position)), focus.map(cell));
                let mut board =
                    json!(view::board(analysis, level, searched, attention, look, |span| ranges.range(span)));
                board["version"] = json!(scope.version);
                board
            }
            Self::Edit { gesture, .. } => edits(scope, level, &gesture)?,
            Self::Levels {} => json!(view::level_names(analysis)),
            Self::Offers { cell: at, theme } => json!(brush::offers(level, at.map(cell), theme)),
            Self::Play { look, moves, replay } => json!(play::frame(level, searched, &moves, replay, look)?),
            Self::Reach { selection } => {
                json!(reach::reachable_tiles(level, &selection.objects(&level.book)?))
            }
            Self::Select { selection } => {
                let objects = selection.objects(&level.book)?.into_iter();
                objects.map(|object| json!(Occupant::of(&level.book.board, object))).collect()
            }
        })
    }
}

fn edits(scope: &Scope, level: &CompiledLevel, gesture: &Gesture) -> Result<Value, String> {
    let edited = edit::edit(scope.analysis, scope.settings, level, gesture, scope.root)?;
    let config = edited.config.map(|(path, edits)| {
        let uri = (scope.config_uri)(&path).ok_or("Mend babalint.toml first: this changes it too.")?;
        let text = scope.settings.config.file.as_ref().map_or("", |file| file.text.content());
        Ok::<_, String>(ConfigEdit::new(uri, text, edits, scope.ranges.unit))
    });
    Ok(json!({
        "edits": scope.ranges.edits(edited.edits),
        "config": config.transpose()?,
        "selection": edited.selection,
        "note": edited.note,
    }))
}

/// A small level for an empty file, in the file's format.
pub fn starter(file: &FileSettings) -> Option<String> {
    let settings = file.resolve();
    settings.format.new_file(&starter_in(&settings.vocabulary.lexicon(&Notes::default()))).ok()
}
