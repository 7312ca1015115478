//! `babalint diff`.

use serde_json::json;

use super::keke::SET;
use crate::support::{CLEAN, Project, Run, clean_with, level};

#[test]
fn two_files_in_each_format() {
    let project = Project::with("old.json", level(&clean_with("WALL IS STOP")));
    project.write("new.json", level(&clean_with("WALL IS . STOP / . / FLAG IS NOT WIN")));
    let lines = "- WALL IS STOP\n+ FLAG IS NOT WIN\n- FLAG IS WIN (now cancelled)\n! FLAG IS WALL can now form\n! WALL IS FLAG can now form";
    let summary = "1 level changed: 1 rule gained, 1 lost.\n";
    assert_eq!(
        project.run("diff old.json new.json").out,
        format!("new.json\n  {}\n\n{summary}", lines.replace('\n', "\n  "))
    );
    assert_eq!(
        project.run("diff old.json new.json --format markdown").out,
        format!("**`new.json`**\n\n```diff\n{lines}\n```\n\n{summary}")
    );
    let entry = json!({ "path": "new.json", "level": 0, "status": "changed", "gained": ["FLAG IS NOT WIN"], "lost": ["WALL IS STOP"], "cancelled": ["FLAG IS WIN"], "restored": [],
        "now_possible": ["FLAG IS WALL", "WALL IS FLAG"], "now_impossible": [], "now_breakable": [], "now_permanent": [], "now_unbounded": false });
    assert_eq!(project.run("diff old.json new.json --format json").json(), [entry]);
    project.run("diff old.json old.json").expect(0, "No rule changed.");
    project.run("diff old.json").expect(2, "diff takes two paths");
    project.run("diff old.json none.json").expect(2, "cannot read none.json");
    project.write("cut.json", &level(CLEAN)[..200]).run("diff old.json cut.json").expect(1, "cut.json:8:");
}

#[test]
fn folders_pair_by_path_and_sets_by_id() {
    let project = Project::with("a/set.json", SET);
    project
        .write("b/set.json", SET.replacen("[\n", "[{\"id\": 0, \"ascii\": \"_____\\n_K17_\\n_____\"},\n", 1));
    project.write_game("a/g", CLEAN, "").write_game("b/g", &CLEAN.replace("YOU", "MOVE"), "");
    let expected = "b/g.l: \"my level\"\n  - BABA IS YOU\n  + BABA IS MOVE\n\nb/set.json: level 0 (new)\n  + KEKE IS MOVE\n\n2 levels changed";
    project.run("diff a b").expect(0, expected);
}

#[test]
fn against_a_git_revision() {
    let project = Project::with("levels/edited.json", level(&clean_with("WALL IS STOP")));
    project
        .write("levels/gone.json", level("KEY IS HOT"))
        .write("levels/moved.json", level(&clean_with("ICE IS MELT AND SINK AND SAFE AND WEAK")));
    project
        .write("levels/words.json", level("ZOG IS HOT"))
        .write("babalint.toml", "extend-words = [{ name = \"ZOG\", role = \"noun\" }]");
    project
        .write_game("levels/g", CLEAN, "")
        .write("package.json", "{}")
        .git("init -q")
        .git("add .")
        .git("commit -qm first");
    project.run("diff --rev HEAD").expect(0, "No rule changed.");

    project
        .write("levels/edited.json", level(CLEAN))
        .write("levels/new.json", level("ME IS YOU"))
        .write("babalint.toml", "");
    project
        .write_game("levels/g", &CLEAN.replace("WIN", "STOP"), "")
        .git("rm -q levels/gone.json")
        .git("mv levels/moved.json levels/there.json");
    let run =
        Run::of(project.command("diff --rev HEAD --format json").current_dir(project.path("levels")), b"");
    let changes: Vec<_> = run
        .json()
        .iter()
        .map(|entry| json!([entry["path"], entry["status"], entry["lost"], entry["gained"]]))
        .collect();
    let expected = json!([
        ["edited.json", "changed", ["WALL IS STOP"], []],
        ["g.l", "changed", ["FLAG IS WIN"], ["FLAG IS STOP"]],
        ["gone.json", "removed", ["KEY IS HOT"], []],
        ["new.json", "added", [], ["ME IS YOU"]],
        ["words.json", "changed", ["ZOG IS HOT"], []],
    ]);
    assert_eq!(json!(changes), expected);
    project.run("diff --rev HEAD levels/gone.json").expect(0, "levels/gone.json (removed)");
    project.run("diff --rev=--output=x").expect(2, "git knows no revision `--output=x`");
    Project::new().run("diff --rev HEAD").expect(2, "not a git repository");
}

#[test]
fn a_submodule_is_skipped_and_an_unreadable_level_is_not_called_removed() {
    let project = Project::with("inner/a.json", level(CLEAN));
    project.git("init -q inner").git("-C inner add .").git("-C inner commit -qm first");
    project.write_game("g", CLEAN, "").git("init -q").git("add .").git("commit -qm first");
    project.run("diff --rev HEAD").expect(0, "No rule changed.");
    project.write("inner/a.json", level("YUO")).git("-C inner commit -qam second");
    project.run("diff --rev HEAD").expect(0, "the submodule inner has changed, and was not compared");
    project.write("g.ld", "").run("diff --rev HEAD").expect(1, "g.l: \"my level\" (cannot be read)");
}

