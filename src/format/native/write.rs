//! Writes a level as native JSON, one object a line.

use crate::engine::{Board, Dialect, Direction, Expect, Move, Physics, Word, write_moves};
use crate::format::keys::values;
use crate::text::escape;

/// The keys of a native level beside its board.
#[derive(Default)]
pub struct Header<'a> {
    pub name: Option<&'a str>,
    pub dialect: Option<Dialect>,
    pub physics: Option<Physics>,
    pub solutions: &'a [Vec<Move>],
    pub expect: &'a [Expect],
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
    keys.extend(header.physics.map(|physics| format!("\"physics\": \"{}\"", physics.name())));
    if !header.solutions.is_empty() {
        keys.push(format!(
            "\"solution\": {}",
            values::inline(&values::solutions(header.solutions, write_moves), true)
        ));
    }
    if !header.expect.is_empty() {
        keys.push(format!("\"expect\": {}", values::inline(&values::expect(header.expect), true)));
    }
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
        let facing = match board.facing(object) {
            Direction::Right => String::new(),
            facing => format!(", \"facing\": \"{}\"", facing.name()),
        };
        format!("{{\"kind\": {kind}, \"x\": {}, \"y\": {}{facing}{allow}}}", cell.x, cell.y)
    });
    keys.push(format!("\"objects\": {}", one_a_line(objects)));
    format!("{{\n  {}\n}}\n", keys.join(",\n  "))
}

fn word(word: &Word) -> String {
    let accepts = word.accepts.as_ref().map_or_else(String::new, |accepts| {
        let roles: Vec<_> = accepts.roles.iter().map(|role| role.name()).collect();
        format!(", \"accepts\": {{\"roles\": {}, \"words\": {}}}", inline(&roles), inline(&accepts.words))
    });
    let means = word
        .means
        .as_deref()
        .map_or_else(String::new, |means| format!(", \"means\": {}", escape::json(means)));
    let spellable = if word.spellable == Some(false) { ", \"spellable\": false" } else { "" };
    format!(
        "{{\"name\": {}, \"role\": \"{}\"{means}{accepts}{spellable}}}",
        escape::json(&word.name),
        word.role.name()
    )
}

fn inline(strings: &[impl AsRef<str>]) -> String {
    format!("[{}]", strings.iter().map(|text| escape::json(text.as_ref())).collect::<Vec<_>>().join(", "))
}

fn one_a_line(entries: impl Iterator<Item = String>) -> String {
    let entries: Vec<_> = entries.collect();
    if entries.is_empty() { "[]".into() } else { format!("[\n    {}\n  ]", entries.join(",\n    ")) }
}
