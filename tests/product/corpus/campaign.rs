//! Official levels, with players' solutions.

use std::collections::{BTreeMap, BTreeSet};

use super::shared;
use crate::support::Project;

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn levels_with_their_solutions_are_quiet() {
    let table = std::fs::read_to_string(shared("corpus/campaign/solutions.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let solutions: BTreeMap<&str, &str> = rows.map(|row| (row[0], row[6])).collect();
    // The levels come without those that they lead to.
    let (project, mut config) = (Project::new(), String::from("[lints]\nmissing-level = \"off\"\n"));
    for (file, moves) in &solutions {
        for name in [file.to_string(), format!("{file}d")] {
            project.write(&name, std::fs::read(shared("corpus/campaign").join(&name)).unwrap());
        }
        config += &format!("[[solution]]\nfile = \"{file}\"\nmoves = \"{moves}\"\n");
    }
    let found = project.write("babalint.toml", config).run("check --format json").json();
    assert!(
        found.iter().all(|finding| finding["code"] != "broken-solution" && finding["severity"] != "error")
    );
    let [calm, silent] = [&["warning"][..], &["warning", "info"]].map(|severities| {
        let counted =
            found.iter().filter(|finding| severities.iter().any(|severity| finding["severity"] == *severity));
        solutions.len() - counted.map(|finding| finding["path"].as_str()).collect::<BTreeSet<_>>().len()
    });
    println!("campaign: of {} levels, {calm} have no warning and {silent} no finding", solutions.len());
    assert!(solutions.len() == 156 && calm >= 154 && silent >= 140);
}
