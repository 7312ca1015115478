//! Mistakes in a table, and its schema.

use super::mapped;
use crate::support::Project;

#[test]
fn a_mistake_is_located_and_has_a_suggestion() {
    for (keys, expected) in [
        ("type = 'gird'", "3:8: unknown value `gird`; did you mean `grid`?"),
        ("type = 'grid'\nseperator = ' '", "4:1: unknown key `seperator`; did you mean `separator`?"),
        ("type = 'grid'\ny_up = true", "4:1: unknown key `y_up`; did you mean `y-up`?"),
        ("legend = {}", "missing key `type`"),
        ("type = 'grid'\nline = '{kind}'", "4:8: `line` is only for the type \"lines\""),
        (
            "type = 'lines'\nline = ['{kind} {x} {y}', '{knd} {x} {y}']",
            "4:27: `{knd}` stands for nothing; did you mean `{kind}`?",
        ),
        ("type = 'lines'\nline = '{kind} {x}'", "4:8: this pattern needs {y}"),
        (
            "type = 'lines'\nline = '{name} {x} {y}'",
            "4:8: {name} means nothing here; use {kind}, {x}, {y} or {facing}",
        ),
        (
            "type = 'lines'\nheader = ['{widht} {height}']",
            "4:11: `{widht}` stands for nothing; did you mean `{width}`?",
        ),
        ("type = 'lines'\nword = 3", "4:8: invalid type: integer `3`, expected text in quotes"),
        (
            "type = 'lines'\nfacings = { 0 = 'rihgt' }",
            "4:17: unknown direction `rihgt`; did you mean `right`?",
        ),
        (
            "type = 'grid'\nlegend = { ba = 'baba' }",
            "4:12: `ba` can never be found, as each character is a tile",
        ),
        ("type = 'grid'\nlayers = 0", "4:10: `layers` must be from 1"),
        ("type = 'json'\nx = 'at[0]'", "4:5: a path has no brackets; write `at.0`"),
        ("type = 'json'\nobjects = 'rows.{Y}.{x}'", "4:11: `{Y}` is no step of a path; did you mean `{y}`?"),
    ] {
        mapped(keys, "b").run("check").expect(2, expected);
    }
}

#[test]
fn the_schema_describes_every_key() {
    let schema: serde_json::Value = serde_json::from_str(&Project::new().run("schema config").out).unwrap();
    let keys = schema["definitions"]["Format"]["properties"].as_object().unwrap();
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/own-formats.md")).unwrap();
    assert_eq!(keys.len(), 23);
    for (key, entry) in keys {
        assert!(entry["description"].is_string() && page.contains(&format!("`{key}`")), "{key}");
    }
    let table = |word| serde_json::json!({ "format": [{ "files": ["*.a"], "type": "grid", "word": word }] });
    assert!(jsonschema::is_valid(&schema, &table(serde_json::json!(["a", "b"]))));
    assert!(!jsonschema::is_valid(&schema, &table(serde_json::json!(1))));
}

#[test]
fn the_first_table_that_matches_wins_and_settings_files_are_no_levels() {
    let config = "words = 'words.json'\n[[format]]\nfiles = ['a']\ntype = 'lines'\n[[format]]\nfiles = ['*']\ntype = 'grid'\n";
    let project = Project::with("babalint.toml", config);
    project.write("words.json", "[]").write("a", "rock 1 0").write("b.l", "r").write("c.ld", "c");
    assert_eq!(
        [super::board(&project, "a"), super::board(&project, "b.l"), super::board(&project, "c.ld")],
        [". rock", "r", "c"]
    );
    project.run("check").expect(1, "Checked 3 levels");
}

#[test]
fn text_that_no_table_maps_is_told_so() {
    for text in ["BIY\nFIW\nb.f\n", "# title\n12 8\nbaba 1 1\n", "[title]\nOne\n", "#####\n#b.f#\n"] {
        let run = Project::with("room.txt", text).run("check room.txt");
        run.expect(1, "this file is not JSON, and no [[format]] table").expect(1, "1 error");
    }
    Project::with("a.json", "```json\n{\"width\": 1}\n```").run("check a.json").expect(1, "code fence");
}

#[test]
fn the_examples_in_the_docs_are_one_clean_level() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/own-formats.md")).unwrap();
    let blocks: Vec<_> =
        page.split("```").skip(3).step_by(2).map(|block| block.split_once('\n').unwrap()).collect();
    assert_eq!(blocks.len(), 6);
    for [(_, table), (info, level)] in blocks.as_chunks().0 {
        let project = Project::with("babalint.toml", table);
        project
            .write(info.split_once(' ').unwrap().1, level)
            .run("check")
            .expect(0, "Checked 1 level: all clean");
        assert_eq!(
            super::board(&project, ".").replace(":<", ""),
            "CRAB IS YOU . . / KEY IS WIN . . / crab . . . key"
        );
    }
}
