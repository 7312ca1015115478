//! Plants an author's slips in the published Keke levels, and counts how many are caught.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

use super::{read_json, run_on, shared, strings};
use crate::support::{Project, Random};

const SLIPS: [&str; 5] = ["a typo", "lower case", "a dropped text:", "off by one", "x and y swapped"];

fn slip(kind: usize, object: &mut Value, random: &mut Random) {
    let mut word: Vec<char> = object["kind"].as_str().unwrap()["text:".len()..].chars().collect();
    let at = random.below(word.len() - 1);
    match (kind, random.below(3)) {
        (0, 0) => word.swap(at, at + 1),
        (0, 1) => drop(word.remove(at)),
        (0, _) => word[at] = char::from(b'A' + random.below(26) as u8),
        (1, _) => word.iter_mut().for_each(char::make_ascii_lowercase),
        (3, _) => {
            let axis = random.pick(&["x", "y"]);
            object[axis] = json!(object[axis].as_i64().unwrap() + random.pick(&[-1, 1]));
        }
        (4, _) => (object["x"], object["y"]) = (object["y"].clone(), object["x"].clone()),
        _ => {}
    }
    object["kind"] = format!("{}{}", if kind == 2 { "" } else { "text:" }, String::from_iter(word)).into();
}

/// Writes each level as `N.json`, and a copy with each slip in each of its words as `N-SLIP-WORD.json`.
fn plant(project: &Project, keeps_solution: bool) {
    let (mut random, mut number) = (Random(6), 0);
    for (file, levels) in read_json(&shared("corpus/keke/expected.json")).as_object().unwrap() {
        for index in 0..levels.as_array().unwrap().len() {
            let native = run_on(&format!("convert --level {index}"), &shared("corpus/keke").join(file)).out;
            let mut level: Value = serde_json::from_str(&native).unwrap();
            if !keeps_solution {
                level.as_object_mut().unwrap().remove("solution");
            }
            number += 1;
            project.write(&format!("{number}.json"), level.to_string());
            let objects = level["objects"].as_array().unwrap().iter().enumerate();
            for (word, _) in
                objects.filter(|(_, object)| object["kind"].as_str().unwrap().starts_with("text:"))
            {
                for kind in 0..SLIPS.len() {
                    let mut changed = level.clone();
                    slip(kind, &mut changed["objects"][word], &mut random);
                    project.write(&format!("{number}-{kind}-{word}.json"), changed.to_string());
                }
            }
        }
    }
}

fn name(entry: &Value) -> String {
    entry["path"].as_str().unwrap().trim_end_matches(".json").to_owned()
}

/// For each kind of slip: how many there are, and how many earn a new finding, and a new warning or error.
fn caught<'a>(slips: &[(&str, &str, &'a str)], found: &[Value]) -> BTreeMap<&'a str, [usize; 3]> {
    let mut findings: HashMap<String, Vec<&Value>> = HashMap::new();
    found.iter().for_each(|finding| findings.entry(name(finding)).or_default().push(finding));
    let findings_of = |name: &str| findings.get(name).into_iter().flatten().copied();
    // A solution that was broken before tells nothing by breaking elsewhere.
    let is_same = |old: &Value, new: &Value| {
        old["code"] == new["code"] && (old["cells"] == new["cells"] || old["code"] == "broken-solution")
    };
    let mut counts: BTreeMap<&str, [usize; 3]> = BTreeMap::new();
    for &(slipped, original, kind) in slips {
        let new: Vec<_> =
            findings_of(slipped).filter(|new| !findings_of(original).any(|old| is_same(old, new))).collect();
        for row in [kind, "all"] {
            let [all, noticed, warned] = counts.entry(row).or_default();
            *all += 1;
            *noticed += usize::from(!new.is_empty());
            *warned += usize::from(new.iter().any(|finding| finding["severity"] != "info"));
        }
    }
    counts
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn slips_that_break_a_rule_earn_a_new_finding() {
    let [project, solved] = [false, true].map(|keeps_solution| {
        let project = Project::new();
        plant(&project, keeps_solution);
        project
    });
    let spelled = project.run("rules --format json").json();
    let rules: HashMap<_, _> = spelled.iter().map(|entry| (name(entry), strings(&entry["rules"]))).collect();
    let slips = rules.iter().filter_map(|(name, after)| {
        let [original, kind, _] = name.split('-').collect::<Vec<_>>()[..] else { return None };
        let breaks_rule = rules[original].iter().any(|rule| !after.contains(rule));
        breaks_rule.then(|| (name.as_str(), original, SLIPS[kind.parse::<usize>().unwrap()]))
    });
    let slips: Vec<_> = slips.collect();

    let mut shares = Vec::new();
    for (title, project) in [("without a solution", &project), ("with its solution", &solved)] {
        let counts = caught(&slips, &project.run("check --format json").json());
        let percent = |[all, noticed, warned]: [usize; 3]| {
            [noticed, warned].map(|part| 100.0 * part as f64 / all as f64)
        };
        for (row, &count) in &counts {
            let [noticed, warned] = percent(count);
            println!(
                "{row} {title}: {} slips, {noticed:.1}% a new finding, {warned:.1}% a new warning or error",
                count[0]
            );
        }
        shares.extend(percent(counts["all"]));
    }
    let floors = [99.5, 93.0, 98.5, 96.0];
    assert!(
        slips.len() > 10_000 && shares.iter().zip(floors).all(|(share, floor)| *share >= floor),
        "{shares:?}"
    );
}
