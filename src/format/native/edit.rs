//! Writes changes into a native level.

use crate::engine::{Direction, ObjectId, write_moves};
use crate::format::edit::{EditPlan, LevelText, Notation, ObjectState, Refusal};
use crate::format::json::layout::{self, Layout, space_before};
use crate::format::keys::edits::{self as key_edits, DAMAGED};
use crate::text::{Edit, Span, escape, line_ending};

#[derive(Debug)]
pub struct NativeNotation;

impl Notation for NativeNotation {
    fn edits(&self, level: LevelText, plan: &EditPlan) -> Result<Vec<Edit>, Refusal> {
        let mut edits = key_edits::level_keys(level, plan, write_moves)?;
        if let Some((width, height)) = plan.size {
            let LevelText { board, map, .. } = level;
            for (span, old, new) in [(map.width, board.width, width), (map.height, board.height, height)] {
                if old != new {
                    edits.push(Edit::replace(span.ok_or(DAMAGED)?, new.to_string()));
                }
            }
        }
        for (object, thing) in plan.altered() {
            alter(level, object, thing, &mut edits)?;
        }
        for (object, codes) in plan.marks.iter().filter_map(|(object, codes)| Some(((*object)?, codes))) {
            let whole = level.map.objects[object.index()].whole;
            let codes = key_edits::strings(level, codes);
            edits.push(match layout::value_of(level.text, whole, "allow") {
                Some(list) => layout::push(level.text, list, &codes).ok_or(DAMAGED)?,
                None => {
                    layout::add_member(level.text, whole, "allow", &format!("[{codes}]")).ok_or(DAMAGED)?
                }
            });
        }
        edits.extend(list_edits(level, plan)?);
        Ok(edits)
    }

    fn object_text(&self, level: LevelText, offset: usize, fields: [String; 3]) -> String {
        Model::before(level, offset).object(fields, None)
    }
}

fn alter(level: LevelText, object: ObjectId, new: ObjectState, edits: &mut Vec<Edit>) -> Result<(), Refusal> {
    let (spans, old) = (level.map.objects[object.index()], ObjectState::of(level.board, object));
    edits.extend((old.kind != new.kind).then(|| Edit::replace(spans.kind, escape::json(new.kind))));
    edits.extend((old.cell.x != new.cell.x).then(|| Edit::replace(spans.x, new.cell.x.to_string())));
    edits.extend((old.cell.y != new.cell.y).then(|| Edit::replace(spans.y, new.cell.y.to_string())));
    if old.facing == new.facing {
        return Ok(());
    }
    let facing = escape::json(new.facing.name());
    let is_readable = |value: Span| {
        serde_json::from_str::<Option<String>>(value.of(level.text))
            .is_ok_and(|name| name.is_none_or(|name| Direction::from_name(&name).is_some()))
    };
    edits.push(match layout::value_of(level.text, spans.whole, "facing") {
        Some(value) if is_readable(value) => Edit::replace(value, facing),
        Some(_) => return Err(key_edits::unreadable("facing")),
        None => layout::add_member(level.text, spans.whole, "facing", &facing).ok_or(DAMAGED)?,
    });
    Ok(())
}

/// The edits of the list itself: objects that go, and new ones at its end.
fn list_edits(level: LevelText, plan: &EditPlan) -> Result<Vec<Edit>, Refusal> {
    let LevelText { text, map, .. } = level;
    let removed: Vec<Span> = plan.removed().map(|object| map.objects[object.index()].whole).collect();
    if plan.added.is_empty() {
        return Ok(layout::change_lists(text, &removed, &[]));
    }
    let list = map.content.ok_or(DAMAGED)?;
    let model = Model::before(level, list.end());
    let object = |thing: &ObjectState| {
        let fields = [escape::json(thing.kind), thing.cell.x.to_string(), thing.cell.y.to_string()];
        model.object(fields, Some(thing.facing).filter(|&facing| facing != Direction::default()))
    };
    let added: Vec<String> = plan.added.iter().map(object).collect();
    if let Some(last) = map.objects.last() {
        return Ok(layout::change_lists(text, &removed, &[(last.whole, added)]));
    }
    if !list.of(text).strip_suffix(']').is_some_and(|open| open[1..].trim().is_empty()) {
        return Err(DAMAGED.into());
    }
    // An empty list in a file of several lines opens up, one step deeper than its key.
    let inside = match space_before(text, map.anchor.start()).rsplit_once('\n') {
        Some((_, indent)) => {
            let start = format!("{}{indent}{indent}", line_ending(text));
            format!("{start}{}{}{indent}", added.join(&format!(",{start}")), line_ending(text))
        }
        None => added.join(&model.layout.comma),
    };
    Ok(vec![Edit::replace(Span::new(list.start() + 1, list.end() - 1), inside)])
}

/// The layout of an existing object, for new ones to copy.
struct Model {
    layout: Layout,
    /// Where its kind, x and y stand, which gives their order.
    places: [Span; 3],
}

impl Model {
    /// Of the last object that starts before `offset`, or else of the first.
    fn before(level: LevelText, offset: usize) -> Self {
        let objects = &level.map.objects;
        let before = objects.partition_point(|spans| spans.whole.start() < offset);
        match objects.get(before.saturating_sub(1)) {
            Some(spans) => {
                Self { layout: Layout::of(level.text, spans.whole), places: [spans.kind, spans.x, spans.y] }
            }
            None => Self { layout: Layout::plain(key_edits::is_spaced(level)), places: Default::default() },
        }
    }

    fn object(&self, values: [String; 3], facing: Option<Direction>) -> String {
        let mut fields: Vec<_> =
            self.places.into_iter().zip(["kind", "x", "y"].into_iter().zip(values)).collect();
        fields.sort_by_key(|(place, _)| *place);
        let facing = facing.map(|facing| ("facing", escape::json(facing.name())));
        self.layout.object(&fields.into_iter().map(|(_, field)| field).chain(facing).collect::<Vec<_>>())
    }
}
