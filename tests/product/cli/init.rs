//! `babalint init`.

use crate::support::{Project, level};

#[test]
fn init_finds_the_word_list_and_never_overwrites() {
    let words = r#"[{"name": "HERO", "role": "noun"}, {"name": "YOU", "role": "property"}]"#;
    let project = Project::with("engine/data/words.json", words);
    project
        .write("words.json", r#"["hello"]"#)
        .write("other/babalint.toml", "")
        .write("other/words.json", words);
    project
        .run("init")
        .expect(
            0,
            "Wrote babalint.toml, with the word list engine/data/words.json added to the built-in words.",
        )
        .expect(0, "words.json is not used")
        .expect(0, "babalint new");
    project.write("a.json", level("HERO IS YOU / hero")).run("rules a.json").expect(0, "HERO IS YOU");
    project.write("babalint.toml", "# mine").run("init").expect(2, "already exists, and was left alone");
    assert_eq!(project.read("babalint.toml"), "# mine");
}

#[test]
fn a_new_project_passes_its_check() {
    let project = Project::new();
    project.run("new levels/first.json").expect(0, "Wrote");
    project.run("init").expect(0, "--add-allow");
    project.run("check").expect(0, "Checked 1 level: all clean.");
}

#[test]
fn the_workflow_is_that_of_the_docs_and_lies_at_the_root() {
    let project = Project::with("game/babalint.toml", "# mine");
    let init =
        || crate::support::Run::of(project.command("init --ci").current_dir(project.path("game")), b"");
    project.git("init -q");
    init().expect(0, "Wrote ../.github/workflows/levels.yml");
    let workflow = project.read(".github/workflows/levels.yml");
    assert!(include_str!("../../../docs/ci.md").contains(&format!("```yaml\n{workflow}```")));
    assert_eq!(project.read("game/babalint.toml"), "# mine");
    init().expect(2, "levels.yml already exists");
}

#[test]
fn the_workflow_holds_the_url_itself_or_says_that_it_lacks_one() {
    let workflow = |project: &Project| project.read(".github/workflows/levels.yml");
    let project = Project::new();
    for url in ["babalint", "https://", "https://example.invalid/${{x}}", "https://me:key@example.invalid/b"]
    {
        project.run(&format!("init --ci --git {url}")).expect(2, "--git <URL>");
    }
    project.run("init --ci --git https://example.invalid/b.git").expect(0, "Wrote .github");
    assert!(workflow(&project).contains("BABALINT_GIT: \"https://example.invalid/b.git\"\n"));
    assert!(workflow(&project).ends_with("uses: ./.babalint\n        with:\n          install: source\n"));

    for url in
        ["https://github.com/maker/b", "https://github.com/maker/b.git/", "ssh://git@github.com/maker/b.git"]
    {
        let project = Project::new();
        project.run(&format!("init --ci --git {url}")).expect(0, "It needs the release");
        assert!(workflow(&project).ends_with(&format!("- uses: maker/b@v{}\n", env!("CARGO_PKG_VERSION"))));
    }

    let project = Project::new();
    project.run("init --ci").expect(0, "the workflow fails until you replace OWNER/babalint");
    assert!(!workflow(&project).contains("vars.") && !workflow(&project).contains("://"));
}

#[test]
fn a_word_list_replaces_the_built_in_one_only_if_it_is_an_engines_whole_list() {
    let short = r#"{"name": "BABA", "role": "noun"}, {"name": "FLAG", "role": "noun"}, {"name": "YOU", "role": "property"},
        {"name": "WIN", "role": "property"}, {"name": "KILL", "role": "property", "means": "DEFEAT"}"#;
    let whole = format!(r#"{short}, {{"name": "IS", "role": "operator"}}"#);
    let (plain, rich) =
        (crate::support::CLEAN, crate::support::clean_with("SKULL IS KILL / WALL IS STOP / wall skull"));
    for (list, grid, key) in
        [(short, plain, "extend-words"), (&whole, &rich, "extend-words"), (&whole, plain, "words")]
    {
        let project = Project::with("words.json", format!("[{list}]"));
        project.write("levels/a.json", level(grid)).run("init");
        assert!(
            project.read("babalint.toml").contains(&format!("\n{key} = \"words.json\"")),
            "{list} {grid}"
        );
        project.run("check").expect(0, "Checked 1 level: all clean.");
        project
            .write("levels/b.json", level(&rich))
            .run("check")
            .expect(i32::from(key == "words"), "2 levels");
    }
}

#[test]
fn extend_words_takes_a_file_words_or_both() {
    let project = Project::with("more.json", r#"[{"name": "SLIME", "role": "noun"}]"#);
    project.write("a.json", level(&crate::support::clean_with("SLIME IS PUSH")));
    for (value, code, text) in [
        (r#"extend-words = "more.json""#, 0, "1 level: all clean"),
        (r#"extend-words = ["more.json", { name = "GOO", role = "noun" }]"#, 0, "1 level: all clean"),
        ("[[extend-words]]\nname = \"SLIME\"\nrole = \"noun\"", 0, "1 level: all clean"),
        (r#"extend-words = "less.json""#, 2, "babalint.toml:1:16: cannot read the word list `less.json`"),
        (
            r#"extend-words = [{ name = "GOO", rol = "noun" }]"#,
            2,
            "1:33: unknown key `rol`; did you mean `role`?",
        ),
    ] {
        project.write("babalint.toml", value).run("check").expect(code, text);
    }
}

#[test]
fn the_hints_store_solutions_before_they_mark_findings() {
    let project = Project::with("a.json", level(crate::support::CLEAN));
    let hints = project.run("init").err;
    assert!(hints.find("solve --write").unwrap() < hints.find("--add-allow").unwrap(), "{hints}");
    assert!(!project.read("babalint.toml").contains("[lints]"));
}
