//! Completion of a `kind`, of a new object, and of a whole level.

use std::sync::Arc;

use serde::Serialize;

use crate::analysis::{Analysis, CompiledLevel};
use crate::engine::{Axis, Cell, Known, Lexicon, Role, word_kind, word_name};
use crate::format::{cursor, starter_in};
use crate::text::{Edit, Span, cancel, escape};

/// Only this many words of a huge lexicon are tried on the tile.
const MAX_TRIALS: usize = 2000;

pub struct Completion {
    pub label: String,
    pub detail: String,
    /// What the editor matches typed text against.
    pub filter: String,
    pub edit: Edit,
    pub snippet: Option<Snippet>,
    pub extra_edit: Option<Edit>,
}

/// A completion's text with tab stops, for an editor that has snippets.
pub struct Snippet {
    pub text: String,
    /// Its first stop is a `kind`, which can be completed in turn.
    pub stops_at_kind: bool,
}

impl Snippet {
    /// For an editor that adds the first line's indentation to the others.
    pub fn unindented(&self) -> String {
        let last = self.text.lines().skip(1).last().unwrap_or_default();
        let indent = &last[..last.len() - last.trim_start().len()];
        self.text.replace("\r\n", "\n").replace(&format!("\n{indent}"), "\n")
    }
}

/// A kind that could go on a tile.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct KindOffer {
    pub kind: String,
    pub detail: String,
    pub forms_rule: bool,
}

/// The level, if its objects are typed as JSON with a `kind`.
fn typed_level(analysis: &Analysis) -> Option<&CompiledLevel> {
    analysis
        .levels
        .first()
        .filter(|level| level.notes.traits.has_coordinates && !level.notes.traits.is_mapped)
}

/// Best first. None unless the cursor is at the value of a `kind`.
///
/// With `has_json_service`, the editor adds completions of its own, which match from the opening quote.
/// It ranks all by how well their filter matches the replaced text, so ours must match that exactly.
pub fn kinds(analysis: &Analysis, offset: usize, has_json_service: bool) -> Option<Vec<Completion>> {
    let (level, spot) = (typed_level(analysis)?, cursor::kind_at(analysis.text(), offset)?);
    let ((open, close), typed) = (spot.missing_quotes, &analysis.text()[spot.span.start()..offset]);
    let quote = if has_json_service && open.is_empty() { "\"" } else { "" };
    let span = Span::new(spot.span.start() - quote.len(), spot.span.end());
    let mut offers = offers(level, spot.cell);
    let is_typed = |kind: &str| word_name(kind).unwrap_or(kind).eq_ignore_ascii_case(typed);
    offers.sort_by_key(|offer| (!offer.forms_rule, offer.kind != typed, !is_typed(&offer.kind)));
    let completion = |KindOffer { kind, detail, .. }| {
        let quoted = escape::json(&kind);
        let filter = match untyped_rest(&kind, typed) {
            Some(_) if has_json_service => format!("{quote}{typed}"),
            Some(rest) => format!("{typed}{rest}"),
            None => format!("{quote}{kind}"),
        };
        Completion {
            label: escape::plain(&kind).into_owned(),
            detail,
            filter,
            edit: Edit::replace(span, format!("{quote}{open}{}{close}", &quoted[1..quoted.len() - 1])),
            snippet: None,
            extra_edit: None,
        }
    };
    Some(offers.into_iter().map(completion).collect())
}

/// What is left of a kind after `typed`. A word may be typed without its `text:`, and in small letters.
fn untyped_rest<'a>(kind: &'a str, typed: &str) -> Option<&'a str> {
    let rest = |text: &'a str| {
        let (head, rest) = text.split_at_checked(typed.len())?;
        head.eq_ignore_ascii_case(typed).then_some(rest)
    };
    word_name(kind).map_or(kind.strip_prefix(typed), |name| rest(kind).or_else(|| rest(name)))
}

