//! Guesses the layout of a sample that is not JSON: one object a line, or a grid.

use super::names::name_in;
use super::sample::{Sample, commonest, push_new};
use crate::engine::{Cell, Direction};
use crate::format::mapped::mapping::Separator;
use crate::format::mapped::pattern::{Field, Pattern};
use crate::format::mapped::tiles::{self, RowTiles};
use crate::text::Span;

const SEPARATORS: [&str; 4] = [",", ";", "\t", "|"];
const COMMENTS: [(&str, &str); 4] = [("#", "#*"), ("//", "//*"), ("--", "--*"), ("[", "[*]")];

pub fn sample(text: &str) -> Option<Sample> {
    let lines: Vec<&str> = text.split(['\n', '\r']).filter(|line| !line.is_empty()).collect();
    object_lines(&lines).or_else(|| grid(&lines))
}

/// The fields of a line, each with what stands before it.
fn split(line: &str) -> Vec<(&str, &str)> {
    let is_gap = |character: char| character.is_whitespace() || matches!(character, ',' | ';' | '(' | ')');
    let (mut fields, mut rest) = (Vec::new(), line.trim());
    while let Some(start) = rest.find(|character| !is_gap(character)) {
        let end = rest[start..].find(is_gap).map_or(rest.len(), |length| start + length);
        fields.push((&rest[..start], &rest[start..end]));
        rest = &rest[end..];
    }
    fields
}

fn number(field: &str) -> Option<i64> {
    field.parse().ok()
}

fn object_lines(all: &[&str]) -> Option<Sample> {
    let mut ignore = Vec::new();
    let mut is_kept = |line: &&str| {
        let comment = COMMENTS.iter().find(|(start, _)| line.trim().starts_with(start));
        comment.inspect(|(_, pattern)| push_new(&mut ignore, *pattern)).is_none() && !line.trim().is_empty()
    };
    let lines: Vec<&str> = all.iter().copied().filter(&mut is_kept).collect();
    let rows: Vec<_> = lines.iter().map(|line| split(line)).collect();
    let is_number = |row: &[(&str, &str)], column: usize| {
        row.get(column).is_some_and(|(_, field)| number(field).is_some())
    };
    let shape = |row: &[(&str, &str)]| {
        let x = (0..row.len()).find(|&x| is_number(row, x) && is_number(row, x + 1))?;
        let named = (0..row.len()).find(|&column| {
            name_in(row[column].1).is_some() && Direction::from_name(row[column].1).is_none()
        });
        Some((x, named.or((0..row.len()).find(|&column| !is_number(row, column)))?))
            .filter(|_| row.len() <= 10)
    };
    let ((x, kind), count) = commonest(rows.iter().filter_map(|row| shape(row)))?;
    let fits = |row: &&Vec<(&str, &str)>| {
        is_number(row, x) && is_number(row, x + 1) && row.len() > kind && !is_number(row, kind)
    };
    let objects: Vec<_> = rows.iter().filter(fits).collect();
    let is_named = objects.iter().any(|row| row[kind].1.chars().count() > 1);
    if count * 2 <= rows.len() || !is_named {
        return None;
    }

    let columns = objects.iter().map(|row| row.len()).min()?;
    let all_are = |column: usize, is: &dyn Fn(&str) -> bool| objects.iter().all(|row| is(row[column].1));
    let facing = (0..columns)
        .find(|&column| column != kind && all_are(column, &|field| Direction::from_name(field).is_some()));
    // A flag beside the name says whether it is a word, and so is part of the symbol.
    let is_flag = |field: &str| ["true", "false", "text", "word", "object"].contains(&&*field.to_lowercase());
    let flag = (0..columns).find(|&column| column != kind && all_are(column, &is_flag));
    let last = [x + 1, kind].into_iter().chain(facing).chain(flag).max()?;
    let mut pattern = String::new();
    for (column, (gap, _)) in objects[0].iter().enumerate().take(last + 1) {
        pattern.extend(gap.split_whitespace().chain(gap.ends_with(char::is_whitespace).then_some(" ")));
        pattern += match column {
            _ if column == x => "{x}",
            _ if column == x + 1 => "{y}",
            _ if column == kind || Some(column) == flag => "{kind}",
            _ if Some(column) == facing => "{facing}",
            _ => "*",
        };
    }
    let tail = objects[0]
        .get(last + 1)
        .filter(|_| columns > last + 1)
        .map_or("", |(gap, _)| gap.trim_end_matches(' '));
    match last == x + 1 {
        true => pattern += "*",
        false if columns > last + 1 => pattern += &format!("{}*", if tail.is_empty() { " " } else { tail }),
        false => {}
    }

    let mut sample = Sample::of_type("lines");
    for row in &objects {
        let parts: Vec<_> = (0..columns)
            .filter(|&column| column == kind || Some(column) == flag)
            .map(|column| row[column].1)
            .collect();
        sample.place(&parts.join(" "), Cell::new(number(row[x].1)?, number(row[x + 1].1)?), false);
    }
    let extent = |side: fn(Cell) -> i64| {
        sample.symbols.iter().map(|placed| side(placed.cell).saturating_add(1)).max().unwrap_or(1)
    };
    let (width, height) = (extent(|cell| cell.x), extent(|cell| cell.y));
    let is_object = Pattern::parse(&pattern, &Field::NAMED).ok()?;
    let leading =
        lines.iter().zip(&rows).take_while(|(line, row)| !fits(row) || is_object.fit(line.trim()).is_none());
    let leading: Vec<&str> = leading.map(|(line, _)| *line).collect();
    sample.set("ignore", &ignore, "");
    sample.set("header", &header(&leading, &|w, h| w >= width && h >= height).0, "");
    sample.set("line", &[pattern], "{kind} {x} {y}*");
    Some(sample)
}

