//! The search's proofs, beside those of another solver. The benchmark gives it larger budgets.

use serde_json::json;

use super::{keke_entry, keke_sets, read_lines, read_table};
use crate::support::{Project, Run};

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn every_unwinnable_level_is_proved_so() {
    let cases = read_lines("physics/keke-unwinnable.jsonl");
    let set = json!({ "levels": Vec::from_iter(cases.iter().map(|case| json!({ "ascii": case["ascii"] }))) });
    let entries = Project::new().pipe("solve --states 2000000 --format json -", set.to_string()).json();
    assert_eq!(entries.len(), 34);
    for (entry, case) in entries.iter().zip(&cases) {
        assert_eq!(entry["status"], "unwinnable", "{}", case["id"]);
    }
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn no_known_length_is_contradicted() {
    let project = Project::new();
    let mut command = project.command("solve --fresh --shortest --states 500 --format json");
    let entries = Run::of(command.args(keke_sets()), b"").json();
    let (mut solved, mut proved) = (0, 0);
    for row in read_table("physics/keke-shortest.tsv") {
        let entry = keke_entry(&entries, &row["set"], &row["index"].parse().unwrap());
        assert_ne!(entry["status"], "unwinnable", "{row:?}");
        let Some(length) = entry["moves"].as_str().map(str::len) else { continue };
        let is_shortest = entry["shortest"] == true;
        assert!(length >= row["at_least"].parse().unwrap(), "{entry} beats {row:?}");
        let best_known = row["length"].parse().unwrap_or(usize::MAX);
        assert!(!is_shortest || length <= best_known, "{entry} is beaten by {row:?}");
        (solved, proved) = (solved + 1, proved + usize::from(is_shortest));
    }
    println!("Keke: in 500 states each, {solved} of 218 levels are solved and {proved} proved shortest");
    assert!(entries.len() == 218 && solved >= 161 && proved >= 97);
}
