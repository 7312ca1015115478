//! The docs say what the product does.

use crate::support::{CLEAN, Project, Run, level, level_with};

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The language and the content of each fenced block.
fn code_blocks(markdown: &str) -> Vec<(&str, &str)> {
    markdown.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect()
}

#[test]
fn the_lint_reference_is_not_stale() {
    assert!(
        read("docs/lints.md") == Project::new().run("explain --markdown").out,
        "run: babalint explain --markdown > docs/lints.md"
    );
}

#[test]
fn each_bad_example_has_its_lint_and_each_good_one_does_not() {
    for code in Project::new().run("explain").out.lines().map(|line| line.split(' ').next().unwrap()) {
        let page = Project::new().run(&format!("explain {code}")).out;
        let found = code_blocks(&page).into_iter().map(|(language, example)| {
            let project = Project::with("babalint.toml", format!("[lints]\n{code} = \"error\""));
            // A grid may start with a key, such as `dialect: game`.
            let keyed = example
                .trim_end()
                .split_once('\n')
                .and_then(|(first, grid)| Some((first.split_once(": ")?, grid)));
            match (language, keyed) {
                ("json", _) => project.write("a.json", example),
                ("ini", _) => project.write_game("a", "rock", example).write_game("1level", CLEAN, ""),
                (_, Some(((key, value), grid))) => {
                    let value = serde_json::from_str(value).unwrap_or_else(|_| serde_json::json!(value));
                    project.write("a.json", level_with(&format!(r#""{key}": {value}"#), grid))
                }
                _ => project.write("a.json", level(example.trim_end())),
            };
            project.codes("")
        });
        assert_eq!(found.collect::<Vec<_>>(), [vec![code], vec![]], "{code}");
    }
}

/// A `console` block is commands after `$`, each with its output, run at the root of the repository.
#[test]
fn the_output_shown_in_the_docs_is_real() {
    let pages = [
        "README.md",
        "docs/cli.md",
        "docs/ci.md",
        "docs/solve.md",
        "docs/play.md",
        "docs/formats.md",
        "docs/reach.md",
    ]
    .map(read);
    let blocks =
        pages.iter().flat_map(|page| code_blocks(page)).filter(|(language, _)| *language == "console");
    let examples: Vec<_> = blocks.flat_map(|(_, block)| block.split("$ babalint ").skip(1)).collect();
    assert!(examples.len() >= 3);
    for (arguments, expected) in examples.into_iter().map(|example| example.split_once('\n').unwrap()) {
        let run = Run::of(Project::new().command(arguments).current_dir(env!("CARGO_MANIFEST_DIR")), b"");
        assert_eq!(run.out.trim_end(), expected.trim_end(), "babalint {arguments}");
    }
}

#[test]
fn the_configs_shown_in_the_docs_are_valid() {
    let pages = ["README.md", "docs/config.md", "docs/ci.md"].map(read);
    let configs: Vec<_> =
        pages.iter().flat_map(|page| code_blocks(page)).filter(|(language, _)| *language == "toml").collect();
    assert!(!configs.is_empty());
    for (_, config) in configs {
        let project = Project::with("babalint.toml", config);
        project
            .write("engine/words.json", read("src/engine/model/words.json"))
            .write("a.json", level(CLEAN))
            .run("check a.json")
            .expect(0, "all clean");
    }
}

/// Blocks that name a file are written, and the commands of `sh` blocks run, in the README's order.
#[test]
fn the_readmes_commands_work_in_a_fresh_folder() {
    let (project, readme, mut commands) = (Project::new(), read("README.md"), 0);
    for (language, block) in code_blocks(&readme) {
        if let Some((_, name)) = language.split_once(' ') {
            let before = std::fs::read_to_string(project.path(name)).unwrap_or_default();
            project.write(name, before + block);
        }
        for command in
            block.lines().filter_map(|line| line.strip_prefix("babalint ")).filter(|_| language == "sh")
        {
            let run = project.run(command.split('#').next().unwrap());
            assert_eq!(run.code, 0, "babalint {command}: {run:?}");
            commands += 1;
        }
    }
    assert!(commands >= 7 && project.read("babalint.toml").contains("extend-words"));
    project.run("solve").expect(0, "2 solved");
    project.write("levels/first.json", project.read("levels/first.json").replace("\"flag\"", "\"baba\""));
    project.run("check").expect(1, "the board has no flag");
}

/// Blocks that name a file are written, and each command gives the output that follows it.
#[test]
fn the_tutorial_works_in_an_empty_folder() {
    let (project, tutorial, mut last) = (Project::new(), read("docs/tutorial.md"), None);
    for (language, block) in code_blocks(&tutorial) {
        if let Some((_, name)) = language.split_once(' ') {
            project.write(name, block);
        }
        for (arguments, expected) in
            block.split("$ babalint ").skip(1).map(|example| example.split_once('\n').unwrap())
        {
            let run = project.run(arguments);
            assert_eq!(format!("{}{}", run.out, run.err).trim(), expected.trim(), "babalint {arguments}");
            last = Some(run.code);
        }
    }
    assert_eq!(last, Some(0));
    project.run("check").expect(0, "all clean");
    project.write(
        "levels/first.json",
        project.read("levels/first.json").replace(r#""x": 6"#, r#""x": 5"#).replace(r#""y": 3"#, r#""y": 0"#),
    );
    project.run("check").expect(1, "broken-solution");
}

/// The way from a pack with mistakes to a check that only new mistakes fail.
#[test]
fn a_team_adopts_the_check() {
    let project = Project::with("levels/one.json", level(&CLEAN.replace("YOU", "'text:you'")));
    let two = format!("{CLEAN} / . / ROCK IS .");
    project
        .write("levels/two.json", level(&two))
        .git("init -q")
        .run("check")
        .expect(1, "1 error, 1 warning (1 fixable with --fix)");
    project.run("check --fix").expect(1, "Fixed 1 finding.");
    project
        .write("babalint.toml", "fail-on = \"info\"\n")
        .run("check --add-allow")
        .expect(0, "Marked 1 finding");
    project.run("check").expect(0, "all clean");
    let half =
        r#"{"kind": "text:KEY", "x": 2, "y": 3}, {"kind": "text:IS", "x": 1, "y": 3}, {"kind": "baba""#;
    project.write(
        "levels/one.json",
        project
            .read("levels/one.json")
            .replace("\"height\": 3", "\"height\": 4")
            .replace(r#"{"kind": "baba""#, half),
    );
    project.run("check").expect(1, "IS KEY has no word before it");
}
