//! Official levels, with players' solutions.

use std::collections::{BTreeMap, BTreeSet};

use super::{campaign_with, read_table};

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn levels_with_their_solutions_are_quiet() {
    let rows = read_table("corpus/campaign/solutions.tsv");
    let solutions: BTreeMap<&str, &str> = rows.iter().map(|row| (&*row["file"], &*row["moves"])).collect();
    let found = campaign_with(&Vec::from_iter(solutions.clone())).run("check --format json").json();
    assert!(
        found.iter().all(|finding| finding["code"] != "broken-solution" && finding["severity"] != "error")
    );
    let [calm, silent] = [&["warning"][..], &["warning", "info"]].map(|severities| {
        let counted =
            found.iter().filter(|finding| severities.iter().any(|severity| finding["severity"] == *severity));
        solutions.len() - counted.map(|finding| finding["path"].as_str()).collect::<BTreeSet<_>>().len()
    });
    println!("campaign: of {} levels, {calm} have no warning and {silent} no finding", solutions.len());
    assert!(solutions.len() == 156 && calm >= 154 && silent >= 139);
}
