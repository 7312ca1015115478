//! Changes the entries of a config, and checks that nothing else has changed.

use foldhash::{HashMap, HashSet};
use serde_json::{Value, json};
use toml_edit::{Document, DocumentMut};

use super::lines::carry_over;
use super::{file, lists};
use crate::engine::Cell;
use crate::text::{Edit, Span, difference};

/// The keys of the config that hold a list of entries, each about one `file`.
const LISTS: [&str; 2] = ["allow", "solution"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NewAllow {
    /// Relative to the config, with forward slashes.
    pub file: String,
    pub level: Option<usize>,
    pub code: &'static str,
    pub cell: Option<Cell>,
}

/// A span identifies an entry: it is the span of that entry's `file` value.
#[derive(Clone, Debug)]
pub enum ConfigChange {
    Allow(NewAllow),
    Remove(Span),
    MoveAllow(Span, Cell),
    AddSolution { file: String, level: Option<usize>, keys: Keys },
    SetSolution(Span, Keys),
}

/// Keys of an entry, with their values.
pub type Keys = Vec<(&'static str, Value)>;

/// Makes `changes` in `current`. Their spans are in `as_read`, which another run may have added to since.
pub fn edit(as_read: &str, current: &str, changes: &[ConfigChange]) -> Result<String, String> {
    let mut expected = values(current)?;
    let mut document: DocumentMut = current.parse().map_err(|_| NOT_TOML)?;
    let unchanged = document.to_string();
    for list in LISTS {
        let ListChanges { removed, updated, added } = ListChanges::new(list, as_read, changes)?;
        let mut entries = expected[list].as_array().cloned().unwrap_or_default();
        let is_removed: Vec<bool> = entries.iter().map(|entry| removed.contains(entry)).collect();
        lists::remove(&mut document, list, &is_removed);
        entries.retain(|entry| !removed.contains(entry));

        for (index, entry) in entries.iter_mut().enumerate() {
            for (key, value) in updated.get(entry).into_iter().flatten() {
                lists::set(&mut document, list, index, key, value);
                entry[key] = value.clone();
            }
        }

        // A level has one solution, which another run may just have stored.
        let identity = |entry: &Value| {
            if list == "solution" { json!([entry["file"], entry["level"]]) } else { entry.clone() }
        };
        let mut present: HashSet<Value> = entries.iter().map(identity).collect();
        let added: Vec<Value> = added.into_iter().filter(|entry| present.insert(identity(entry))).collect();
        lists::append(&mut document, list, &added);
        entries.extend(added);
        expected[list] = entries.into();
    }
    let text = carry_over(&unchanged, &document.to_string(), current);
    if file::parse(&text).is_err() || values(&text)? != expected {
        return Err("the change would have altered more than its own entries".into());
    }
    Ok(text)
}

/// The same, for an editor to apply.
pub fn edits(text: &str, changes: &[ConfigChange]) -> Result<Vec<Edit>, String> {
    Ok(vec![difference(text, &edit(text, text, changes)?)])
}

const NOT_TOML: &str = "it is not valid TOML";

/// What a config says, whatever its layout. A list that is missing is an empty one.
fn values(text: &str) -> Result<Value, String> {
    let mut values: Value = toml_edit::de::from_str(text).map_err(|_| NOT_TOML)?;
    for list in LISTS {
        if values[list].is_null() {
            values[list] = json!([]);
        }
    }
    Ok(values)
}

/// The changes to one list, with each entry identified by its values.
#[derive(Default)]
struct ListChanges {
    removed: HashSet<Value>,
    updated: HashMap<Value, Keys>,
    added: Vec<Value>,
}

impl ListChanges {
    fn new(list: &str, as_read: &str, changes: &[ConfigChange]) -> Result<Self, String> {
        let (document, values) = (Document::parse(as_read).map_err(|_| NOT_TOML)?, values(as_read)?);
        let start = |index: usize| Some(document.get(list)?.get(index)?.get("file")?.span()?.start);
        let entries = values[list].as_array().into_iter().flatten().enumerate();
        let by_start: HashMap<usize, &Value> =
            entries.filter_map(|(index, entry)| Some((start(index)?, entry))).collect();
        let at = |span: &Span| by_start.get(&span.start()).copied().cloned();

        let mut plan = Self::default();
        for change in changes {
            match change {
                ConfigChange::Allow(NewAllow { file, level, code, cell }) if list == "allow" => {
                    let cell = cell.map(|cell| [cell.x, cell.y]);
                    plan.add(json!({"file": file, "code": code, "level": level, "cell": cell}));
                }
                ConfigChange::AddSolution { file, level, keys } if list == "solution" => {
                    plan.add(
                        [("file", json!(file)), ("level", json!(level))]
                            .into_iter()
                            .chain(keys.clone())
                            .collect(),
                    );
                }
                ConfigChange::Allow(_) | ConfigChange::AddSolution { .. } => {}
                ConfigChange::Remove(span) => plan.removed.extend(at(span)),
                ConfigChange::MoveAllow(span, cell) => {
                    plan.updated.extend(at(span).zip(Some(vec![("cell", json!([cell.x, cell.y]))])))
                }
                ConfigChange::SetSolution(span, keys) => {
                    plan.updated.extend(at(span).zip(Some(keys.clone())))
                }
            }
        }
        Ok(plan)
    }

    fn add(&mut self, mut entry: Value) {
        entry.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !value.is_null()));
        self.added.push(entry);
    }
}
