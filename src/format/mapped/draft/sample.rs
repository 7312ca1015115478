//! What has been guessed about a sample's layout.

use crate::engine::Cell;
use crate::text::escape;

#[derive(Default)]
pub struct Sample {
    /// The keys of its table, each with its value as TOML.
    pub keys: Vec<(&'static str, String)>,
    pub symbols: Vec<Placed>,
    /// Every tile is spelled out, so one of the symbols is likely to be nothing.
    pub is_grid: bool,
}

pub struct Placed {
    pub symbol: String,
    pub cell: Cell,
    /// It stands where only words do.
    pub is_text: bool,
}

impl Sample {
    pub fn of_type(name: &str) -> Self {
        let mut sample = Self { is_grid: name == "grid", ..Self::default() };
        sample.set("type", &[name], "");
        sample
    }

    /// Sets a key to a string or a list of them, unless that is its default.
    pub fn set(&mut self, key: &'static str, values: &[impl AsRef<str>], default: &str) {
        let quoted: Vec<_> = values.iter().map(|value| escape::json(value.as_ref())).collect();
        match values {
            [] => {}
            [only] if only.as_ref() == default => {}
            [_] if key != "header" => self.keys.push((key, quoted.concat())),
            _ => self.keys.push((key, format!("[{}]", quoted.join(", ")))),
        }
    }

    pub fn place(&mut self, symbol: &str, cell: Cell, is_text: bool) {
        self.symbols.push(Placed { symbol: symbol.to_owned(), cell, is_text });
    }
}

/// The value that comes most often, and how often. Of equals, the first.
pub fn commonest<T: Ord + Clone>(values: impl IntoIterator<Item = T>) -> Option<(T, usize)> {
    let mut counts = std::collections::BTreeMap::new();
    for (index, value) in values.into_iter().enumerate() {
        counts.entry(value).or_insert((0, std::cmp::Reverse(index))).0 += 1;
    }
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(value, (count, _))| (value, count))
}

pub fn push_new<T: PartialEq>(list: &mut Vec<T>, value: T) {
    if !list.contains(&value) {
        list.push(value);
    }
}
