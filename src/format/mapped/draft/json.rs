//! Guesses where a JSON sample keeps its objects and its size.

use serde_json::Value;

use super::names::name_in;
use super::sample::{Sample, commonest, push_new};
use crate::engine::{Cell, Direction};
use crate::format::mapped::path::MAX_PATHS;

/// Something that may be an object, with the paths within it.
struct SampleEntry<'a> {
    /// From the level's top. An index is `*` already.
    path: Vec<&'a str>,
    symbol: String,
    cell: Cell,
    /// Of its kind, x and y, and of its facing if it has one.
    fields: Vec<String>,
}

pub fn sample(root: &Value) -> Option<Sample> {
    let mut sample = Sample::of_type("json");
    let lists = root
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| ["levels", "stages", "maps", "puzzles"].contains(&&*key.to_lowercase()));
    let first_level =
        lists.filter_map(|(key, list)| Some((key, list.get(0).filter(|first| first.is_object())?))).next();
    let level = first_level.map_or(root, |(_, level)| level);
    sample.set("levels", &Vec::from_iter(first_level.map(|(key, _)| format!("{key}.*"))), "");

    let mut entries = Vec::new();
    find_entries(level, &mut Vec::new(), &mut entries);
    if entries.is_empty() {
        let path = find_grid(level, &mut sample)?;
        sample.set("objects", &[path], "");
    } else {
        describe(&entries, &mut sample);
    }
    let scalars = scalars(level, 3);
    let numbers = || scalars.iter().filter(|(_, value)| value.is_u64()).map(|(path, _)| path);
    for (key, names) in [
        ("width", ["width", "cols", "columns", "size.0", "size.x", ".w"]),
        ("height", ["height", "rows", "rows", "size.1", "size.y", ".h"]),
    ] {
        let is_side = |path: &&String| {
            let path = format!(".{}", path.to_lowercase());
            names.iter().any(|name| path.ends_with(name))
                && !["tile", "cell", "pixel"].iter().any(|part| path.contains(part))
        };
        sample.set(
            key,
            &Vec::from_iter(numbers().filter(is_side).min_by_key(|path| path.matches('.').count())),
            key,
        );
    }
    Some(sample)
}

/// The strings and numbers within a value, with their paths. Long lists hold things, not fields.
fn scalars(value: &Value, depth: usize) -> Vec<(String, &Value)> {
    let mut children: Vec<(String, &Value)> = match value {
        Value::Object(members) if depth > 0 => {
            members.iter().map(|(key, value)| (key.clone(), value)).collect()
        }
        Value::Array(items)
            if depth > 0
                && items.len() <= 6
                && !items.iter().any(|item| item.is_object() || item.is_array()) =>
        {
            items.iter().enumerate().map(|(index, value)| (index.to_string(), value)).collect()
        }
        _ => Vec::new(),
    };
    children.retain(|(key, _)| is_step(key));
    let mut found = Vec::new();
    for (key, child) in children {
        found.extend(
            scalars(child, depth - 1).into_iter().map(|(path, value)| (format!("{key}.{path}"), value)),
        );
        found.extend((child.is_string() || child.is_number()).then_some((key, child)));
    }
    found
}

fn find_entries<'a>(value: &'a Value, path: &mut Vec<&'a str>, entries: &mut Vec<SampleEntry<'a>>) {
    let children: Vec<(&str, &Value)> = match value {
        Value::Object(members) => members.iter().map(|(key, value)| (key.as_str(), value)).collect(),
        Value::Array(items) => items.iter().map(|item| ("*", item)).collect(),
        _ => return,
    };
    for (step, child) in children {
        // A key that no path can spell is still one of all keys.
        path.push(if is_step(step) { step } else { "*" });
        match entry(child, path).filter(|_| path.contains(&"*")) {
            Some(entry) => entries.push(entry),
            None => find_entries(child, path, entries),
        }
        path.pop();
    }
}

