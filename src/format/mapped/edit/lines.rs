//! Writes changes into a file with one object a line.

use foldhash::HashMap;

use super::context::{self, Alteration, EditContext};
use super::speller::Wanted;
use crate::engine::word_name;
use crate::format::edit::{ObjectState, Refusal};
use crate::format::mapped::mapping::Framing;
use crate::format::mapped::pattern::{Field, Pattern};
use crate::format::mapped::{lines, spreadsheet};
use crate::text::{Edit, Span};

const NO_MODEL: &str =
    "Type the first object of this level yourself, so that others can be copied from its line.";

pub fn edits(context: &EditContext, frame: &Framing, patterns: &[Pattern]) -> Result<Vec<Edit>, Refusal> {
    let (text, map, board) = (context.level.text, context.level.map, context.level.board);
    let mut edits = context.resize();
    for alteration in context.alterations() {
        edits.extend(alter(context, frame, patterns, &alteration)?);
    }
    let line_of =
        |object: crate::engine::ObjectId| context::line_around(text, map.objects[object.index()].whole);
    edits.extend(context.plan.removed().map(|object| context::delete_line(text, line_of(object))));
    if context.plan.added.is_empty() {
        return Ok(edits);
    }
    // A new line is a copy of the most alike, which keeps whatever a `*` stands for.
    let mut models = HashMap::default();
    let mut new_line = |new: ObjectState<'_>| {
        let model = *models.entry(new.kind.to_owned()).or_insert_with(|| {
            let is_word = word_name(new.kind).is_some();
            EditContext::last_of(board, |kind| kind == new.kind)
                .or_else(|| EditContext::last_of(board, |kind| word_name(kind).is_some() == is_word))
                .or(board.objects().last())
        });
        let Some(model) = model else {
            return written(context, patterns, new).and_then(|line| line.ok_or(NO_MODEL.into()));
        };
        let alteration = Alteration { spans: map.objects[model.index()], old: context.before(model), new };
        Ok(context::copy_with(text, line_of(model), alter(context, frame, patterns, &alteration)?))
    };
    let lines = context.added().map(&mut new_line).collect::<Result<Vec<_>, _>>()?;
    let last = board.objects().last();
    let after = last.map_or_else(|| context::line_around(text, Span::at(map.whole.end())), line_of);
    edits.push(context::add_lines(
        text,
        after,
        last.is_some_and(|last| context.after(last).is_none()),
        &lines,
    ));
    Ok(edits)
}

fn alter(
    context: &EditContext,
    frame: &Framing,
    patterns: &[Pattern],
    &Alteration { spans, old, new }: &Alteration,
) -> Result<Vec<Edit>, Refusal> {
    let text = context.level.text;
    let captures = spreadsheet::fit(patterns, frame.delimiter, text, spans.whole).unwrap_or_default();
    let facing = captures.get(Field::Facing);
    // Of two patterns, only the longer may have room for a facing.
    if old.facing != new.facing && facing.is_none() {
        let with_facing: Vec<_> =
            patterns.iter().filter(|pattern| pattern.has(Field::Facing)).cloned().collect();
        let has_more = captures
            .get(Field::Y)
            .is_some_and(|y| y.end().max(spans.kind.end()).max(spans.x.end()) < spans.whole.end());
        if let Some(line) = written(context, &with_facing, new)?.filter(|_| !has_more) {
            return Ok(vec![Edit::replace(spans.whole, line)]);
        }
    }
    let (typed, second) = (lines::symbol(text, &captures).0, captures.get(Field::MoreKind));
    let wanted =
        Wanted { kind: new.kind, facing: Some(new.facing).filter(|_| facing.is_none()), is_text: false };
    let symbol =
        context.symbol(Some((&typed, old)), wanted, &|symbol| second.is_none() || symbol.contains(' '))?;
    let mut edits = Vec::new();
    match (captures.get(Field::Kind), second.zip(symbol.split_once(' '))) {
        _ if symbol == typed => {}
        (Some(first), Some((second, (head, tail)))) => {
            edits.extend([Edit::replace(first, head), Edit::replace(second, tail)])
        }
        _ if spans.kind.of(text) != typed => {
            edits.push(Edit::replace(spans.kind, symbol.replace('"', "\"\"")))
        }
        _ => edits.push(Edit::replace(spans.kind, symbol)),
    }
    edits.extend((old.cell.x != new.cell.x).then(|| context::number(text, spans.x, new.cell.x)));
    edits.extend((old.cell.y != new.cell.y).then(|| context::number(text, spans.y, new.cell.y)));
    if let Some(span) = facing.filter(|_| old.facing != new.facing) {
        edits.push(Edit::replace(span, context.facing_symbol(span.of(text), new.facing)?));
    }
    Ok(edits)
}

/// A new line from the first pattern that has no `*` before its end.
fn written(context: &EditContext, patterns: &[Pattern], new: ObjectState) -> Result<Option<String>, Refusal> {
    let Some(pattern) = patterns.iter().find(|pattern| !pattern.hides_text()) else { return Ok(None) };
    let facing = Some(new.facing).filter(|_| !pattern.has(Field::Facing));
    let symbol = context.symbol(None, Wanted { kind: new.kind, facing, is_text: false }, &|_| true)?;
    let halves = symbol.split_once(' ').filter(|_| pattern.has(Field::MoreKind));
    Ok(pattern.write(&|field| match field {
        Field::X => Some(new.cell.x.to_string()),
        Field::Y => Some(new.cell.y.to_string()),
        Field::Facing => Some(context.mapping.alphabet.facing_symbol(new.facing)),
        Field::Kind => Some(halves.map_or(&symbol[..], |halves| halves.0).to_owned()),
        _ => halves.map(|halves| halves.1.to_owned()),
    }))
}
