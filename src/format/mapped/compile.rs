//! Checks a table, and makes a format of it.

use serde_spanned::Spanned;

use super::format::Mapped;
use super::mapping::{EntryPart, FileShape, Framing, Grid, LevelPart, Mapping, ObjectLines, Separator, Tree};
use super::path::{JsonPath, MAX_PATHS, Paths};
use super::pattern::{Field, Pattern};
use super::spreadsheet::SEPARATORS;
use super::symbols::SymbolTable;
use super::table::{PatternKey, Table, Texts, Type, strings};
use crate::engine::Direction;
use crate::text::{Span, escape, phrase, suggest};

const MAX_LAYERS: i64 = 255;

/// The format, or else each mistake with its place in the config.
pub fn compile(table: &Table) -> Result<Mapped, Vec<(Span, String)>> {
    let mut checker = TableChecker { table, mistakes: Vec::new() };
    checker.check_keys();
    let alphabet = Box::new(checker.symbols());
    let shape = match table.shape.get_ref() {
        Type::Lines => {
            let patterns = checker.line();
            let is_used =
                |&separator: &char| patterns.iter().any(|pattern| pattern.source().contains(separator));
            let delimiter = SEPARATORS.into_iter().find(is_used).map(|separator| separator as u8);
            FileShape::Lines(
                checker.frame(false, delimiter),
                ObjectLines { patterns, caches: Default::default() },
            )
        }
        Type::Grid => {
            let grid = checker.grid();
            let delimiter = match &grid.separator {
                Separator::Text { text, has_quotes: true } if text.len() == 1 => text.bytes().next(),
                _ => None,
            };
            FileShape::Grid(checker.frame(true, delimiter), grid)
        }
        Type::Json => FileShape::Json(checker.tree()),
    };
    checker.mistakes.sort();
    match checker.mistakes.is_empty() {
        true => Ok(Mapped::new(Mapping { alphabet, is_y_up: table.y_up, shape })),
        false => Err(checker.mistakes),
    }
}

struct TableChecker<'a> {
    table: &'a Table,
    mistakes: Vec<(Span, String)>,
}

fn place<T>(value: &Spanned<T>) -> Span {
    Span::from(value.span())
}

/// The strings of a key, or else its default.
fn strings_or<'a>(key: &'a PatternKey, default: &'a str) -> Vec<(&'a str, Span)> {
    key.as_ref().map_or_else(|| vec![(default, Span::default()); usize::from(!default.is_empty())], strings)
}

