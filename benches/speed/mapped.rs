//! The same pack in a project's own format of each type, beside native JSON.

use std::collections::BTreeSet;
use std::path::Path;

use babalint::{Level, Object};
use serde_json::json;

use crate::batch::time_row;
use crate::measure::{entries, medians};
use crate::{Bench, babalint, levels};

const LINES: &str = r#"type = "lines"
header = ["{width} by {height}"]"#;
const JSON: &str = r#"type = "json"
objects = "actors.*"
kind = "sprite"
x = "pos.col"
y = "pos.row"
width = "bounds.0"
height = "bounds.1""#;

fn symbol(object: &Object) -> String {
    object.kind.to_lowercase().replace(':', "_")
}

fn as_lines(level: &Level) -> String {
    let lines = level.objects.iter().map(|object| format!("{} {} {}\n", symbol(object), object.x, object.y));
    format!("{} by {}\n{}", level.width, level.height, lines.collect::<String>())
}

fn as_json(level: &Level) -> String {
    let actor = |object| json!({ "sprite": symbol(object), "pos": { "col": object.x, "row": object.y } });
    let actors: Vec<String> = level.objects.iter().map(|object| actor(object).to_string()).collect();
    format!("{{\"bounds\": [{}, {}], \"actors\": [\n{}\n]}}\n", level.width, level.height, actors.join(",\n"))
}

fn as_grid(level: &Level, legend: &[(&str, char)]) -> String {
    let mut rows = vec![vec!['.'; level.width as usize]; level.height as usize];
    for object in &level.objects {
        rows[object.y as usize][object.x as usize] =
            legend.iter().find(|entry| entry.0 == object.kind).unwrap().1;
    }
    rows.into_iter().flat_map(|row| row.into_iter().chain(['\n'])).collect()
}

pub fn beside_native(bench: &Bench) {
    let pack: Vec<Level> =
        (0..levels::PACK).map(|seed| levels::rooms(levels::ROOM_OBJECTS, seed as u64)).collect();
    let kinds: BTreeSet<&str> =
        pack.iter().flat_map(|level| &level.objects).map(|object| &*object.kind).collect();
    let legend: Vec<(&str, char)> = kinds.into_iter().zip('0'..='~').collect();
    let keys: String = legend.iter().map(|(kind, symbol)| format!("'{symbol}' = '{kind}'\n")).collect();
    let grid = format!("type = 'grid'\n[format.legend]\n'.' = ''\n{keys}");

    let native = bench.path("pack");
    levels::write_pack(&native, levels::PACK);
    let rules = |folder: &Path| {
        Vec::from_iter(entries(&mut babalint(&["rules"], folder)).iter().map(|entry| entry["rules"].clone()))
    };
    let expected = rules(&native);
    println!("| `check`, the same pack in a mapped format | Mapped | Native | Ratio |");
    println!("|---|--:|--:|--:|");
    let row = |name: &str, table: &str, write: &dyn Fn(&Level) -> String| {
        let folder = bench.path(name);
        levels::write_all(&folder, "own", pack.iter().map(write));
        std::fs::write(folder.join("babalint.toml"), format!("[[format]]\nfiles = ['*.own']\n{table}\n"))
            .unwrap();
        assert!(rules(&folder) == expected, "{name} should spell the same rules");
        let [mapped, native] = medians([&folder, &native].map(|folder| babalint(&["check"], folder)), 15);
        time_row(&format!("`{name}`"), mapped, native);
    };
    row("lines", LINES, &as_lines);
    row("grid", &grid, &|level| as_grid(level, &legend));
    row("json", JSON, &as_json);
}