/// A pattern for each line, with the first two numbers in a row that can be the size, and that height.
fn header(lines: &[&str], is_size: &dyn Fn(i64, i64) -> bool) -> (Vec<String>, Option<i64>) {
    let mut numbers = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let runs = line.split(|character: char| !character.is_ascii_digit()).filter(|run| !run.is_empty());
        numbers.extend(runs.filter_map(|run| {
            Some((index, run.as_ptr() as usize - line.as_ptr() as usize, run, number(run)?))
        }));
    }
    // A number in a title may come before the size, so of several pairs one on a line of its own is the best.
    let pairs = || numbers.windows(2).filter(|pair| pair[1].0 - pair[0].0 <= 1);
    let on_one_line = |pair: &&[(usize, usize, &str, i64)]| pair[0].0 == pair[1].0;
    let fitting = |names: [&'static str; 2]| {
        let fits = move |pair: &&[(usize, usize, &str, i64)]| match names[0] {
            "{width}" => is_size(pair[0].3, pair[1].3),
            _ => is_size(pair[1].3, pair[0].3),
        };
        pairs().filter(fits).find(on_one_line).or_else(|| pairs().find(fits)).map(|pair| (pair, names))
    };
    let size = fitting(["{width}", "{height}"]).or_else(|| fitting(["{height}", "{width}"]));
    let mut patterns = vec!["*".to_owned(); lines.len()];
    let Some((pair, names)) = size else { return (patterns, None) };
    for &(line, ..) in pair {
        patterns[line] = lines[line].replace('{', "*");
    }
    for (&(line, at, run, _), name) in pair.iter().zip(names).rev() {
        patterns[line].replace_range(at..at + run.len(), name);
    }
    // A word before both numbers is the level's own, such as its name or its colours.
    let tidy = |pattern: &String| match pattern.split_whitespace().collect::<Vec<_>>()[..] {
        [first, "{width}", "{height}"] if !first.to_lowercase().contains("size") => {
            "* {width} {height}".to_owned()
        }
        ref words if Pattern::parse(&words.join(" "), &Field::NAMED).is_err() => "*".to_owned(),
        ref words => words.join(" "),
    };
    (patterns.iter().map(tidy).collect(), Some(pair[usize::from(names[1] == "{height}")].3))
}

fn grid(lines: &[&str]) -> Option<Sample> {
    let tiles =
        |line: &str, separator: &Separator| RowTiles::new(line, Span::new(0, line.len()), separator).count();
    let usual = |separator: &Separator| commonest(lines.iter().map(|line| tiles(line, separator)));
    let parts_rows = |separator: &Separator| {
        usual(separator)
            .is_some_and(|(tiles, rows)| tiles > 2 && rows * 4 >= lines.len().saturating_sub(2).max(1) * 3)
    };
    // In a grid of characters, blanks are tiles, and so come in runs that leave the rows with no common count.
    let has_words = lines.iter().any(|line| line.split_whitespace().any(|symbol| name_in(symbol).is_some()));
    let is_spaced = |line: &&&str| {
        line.split_whitespace()
            .map(str::len)
            .collect::<Vec<_>>()
            .windows(2)
            .all(|pair| pair[0].abs_diff(pair[1]) < 3)
    };
    let texts = SEPARATORS.map(|text| Separator::Text { text: text.into(), has_quotes: true });
    let blanks = Some(Separator::Blanks(None))
        .filter(|_| has_words || lines.iter().filter(is_spaced).count() * 2 > lines.len());
    let separator = texts.into_iter().chain(blanks).find(parts_rows).unwrap_or(Separator::Nothing);

    let (width, _) = usual(&separator)?;
    let is_title = |line: &&&str| {
        tiles(line, &separator) != width
            && (separator != Separator::Nothing || line.contains(|c: char| c.is_ascii_digit()))
    };
    let (leading, rows) = lines.split_at(lines.iter().take_while(is_title).count());
    let count = rows.len() as i64;
    let (patterns, height) =
        header(leading, &|w, h| w == width as i64 && h > 0 && (count % h == 0 || count.abs_diff(h) < 3));
    let height = height.unwrap_or(count);
    let mut sample = Sample::of_type("grid");
    sample.set("header", &patterns, "");
    match &separator {
        Separator::Nothing => {}
        Separator::Blanks(_) => sample.set("separator", &[" "], ""),
        Separator::Text { text, .. } => sample.set("separator", &[text], ""),
    }
    let layers = (count / height.max(1)).max(1);
    sample.keys.extend((layers > 1).then(|| ("layers", layers.to_string())));
    for (y, row) in (0..height * layers).zip(rows) {
        for (x, tile) in (0..).zip(RowTiles::new(row, Span::new(0, row.len()), &separator)) {
            tiles::symbols(row, tile, &separator, |symbol| {
                sample.place(symbol.of(row), Cell::new(x, y % height), false)
            });
        }
    }
    Some(sample).filter(|sample| !sample.symbols.is_empty())
}
