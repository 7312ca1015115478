//! Completion of a `kind`, of a new object, and of a whole level.

use serde::Serialize;

use crate::analysis::{Analysis, CompiledLevel};
use crate::engine::{Cell, Known, Role, word_kind};
use crate::format::{cursor, write};
use crate::text::{Edit, Span, cancel, escape};

/// Only this many words of a huge lexicon are tried on the tile.
const MAX_TRIALS: usize = 2000;

pub struct Completion {
    pub label: String,
    pub detail: String,
    /// What the editor matches typed text against.
    pub filter: String,
    pub edit: Edit,
    /// `edit.text` with tab stops, for an editor that has snippets.
    pub snippet: Option<String>,
    pub extra_edit: Option<Edit>,
}

/// A kind that could go on a tile.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    pub kind: String,
    pub detail: String,
    pub forms_rule: bool,
}

/// Best first.
pub fn complete(analysis: &Analysis, offset: usize) -> Vec<Completion> {
    let text = analysis.text();
    let Some(level) = analysis.levels.first().filter(|level| level.notes.traits.has_coordinates) else {
        return Vec::new();
    };
    let Some(spot) = cursor::kind_at(text, offset) else {
        return new_object(analysis, level, offset).into_iter().collect();
    };
    let (open, close) = spot.missing_quotes;
    let completion = |Offer { kind, detail, .. }| {
        let quoted = escape::json(&kind);
        let edit = Edit::replace(spot.span, format!("{open}{}{close}", &quoted[1..quoted.len() - 1]));
        Completion {
            label: escape::plain(&kind).into_owned(),
            detail,
            filter: kind,
            edit,
            snippet: None,
            extra_edit: None,
        }
    };
    offers(level, spot.cell).into_iter().map(completion).collect()
}

/// Every word and object of the lexicon: those that form a rule on `cell`, then those on the board.
pub fn offers(level: &CompiledLevel, cell: Option<Cell>) -> Vec<Offer> {
    let (book, lexicon) = (&level.book, &*level.book.lexicon);
    let in_use: foldhash::HashSet<&str> = book.board.kinds().map(|(_, kind)| kind).collect();
    let mut trials = book.trials();
    let mut offers = Vec::new();
    for (index, word) in lexicon.words().enumerate() {
        cancel::checkpoint();
        let (name, role) = (lexicon.name(word), lexicon.role(word));
        let (kind, object) = (word_kind(name), name.to_lowercase());
        let outcome = cell.filter(|_| index < MAX_TRIALS).and_then(|cell| trials.any_rule(word, cell));
        let is_familiar = in_use.contains(kind.as_str()) || in_use.contains(object.as_str());
        let is_missing_goal = matches!(lexicon.known(word), Some(Known::You | Known::Win)) && !is_familiar;
        let is_common =
            is_familiar || matches!(lexicon.known(word), Some(Known::Push | Known::Stop | Known::Is));
        let rank = (outcome.is_none(), !is_missing_goal, !is_common);
        let job = if matches!(role, Role::And | Role::Not) { Role::Operator } else { role }.name();
        let detail = outcome
            .as_ref()
            .map_or(job.to_owned(), |outcome| format!("spells {}", escape::plain(&outcome.rule)));
        offers.push((rank, Offer { kind, detail, forms_rule: outcome.is_some() }));
        if role == Role::Noun && (lexicon.is_ordinary(word) || lexicon.means(word, Known::Level)) {
            offers.push((
                (true, true, !is_familiar),
                Offer { kind: object, detail: "object".into(), forms_rule: false },
            ));
        }
    }
    offers.sort_by(|(a_rank, a), (b_rank, b)| (a_rank, &a.kind).cmp(&(b_rank, &b.kind)));
    offers.into_iter().map(|(_, offer)| offer).collect()
}

fn new_object(analysis: &Analysis, level: &CompiledLevel, offset: usize) -> Option<Completion> {
    let spot = cursor::entry_at(analysis.text(), level.map.content?, offset)?;
    if level
        .map
        .object_at(offset)
        .and_then(|object| level.map.of(object))
        .is_some_and(|spans| (spans.whole.start() + 1..spans.whole.end()).contains(&offset))
    {
        return None;
    }
    let editor = analysis.editor(level)?;
    let touching = spot.comma_before == Some(spot.span.start());
    let object = |fields: [&str; 3]| {
        let (before, after) =
            (if touching { "," } else { "" }, if spot.needs_comma_after { "," } else { "" });
        format!("{before}{}{after}", editor.object_text(offset, fields.map(str::to_owned)))
    };
    Some(Completion {
        label: "object".into(),
        detail: "a new word or object".into(),
        filter: "object".into(),
        edit: Edit::replace(spot.span, object(["\"\"", "0", "0"])),
        // The tile comes first, so that the kind is completed with the rules it would form there.
        snippet: Some(object(["\"$3\"", "${1:0}", "${2:0}"])),
        extra_edit: spot.comma_before.filter(|_| !touching).map(|at| Edit::insert(at, ",")),
    })
}

/// A starter level, for a file that holds nothing but the start of the word `level`.
pub fn new_level(text: &str, offset: usize) -> Option<Completion> {
    let typed = text.trim();
    let start = text.len() - text.trim_start().len();
    let span = if typed.is_empty() { Span::at(offset) } else { Span::new(start, start + typed.len()) };
    ("level".starts_with(typed) && span.touches(offset)).then(|| Completion {
        label: "level".into(),
        detail: "a babalint starter level".into(),
        filter: "level".into(),
        edit: Edit::replace(span, write::starter()),
        snippet: Some(write::starter().replacen("\"width\": 9", "\"width\": ${1:9}", 1).replacen(
            "\"height\": 5",
            "\"height\": ${2:5}",
            1,
        )),
        extra_edit: None,
    })
}
