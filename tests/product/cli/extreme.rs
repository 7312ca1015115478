//! Extreme input ends with the right answer. The benchmark times the same levels at full size.

use crate::support::{Project, extremes, level, rules};

#[test]
fn each_limit_is_refused_by_name() {
    for (name, text) in extremes::past_limits() {
        let project = Project::with("a.json", text);
        let found = project.codes("");
        assert_eq!(
            found.iter().filter(|code| *code != "too-complex").collect::<Vec<_>>(),
            ["limit-exceeded"],
            "{name}"
        );
        project.run("rules").expect(1, "limit-exceeded");
    }
}

#[test]
fn the_limits_are_where_the_docs_say() {
    let project = Project::new();
    let nested = |depth: usize| {
        level("baba").replacen(
            '{',
            &format!("{{\"a\": {}{},", "[".repeat(depth - 1), "]".repeat(depth - 1)),
            1,
        )
    };
    let sentence = |subjects: usize| {
        level(&format!("{}KEY IS HOT{}", "KEY AND ".repeat(subjects - 1), " AND HOT".repeat(249)))
    };
    for (at_limit, past) in [(nested(128), nested(129)), (sentence(400), sentence(401))] {
        assert_eq!([project.pipe("rules -", at_limit).code, project.pipe("rules -", past).code], [0, 1]);
    }
}

#[test]
fn below_the_limits_every_command_answers() {
    for (name, text) in extremes::below_limits(50) {
        let project = Project::with("a.json", text);
        for (dialect, command) in ["classic", "game"]
            .into_iter()
            .flat_map(|dialect| extremes::COMMANDS.map(|command| (dialect, command)))
        {
            let run = project.run(&format!("{command} --dialect {dialect} a.json"));
            assert!(
                run.code < 2 && !run.out.contains("limit-exceeded") && !run.err.contains("limit-exceeded"),
                "{name}, {dialect}, {command}: {}",
                run.err
            );
        }
    }
}

#[test]
fn export_answers_or_refuses_by_name() {
    let export =
        |text: String| Project::with("a.json", text).run(&format!("{} out a.json", extremes::EXPORT));
    for (_, text) in extremes::below_limits(50) {
        export(text).expect(2, "a side can be at most 88 tiles");
    }
    export(extremes::keke_set(1001, 3)).expect(2, "one export takes at most 1,000");
    export(extremes::crowded_for_export(12)).expect(0, "Wrote 1 level");
}

#[test]
fn long_and_stacked_lines_spell_the_right_rules() {
    let cases = extremes::below_limits(1);
    assert_eq!(
        rules(&cases[1].1),
        [
            "BABA IS BABA",
            "BABA IS NOT BABA",
            "BABA IS NOT YOU",
            "BABA IS YOU",
            "NOT BABA IS BABA",
            "NOT BABA IS NOT BABA",
            "NOT BABA IS NOT YOU",
            "NOT BABA IS YOU"
        ]
    );
    assert_eq!(rules(&cases[3].1), ["BABA IS NOT YOU"]);
    assert_eq!([rules(&cases[2].1), rules(&cases[4].1)], [["BABA IS YOU"]; 2]);
}
