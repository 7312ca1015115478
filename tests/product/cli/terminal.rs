//! The game and `show` on a pseudo-terminal.

use std::os::unix::process::ExitStatusExt;

use rustix::process::{Pid, Signal, kill_process};

use super::show::full_size;
use crate::support::{CLEAN, Project, Terminal, level, level_with};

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
