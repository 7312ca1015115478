//! `diff --boards`.

use serde_json::json;

use crate::support::{CLEAN, Project, level, level_with};

const SOLVED: &str = r#""solution": "rr""#;

fn versions(old: &str, new: &str) -> Project {
    let project = Project::with("old.json", old);
    project.write("new.json", new);
    project
}

#[test]
fn a_deleted_flag_shows_with_both_boards_and_its_broken_solution() {
    let project = versions(&level_with(SOLVED, CLEAN), &level_with(SOLVED, &CLEAN.replace("flag", ".")));
    project.run("diff old.json new.json").expect(0, "No rule changed.");
    assert!(project.run("diff old.json new.json --format json").json().is_empty());
    let boards = "
  Before
     0     1   2
  0 [BABA  IS  YOU ]
  1 [FLAG  IS  WIN ]
  2  baba  ·  »flag

  After
     0     1   2
  0 [BABA  IS  YOU]
  1 [FLAG  IS  WIN]
  2  baba  ·   ·

1 level changed: 0 rules gained, 0 lost. 1 stored solution broke.
";
    let run = project.run("diff --boards old.json new.json");
    run.expect(0, "new.json\n  - flag at (2, 2)\n  The stored solution no longer wins: ")
        .expect(0, "no flag")
        .expect(0, boards);
    project
        .run("diff --boards old.json new.json --format markdown")
        .expect(0, "```diff\n- flag at (2, 2)\n```\n\n**The stored solution no longer wins:** `")
        .expect(0, "Before:\n\n```text\n   0     1   2\n");
    let entry = &project.run("diff --boards old.json new.json --format json").json()[0];
    assert_eq!(entry["went"], json!([{ "kind": "flag", "x": 2, "y": 2, "facing": "right" }]));
    assert_eq!(json!([entry["solution"]["before"], entry["solution"]["after"]]), json!(["wins", "fails"]));
    assert_eq!(["before", "after"].map(|side| entry[side]["objects"].as_array().unwrap().len()), [8, 7]);
    project.run("diff --boards old.json old.json").expect(0, "No level changed.");
}

#[test]
fn objects_are_taken_to_have_moved_to_the_nearest_of_their_kind() {
    let old = level_with(SOLVED, &format!("{CLEAN} / rock . . . rock / keke"));
    let new = level_with(SOLVED, &format!("{CLEAN} / . . . rock . / keke / rock wall wall ROCK"));
    let new = new.replace(r#""kind": "keke""#, r#""kind": "keke", "facing": "up""#);
    let lines = "new.json
  ~ the board was 5 × 5, and is 5 × 6
  ~ keke at (0, 4) turned from right to up
  ~ rock moved from (4, 3) to (3, 3)
  ~ rock moved from (0, 3) to (0, 5)
  + ROCK at (3, 5)
  + wall at (1, 5) and (2, 5)
  The stored solution still wins.
";
    let project = versions(&old, &new);
    project.run("diff --boards old.json new.json").expect(0, lines).expect(0, "keke↑");
    let moved = &project.run("diff --boards old.json new.json --format json").json()[0]["moved"][1];
    let spot = |x| json!({ "x": x, "y": 3, "facing": "right" });
    assert_eq!(*moved, json!({ "kind": "rock", "from": spot(4), "to": spot(3) }));
}

#[test]
fn a_solution_that_comes_goes_or_changes_is_a_change() {
    let (with, without) = (level_with(SOLVED, CLEAN), level(CLEAN));
    let cases = [
        (&with, &without, "The stored solution was removed."),
        (&without, &with, "The stored solution is new, and wins."),
        (&with, &with.replace("rr", "r"), "The stored solution does not win: "),
    ];
    for (old, new, verdict) in cases {
        assert!(
            !versions(old, new)
                .run("diff --boards old.json new.json")
                .expect(0, verdict)
                .out
                .contains("Before")
        );
    }
}
