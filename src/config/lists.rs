//! Changes a list of tables, written as `[[key]]` or as `key = [...]`, and keeps the
//! comments around them.

use std::collections::BTreeMap;

use serde_json::Value;
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Table};

pub fn append(document: &mut DocumentMut, list: &str, entries: &[Value]) {
    if entries.is_empty() {
        return;
    }
    if let Some(array) = document.get_mut(list).and_then(Item::as_array_mut) {
        return entries.iter().for_each(|entry| append_inline(array, inline_table(entry)));
    }
    let mut position = 0;
    each_header(document, &mut |own, _| position = position.max(own));
    // The new tables go to the very end, below any comment that stands there.
    let mut above = text(Some(document.trailing())).trim_end().to_owned();
    above += match (above.is_empty(), document.to_string().trim().is_empty()) {
        (false, _) => "\n\n",
        (true, false) => "\n",
        (true, true) => "",
    };
    document.set_trailing("");
    let item = document.entry(list).or_insert(ArrayOfTables::new().into());
    let Some(tables) = item.as_array_of_tables_mut() else { return };
    for entry in entries {
        let mut table = inline_table(entry).into_table();
        position += 1;
        table.set_position(Some(position));
        table.decor_mut().set_prefix(std::mem::replace(&mut above, "\n".into()));
        tables.push(table);
    }
}

/// Gives the entry a line of its own, below the comment on the one before it.
fn append_inline(array: &mut Array, entry: InlineTable) {
    let (mut tail, mut indent) = (text(Some(array.trailing())).to_owned(), "  ".to_owned());
    if let Some(last) = array.get_mut(array.len().saturating_sub(1)) {
        tail.insert_str(0, text(last.decor().suffix()));
        if let Some((_, own)) = text(last.decor().prefix()).rsplit_once('\n') {
            indent = own.to_owned();
        }
        last.decor_mut().set_suffix("");
    }
    let (comments, before_bracket) = tail.rsplit_once('\n').unwrap_or_default();
    array.push_formatted(toml_edit::Value::from(entry).decorated(format!("{comments}\n{indent}"), ""));
    array.set_trailing(format!("\n{before_bracket}"));
    array.set_trailing_comma(true);
}

/// Sets one key of an entry. A comment beside it stays.
pub fn set(document: &mut DocumentMut, list: &str, index: usize, key: &str, value: &Value) {
    let entry = document.get_mut(list).and_then(|list| list.get_mut(index));
    let Some(entry) = entry.and_then(Item::as_table_like_mut) else { return };
    let mut new = toml_value(value);
    match entry.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => drop(entry.insert(key, new.into())),
    }
}

/// `is_removed` has one flag for each entry.
pub fn remove(document: &mut DocumentMut, list: &str, is_removed: &[bool]) {
    let mut flags = is_removed.iter();
    match document.get_mut(list) {
        Some(Item::Value(toml_edit::Value::Array(array))) => remove_inline(array, is_removed),
        Some(Item::ArrayOfTables(tables)) => {
            let mut orphans = BTreeMap::new();
            tables.retain(|table| {
                let goes = flags.next() == Some(&true);
                let above =
                    || (table.position().unwrap_or_default(), text(table.decor().prefix()).to_owned());
                orphans.extend(goes.then(above));
                !goes
            });
            move_comments_down(document, orphans);
        }
        _ => {}
    }
}

/// Keeps the comments above each removed table, by moving them to the next table that is left.
fn move_comments_down(document: &mut DocumentMut, mut orphans: BTreeMap<isize, String>) {
    let joined =
        |above: String, own: &str| if above.is_empty() { own.to_owned() } else { above + own.trim_start() };
    let mut heirs: BTreeMap<isize, Option<String>> = BTreeMap::new();
    each_header(document, &mut |position, _| drop(heirs.insert(position, None)));
    let mut last = String::new();
    while let Some((position, own)) = orphans.pop_first() {
        let heir = heirs.range_mut(position..).next().map(|(_, above)| above.get_or_insert_default());
        let above = heir.unwrap_or(&mut last);
        *above = joined(std::mem::take(above), &own);
    }
    each_header(document, &mut |position, table| {
        if let Some(above) = heirs.remove(&position).flatten() {
            let prefix = above + text(table.decor().prefix()).trim_start();
            table.decor_mut().set_prefix(prefix);
        }
    });
    if !last.trim().is_empty() {
        document.set_trailing(joined(last, text(Some(document.trailing()))));
    }
}

fn remove_inline(array: &mut Array, is_removed: &[bool]) {
    let mut comments = String::new();
    // A comment runs to the end of its line, so what follows one must start a new line or be one.
    let joined = |comments: String, next: &str| {
        let breaks = comments.is_empty() || next.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
        comments + if breaks { "" } else { "\n" } + next
    };
    for (entry, &goes) in array.iter_mut().zip(is_removed) {
        if goes {
            let around = [entry.decor().prefix(), entry.decor().suffix()].map(text);
            for space in around.into_iter().filter(|space| space.contains('#')) {
                comments = joined(comments, space.trim_end());
            }
        } else if !comments.is_empty() {
            let prefix = joined(std::mem::take(&mut comments), text(entry.decor().prefix()));
            entry.decor_mut().set_prefix(prefix);
        }
    }
    let lost_last = array.iter().last().filter(|_| is_removed.last() == Some(&true));
    let closes_below = lost_last.is_some_and(|last| text(last.decor().suffix()).contains('\n'));
    let trailing = text(Some(array.trailing())).to_owned() + if closes_below { "\n" } else { "" };
    array.set_trailing(joined(comments, &trailing));
    let mut flags = is_removed.iter();
    array.retain(|_| flags.next() != Some(&true));
}

/// Visits each table that has a header, with its place among them.
fn each_header(document: &mut DocumentMut, visit: &mut dyn FnMut(isize, &mut Table)) {
    struct Headers<'a>(&'a mut dyn FnMut(isize, &mut Table));

    impl VisitMut for Headers<'_> {
        fn visit_table_mut(&mut self, table: &mut Table) {
            if let Some(position) = table.position().filter(|_| !table.is_implicit() && !table.is_dotted()) {
                self.0(position, table);
            }
            visit_mut::visit_table_mut(self, table);
        }
    }
    document.iter_mut().for_each(|(_, item)| Headers(visit).visit_item_mut(item));
}

fn inline_table(entry: &Value) -> InlineTable {
    entry.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), toml_value(value))).collect()
}

/// Entries hold only text, whole numbers, and lists and tables of them.
fn toml_value(value: &Value) -> toml_edit::Value {
    match value {
        Value::Array(items) => items.iter().map(toml_value).collect(),
        Value::Object(_) => inline_table(value).into(),
        Value::String(text) => text.into(),
        _ => value.as_i64().unwrap_or_default().into(),
    }
}

fn text(space: Option<&RawString>) -> &str {
    space.and_then(RawString::as_str).unwrap_or_default()
}