impl TableChecker<'_> {
    fn check_keys(&mut self) {
        let table = self.table;
        let mut only_for = |types: &[Type], names: &str, name: &str, span: Option<Span>| {
            if let Some(span) = span.filter(|_| !types.contains(table.shape.get_ref())) {
                self.mistakes.push((
                    span,
                    format!("`{name}` is only for the type {names}; remove it, or change `type`"),
                ));
            }
        };
        for (name, key) in [("ignore", &table.ignore), ("header", &table.header), ("start", &table.start)] {
            only_for(&[Type::Lines, Type::Grid], r#""lines" or "grid""#, name, key.as_ref().map(place));
        }
        only_for(&[Type::Lines], r#""lines""#, "line", table.line.as_ref().map(place));
        only_for(&[Type::Grid], r#""grid""#, "separator", table.separator.as_ref().map(place));
        only_for(&[Type::Grid], r#""grid""#, "layers", table.layers.as_ref().map(place));
        let Table { levels, objects, text, kind, x, y, facing, width, height, solution, .. } = table;
        let names = "levels objects text kind x y facing width height solution".split(' ');
        for (name, key) in names.zip([levels, objects, text, kind, x, y, facing, width, height, solution]) {
            only_for(&[Type::Json], r#""json""#, name, key.as_ref().map(place));
        }
    }

    /// Each pattern must have the `required` fields, and may have the `optional` ones.
    fn patterns(
        &mut self,
        sources: Vec<(&str, Span)>,
        required: &[Field],
        optional: &[Field],
    ) -> Vec<Pattern> {
        let fields = [required, optional].concat();
        let check = |source| {
            let pattern = Pattern::parse(source, &fields)?;
            if let Some((typed, field)) = pattern.misspelt(&fields) {
                return Err(format!(
                    "`{{{}}}` stands for nothing; did you mean `{{{}}}`?",
                    escape::name(typed),
                    field.name()
                ));
            }
            let missing: Vec<_> = required
                .iter()
                .filter(|&&field| !pattern.has(field))
                .map(|field| format!("{{{}}}", field.name()))
                .collect();
            if missing.is_empty() {
                Ok(pattern)
            } else {
                Err(format!("this pattern needs {}", phrase::list(&missing, "and")))
            }
        };
        let checked =
            sources.into_iter().map(|(source, span)| check(source).map_err(|message| (span, message)));
        checked.filter_map(|checked| checked.map_err(|mistake| self.mistakes.push(mistake)).ok()).collect()
    }

    fn symbols(&mut self) -> SymbolTable {
        let (table, fields) = (self.table, [Field::Name, Field::Facing]);
        let mut facings = Vec::new();
        for (symbol, name) in &table.facings {
            match Direction::from_name(name.get_ref()) {
                Some(facing) => facings.push((symbol.clone(), facing)),
                None => {
                    let hint = suggest::did_you_mean(name.get_ref(), Direction::ALL.map(Direction::name));
                    let hint = hint.unwrap_or_else(|| "; expected right, up, left or down".into());
                    self.mistakes.push((
                        place(name),
                        format!("unknown direction `{}`{hint}", escape::name(name.get_ref())),
                    ));
                }
            }
        }
        SymbolTable {
            legend: table
                .legend
                .iter()
                .map(|(symbol, kind)| (symbol.get_ref().clone(), kind.clone()))
                .collect(),
            word: self.patterns(strings_or(&table.word, "text_{name}"), &[], &fields),
            object: self.patterns(strings_or(&table.object, ""), &[], &fields),
            facings,
        }
    }

    fn frame(&mut self, has_blank_rows: bool, delimiter: Option<u8>) -> Framing {
        let (table, fields) = (self.table, [Field::Width, Field::Height, Field::Name]);
        let header = match table.header.as_ref().map(|header| (header, header.get_ref())) {
            Some((_, Texts::List(lines))) => lines.iter().map(strings).collect(),
            Some((line, Texts::One(_))) => vec![strings(line)],
            None => Vec::new(),
        };
        Framing {
            ignore: self.patterns(strings_or(&table.ignore, ""), &[], &Field::NAMED),
            start: self.patterns(strings_or(&table.start, ""), &[], &fields),
            header: header.into_iter().map(|line| self.patterns(line, &[], &fields)).collect(),
            has_blank_rows,
            delimiter,
        }
    }

    fn line(&mut self) -> Vec<Pattern> {
        self.patterns(
            strings_or(&self.table.line, "{kind} {x} {y}*"),
            &[Field::Kind, Field::X, Field::Y],
            &[Field::Facing],
        )
    }

    fn grid(&mut self) -> Grid {
        let table = self.table;
        let separator = match table.separator.as_ref().map_or("", |separator| separator.get_ref()) {
            "" => Separator::Nothing,
            " " => Separator::Blanks(None),
            text => {
                let has_quotes = !text.contains('"')
                    && !table.legend.keys().any(|symbol| symbol.get_ref().starts_with('"'));
                Separator::Text { text: text.to_owned(), has_quotes }
            }
        };
        let is_long = |symbol: &&Spanned<String>| {
            separator == Separator::Nothing && symbol.get_ref().chars().count() > 1
        };
        if let Some(symbol) = table.legend.keys().find(is_long) {
            let shown = escape::name(symbol.get_ref());
            let message = format!(
                "`{shown}` can never be found, as each character is a tile; set `separator`, such as to \" \""
            );
            self.mistakes.push((place(symbol), message));
        }
        if let Some(layers) =
            table.layers.as_ref().filter(|layers| !(1..=MAX_LAYERS).contains(layers.get_ref()))
        {
            self.mistakes.push((place(layers), format!("`layers` must be from 1 to {MAX_LAYERS}")));
        }
        Grid { separator, layers: table.layers.as_ref().map_or(1, |layers| *layers.get_ref() as usize) }
    }

    fn tree(&mut self) -> Tree {
        let table = self.table;
        let level = [
            (LevelPart::Width, &table.width, "width"),
            (LevelPart::Height, &table.height, "height"),
            (LevelPart::Solution, &table.solution, "solution"),
            (LevelPart::Name, &None, "name"),
            (LevelPart::Words, &table.text, ""),
            (LevelPart::Objects, &table.objects, "objects.*"),
        ];
        let entry = [
            (EntryPart::X, &table.x, "x"),
            (EntryPart::Y, &table.y, "y"),
            (EntryPart::Kind, &table.kind, "kind"),
            (EntryPart::Facing, &table.facing, "facing"),
        ];
        Tree {
            levels: self.paths(&[((), &table.levels, "")], |()| false),
            level: self.paths(&level, LevelPart::is_entry),
            entry: self.paths(&entry, |_| false),
            names_facing: table.facing.is_some(),
        }
    }

    fn paths<T: Copy>(&mut self, keys: &[(T, &PatternKey, &str)], is_entry: fn(T) -> bool) -> Paths<T> {
        let mut paths = Vec::new();
        for &(part, key, default) in keys {
            for (source, span) in strings_or(key, default) {
                match JsonPath::parse(source, is_entry(part)) {
                    Ok(path) => paths.push((part, path)),
                    Err(message) => self.mistakes.push((span, message)),
                }
            }
        }
        if paths.len() > MAX_PATHS {
            self.mistakes.push((
                place(&self.table.shape),
                format!("this table has more paths than the limit of {MAX_PATHS}"),
            ));
        }
        Paths(paths)
    }
}
