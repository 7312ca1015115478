//! All that a plug-in needs to show a live board and to edit it. The plug-ins add nothing to this.

use serde::{Deserialize, Serialize};

use crate::analysis::{Analysis, CompiledLevel, LocatedFinding};
use crate::engine::{Cell, ObjectId};
use crate::format::edit::Change;
use crate::render::text::{self, Ink};
use crate::render::{Scene, SceneBuilder, Theme, svg};
use crate::settings::Severity;
use crate::text::{Edit, Span, escape, phrase};

const MAX_LISTED: usize = 200;

/// `R` is the server's type for a range of text.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Board<R> {
    level: usize,
    level_count: usize,
    title: Option<String>,
    width: i64,
    height: i64,
    editable: bool,
    /// Part of the text cannot be read, so the picture may lack something.
    damaged: bool,
    #[serde(flatten)]
    picture: Picture,
    /// The objects in the picture, each tile's top one first.
    objects: Vec<Object<R>>,
    /// The object under the cursor.
    selected: Option<usize>,
    rules: Vec<Rule<R>>,
    findings: Vec<Problem<R>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Picture {
    Svg { svg: String },
    Text { lines: Vec<Vec<Stroke>>, legend: &'static str },
}

#[derive(Serialize)]
struct Stroke {
    text: String,
    ink: Ink,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<[i64; 2]>,
}

#[derive(Serialize)]
struct Object<R> {
    id: usize,
    kind: String,
    x: i64,
    y: i64,
    range: Option<R>,
}

#[derive(Serialize)]
struct Rule<R> {
    text: String,
    cancelled: bool,
    /// None for the base rule, which nothing spells.
    arrow: Option<char>,
    cells: Vec<[i64; 2]>,
    range: Option<R>,
}

#[derive(Serialize)]
struct Problem<R> {
    severity: Severity,
    code: &'static str,
    message: String,
    cells: Vec<[i64; 2]>,
    range: Option<R>,
}

/// The level at the cursor, as SVG in `theme`, or as text without one.
pub fn board<R>(
    analysis: &Analysis,
    cursor: Option<usize>,
    theme: Option<Theme>,
    range: impl Fn(Span) -> R,
) -> Option<Board<R>> {
    let level = analysis.level_at(cursor.unwrap_or(0))?;
    let board = &level.book.board;
    let selected = cursor.and_then(|offset| level.map.object_at(offset));
    let mut findings: Vec<&LocatedFinding> = analysis
        .findings
        .iter()
        .filter(|finding| finding.level.is_none_or(|index| index == level.index))
        .collect();
    findings.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    let scenes = SceneBuilder::new(level);
    let scene = scenes.whole(&findings, selected.map(|object| board.cell(object)));

    let mut objects: Vec<ObjectId> =
        scene.tiles.iter().flat_map(|tile| &tile.things).map(|thing| thing.object).collect();
    objects.extend(selected.filter(|object| !objects.contains(object)));
    let object = |object: ObjectId| {
        let Cell { x, y } = board.cell(object);
        Object {
            id: object.index(),
            kind: escape::name(board.kind(object)).into_owned(),
            x,
            y,
            range: level.map.of(object).map(|spans| range(spans.kind)),
        }
    };
    let problem = |finding: &&LocatedFinding| Problem {
        severity: finding.severity,
        code: finding.lint.code,
        message: finding.message.clone(),
        cells: finding.cells.iter().map(pair).collect(),
        range: finding.span.map(&range),
    };
    Some(Board {
        level: level.index,
        level_count: analysis.levels.len(),
        title: if analysis.is_set {
            analysis.title_of(level)
        } else {
            level.notes.name.as_deref().map(|name| escape::name(name).into_owned())
        },
        width: scenes.size.x,
        height: scenes.size.y,
        editable: analysis.editor(level).is_some(),
        damaged: findings.iter().any(|finding| finding.lint.is_about_reading()),
        picture: picture(&scene, theme),
        objects: objects.into_iter().map(object).collect(),
        selected: selected.map(ObjectId::index),
        rules: rules(level, &range),
        findings: findings.iter().take(MAX_LISTED).map(problem).collect(),
    })
}

fn pair(cell: &Cell) -> [i64; 2] {
    [cell.x, cell.y]
}

fn picture(scene: &Scene, theme: Option<Theme>) -> Picture {
    let owned = |stroke: text::Stroke| Stroke {
        text: stroke.text.into_owned(),
        ink: stroke.ink,
        cell: stroke.cell.as_ref().map(pair),
    };
    match theme {
        Some(theme) => Picture::Svg { svg: svg::draw(scene, theme, &[]) },
        None => {
            let lines = text::lines(scene).into_iter().map(|line| line.into_iter().map(owned).collect());
            Picture::Text { lines: lines.collect(), legend: text::LEGEND }
        }
    }
}

fn rules<R>(level: &CompiledLevel, range: &impl Fn(Span) -> R) -> Vec<Rule<R>> {
    let book = &level.book;
    let spelled = book.rules.iter().take(MAX_LISTED).map(|rule| {
        let sentence = &book.sentences[rule.sentence];
        Rule {
            text: phrase::shorten(&escape::plain(&book.text(rule)), 200),
            cancelled: rule.cancelled_by.is_some(),
            arrow: Some(sentence.axis.arrow()),
            cells: sentence.objects.iter().take(64).map(|&object| pair(&book.board.cell(object))).collect(),
            range: level.map.of(sentence.verb).map(|spans| range(spans.kind)),
        }
    });
    let unspelled =
        |text: String| Rule { text, cancelled: false, arrow: None, cells: Vec::new(), range: None };
    let rest = book
        .rules
        .len()
        .checked_sub(MAX_LISTED + 1)
        .map(|rest| format!("… and {} more", phrase::thousands(rest + 1)));
    spelled
        .chain(rest.into_iter().chain(book.lexicon.dialect().base_rule().map(str::to_owned)).map(unspelled))
        .collect()
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Gesture {
    Move { object: usize, x: i64, y: i64 },
    Add { kind: String, x: i64, y: i64 },
    Remove { object: usize },
}

/// The text edits for a gesture on the board, or why there are none.
pub fn edit(analysis: &Analysis, gesture: Gesture) -> Result<Vec<Edit>, &'static str> {
    let level = analysis
        .levels
        .first()
        .filter(|level| analysis.editor(level).is_some())
        .ok_or("Only a native level can be edited.")?;
    let board = &level.book.board;
    let object = |index| board.objects().nth(index).ok_or("That object is no longer there.");
    let tile = |x, y| {
        Some(Cell::new(x, y)).filter(|&cell| board.contains(cell)).ok_or("That tile is off the board.")
    };
    let change = match gesture {
        Gesture::Move { object: index, x, y } => Change::Move(object(index)?, tile(x, y)?),
        Gesture::Add { kind, x, y } => Change::Add(kind, tile(x, y)?, Default::default()),
        Gesture::Remove { object: index } => Change::Remove(object(index)?),
    };
    analysis.edits(Some(level), &[change]).ok_or("Mend the list of objects first.")
}
