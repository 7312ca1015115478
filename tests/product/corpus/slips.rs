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
fn plant(project: &Project) {
    let (mut random, mut number) = (Random(6), 0);
    for (file, levels) in read_json(&shared("corpus/keke/expected.json")).as_object().unwrap() {
        for index in 0..levels.as_array().unwrap().len() {
            let native = run_on(&format!("convert --level {index}"), &shared("corpus/keke").join(file)).out;
            let level: Value = serde_json::from_str(&native).unwrap();
            number += 1;
            project.write(&format!("{number}.json"), native);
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

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn slips_that_break_a_rule_earn_a_new_finding() {
    let project = Project::new();
    plant(&project);
    let (spelled, found) =
        (project.run("rules --format json").json(), project.run("check --format json").json());
    let path = |entry: &Value| entry["path"].as_str().unwrap().trim_end_matches(".json").to_owned();
    let rules: HashMap<_, _> = spelled.iter().map(|entry| (path(entry), strings(&entry["rules"]))).collect();
    let mut findings: HashMap<String, Vec<&Value>> = HashMap::new();
    found.iter().for_each(|finding| findings.entry(path(finding)).or_default().push(finding));
    let findings_of = |name: &str| findings.get(name).into_iter().flatten();

    // For each kind of slip: how many broke a rule, earned a finding, and earned a warning or an error.
    let mut counts: BTreeMap<&str, [usize; 3]> = BTreeMap::new();
    for (name, after) in &rules {
        let [original, kind, _] = name.split('-').collect::<Vec<_>>()[..] else { continue };
        if rules[original].iter().any(|rule| !after.contains(rule)) {
            let is_new = |finding: &&&Value| {
                !findings_of(original)
                    .any(|old| old["code"] == finding["code"] && old["cells"] == finding["cells"])
            };
            let new: Vec<_> = findings_of(name).filter(is_new).collect();
            let outcome = [true, !new.is_empty(), new.iter().any(|finding| finding["severity"] != "info")];
            for row in [SLIPS[kind.parse::<usize>().unwrap()], "all"] {
                counts
                    .entry(row)
                    .or_default()
                    .iter_mut()
                    .zip(outcome)
                    .for_each(|(count, holds)| *count += usize::from(holds));
            }
        }
    }
    for (row, &[all, noticed, warned]) in &counts {
        let share = |part: usize| 100.0 * part as f64 / all as f64;
        println!(
            "{row}: {all} slips, {:.1}% a new finding, {:.1}% a new warning or error",
            share(noticed),
            share(warned)
        );
    }
    let [all, noticed, warned] = counts["all"];
    assert!(all > 5000 && noticed * 100 >= all * 98 && warned * 100 >= all * 90);
}