/// Every word and object of the lexicon: those that form a rule on `cell`, then those on the board.
pub fn offers(level: &CompiledLevel, cell: Option<Cell>) -> Vec<KindOffer> {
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
        offers.push((rank, KindOffer { kind, detail, forms_rule: outcome.is_some() }));
        if role == Role::Noun && (lexicon.is_ordinary(word) || lexicon.means(word, Known::Level)) {
            offers.push((
                (true, true, !is_familiar),
                KindOffer { kind: object, detail: "object".into(), forms_rule: false },
            ));
        }
    }
    offers.sort_by(|(a_rank, a), (b_rank, b)| (a_rank, &a.kind).cmp(&(b_rank, &b.kind)));
    offers.into_iter().map(|(_, offer)| offer).collect()
}

/// A new object and a new word, between two entries of the list.
pub fn new_objects(analysis: &Analysis, offset: usize) -> Vec<Completion> {
    let Some(level) = typed_level(analysis) else { return Vec::new() };
    let spot = level.map.content.and_then(|list| cursor::entry_at(analysis.text(), list, offset));
    let around = level.map.object_at(offset).and_then(|object| level.map.of(object));
    let is_inside =
        around.is_some_and(|spans| (spans.whole.start() + 1..spans.whole.end()).contains(&offset));
    let (Some(spot), Some(editor), false) = (spot, analysis.editor(level), is_inside) else {
        return Vec::new();
    };
    let touching = spot.comma_before == Some(spot.span.start());
    let object = |fields| {
        let (before, after) =
            (if touching { "," } else { "" }, if spot.needs_comma_after { "," } else { "" });
        format!("{before}{}{after}", editor.object_text(offset, fields))
    };
    let (Cell { x, y }, typed) = (next_tile(level, offset), spot.span.of(analysis.text()));
    // Both items get the same filter. With a single match Neovim shows no menu, and CTRL-Y then
    // copies a character from the line above.
    let is_word = !typed.is_empty() && "word".starts_with(typed);
    let completion = |(label, prefix): (&str, String)| Completion {
        label: label.into(),
        detail: format!("a new {label} at {}", Cell { x, y }),
        filter: if is_word { "word" } else { "object" }.into(),
        edit: Edit::replace(spot.span, object([format!("\"{prefix}\""), x.to_string(), y.to_string()])),
        snippet: Some(Snippet {
            text: object([format!("\"{prefix}$1\""), format!("${{2:{x}}}"), format!("${{3:{y}}}")]),
            stops_at_kind: true,
        }),
        extra_edit: spot.comma_before.filter(|_| !touching).map(|at| Edit::insert(at, ",")),
    };
    let mut choices = [("object", String::new()), ("word", word_kind(""))];
    choices.rotate_left(is_word.into());
    choices.map(completion).into()
}

/// A free tile that goes on from the objects before `offset`, as the next word of a sentence would.
fn next_tile(level: &CompiledLevel, offset: usize) -> Cell {
    let board = &level.book.board;
    let before =
        board.objects().take(level.map.objects.partition_point(|spans| spans.whole.start() < offset));
    let (second_last, last) = before.fold((None, None), |(_, last), object| (last, Some(board.cell(object))));
    let goes_down = second_last.map(|cell: Cell| cell.step(Axis::Down, 1)) == last;
    let axis = if goes_down { Axis::Down } else { Axis::Across };
    let is_free =
        |&cell: &Cell| board.contains(cell) && board.objects().all(|object| board.cell(object) != cell);
    let mut candidates = last.into_iter().flat_map(|last| [last.step(axis, 1), last.step(axis.other(), 1)]);
    candidates.find(is_free).unwrap_or(Cell::new(0, 0))
}

/// A starter level, for a file that holds nothing but the start of the word `level`.
pub fn new_level(text: &str, offset: usize, lexicon: impl FnOnce() -> Arc<Lexicon>) -> Option<Completion> {
    let typed = text.trim();
    let start = text.len() - text.trim_start().len();
    let span = if typed.is_empty() { Span::at(offset) } else { Span::new(start, start + typed.len()) };
    let starter = ("level".starts_with(typed) && span.touches(offset)).then(|| starter_in(&lexicon()))?;
    Some(Completion {
        label: "level".into(),
        detail: "a babalint starter level".into(),
        filter: "level".into(),
        edit: Edit::replace(span, &starter),
        snippet: Some(Snippet {
            text: starter.replacen("\"width\": 9", "\"width\": ${1:9}", 1).replacen(
                "\"height\": 5",
                "\"height\": ${2:5}",
                1,
            ),
            stops_at_kind: false,
        }),
        extra_edit: None,
    })
}