fn entry<'a>(value: &Value, path: &[&'a str]) -> Option<SampleEntry<'a>> {
    let fields = scalars(value, 2);
    let numbers = || fields.iter().filter_map(|(path, value)| Some((path, value.as_f64()? as i64)));
    let coordinate = |letter: &str, name: &str, index: &str| {
        let last = |path: &str| path.rsplit(['.', '_']).next().unwrap_or_default().to_lowercase();
        let by_name = numbers().find(|(path, _)| {
            last(path) == letter || last(path).starts_with(name) || path.ends_with(&letter.to_uppercase())
        });
        by_name
            .or_else(|| numbers().nth(usize::from(index == "1")).filter(|_| value.is_array()))
            .or_else(|| numbers().find(|(path, _)| last(path) == index))
    };
    let ((x_path, x), (y_path, y)) = (coordinate("x", "col", "0")?, coordinate("y", "row", "1")?);
    let strings = || fields.iter().filter_map(|(path, value)| Some((path, value.as_str()?)));
    let facing = strings().find(|(path, name)| Direction::from_name(name).is_some() && !is_kind_key(path));
    let others = || strings().filter(|other| Some(*other) != facing);
    let named = others()
        .find(|(_, symbol)| name_in(symbol).is_some())
        .or_else(|| others().find(|(path, _)| is_kind_key(path)));
    let (kind_path, symbol) = match named.or(others().next()) {
        Some((path, symbol)) => (path, symbol.to_owned()),
        None => {
            numbers().find(|(path, _)| is_kind_key(path)).map(|(path, number)| (path, number.to_string()))?
        }
    };
    let fields =
        [kind_path, x_path, y_path].into_iter().chain(facing.map(|(path, _)| path)).cloned().collect();
    Some(SampleEntry { path: path.to_vec(), symbol, cell: Cell::new(x, y), fields })
}

fn is_step(key: &str) -> bool {
    !key.is_empty() && !key.contains(['.', '[', '{'])
}

fn is_kind_key(path: &str) -> bool {
    ["kind", "type", "name", "id", "sprite"].iter().any(|name| path.to_lowercase().ends_with(name))
}

fn describe(entries: &[SampleEntry], sample: &mut Sample) {
    // A key that is a kind, or that has siblings of its shape, differs from level to level.
    let general = |entry: &SampleEntry| {
        let mut steps = entry.path.clone();
        for index in 1..steps.len() {
            let is_sibling = |other: &SampleEntry| {
                other.path.len() == steps.len()
                    && other.path[0] == steps[0]
                    && other.path[index] != entry.path[index]
            };
            if steps[index] != "*" && (name_in(steps[index]).is_some() || entries.iter().any(is_sibling)) {
                steps[index] = "*";
            }
        }
        steps.join(".")
    };
    let (mut lists, mut fields): ([Vec<String>; 2], [Vec<&str>; 4]) = Default::default();
    for run in entries.chunk_by(|a, b| a.path == b.path) {
        let is_text = ["words", "text", "texts", "rules"].contains(&&*run[0].path[0].to_lowercase());
        push_new(&mut lists[usize::from(is_text)], general(&run[0]));
        for (index, paths) in fields.iter_mut().enumerate() {
            commonest(run.iter().filter_map(|entry| entry.fields.get(index)))
                .inspect(|(path, _)| push_new(paths, path.as_str()));
        }
        run.iter().for_each(|entry| sample.place(&entry.symbol, entry.cell, is_text));
    }
    lists.iter_mut().for_each(|paths| paths.truncate(MAX_PATHS / 4));
    fields.iter_mut().for_each(|paths| paths.truncate(MAX_PATHS / 4));
    sample.set("objects", &lists[0], "objects.*");
    sample.set("text", &lists[1], "");
    for (key, paths) in ["kind", "x", "y", "facing"].into_iter().zip(fields) {
        sample.set(key, &paths, key);
    }
}

/// The path to the entries of the first list of rows.
fn find_grid(value: &Value, sample: &mut Sample) -> Option<String> {
    let rows: Option<Vec<&Vec<Value>>> =
        value.as_array().and_then(|rows| rows.iter().map(Value::as_array).collect());
    let Some(rows) = rows.filter(|rows| rows.len() > 1) else {
        return value.as_object()?.iter().find_map(|(key, child)| {
            Some(format!("{}.{}", if is_step(key) { key } else { "*" }, find_grid(child, sample)?))
        });
    };
    let has_stacks = rows.iter().copied().flatten().any(Value::is_array);
    for (y, row) in (0..).zip(rows) {
        for (x, tile) in (0..).zip(row) {
            for symbol in tile.as_array().map_or(std::slice::from_ref(tile), Vec::as_slice) {
                let number = symbol.as_number().map(ToString::to_string);
                symbol
                    .as_str()
                    .or(number.as_deref())
                    .inspect(|symbol| sample.place(symbol, Cell::new(x, y), false));
            }
        }
    }
    sample.is_grid = true;
    (!sample.symbols.is_empty()).then(|| if has_stacks { "{y}.{x}.*" } else { "{y}.{x}" }.to_owned())
}