fn committed(files: &[&str]) -> Project {
    let project = Project::new();
    for file in files {
        project.write(file, level(&clean_with("WALL IS STOP")));
    }
    project.git("init -q -b main").git("add .").git("commit -qm first");
    project
}

fn changed(run: Run) -> Vec<String> {
    let line = |entry: &serde_json::Value| {
        format!("{} {} {}", entry["path"], entry["status"], entry["lost"]).replace('"', "")
    };
    run.json().iter().map(line).collect()
}

#[test]
fn three_dots_compare_with_where_the_branch_began() {
    let project = committed(&["a.json", "b.json"]);
    project.git("branch work").write("a.json", level(CLEAN)).git("commit -qam theirs").git("switch -q work");
    project.write("b.json", level(CLEAN));
    assert_eq!(changed(project.run("diff --rev main... --format json")), ["b.json changed [WALL IS STOP]"]);
    project.run("diff --rev none...").expect(2, "git knows no revision `none`");
}

#[test]
fn a_sparse_checkout_is_compared_as_if_it_were_whole() {
    let project = committed(&["in/a.json", "out/b.json", "out/c.json"]);
    project.write("out/b.json", level(CLEAN)).git("commit -qam second").git("sparse-checkout set in");
    assert_eq!(changed(project.run("diff --rev HEAD --format json")), [""; 0]);
    assert_eq!(changed(project.run("diff --rev HEAD~ --format json")), ["out/b.json changed [WALL IS STOP]"]);
}

#[test]
#[cfg(unix)]
fn old_levels_go_through_the_filters_of_a_checkout() {
    let project = Project::with(".gitattributes", "*.json filter=swap");
    project
        .git("init -q")
        .git("config filter.swap.clean sed\ts/WALL/ROCK/")
        .git("config filter.swap.smudge sed\ts/ROCK/WALL/");
    project.write("a.json", level(&clean_with("WALL IS STOP"))).git("add .").git("commit -qm first");
    project.run("diff --rev HEAD").expect(0, "No rule changed.");
    project.write("a.json", level(CLEAN));
    assert_eq!(changed(project.run("diff --rev HEAD --format json")), ["a.json changed [WALL IS STOP]"]);
}

#[test]
fn a_hook_that_enters_a_folder_still_compares_the_whole_work_tree() {
    let project = committed(&["levels/a.json", "levels/b.json"]);
    project.git("worktree add -q other").write("other/levels/a.json", level(CLEAN));
    let mut command = project.command("diff --rev HEAD --format json");
    command.current_dir(project.path("other/levels")).env("GIT_DIR", project.path(".git/worktrees/other"));
    assert_eq!(changed(Run::of(&mut command, b"")), ["a.json changed [WALL IS STOP]"]);
}

#[test]
fn a_new_file_may_take_the_name_of_a_renamed_one() {
    let project = committed(&["a.json"]);
    project
        .git("mv a.json b.json")
        .write("b.json", level(&clean_with("WALL IS PUSH")))
        .write("a.json", level(CLEAN));
    assert_eq!(
        changed(project.run("diff --rev HEAD --format json")),
        ["b.json changed [WALL IS STOP]", "a.json added []"]
    );
}

#[test]
fn a_range_compares_two_revisions_whatever_the_working_tree_holds() {
    let project = committed(&["a.json", "b.json"]);
    project
        .write("gone.json", level("KEY IS HOT"))
        .git("add .")
        .git("commit -qm wait..what")
        .git("branch work");
    project.write("a.json", level(CLEAN)).git("commit -qam theirs").git("switch -q work");
    project
        .git("mv b.json c.json")
        .write("c.json", level(&clean_with("WALL IS PUSH")))
        .git("rm -q gone.json");
    project.write("new.baba", "BABA IS YOU\n").git("add .").git("commit -qm ours").git("switch -q main");
    project.write("a.json", level("ME IS YOU")).write("loose.json", level(CLEAN));

    let diff = |range: &str| changed(project.run(&format!("diff --format json --rev {range}")));
    let ours = ["c.json changed [WALL IS STOP]", "gone.json removed [KEY IS HOT]", "new.baba added []"];
    for range in ["main...work", "...work", "work~..work", "main~..:/ours"] {
        assert_eq!(diff(range), ours, "{range}");
    }
    assert_eq!(diff("main..work"), [&["a.json changed []"][..], &ours].concat());
    assert_eq!(diff("main...work c.json"), ours[..1]);
    assert_eq!(diff(":/theirs"), diff("main"));
    assert_eq!(diff(":/wait..what"), diff("main~.."));
    project.run("diff --rev main..none").expect(2, "git knows no revision `none`");
    project.run("diff --rev main^!").expect(2, "--rev takes one commit, A..B");
    project.run("diff --rev main..work loose.json").expect(2, "neither revision has loose.json");
}

#[test]
fn each_end_of_a_range_is_read_with_its_own_config() {
    let project = Project::with("babalint.toml", "extend-words = [{ name = \"ZOG\", role = \"noun\" }]");
    project.write("a.json", level("ZOG IS HOT")).git("init -q -b main").git("add .").git("commit -qm first");
    project.git("switch -qc work").git("rm -q babalint.toml").git("commit -qm second").git("switch -q main");
    assert_eq!(changed(project.run("diff --rev main..work --format json")), ["a.json changed [ZOG IS HOT]"]);
}
