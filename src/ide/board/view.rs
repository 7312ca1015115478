//! A level as it starts: its picture, and all that is known about it.

use serde::Serialize;

use super::picture::{self, DrawOptions, ListedRule, MAX_LISTED, Picture};
use super::play;
use super::reach::{CanForm, can_form};
use super::replays::{ReplayView, replays};
use super::report::{ReportLine, ReviewView, shortcut_lines};
use super::selection::Occupant;
use super::shape::{Pair, pair};
use crate::analysis::{Analysis, CompiledLevel, LocatedFinding};
use crate::engine::{Cell, ObjectId};
use crate::ide::permanence::Permanence;
use crate::ide::verdict::{LevelVerdict, PuzzleId, Searched, Tone};
use crate::render::SceneBuilder;
use crate::settings::Severity;
use crate::text::{Span, escape};

/// `R` is the server's type for a range of text.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BoardView<R> {
    level: usize,
    level_count: usize,
    title: Option<String>,
    range: Option<R>,
    width: i64,
    height: i64,
    /// The file counts rows from the bottom. Tiles here never do.
    is_y_up: bool,
    why_read_only: Option<String>,
    why_unplayable: Option<&'static str>,
    /// Part of the text cannot be read, so the picture may lack something.
    damaged: bool,
    #[serde(flatten)]
    picture: Picture,
    /// The objects in the picture, each tile's top one first.
    objects: Vec<DrawnObject<R>>,
    /// The object under the cursor.
    selected: Option<usize>,
    rules: Vec<ListedRule<R>>,
    /// None for a level that cannot be played.
    can_form: Option<CanForm>,
    findings: Vec<ListedFinding<R>>,
    verdict: Option<VerdictView>,
    replays: Vec<ReplayView>,
    shortcuts: Vec<ReportLine>,
    review: Option<ReviewView>,
    /// Advice holds for as long as this stays the same.
    puzzle: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct VerdictView {
    tone: Tone,
    text: String,
    /// What asking for a search would do, as a sentence and as a link's label.
    offer: Option<String>,
    short: Option<&'static str>,
    is_searching: bool,
}

#[derive(Serialize)]
struct DrawnObject<R> {
    id: usize,
    #[serde(flatten)]
    thing: Occupant,
    label: String,
    range: Option<R>,
}

#[derive(Serialize)]
struct ListedFinding<R> {
    severity: Severity,
    code: &'static str,
    message: String,
    cells: Vec<Pair>,
    range: Option<R>,
}

/// `cursor` is in the text, and `focus` on the board. Of a huge board, the part around them is drawn.
pub fn board<R>(
    analysis: &Analysis,
    level: &CompiledLevel,
    searched: &Searched,
    (cursor, focus): (Option<usize>, Option<Cell>),
    look: DrawOptions,
    range: impl Fn(Span) -> R,
) -> BoardView<R> {
    let board = &level.book.board;
    let selected = cursor.and_then(|offset| level.map.object_at(offset));
    let mut findings: Vec<&LocatedFinding> = analysis
        .findings
        .iter()
        .filter(|finding| finding.level.is_none_or(|index| index == level.index))
        .collect();
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    let scenes = SceneBuilder::new(level);
    let mut scene = scenes.whole(&findings, selected.map(|object| board.cell(object)).or(focus));
    for tile in &mut scene.tiles {
        tile.is_focus &= selected.is_some() && look.shows_focus();
    }

    let place = |object| level.map.of(object).map(|spans| range(spans.kind));
    let mut objects: Vec<ObjectId> =
        scene.tiles.iter().flat_map(|tile| &tile.things).map(|thing| thing.object).collect();
    objects.extend(selected.filter(|object| !objects.contains(object)));
    let object = |object: ObjectId| DrawnObject {
        id: object.index(),
        thing: Occupant::of(board, object),
        label: match board.kind(object) {
            "" => "\"\"".into(),
            kind => escape::name(kind).into_owned(),
        },
        range: place(object),
    };
    let problem = |finding: &&LocatedFinding| ListedFinding {
        severity: finding.severity,
        code: finding.lint.code,
        message: finding.message.clone(),
        cells: finding.cells.iter().copied().map(pair).collect(),
        range: finding.span.map(&range),
    };
    let verdict = LevelVerdict::of(level, searched);
    let review = searched.reviews.of(level);
    BoardView {
        review: match searched.reviews.is_running_on(level) {
            true => Some(ReviewView::RUNNING),
            false => review.as_ref().map(|review| ReviewView::of(level, review, &objects)),
        },
        puzzle: PuzzleId::of_board(level).to_string(),
        level: level.index,
        level_count: analysis.levels.len(),
        title: if analysis.is_set { analysis.title_of(level) } else { name_of(level) },
        range: analysis.source.as_ref().map(|_| range(level.map.anchor)),
        width: scenes.size.x,
        height: scenes.size.y,
        is_y_up: level.notes.is_y_up,
        why_read_only: analysis.read_only_reason(level),
        why_unplayable: play::why_unplayable(level),
        damaged: findings.iter().any(|finding| finding.lint.is_about_reading()),
        picture: look.draw(&scene),
        objects: objects.into_iter().map(object).collect(),
        selected: selected.map(ObjectId::index),
        rules: picture::rules(&level.book, &Permanence::of(level), place),
        can_form: play::why_unplayable(level).is_none().then(|| can_form(level)),
        findings: findings.iter().take(MAX_LISTED).map(problem).collect(),
        replays: verdict.as_ref().map_or_else(Vec::new, |verdict| replays(level, verdict, review.as_ref())),
        shortcuts: verdict.as_ref().map_or_else(Vec::new, |verdict| shortcut_lines(&verdict.shortcuts)),
        verdict: verdict.map(|LevelVerdict { tone, brief, offer, is_searching, .. }| {
            let (offer, short) = offer.map(|offer| (offer.title, offer.short)).unzip();
            VerdictView { tone, text: brief, offer, short, is_searching }
        }),
    }
}

#[derive(Serialize)]
pub struct LevelName {
    level: usize,
    name: Option<String>,
}

/// The levels of a file, for the author to pick from.
pub fn level_names(analysis: &Analysis) -> Vec<LevelName> {
    analysis.levels.iter().map(|level| LevelName { level: level.index, name: name_of(level) }).collect()
}

fn name_of(level: &CompiledLevel) -> Option<String> {
    level.notes.name.as_deref().map(|name| escape::name(name).into_owned())
}

/// Why a file that should hold levels has none to show.
pub fn why_none(analysis: &Analysis) -> String {
    match analysis.faults().next() {
        Some(fault) => format!("No level can be read from this file: {}.", fault.message),
        None => "This file holds no level.".into(),
    }
}
