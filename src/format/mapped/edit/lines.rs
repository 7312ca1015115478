//! Writes changes into a file with one object a line.

use foldhash::HashMap;

use super::job::{self, Alteration, Job};
use super::speller::Wanted;
use crate::engine::word_name;
use crate::format::edit::{Refusal, Thing};
use crate::format::mapped::mapping::Frame;
use crate::format::mapped::pattern::{Field, Pattern};
use crate::format::mapped::{lines, spreadsheet};
use crate::text::{Edit, Span};

const NO_MODEL: &str =
    "Type the first object of this level yourself, so that others can be copied from its line.";

pub fn edits(job: &Job, frame: &Frame, patterns: &[Pattern]) -> Result<Vec<Edit>, Refusal> {
    let (text, map, board) = (job.level.text, job.level.map, job.level.board);
    let mut edits = job.resize();
    for alteration in job.alterations() {
        edits.extend(alter(job, frame, patterns, &alteration)?);
    }
    let line_of = |object: crate::engine::ObjectId| job::line_around(text, map.objects[object.index()].whole);
    edits.extend(job.plan.removed().map(|object| job::delete_line(text, line_of(object))));
    if job.plan.added.is_empty() {
        return Ok(edits);
    }
    // A new line is a copy of the most alike, which keeps whatever a `*` stands for.
    let mut models = HashMap::default();
    let mut new_line = |new: Thing<'_>| {
        let model = *models.entry(new.kind.to_owned()).or_insert_with(|| {
            let is_word = word_name(new.kind).is_some();
            Job::last_of(board, |kind| kind == new.kind)
                .or_else(|| Job::last_of(board, |kind| word_name(kind).is_some() == is_word))
                .or(board.objects().last())
        });
        let Some(model) = model else {
            return written(job, patterns, new).and_then(|line| line.ok_or(NO_MODEL.into()));
        };
        let alteration = Alteration { spans: map.objects[model.index()], old: job.before(model), new };
        Ok(job::copy_with(text, line_of(model), alter(job, frame, patterns, &alteration)?))
    };
    let lines = job.added().map(&mut new_line).collect::<Result<Vec<_>, _>>()?;
    let last = board.objects().last();
    let after = last.map_or_else(|| job::line_around(text, Span::at(map.whole.end())), line_of);
    edits.push(job::add_lines(text, after, last.is_some_and(|last| job.after(last).is_none()), &lines));
    Ok(edits)
}

fn alter(
    job: &Job,
    frame: &Frame,
    patterns: &[Pattern],
    &Alteration { spans, old, new }: &Alteration,
) -> Result<Vec<Edit>, Refusal> {
    let text = job.level.text;
    let captures = spreadsheet::fit(patterns, frame.delimiter, text, spans.whole).unwrap_or_default();
    let facing = captures.get(Field::Facing);
    // Of two patterns, only the longer may have room for a facing.
    if old.facing != new.facing && facing.is_none() {
        let with_facing: Vec<_> =
            patterns.iter().filter(|pattern| pattern.has(Field::Facing)).cloned().collect();
        let has_more = captures
            .get(Field::Y)
            .is_some_and(|y| y.end().max(spans.kind.end()).max(spans.x.end()) < spans.whole.end());
        if let Some(line) = written(job, &with_facing, new)?.filter(|_| !has_more) {
            return Ok(vec![Edit::replace(spans.whole, line)]);
        }
    }
    let (typed, second) = (lines::symbol(text, &captures).0, captures.get(Field::MoreKind));
    let wanted = Wanted {
        kind: new.kind,
        facing: Some(new.facing).filter(|_| facing.is_none()),
        is_text: false,
        old: None,
    };
    let symbol =
        job.symbol(Some((&typed, old)), wanted, &|symbol| second.is_none() || symbol.contains(' '))?;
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
    edits.extend((old.cell.x != new.cell.x).then(|| job::number(text, spans.x, new.cell.x)));
    edits.extend((old.cell.y != new.cell.y).then(|| job::number(text, spans.y, new.cell.y)));
    if let Some(span) = facing.filter(|_| old.facing != new.facing) {
        edits.push(Edit::replace(span, job.facing_symbol(span.of(text), new.facing)?));
    }
    Ok(edits)
}

/// A line made from the first pattern that says all there is in one.
fn written(job: &Job, patterns: &[Pattern], new: Thing) -> Result<Option<String>, Refusal> {
    let Some(pattern) = patterns.iter().find(|pattern| !pattern.hides_text()) else { return Ok(None) };
    let facing = Some(new.facing).filter(|_| !pattern.has(Field::Facing));
    let symbol = job.symbol(None, Wanted { kind: new.kind, facing, is_text: false, old: None }, &|_| true)?;
    let halves = symbol.split_once(' ').filter(|_| pattern.has(Field::MoreKind));
    Ok(pattern.write(&|field| match field {
        Field::X => Some(new.cell.x.to_string()),
        Field::Y => Some(new.cell.y.to_string()),
        Field::Facing => Some(job.mapping.alphabet.facing_symbol(new.facing)),
        Field::Kind => Some(halves.map_or(&symbol[..], |halves| halves.0).to_owned()),
        _ => halves.map(|halves| halves.1.to_owned()),
    }))
}
