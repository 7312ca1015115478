//! The game and `show` on a pseudo-terminal.

use std::os::unix::process::ExitStatusExt;

use rustix::process::{Pid, Signal, kill_process};

use super::show::full_size;
use crate::support::{CLEAN, Project, Terminal, VAST, level, level_with};

const PUZZLE: &str = "BABA IS YOU . . / . FLAG IS . WIN / baba . . . . / . . flag . .";

fn play(project: &Project, arguments: &str) -> Terminal {
    let mut terminal = Terminal::run(project.command(&format!("play {arguments}")), 80, 24);
    terminal.sees("move 0");
    terminal
}

#[test]
fn moves_undo_and_restart_change_the_board_and_the_rules_beside_it() {
    let project = Project::with("a.json", level("BABA IS YOU . . / baba FLAG IS . WIN / . . . flag ."));
    let mut terminal = play(&project, "a.json");
    let start = terminal.sees("move 0");
    assert!(start.contains("0 BABA─IS───YOU  ·    ·      BABA IS YOU\n1 baba FLAG IS "), "{start}");
    assert!(terminal.walk("r").sees("move 1").contains("1 ·    baba FLAG─IS───WIN    + FLAG IS WIN"));
    assert!(!terminal.press(" ").sees("move 2").contains("+ FLAG IS WIN"));
    terminal.press("z").sees("move 1");
    assert_eq!(terminal.press("r").sees("move 0"), start);
    terminal.press("z").sees("move 1");
    assert_eq!(terminal.press("q").ends().code(), Some(0));
    assert!(terminal.is_as_it_was() && terminal.written().ends_with("Moves: r\r\n"));
    assert_eq!(project.read("a.json"), level("BABA IS YOU . . / baba FLAG IS . WIN / . . . flag ."));
}

#[test]
fn an_arrow_key_may_arrive_in_pieces_and_esc_alone_still_quits() {
    let project = Project::with("a.json", level(PUZZLE));
    let mut terminal = play(&project, "a.json");
    terminal.trickle(&["\x1b", "[B"]).sees("move 1");
    terminal.trickle(&["\x1b", "[", "C"]).sees("move 2");
    terminal.trickle(&["\x1b", "OD"]).sees("move 3");
    terminal.trickle(&["\x1b", "[15~", "\x1b", "[1;2A\x1b", "[C"]).sees("move 5");
    assert!(terminal.press("\x1b").ends().success());
    assert!(terminal.written().ends_with("Moves: drlur\r\n"), "{}", terminal.written());
}

