//! `init --format-of`.

use super::board;
use crate::support::Project;

#[test]
fn a_drafted_table_reads_its_sample() {
    for (sample, expected) in [
        ("# first\nMeadow\n4 2\ntext_keke 0 0\nis 1 0\nyou 2 0\nkeke 3 1\n", "KEKE IS YOU . / . . . keke"),
        ("0, 0, KeyText, Left\n1, 0, IsText, Up\n0, 1, Key, Down\n", "KEY:< IS:^ / key:v ."),
        ("3 2\nword_baba,word_is,word_you\nempty,baba rock,empty\n", "BABA IS YOU / . baba+rock ."),
        ("BABA IS YOU\n. baba .\n. . .\n", "BABA IS YOU / . baba . / . . ."),
        (
            r#"{"size": [2, 3], "pieces": [{"id": "KeyWord", "at": [0, 2]}, {"id": "IsWord", "at": [0, 1]}, {"id": "WinWord", "at": [0, 0]}]}"#,
            "KEY . / IS . / WIN .",
        ),
        (r#"{"map": [[["t_is"], []], [[], ["o_key", "o_rock"]]]}"#, "IS . / . key+rock"),
    ] {
        let project = Project::with("stages/1.stage", sample);
        project.run("init --format-of stages/1.stage").expect(0, "babalint.toml");
        assert_eq!(board(&project, "stages"), expected, "{}", project.read("babalint.toml"));
    }
}

#[test]
fn the_legend_lists_what_only_the_author_can_name() {
    let project = Project::with("room.txt", "BIY..\nb...#\n");
    project.run("init --format-of room.txt").expect(0, "5 symbols");
    let config = project.read("babalint.toml");
    assert!(
        ["\n\".\" = \"\"\n", "\nB = \"?\"\n", "\n\"#\" = \"?\"\n"].iter().all(|line| config.contains(line)),
        "{config}"
    );
    project.run("check").expect(1, "the `legend` does not name `B`").expect(1, "does not name `#`");
}

#[test]
fn a_config_is_never_overwritten_and_a_sample_with_no_level_is_refused() {
    let project = Project::with("babalint.toml", "# mine\n");
    project.write("a.txt", "rock 1 2\n").write("b.json", "{\"name\": 1}");
    project.run("init --format-of a.txt").expect(0, "type = \"lines\"");
    assert_eq!(project.read("babalint.toml"), "# mine\n");
    project.run("init --format-of b.json").expect(2, "no entries with a name and two coordinates");
}

#[test]
fn a_header_too_long_for_a_pattern_is_skipped() {
    let project =
        Project::with("a.txt", format!("3 1 {}\nbaba 0 0\ntext_is 1 0\ntext_you 2 0\n", "a\x0c".repeat(40)));
    project.run("init --format-of a.txt").expect(0, "Wrote babalint.toml");
    project.run("rules a.txt").expect(0, "TEXT IS PUSH");
}
