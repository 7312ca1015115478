//! The drawings of objects, as `show --svg` and `play --svg` give them.

use std::collections::BTreeSet;

use roxmltree::{Document, Node};

use crate::support::looks::{THEMES, confusions, shared_symbols};
use crate::support::{CLEAN, Project, level};

fn drawn_nouns() -> Vec<String> {
    let lines = include_str!("../../../src/render/art/sprites.txt").lines();
    let names = lines.filter_map(|line| line.split(' ').next());
    names.filter(|name| !["", "#", "colour", "badge"].contains(name)).map(str::to_owned).collect()
}

/// A square of `side` × `side` objects for each kind, with room between the squares.
fn squares(kinds: &[String], side: usize) -> Project {
    let row =
        |kinds: &[String]| String::from_iter(kinds.iter().map(|kind| format!("{kind} ").repeat(side) + ". "));
    let grid =
        String::from_iter(kinds.chunks(13).map(|kinds| format!("{} / ", row(kinds)).repeat(side) + ". / "));
    Project::with("a.json", level(&grid))
}

fn svg_of(grid: &str) -> String {
    Project::with("a.json", level(grid)).run("show --svg --dialect game a.json").out
}

fn is_thing(node: &Node) -> bool {
    node.attribute("class") == Some("thing")
}

/// The markup inside each thing of a kind, row by row.
fn drawings(svg: &str, kind: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let things =
        document.descendants().filter(|node| is_thing(node) && node.attribute("data-kind") == Some(kind));
    things.map(|thing| thing.children().map(|part| &svg[part.range()]).collect()).collect()
}

