//! The pictures of the official levels.

use std::collections::BTreeSet;

use super::{read_table, shared};
use crate::support::looks::{THEMES, confusions, shared_symbols};
use crate::support::{Project, Run};

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn no_two_kinds_of_an_official_level_look_alike() {
    let files = BTreeSet::from_iter(
        read_table("corpus/campaign/solutions.tsv").into_iter().map(|row| row["file"].clone()),
    );
    let (project, mut found) = (Project::new(), Vec::new());
    for file in &files {
        let show = |flags: &str| {
            let mut command = project.command(&format!("show {flags}"));
            Run::of(command.arg(shared("corpus/campaign").join(file)).env("COLUMNS", "80"), b"").out
        };
        for theme in THEMES {
            let (confused, kinds) = confusions(&show(&format!("--svg {theme}")));
            assert!(kinds > 0, "{file}");
            found.extend(confused.iter().map(|confusion| format!("{file}: {confusion} {theme}")));
        }
        let compact = show("--compact");
        assert!(compact.contains('='), "{file}");
        found.extend(shared_symbols(&compact).iter().map(|entry| format!("{file}: {entry}")));
    }
    assert!(files.len() == 156 && found.is_empty(), "{found:#?}");
}
