//! The game's `.l` and `.ld`.

use serde_json::json;

use crate::support::game_file::{board_file, files, zlib};
use crate::support::{CLEAN, Project, clean_with, codes, rules};

#[test]
fn default_tiles_need_no_names_and_the_border_is_dropped() {
    let tiles: [u16; 20] = [0, 0, 1, 0, 0, 0, 265, 769, 1035, 0, 0, 1, 0xFFFF, 0, 0xFFFF, 0, 0, 0, 0, 0];
    let project = Project::with("a b.l", board_file(5, 4, &[zlib(&tiles.map(u16::to_le_bytes).concat())]));
    let native: serde_json::Value =
        serde_json::from_str(&project.write("a b.ld", "[general]\nname=a=b").run("convert .").out).unwrap();
    let object = |kind, x, y| json!({ "kind": kind, "x": x, "y": y });
    let objects =
        [object("text:BABA", 0, 0), object("text:IS", 1, 0), object("text:YOU", 2, 0), object("baba", 0, 1)];
    assert_eq!(
        native,
        json!({ "name": "a=b", "width": 3, "height": 2, "dialect": "game", "objects": objects })
    );
}

#[test]
fn a_levels_own_words_apply_and_survive_conversion() {
    let project = Project::new();
    project.write_game(
        "a",
        "OWNS:1 ZOG:0 OWNS:1 EAT:2 / . / Z O G IS YOU . WIN / zog+edge",
        "object120_argtype=2,\r\n",
    );
    let expected = ["ZOG IS YOU", "ZOG OWNS EAT"];
    assert_eq!(project.run("rules a.l").out.lines().collect::<Vec<_>>(), expected);
    assert_eq!(project.run("rules a.ld").out, project.run("rules").out);
    let native = project.run("convert a.l").out;
    assert_eq!(rules(&native), expected);
    assert_eq!(codes(&native), project.codes("a.l"));
}

#[test]
fn a_finding_names_the_level_and_the_tile_and_draws_it() {
    let project = Project::new();
    project.write_game("a", &clean_with("KEKE HAS ."), "");
    project.run("check").expect(1, "--> a.l [\"my level\", tile (1, 4)]").expect(1, "4  KEKE  HAS!  ___");
    let finding = &project.run("check --format json").json()[0];
    assert_eq!(
        [&finding["start"], &finding["end"], &finding["level"]],
        [&json!(null), &json!(null), &json!(0)]
    );
    project.run("show a.l").expect(0, "[BABA  IS    YOU");
}

#[test]
fn what_authors_do_on_purpose_is_no_warning() {
    let project = Project::new();
    project.write_game("stacks", &clean_with("rock+rock . KEY+STOP"), "");
    project.write_game("word", &clean_with("ROCK IS WORD / . / . IS PUSH"), "");
    project.write_game("bonus", "BABA IS YOU / KEY IS BONUS / baba", "");
    project.write_game("made", "BABA IS YOU / . / ROCK IS BABA / . / rock . WIN", "");
    project.write_game("crossing", &clean_with("STOP IS KEY / . . IS / . . PUSH"), "");
    project.run("check").expect(0, "Checked 5 levels");
}

#[test]
fn a_world_map_needs_its_levels_but_no_player() {
    let project = Project::new();
    let links = "[general]\nleveltype=1\nlevels=2\n[levels]\n0file=One\n1file=two\n1X=3\n1Y=1\n2file=stale\n";
    project.write_game("map", "ROCK IS PUSH", links).write_game("one", CLEAN, "");
    let found = project.run("check --format json").json();
    assert_eq!(
        (found.len(), &found[0]["code"], &found[0]["cells"]),
        (1, &json!("missing-level"), &json!([[2, 0]]))
    );
    project.write_game("two", CLEAN, "").run("check").expect(0, "all clean");
}

#[test]
fn a_damaged_file_is_named_and_the_rest_of_the_pack_is_checked() {
    let (board, metadata) = files("x", CLEAN);
    let changed = |at: usize, byte: u8| [&board[..at], &[byte], &board[at + 1..]].concat();
    let cases = [
        (board[..90].to_vec(), "invalid-level]: this file is cut off after 90 bytes"),
        (Vec::new(), "cut off after 0 bytes"),
        (changed(8, 4), "has version 260"),
        (changed(0, b'x'), "does not start with ACHTUNG!"),
        (changed(80, 0), "cannot be decompressed"),
        (board_file(3, 3, &[zlib(&vec![0xFF; 1 << 22])]), "inflates past its stated size of 18 bytes"),
        (board_file(3, 3, &[zlib(&[0xFF; 4])]), "short of its stated size"),
        (board_file(9000, 9000, &[zlib(&[])]), "limit-exceeded]: once decompressed, this board is larger"),
        (board_file(3, 3, &[zlib(&[77; 18])]), "the tile id 19789 at (0, 0) is not one of the game's"),
    ];
    let project = Project::with("bad.ld", metadata);
    project.write_game("good", "BABA IS YOU / baba", "").write("scanner.l", "%%\n");
    for (bytes, cause) in cases {
        project.write("bad.l", bytes).run("check").expect(1, cause).expect(1, ": 1 error, 1 warning");
    }
    std::fs::remove_file(project.path("bad.ld")).unwrap();
    project.write("bad.l", &board).run("rules").expect(1, "`bad.ld` is missing").expect(1, "BABA IS YOU");
}

#[test]
fn the_games_files_are_never_written() {
    let project = Project::new();
    project.write_game("pack/a", &clean_with("KEKE HAS ."), "");
    let bytes = || ["pack/a.l", "pack/a.ld"].map(|path| std::fs::read(project.path(path)).unwrap());
    let before = bytes();
    project.run("check --fix --add-allow").expect(0, "Marked 1 finding as intended in babalint.toml");
    assert_eq!(
        project.read("babalint.toml"),
        "[[allow]]\nfile = \"pack/a.l\"\ncode = \"half-sentence\"\ncell = [1, 4]\n"
    );
    assert_eq!(bytes(), before);
    project.run("check").expect(0, "all clean");
}