#[test]
fn no_two_kinds_look_alike_in_grey_at_15_pixels() {
    let mut kinds = drawn_nouns();
    assert!(kinds.len() >= 100);
    // All of these start with the same letters.
    kinds.extend((0..24).map(|number| format!("thing{number}")));
    let mut found = BTreeSet::new();
    for side in [1, 3] {
        let project = squares(&kinds, side);
        for theme in THEMES {
            let (confused, count) = confusions(&project.run(&format!("show --svg {theme} a.json")).out);
            assert_eq!(count, kinds.len());
            found.extend(confused.into_iter().map(|confusion| format!("{confusion} {theme}")));
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn the_sheet_in_the_docs_is_current() {
    let kinds = [drawn_nouns(), ["guitar", "piano", "sax", "trumpet"].map(String::from).into()].concat();
    let rows = Vec::from_iter(kinds.chunks(18).map(|row| row.join(" "))).join(" / ");
    let project = Project::with(
        "a.json",
        level(&format!("{rows} / ALL IS YOU . FLAG IS . WIN . . . . wall wall wall . water water")),
    );
    project.write("babalint.toml", "extend-objects = [\"goop\"]\n[lints]\nopen-sentence = \"off\"");
    let drawn = project.run("show --svg a.json").out;
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/images/nouns.svg");
    if std::env::var_os("BABALINT_RENEW").is_some() {
        std::fs::write(path, &drawn).unwrap();
    }
    let shown = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(shown == drawn, "run this test with BABALINT_RENEW=1");
}

#[test]
fn a_copy_in_another_colour_does_look_alike() {
    let svg = svg_of("love star");
    let (love, star) = (&drawings(&svg, "love")[0], &drawings(&svg, "star")[0]);
    let recoloured = |colour: &str| {
        let at = love.find('#').unwrap();
        let copy = format!("{}{colour}{}", &love[..at], &love[at + 7..]);
        Vec::from_iter(confusions(&svg.replace(star, &copy)).0)
    };
    assert_eq!(recoloured("#3060ff"), ["love is like star"]);
    assert_eq!(recoloured("#282a35"), ["love is like star", "star is faint"]);
}

#[test]
fn any_number_of_other_nouns_get_badges_and_symbols_of_their_own() {
    let kinds = Vec::from_iter((0..80).map(|number| format!("a_very_long_name_{number}")));
    let project = squares(&kinds, 1);
    let svg = project.run("show --svg a.json").out;
    let document = Document::parse(&svg).unwrap();
    let without_colour = |thing: Node| {
        let shape = thing.first_child().unwrap();
        format!(
            "{:?}",
            (shape.attribute("d"), shape.has_attribute("stroke"), thing.last_child().unwrap().text())
        )
    };
    assert_eq!(BTreeSet::from_iter(document.descendants().filter(is_thing).map(without_colour)).len(), 80);
    for columns in ["60", "100"] {
        let mut command = project.command("show --compact a.json");
        let shown = crate::support::Run::of(command.env("COLUMNS", columns), b"").out;
        assert!(shown.matches('=').count() == 80 && shared_symbols(&shown).is_empty(), "{shown}");
    }
}

#[test]
fn names_that_would_read_the_same_are_set_apart() {
    let grid = "ROCK 'ROCK' rock 'text:rock' / stone_of_the_north stone_of_the_south";
    let shown = Project::with("a.json", level(grid)).run("show a.json").out;
    let tiles = shown.lines().skip(3).take(2).flat_map(|row| row.split_whitespace().skip(1));
    let names = BTreeSet::from_iter(tiles.map(|name| name.trim_end_matches('!')).filter(|&name| name != "·"));
    assert_eq!(names.len(), 6, "{shown}");
}

#[test]
fn a_badge_stays_the_same_from_level_to_level_and_through_play() {
    assert_eq!(drawings(&svg_of("piano"), "piano"), drawings(&svg_of("guitar . piano"), "piano"));
    // More kinds than forms, so that all compete. The first is destroyed, and a new one is made.
    let others = String::from_iter((0..30).map(|number| format!("n{number} ")));
    let grid = format!("BABA IS YOU . ARM IS EMPTY . ROCK IS BED / baba arm rock / {others}");
    let svg = Project::with("a.json", level(&grid)).run("play --svg --moves w a.json").out;
    assert_eq!(drawings(&svg, "bed").len(), 1);
    assert!((0..30).all(|number| drawings(&svg, &format!("n{number}")).len() == 1));
}

#[test]
fn walls_fences_and_liquids_join_their_own_kind() {
    for kind in ["wall", "brick", "hedge", "cliff", "fence", "pipe", "water", "lava", "ice"] {
        let grid = "X X X . X bog . X / . . . . . . . . / X . X baba+X X . . X / X".replace('X', kind);
        let drawn = drawings(&svg_of(&grid), kind);
        let [left, middle, right, beside_other, alone, top, _, under_baba, _, _, bottom] = &drawn[..] else {
            panic!("{drawn:?}")
        };
        assert_eq!(BTreeSet::from([left, middle, right, alone, top, bottom]).len(), 6, "{kind}");
        assert!(beside_other == alone && under_baba == middle, "{kind}");
    }
}

#[test]
fn scenery_recedes_unless_a_rule_is_about_it() {
    let contrast = |rule: &str| {
        let drawn = drawings(&svg_of(&format!("{CLEAN} / . / {rule} / grass")), "grass").remove(0);
        u8::from_str_radix(&drawn[drawn.find('#').unwrap() + 3..][..2], 16).unwrap()
    };
    let (idle, named) = (contrast("GRASS IS . STOP"), contrast("GRASS IS STOP"));
    let decoration = contrast("TEXT IS FLOAT");
    assert!(decoration + 20 < idle && idle + 30 < named, "{decoration} {idle} {named}");
    let about_it = ["ALL IS PUSH", "NOT BABA IS PUSH", "BABA ON GRASS IS WIN", "BABA EAT GRASS"];
    assert_eq!(about_it.map(contrast), [named; 4]);
    assert_eq!(["NOT GRASS IS PUSH", "ROCK IS GRASS"].map(contrast), [idle; 2]);
}

#[test]
fn each_thing_is_one_element_that_stands_by_itself() {
    let svg = svg_of("baba+water ROCK+wall piano+key+ice belt");
    let document = Document::parse(&svg).unwrap();
    let kinds = Vec::from_iter(
        document.descendants().filter(is_thing).map(|thing| thing.attribute("data-kind").unwrap()),
    );
    assert_eq!(kinds, ["water", "baba", "wall", "ROCK", "ice", "key", "piano", "belt"]);
    assert!(!["<use", " id=", "style", "url("].iter().any(|part| svg.contains(part)));
}
