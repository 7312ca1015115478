//! No lint says what play contradicts.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::support::{Project, Random, codes, level, level_with};

#[test]
fn play_has_the_last_word() {
    let letters = "BABA IS YOU . . / . / FLAG IS E N . / . . . . D / flag . . . baba";
    assert!(!codes(level_with(r#""dialect": "game""#, letters)).contains(&"no-win".into()));
    let made = "BABA IS YOU / FLAG IS WIN / ROCK IS BABA / rock . flag";
    assert_eq!(
        [codes(level_with(r#""physics": "keke""#, made)), codes(level(made))],
        [vec![], vec!["no-you"]]
    );
    assert_eq!(codes(level("BABA IS YOU / BABA IS WIN / BABA IS DEFEAT / baba")), ["lost-at-start"]);
    let kept = "BABA IS YOU / FLAG IS WIN / ROCK IS ROCK / ROCK IS KEKE / baba rock flag";
    assert_eq!(
        [codes(level_with(r#""physics": "keke""#, kept)), codes(level(kept))],
        [vec![], vec!["cancelled-rule"]]
    );
    let modded = r#""dialect": "game", "words": [{"name": "BENDS", "role": "verb"}]"#;
    assert!(
        !codes(level_with(modded, "BABA BENDS YOU / FLAG IS WIN / baba . flag")).contains(&"no-you".into())
    );
    let paradox = level("BABA IS YOU . / FLAG IS WIN . / BABA IS GROUP . / GROUP IS NOT GROUP / baba . flag");
    Project::new().pipe("check -", paradox).expect(1, "a rule says that a group is not itself");
    Project::new()
        .pipe("check -", level("BABA IS YOU / BABA IS WIN / baba"))
        .expect(1, "warning[instant-win]");
}

fn random_level(random: &mut Random) -> String {
    let is_keke = random.below(4) == 0;
    let nouns: &[&str] = if is_keke {
        &["BABA", "ROCK", "FLAG"]
    } else {
        &["BABA", "BABA", "ROCK", "FLAG", "ALL", "TEXT", "EMPTY", "LEVEL", "GROUP"]
    };
    let plain = "IS:WIN IS:WIN IS:YOU IS:DEFEAT IS:SINK IS:MOVE IS:HOT IS:MELT IS:BABA IS:ROCK IS:PUSH";
    let more = "IS:END IS:E:N:D IS:W:I:N IS:WEAK IS:GROUP IS:NOT:YOU IS:NOT:WIN IS:FLOAT IS:WORD MIMIC:ROCK HAS:BABA MAKE:FLAG ON:ROCK:IS:WIN";
    let predicates: Vec<_> = plain.split(' ').chain(more.split(' ').filter(|_| !is_keke)).collect();
    let mut rows = vec![format!(
        "{} IS YOU",
        random.pick(&["BABA", "BABA", "BABA", "ROCK", "NOT ROCK"][..5 - usize::from(is_keke)])
    )];
    for _ in 0..1 + random.below(3) {
        rows.push(format!("{} {}", random.pick(nouns), random.pick(&predicates).replace(':', " ")));
    }
    // The last word of the last rule may stand one push from its place.
    if random.below(2) == 0 {
        let last = rows.pop().unwrap();
        let (start, word) = last.rsplit_once(' ').unwrap();
        rows.push(format!("{start} . {word} baba"));
    }
    let objects = [(); 3].map(|()| random.pick(&[".", "baba", "rock", "flag", "baba+flag", "baba+rock"]));
    rows.push(objects.join(" "));
    level_with(if is_keke { r#""physics": "keke""# } else { r#""dialect": "game""# }, &rows.join(" / "))
}

#[test]
fn every_claim_about_play_holds_on_random_levels() {
    let (project, mut random) = (Project::new(), Random(17));
    for number in 0..800 {
        project.write(&format!("{number}.json"), random_level(&mut random));
    }
    let text = |entry: &Value, key: &str| entry[key].as_str().unwrap().to_owned();
    let by_path = |arguments: &str, key: &str| -> BTreeMap<String, String> {
        project
            .run(&format!("{arguments} --format json"))
            .json()
            .iter()
            .map(|entry| (text(entry, "path"), text(entry, key)))
            .collect()
    };
    let after =
        ["r0", "w", "r", "l", "u", "d"].map(|moves| by_path(&format!("play . --moves {moves}"), "outcome"));
    let [start, waited, ..] = &after;
    let searched = by_path("solve --states 300", "status");

    let (mut tested, mut said_won) = (BTreeMap::<String, usize>::new(), BTreeSet::new());
    for finding in project.run("check --format json").json() {
        let (path, code) = (text(&finding, "path"), text(&finding, "code"));
        let holds = match &*code {
            "no-you" => start[&path] != "playing",
            "no-win" => searched[&path] != "solved" && after.iter().all(|outcomes| outcomes[&path] != "won"),
            "instant-win" | "won-at-start" => said_won.insert(path.clone()) && waited[&path] == "won",
            "lost-at-start" => {
                after[1..].iter().all(|outcomes| ["stuck", "destroyed"].contains(&&*outcomes[&path]))
            }
            _ => continue,
        };
        assert!(holds, "{finding}\n{}", project.read(&path));
        *tested.entry(code).or_default() += 1;
    }
    assert!(tested.len() == 5 && tested.values().all(|&count| count >= 5), "{tested:?}");
    let missed = waited.iter().find(|(path, outcome)| *outcome == "won" && !said_won.contains(*path));
    assert_eq!(missed.map(|(path, _)| project.read(path)), None, "a wait wins, and no lint says so");
}
