//! Seeded projects, to see that a write changes what it was asked to and nothing else.

use serde_json::Value;

use super::keke::SET;
use crate::support::{CLEAN, Layout, Project, Random, clean_with, level_in};

const FILES: [&str; 3] = ["a.json", "b.json", "set.json"];

const SCATTERED: &str = "lints.loose-word = 'off'\ndialect = 'classic'\nlints . near-miss = 'off'\n";

/// Each comment that belongs to no entry is `# keep`.
fn config(random: &mut Random) -> String {
    let mut pairs = || {
        let (file, code) =
            (random.pick(&["a.json", "b.json", "gone.json"]), random.pick(&["no-win", "no-you"]));
        [format!("file = '{file}'"), format!("code = \"{code}\"")]
    };
    let entries = [pairs(), pairs(), pairs()];
    let entries = &entries[..random.below(4)];
    let mut text = random.pick(&["", "# keep\n", "fail-on = \"info\" # keep\n"]).to_owned();
    let mut table = random.pick(&["", "[lints] # keep\nloose-word = 'off'\n"]);
    if random.below(3) == 0 {
        (text, table) = (text + SCATTERED, "");
    }
    if random.below(2) == 0 {
        let mut gap = || random.pick(&["", " ", "\n  ", " # keep\n  ", "\n# keep\n"]);
        let items: Vec<_> =
            entries.iter().map(|pairs| format!("{}{{ {} }}{}", gap(), pairs.join(", "), gap())).collect();
        let end = gap();
        let comma = if items.is_empty() { "" } else { random.pick(&["", ","]) };
        text += &format!("allow = [{}{comma}{end}] # keep\n{table}", items.join(","));
    } else {
        let mut parts: Vec<_> =
            entries.iter().map(|pairs| format!("[[allow]]\n{}\n", pairs.join("\n"))).collect();
        parts.insert(random.below(parts.len() + 1), table.to_owned());
        text.extend(parts.into_iter().map(|part| random.pick(&["", "\n", "\n# keep\n"]).to_owned() + &part));
    }
    text += random.pick(&["", "# keep", "\n# keep\n"]);
    random.pick(&["", "\u{feff}"]).to_owned() + &text.replace('\n', random.pick(&["\n", "\r\n"]))
}

fn level(random: &mut Random) -> String {
    let grids = [
        CLEAN,
        &clean_with("ROCK IS ."),
        "BABA IS YOU / baba",
        "FLAG IS WIN / shadow",
        "BABA IS YOU / shadow",
    ];
    let keys =
        ["", r#""allow":["undo"],"#, r#""allow":["no-win","undo","no-you"],"#, r#""allow":["no-win"],"#];
    let (grid, keys) = (random.pick(&grids), random.pick(&keys));
    level_in(random.pick(&Layout::ALL), grid).replacen('{', &format!("{{\"par\":1.50,{keys}"), 1)
}

fn without_marks(text: &str) -> Value {
    let mut level: Value = serde_json::from_str(text).unwrap();
    level.as_object_mut().unwrap().remove("allow");
    for object in level.get_mut("objects").and_then(Value::as_array_mut).into_iter().flatten() {
        object.as_object_mut().unwrap().remove("allow");
    }
    level
}

#[test]
fn add_allow_passes_afterwards_and_keeps_all_else() {
    for seed in 0..80 {
        let random = &mut Random(seed);
        let (config, levels) = (config(random), [level(random), level(random), SET.to_owned()]);
        let project = Project::with("babalint.toml", &config);
        FILES.iter().zip(&levels).for_each(|(file, text)| _ = project.write(file, text));
        let command =
            random.pick(&["check --add-allow", "check --add-allow=config", "check --fix --add-allow"]);
        let (run, new) = (project.run(command), project.read("babalint.toml"));
        let story = format!("seed {seed}, {command}:\n{config}\nbecame\n{new}\n{run:?}");

        assert_eq!((run.code, project.run("check").code), (0, 0), "{story}");
        let traits = |text: &str| {
            let has_bare_line_feed = text.replace("\r\n", "").contains('\n');
            (
                text.matches("# keep").count(),
                text.starts_with('\u{feff}'),
                text.contains('\r') && !has_bare_line_feed,
            )
        };
        let [was_scattered, is_scattered] =
            [&config, &new].map(|text| text.replace('\r', "").contains(SCATTERED));
        assert_eq!(is_scattered, was_scattered, "{story}");
        assert_eq!(traits(&new), traits(&config), "{story}");
        for (file, old) in FILES.iter().zip(&levels) {
            let new = project.read(file);
            assert_eq!(without_marks(&new), without_marks(old), "{story}");
            assert!(["undo", "1.50"].iter().all(|own| new.contains(own) == old.contains(own)), "{story}");
        }
        project.run(&format!("{command} --diff")).expect(0, "Nothing to change.");
    }
}