#[test]
fn a_win_offers_to_store_its_moves() {
    let project = Project::with("a.json", level(CLEAN));
    let mut terminal = play(&project, "a.json");
    assert!(
        terminal
            .press("y")
            .walk("rr")
            .sees("Store them as the level's solution?")
            .contains("Won in 2 moves.")
    );
    terminal.press("n").ends();
    assert_eq!(project.read("a.json"), level(CLEAN));

    let mut terminal = play(&project, "a.json");
    terminal.press("w").walk("rrr").sees("(y/n)");
    assert_eq!(terminal.press("y").ends().code(), Some(0));
    assert!(terminal.is_as_it_was() && terminal.written().contains("Stored them in a.json."));
    assert!(project.read("a.json").contains(r#""solution": "wrr""#));

    let mut terminal = play(&project, "a.json");
    terminal.press("w").walk("rr").sees("That is the stored solution.");
    terminal.press("r").walk("rr").sees("in place of the solution of 3 moves?");
}

#[test]
fn a_game_file_stores_in_the_config_and_a_changed_file_is_left_alone() {
    let project = Project::new();
    project.write_game("g", CLEAN, "").write("a.json", level(CLEAN));
    let mut terminal = play(&project, "g.l");
    terminal.walk("rr").sees("(y/n)");
    terminal.press("y").ends();
    project.run("play --stored g.l").expect(0, "Won in 2 moves.");

    let mut terminal = play(&project, "a.json");
    terminal.walk("rr").sees("(y/n)");
    let edited = level_with(r#""name": "edited""#, CLEAN);
    project.write("a.json", &edited);
    assert_eq!(terminal.press("y").ends().code(), Some(2));
    assert!(project.read("a.json") == edited && terminal.written().contains("Moves: rr"));
}

#[test]
fn the_game_fits_the_terminal_and_follows_its_size_and_you() {
    let project = Project::with("a.json", full_size());
    let mut terminal = play(&project, "a.json");
    for (columns, rows, sign) in
        [(80, 24, "17 # # #"), (130, 30, "## ## ##"), (30, 12, " b+"), (200, 40, "#### ####")]
    {
        terminal.resize(columns, rows).sees(sign);
        let screen = terminal.sees("q quit");
        assert!(screen.lines().all(|line| line.chars().count() <= columns.into()), "{screen}");
        assert!(rows < 24 || screen.contains("FLAG IS WIN"), "{screen}");
    }
    // Keys could overtake the signal that tells of the new size.
    terminal.resize(30, 12).sees(" b+");
    let screen = terminal.walk(&format!("d{}", "r".repeat(25))).sees("move 26");
    assert!(screen.contains(" b ") && screen.contains(" 28"), "{screen}");
    terminal.press("?").sees("WATER IS DEFEAT");
}

#[test]
fn the_terminal_is_restored_however_the_game_ends() {
    let project = Project::with("a.json", level(PUZZLE));
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let mut terminal = play(&project, "a.json");
        assert!(!terminal.is_as_it_was());
        kill_process(Pid::from_child(&terminal.child), signal).unwrap();
        assert_eq!(terminal.ends().signal(), Some(signal.as_raw()));
        assert!(terminal.is_as_it_was());
    }
    let mut terminal = play(&project, "a.json");
    assert!(terminal.press("\x03").ends().success() && terminal.is_as_it_was());

    let mut terminal = play(&project, "a.json");
    terminal.hang_up();
    assert!(matches!(terminal.ends().code(), Some(0 | 2)));
}

/// Three levels, and a state folder beside them.
fn pack() -> Project {
    let project = Project::with("pack/1.json", level_with(r#""name": "First \u001b[2J""#, CLEAN));
    project.write("pack/2.json", level(PUZZLE)).write("pack/3.json", level_with(r#""name": "Last""#, CLEAN));
    project
}

fn play_pack(project: &Project, arguments: &str) -> Terminal {
    let mut command = project.command(&format!("play {arguments}"));
    command.env("XDG_STATE_HOME", project.path("state"));
    let mut terminal = Terminal::run(command, 80, 24);
    terminal.sees("enter play");
    terminal
}

const PUZZLE_WIN: &str = "urdrd";

#[test]
fn a_pack_goes_from_its_list_through_each_level_and_prints_the_moves() {
    let project = pack();
    let mut terminal = play_pack(&project, "pack");
    let list = terminal.sees("0 of 3 levels won");
    assert!(list.contains("»   1  First") && list.contains("\n    2  2.json"), "{list}");
    assert!(terminal.press("\r").sees("1/3  First").contains("FLAG IS WIN"));
    assert!(terminal.walk("rr").sees("enter next level").contains("Won in 2 moves.\nMoves: rr\n"));
    terminal.press("\r").sees("2/3  2.json  move 0");
    terminal.walk("dd").press("z").sees("move 1");
    terminal.press("r").walk(PUZZLE_WIN).sees("enter next level");
    terminal.press("\r").walk("rr").sees("You have won every level.");
    assert!(terminal.press("\r").sees("3 of 3 levels won").contains("» ✓ 3  Last"));
    assert_eq!(terminal.press("q").ends().code(), Some(0));
    let written = terminal.written();
    assert!(terminal.is_as_it_was() && !written.contains("\x1b[2J"));
    let end =
        format!("pack/2.json\n  Won in 5 moves: {PUZZLE_WIN}\npack/3.json: \"Last\"\n  Won in 2 moves: rr\n");
    assert!(written.replace('\r', "").ends_with(&end), "{written}");
    assert_eq!(std::fs::read_dir(project.path("pack")).unwrap().count(), 3);
    assert_eq!(project.read("pack/2.json"), level(PUZZLE));
}

#[test]
fn the_shortest_win_is_remembered_for_as_long_as_it_wins() {
    let project = pack();
    let mut terminal = play_pack(&project, "pack");
    terminal.press("\r w").walk("rr").sees("Won in 4 moves.");
    terminal.press("r").walk("rr").sees("Won in 2 moves.");
    terminal.press("r ").walk("rr").sees("Won in 3 moves.");
    // A win is safe at once, and not only after a clean exit.
    drop(terminal);

    let mut terminal = play_pack(&project, "./pack/../pack");
    assert!(terminal.sees("1 of 3 levels won").contains("»   2  2.json"));
    terminal.walk("uu").sees("Moves: rr\n");
    project.write("pack/1.json", level("BABA IS YOU . / FLAG IS WIN . / baba . . flag"));
    assert!(play_pack(&project, "pack").sees("0 of 3 levels won").contains("»   1  1.json"));
}

#[test]
fn two_games_at_once_keep_each_others_wins() {
    let project = pack();
    let (mut first, mut second) = (play_pack(&project, "pack"), play_pack(&project, "pack"));
    first.press("\r").walk("rr").sees("Won in");
    second.walk("dd").press("\r").walk("rr").sees("Won in");
    play_pack(&project, "pack").sees("2 of 3 levels won");
}

#[test]
fn a_level_that_is_left_waits_and_its_moves_are_printed() {
    let project = pack();
    let mut terminal = play_pack(&project, "pack");
    terminal.walk("d").press("\r").walk("dr").sees("move 2");
    terminal.press("l").sees("enter play");
    terminal.press("\r").sees("2.json  move 2");
    terminal.press("\x1b").sees("enter play");
    terminal.press("q").ends();
    assert!(terminal.written().ends_with("pack/2.json\r\n  Left after 2 moves: dr\r\n"));
    assert!(!project.path("state").exists());
}

#[test]
fn a_long_set_scrolls_and_fits_any_terminal() {
    let levels = [r#"{"ascii": "_____\n_B12_\n_b.f_\n_F13_\n_____"}"#; 60].join(",");
    let project = Project::with("set.json", format!(r#"{{"levels": [{levels}]}}"#));
    let mut terminal = play_pack(&project, "set.json");
    let end = terminal.press(&"\x1b[6~".repeat(4)).sees("»   60  set.json, level 59");
    assert!(end.contains("q quit") && !end.contains(" 30  "), "{end}");
    terminal.resize(20, 7).sees("»   60");
    terminal.resize(1, 1).press("\r").walk("rr").press("q").ends();
    assert!(terminal.written().contains("level 59\r\n  Won in 2 moves: rr"));
}

#[test]
fn a_pack_says_what_it_cannot_play_or_remember_and_goes_on() {
    let project = pack();
    project.write("pack/2.json", level(PUZZLE).replacen(r#""x": 1"#, r#""x": oops"#, 1));
    project
        .write("pack/20.json", level_with(r#""physics": "none""#, CLEAN))
        .write("state/babalint/wins.json", "{");
    let mut terminal = play_pack(&project, "pack");
    terminal.sees("Your wins are not remembered");
    terminal.walk("d").press("\r").sees("Part of this level cannot be read");
    terminal.walk("d").sees("its physics is none");
    terminal.walk("uu").press("\r").walk("rr").sees("damaged;");
    terminal.press("\r").sees("4/4  Last");
    assert_eq!(terminal.press("q").ends().code(), Some(1));
    assert!(terminal.written().contains("pack/2.json:6:") && project.read("state/babalint/wins.json") == "{");
}

#[test]
fn without_a_terminal_a_pack_is_only_replayed() {
    let project = pack();
    project.run("play pack").expect(2, "playing by hand needs a terminal");
    let mut terminal = Terminal::run(project.command("play pack --moves rr"), 80, 24);
    assert_eq!(terminal.ends().code(), Some(1));
    assert!(!terminal.written().contains("enter play"));
}

#[test]
fn hints_lead_to_a_win_one_step_at_a_time() {
    let project = Project::with("a.json", level(PUZZLE));
    let mut terminal = play(&project, "a.json");
    let mut screen = terminal.walk("d").sees("move 1");
    for count in 2..20 {
        assert!(!screen.contains("Hint"), "{screen}");
        let hinted = terminal.press("h").sees("Hint");
        let hint = hinted.lines().find(|line| line.contains("Hint")).unwrap();
        let named =
            Vec::from_iter(["up", "down", "left", "right"].into_iter().filter(|way| hint.contains(way)));
        assert_eq!(named.len(), 1, "{hint}");
        screen = terminal.walk(&named[0][..1]).sees(&format!("move {count}\n"));
        if screen.contains("Won in") {
            return;
        }
    }
    panic!("the hints lead nowhere:\n{screen}");
}

#[test]
fn on_a_full_screen_a_hint_takes_the_place_of_the_keys_and_not_of_the_legend() {
    let project = Project::with("a.json", full_size());
    let mut terminal = play(&project, "a.json");
    let without_last = |screen: String| screen.trim_end().rsplit_once('\n').unwrap().0.to_owned();
    let rows = terminal.sees("q quit").lines().filter(|line| !line.is_empty()).count();
    let before = terminal.resize(80, rows as u16 - 1).sees("q quit");
    terminal.press("h");
    assert_eq!(without_last(terminal.sees_no("q quit")), without_last(before));
}

#[test]
fn the_keys_work_while_a_hint_is_sought() {
    let project = Project::with("a.json", level(VAST));
    let mut terminal = play(&project, "a.json");
    terminal.press("h").sees("Looking for a hint");
    assert!(!terminal.walk("u").sees("move 1").contains("Looking for a hint"));
    terminal.press("h").sees("Looking for a hint");
    assert!(terminal.press("q").ends().success() && terminal.is_as_it_was());
}

#[test]
fn the_game_says_when_no_win_is_left_until_that_is_undone() {
    let project = Project::with("a.json", level(PUZZLE));
    let mut terminal = play(&project, "a.json");
    // The last move pushes WIN into the corner.
    terminal.walk("rrrru").sees("No win is left after move 5");
    assert!(terminal.press(" h ").sees("move 7").contains("No win is left after move 5"));
    assert!(!terminal.press("zzz").sees("move 4\n").contains("No win"));
}

#[test]
fn show_fits_the_terminal() {
    let project = Project::with("a.json", full_size());
    let mut terminal = Terminal::run(project.command("show a.json"), 72, 24);
    terminal.ends();
    let written = terminal.written();
    assert!(
        written.contains("#=wall") && written.lines().all(|line| line.chars().count() <= 72),
        "{written}"
    );
}
