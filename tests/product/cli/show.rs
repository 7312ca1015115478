//! `show`: what it draws, and how it fits.

use crate::support::{CLEAN, Project, Run, extremes, level};

/// As large as a level of the game, with a wall around it.
pub fn full_size() -> String {
    let mut rows = vec![vec!["."; 33]; 18];
    for (y, row) in rows.iter_mut().enumerate() {
        (row[0], row[32]) = ("wall", "wall");
        if y % 17 == 0 {
            row.fill("wall");
        }
    }
    rows[2][2..5].copy_from_slice(&["BABA", "IS", "YOU"]);
    rows[2][20..23].copy_from_slice(&["WATER", "IS", "DEFEAT"]);
    (rows[4][30], rows[5][30], rows[6][30]) = ("FLAG", "IS", "WIN");
    rows[8][3..7].copy_from_slice(&["baba+tile", "water", "box", "flag"]);
    level(&rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("\n"))
}

fn shown(project: &Project, flags: &str, columns: usize) -> String {
    Run::of(project.command(&format!("show a.json {flags}")).env("COLUMNS", columns.to_string()), b"").out
}

#[test]
fn a_board_fits_any_width_and_loses_no_tile() {
    let project = Project::with("a.json", full_size());
    for columns in [30, 60, 69, 80, 120, 170] {
        let out = shown(&project, "", columns);
        assert!(out.lines().all(|line| line.chars().count() <= columns), "{columns}:\n{out}");
        let walls = out.split(|character| character != '#').filter(|run| !run.is_empty()).count();
        assert_eq!(walls, 2 * 33 + 2 * 16 + 1, "{columns}:\n{out}");
        assert!(out.contains("baba+tile at (3, 8)") && out.contains("\nWATER IS DEFEAT\n"), "{out}");
    }
    assert_eq!(shown(&project, "", 300), project.run("show a.json").out);
    assert!(shown(&project, "", 300).contains("[WATER  IS    DEFEAT]"));
}

#[test]
fn a_compact_board_has_a_legend_of_what_it_uses() {
    let grid = "BABA IS YOU . FLAG / . . . . IS / baba bat+ice . flag WIN / BAT IS . . YUO";
    let expected = "\
a.json  5 × 4

  0  1  2  3  4
0 BA─IS─YO ·  FL│
1 ·  ·  ·  ·  IS│
2 ba bt+·  fl WI│
3 BT IS _  ·  YU!

BA=BABA   BT=BAT   FL=FLAG   WI=WIN   YO=YOU   YU=YUO   ba=baba   bt=bat   fl=flag
bat+ice at (1, 2)
─ and │ a sentence   _ missing word   ! fault   + stack

BABA IS YOU
FLAG IS WIN
TEXT IS PUSH
";
    assert_eq!(Project::with("a.json", level(grid)).run("show --compact a.json").out, expected);
}

#[test]
fn facings_are_drawn_unless_they_only_clutter() {
    let drawn = |grid: &str| {
        let project = Project::with("a.json", level(grid).replace(r#""x""#, r#""facing": "up", "x""#));
        let count = |flags, sign| {
            project
                .run(&format!("show a.json {flags}"))
                .out
                .lines()
                .take(6)
                .collect::<String>()
                .matches(sign)
                .count()
        };
        let svg = project.run("show a.json --svg").out.matches(r#"class="facing""#).count();
        assert_eq!([count("", '↑'), count("--compact", '↑')], [svg; 2], "{grid}");
        svg
    };
    let walls = "wall ".repeat(9);
    assert_eq!(drawn("BABA IS YOU / baba rock star / ."), 6);
    assert_eq!(drawn("BABA IS YOU / baba tree water / wall"), 4);
    assert_eq!(drawn(&format!("TEXT IS FLOAT / baba rock / {walls}")), 2);
    assert_eq!(drawn(&format!("WALL IS SHIFT / baba rock / {walls}")), 14);
}

#[test]
fn a_cropped_board_fits_too() {
    let (_, corners) = extremes::below_limits(1000).pop().unwrap();
    let out = shown(&Project::with("a.json", corners), "", 32);
    assert!(out.contains("cropped") && out.lines().all(|line| line.chars().count() <= 32), "{out}");
}

/// The sizes of the letters of the words, in a tile of 52.
fn letter_sizes(svg: &str) -> Vec<f32> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let is_word = |node: &roxmltree::Node| {
        node.has_attribute("font-weight") && node.parent().unwrap().has_attribute("data-object")
    };
    document
        .descendants()
        .filter(is_word)
        .map(|node| node.attribute("font-size").unwrap().parse().unwrap())
        .collect()
}

#[test]
fn the_words_of_a_full_size_picture_fill_their_tiles() {
    let sizes = letter_sizes(&Project::with("a.json", full_size()).run("show --svg a.json").out);
    assert!(sizes.len() >= 9 && sizes.iter().all(|&size| size > 0.42 * 52.0), "{sizes:?}");
}

#[test]
fn high_contrast_words_stand_out_seven_to_one() {
    let luminance = |colour: &str| {
        let channel = |at: usize| f64::from(u8::from_str_radix(&colour[at..at + 2], 16).unwrap()) / 255.0;
        let linear =
            |value: f64| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
        0.2126 * linear(channel(1)) + 0.7152 * linear(channel(3)) + 0.0722 * linear(channel(5)) + 0.05
    };
    let project = Project::with("a.json", level(&format!("{CLEAN} / ROCK . PUSH . YUO")));
    for flags in ["--high-contrast", "--high-contrast --light"] {
        let svg = project.run(&format!("show --svg {flags} a.json")).out;
        let document = roxmltree::Document::parse(&svg).unwrap();
        let things = document.descendants().filter(|node| node.has_attribute("data-object"));
        let words: Vec<_> =
            things.filter(|thing| thing.first_child().unwrap().has_tag_name("rect")).collect();
        assert_eq!(words.len(), 9);
        for word in words {
            let [ground, ink] =
                [0, 1].map(|child| luminance(word.children().nth(child).unwrap().attribute("fill").unwrap()));
            assert!(ground.max(ink) / ground.min(ink) >= 7.0, "{flags}: {word:?}");
        }
    }
}
