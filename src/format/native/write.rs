//! Writes a level as native JSON, one object a line.

use crate::engine::{Board, Cell, Dialect, Word, word_kind};
use crate::text::escape;

/// The keys of a native level beside its board.
#[derive(Default)]
pub struct Header<'a> {
    pub name: Option<&'a str>,
    pub dialect: Option<Dialect>,
    pub allow: Vec<&'a str>,
    pub words: Vec<Word>,
}

/// `marks_on` gives the `allow` codes of the object with that index.
pub fn native<'a>(board: &Board, header: &Header, marks_on: impl Fn(usize) -> Vec<&'a str>) -> String {
    let mut keys = Vec::new();
    keys.extend(header.name.map(|name| format!("\"name\": {}", escape::json(name))));
    keys.push(format!("\"width\": {}", board.width));
    keys.push(format!("\"height\": {}", board.height));
    keys.extend(header.dialect.map(|dialect| format!("\"dialect\": \"{}\"", dialect.name())));
    if !header.allow.is_empty() {
        keys.push(format!("\"allow\": {}", inline(&header.allow)));
    }
    if !header.words.is_empty() {
        keys.push(format!("\"words\": {}", one_a_line(header.words.iter().map(word))));
    }
    let objects = board.objects().map(|object| {
        let (kind, cell, marks) =
            (escape::json(board.kind(object)), board.cell(object), marks_on(object.index()));
        let allow = if marks.is_empty() { String::new() } else { format!(", \"allow\": {}", inline(&marks)) };
        format!("{{\"kind\": {kind}, \"x\": {}, \"y\": {}{allow}}}", cell.x, cell.y)
    });
    keys.push(format!("\"objects\": {}", one_a_line(objects)));
    format!("{{\n  {}\n}}\n", keys.join(",\n  "))
}

/// The smallest level that can be played and won.
pub fn starter() -> String {
    let mut board = Board::new(9, 5);
    let words = [("BABA", 0), ("IS", 1), ("YOU", 2), ("FLAG", 6), ("IS", 7), ("WIN", 8)];
    for (name, x) in words {
        board.place(&word_kind(name), Cell::new(x, 0));
    }
    for (kind, x) in [("baba", 1), ("flag", 7)] {
        board.place(kind, Cell::new(x, 3));
    }
    native(&board, &Header::default(), |_| Vec::new())
}

fn word(word: &Word) -> String {
    let accepts = word.accepts.as_ref().map_or_else(String::new, |accepts| {
        let roles: Vec<_> = accepts.roles.iter().map(|role| role.name()).collect();
        format!(", \"accepts\": {{\"roles\": {}, \"words\": {}}}", inline(&roles), inline(&accepts.words))
    });
    format!("{{\"name\": {}, \"role\": \"{}\"{accepts}}}", escape::json(&word.name), word.role.name())
}

fn inline(strings: &[impl AsRef<str>]) -> String {
    format!("[{}]", strings.iter().map(|text| escape::json(text.as_ref())).collect::<Vec<_>>().join(", "))
}

fn one_a_line(entries: impl Iterator<Item = String>) -> String {
    let entries: Vec<_> = entries.collect();
    if entries.is_empty() { "[]".into() } else { format!("[\n    {}\n  ]", entries.join(",\n    ")) }
}
