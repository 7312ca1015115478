//! The search, on the sample pack.

use crate::support::{Project, Run};

fn solve(flags: &str, cores: &str) -> Run {
    let mut command = Project::new().command(&format!("solve levels/pack --format json {flags}"));
    Run::of(command.current_dir(env!("CARGO_MANIFEST_DIR")).env("RAYON_NUM_THREADS", cores), b"")
}

#[test]
fn every_level_states_its_idea_and_has_no_shortcut() {
    let run = solve("--strict --states 1000", "2");
    assert_eq!((run.code, run.json().len()), (0, 10), "{}", run.out);
    for entry in run.json() {
        // Only an `expect` starts a search or a proof where the stored solution wins.
        let has_idea = entry["states"] != 0 || entry["proved"] != serde_json::json!([]);
        assert!(entry["stored"] == "wins" && has_idea, "{entry}");
    }
}

#[test]
fn a_fresh_search_gives_the_same_output_on_any_number_of_cores() {
    let [one, many] = ["1", "4"].map(|cores| solve("--fresh --states 1500", cores));
    assert_eq!(one.out, many.out);
    let solved = one.json().iter().filter(|entry| entry["status"] == "solved").count();
    assert!(solved >= 5, "{}", one.out);
}
