//! Boards written as grids: capitals are words, small letters objects, `.` is empty, `+` stacks,
//! and ` / ` or a line break ends a row. A name in quotes, like `'text:you'`, is a kind as it stands.

#[derive(Clone, Copy, Debug)]
pub enum Layout {
    Lines,
    Minified,
    /// Five lines an object, with tabs and CRLF.
    Spread,
}

impl Layout {
    pub const ALL: [Layout; 3] = [Layout::Lines, Layout::Minified, Layout::Spread];
}

/// The width, the height, and each object's kind, x and y.
pub fn objects_of(grid: &str) -> (usize, usize, Vec<(String, usize, usize)>) {
    let rows: Vec<Vec<&str>> = grid.split(['/', '\n']).map(|row| row.split_whitespace().collect()).collect();
    let mut objects = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, tile) in row.iter().enumerate() {
            objects.extend(tile.split('+').filter(|&name| name != ".").map(|name| (kind(name), x, y)));
        }
    }
    (rows.iter().map(Vec::len).max().unwrap_or(1), rows.len(), objects)
}

fn kind(name: &str) -> String {
    match name.strip_prefix('\'') {
        Some(quoted) => quoted.trim_end_matches('\'').to_owned(),
        None if name.chars().any(char::is_lowercase) => name.to_owned(),
        None => format!("text:{name}"),
    }
}

/// One object a line, the first on line 5.
pub fn level(grid: &str) -> String {
    level_in(Layout::Lines, grid)
}

/// `keys` goes on the line of the height, so that objects keep their lines.
pub fn level_with(keys: &str, grid: &str) -> String {
    level(grid).replacen("\n  \"objects\"", &format!(" {keys},\n  \"objects\""), 1)
}

pub fn level_in(layout: Layout, grid: &str) -> String {
    let (width, height, objects) = objects_of(grid);
    let entries = objects.iter().map(|(kind, x, y)| match layout {
        Layout::Lines => format!("\n    {{\"kind\": \"{kind}\", \"x\": {x}, \"y\": {y}}}"),
        Layout::Minified => format!("{{\"kind\":\"{kind}\",\"x\":{x},\"y\":{y}}}"),
        Layout::Spread => format!(
            "\r\n\t\t{{\r\n\t\t\t\"kind\": \"{kind}\",\r\n\t\t\t\"x\": {x},\r\n\t\t\t\"y\": {y}\r\n\t\t}}"
        ),
    });
    let entries = entries.collect::<Vec<_>>().join(",");
    match layout {
        Layout::Lines => format!(
            "{{\n  \"width\": {width},\n  \"height\": {height},\n  \"objects\": [{entries}\n  ]\n}}\n"
        ),
        Layout::Minified => format!("{{\"width\":{width},\"height\":{height},\"objects\":[{entries}]}}"),
        Layout::Spread => format!(
            "{{\r\n\t\"width\": {width},\r\n\t\"height\": {height},\r\n\t\"objects\": [{entries}\r\n\t]\r\n}}\r\n"
        ),
    }
}
