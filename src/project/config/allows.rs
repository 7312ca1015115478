//! Adds and removes `[[allow]]` entries in a config's text, and leaves every other byte as it is.

use std::collections::BTreeSet;

use toml::de::DeTable;

use crate::engine::Cell;
use crate::text::{Edit, LineIndex, Span, Unit, line_ending};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NewAllow {
    /// Relative to the config, with forward slashes.
    pub file: String,
    pub level: Option<usize>,
    pub code: &'static str,
    pub cell: Option<Cell>,
}

impl NewAllow {
    fn pairs(&self) -> Vec<String> {
        let mut pairs = vec![
            format!("file = {}", toml::Value::from(self.file.as_str())),
            format!("code = \"{}\"", self.code),
        ];
        pairs.extend(self.level.map(|level| format!("level = {level}")));
        pairs.extend(self.cell.map(|cell| format!("cell = [{}, {}]", cell.x, cell.y)));
        pairs
    }
}

pub fn add_allows(text: &str, entries: &[NewAllow]) -> Edit {
    let newline = line_ending(text);
    // TOML forbids `[[allow]]` after `allow = [...]`, so such a list grows in place.
    let list_start =
        DeTable::parse(text).ok().and_then(|table| Some(table.get_ref().get("allow")?.span().start));
    if let Some(start) =
        list_start.filter(|&start| text[start..].starts_with('[') && !text[start..].starts_with("[["))
    {
        let inline = entries.iter().map(|entry| format!("{newline}  {{ {} }},", entry.pairs().join(", ")));
        return Edit::insert(start + 1, inline.collect::<String>());
    }
    let tables: Vec<_> = entries
        .iter()
        .map(|entry| format!("[[allow]]{newline}{}{newline}", entry.pairs().join(newline)))
        .collect();
    let blank_lines = if text.is_empty() { 0 } else { 2 - usize::from(text.ends_with('\n')) };
    Edit::insert(text.len(), newline.repeat(blank_lines) + &tables.join(newline))
}

/// Removes the entries whose `file` stands at one of these spans.
pub fn remove_allows(text: &str, stale: &BTreeSet<Span>) -> Vec<Edit> {
    let (Ok(table), lines) = (DeTable::parse(text), LineIndex::new(text, Unit::Byte)) else {
        return Vec::new();
    };
    let entries = table.get_ref().get("allow").and_then(|list| list.get_ref().as_array());
    let removal = |entry: &toml::Spanned<toml::de::DeValue>| {
        let (values, start) = (entry.get_ref().as_table()?, entry.span().start);
        let file = values.get("file")?.span();
        let span = if text[start..].starts_with('{') {
            let rest = text[entry.span().end..].trim_start_matches(' ');
            Span::new(
                text[..start].trim_end().len(),
                text.len() - rest.strip_prefix(',').unwrap_or(rest).len(),
            )
        } else {
            let last_line = lines.line(lines.line_of(values.values().map(|value| value.span().end).max()?));
            Span::new(start, text.len() - text[last_line.end()..].trim_start().len())
        };
        stale.contains(&Span::from(file)).then(|| Edit::delete(span))
    };
    entries.into_iter().flatten().filter_map(removal).collect()
}
