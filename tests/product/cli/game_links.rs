//! How the files of a game's pack find each other: the two of one level, and the levels behind doors.

use crate::support::game_file::files;
use crate::support::{CLEAN, Project};

#[test]
fn a_door_is_a_link_in_any_level() {
    let door = |to| {
        format!("[general]\nspecials=2\n[specials]\n0data=flower,1\n1X=2\n1Y=2\n1data=level,{to},2,0,0\n")
    };
    let project = Project::new();
    project.write_game("a", "BABA IS YOU / baba . .", &door("gone"));
    project.run("check a.l").expect(1, "a door leads to `gone` at (1, 1), but there is no `gone.l`");
    project.write_game("Gone", CLEAN, "");
    assert_eq!(project.codes("a.l"), [""; 0]);
}

#[test]
fn letter_case_counts_for_nothing_in_the_games_files() {
    let (board, metadata) = files("a", "BABA IS YOU / baba");
    let metadata = metadata.replace("text_baba", "TEXT_baba") + "object120_unittype=TEXT\n";
    for [level, companion] in [["A.L", "A.LD"], ["A.l", "A.Ld"], ["A.L", "A.ld"]] {
        let project = Project::with(level, &board);
        project.write(companion, &metadata);
        for named in [level, companion, "."] {
            assert_eq!(project.run(&format!("rules {named}")).out, "BABA IS YOU\n");
        }
    }
}
