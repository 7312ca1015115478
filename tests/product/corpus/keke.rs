//! The published Keke sets.

use std::collections::BTreeSet;

use super::{read_json, run_on, shared, strings};

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn every_level_spells_what_kekes_engine_finds() {
    let mut levels = 0;
    for (file, expected) in read_json(&shared("corpus/keke/expected.json")).as_object().unwrap() {
        let found = run_on("rules --format json", &shared("corpus/keke").join(file)).json();
        assert_eq!(found.len(), expected.as_array().unwrap().len());
        for (entry, expected) in found.iter().zip(expected.as_array().unwrap()) {
            let sentences = strings(&expected["rules"])
                .into_iter()
                .filter(|rule| !strings(&expected["non_sentences"]).contains(rule));
            let rules: BTreeSet<_> = sentences.chain(["TEXT IS PUSH"]).collect();
            assert_eq!(strings(&entry["rules"]), Vec::from_iter(rules), "{file} {}", entry["level"]);
            levels += 1;
        }
    }
    assert_eq!(levels, 218);
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn published_levels_are_calm_and_the_template_gets_a_clear_error() {
    let found = run_on("check --format json", &shared("corpus/keke")).json();
    let count = |code: &str| found.iter().filter(|finding| finding["code"] == code).count();
    // These stored moves do not win.
    assert_eq!(count("broken-solution"), 8);
    assert_eq!(found.iter().filter(|finding| finding["severity"] == "error").count(), 8);
    let warnings = found.iter().filter(|finding| finding["severity"] == "warning");
    let calm = 218
        - warnings
            .map(|finding| format!("{}{}", finding["path"], finding["level"]))
            .collect::<BTreeSet<_>>()
            .len();
    println!("Keke: {calm} of 218 levels have no warning");
    assert!(calm >= 210);
    run_on("check", &shared("corpus/keke/empty_LEVELS.json"))
        .expect(1, "JSON has no comments")
        .expect(1, "1 error.");
}
