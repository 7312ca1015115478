//! Levels that are won or lost before the player has done anything.

use std::collections::BTreeSet;

use crate::support::{Project, Random, codes, findings, level, level_with};

fn below_rules(rows: &str) -> Vec<String> {
    findings(level(&format!("BABA IS YOU . . / FLAG IS WIN / {rows}")))
}

#[test]
fn a_level_is_lost_only_if_every_first_move_loses() {
    let ringed = "SKULL IS DEFEAT / . skull / skull baba+skull skull / . skull . flag";
    let found = below_rules(ringed);
    assert!(
        found[0].ends_with("whichever it is; on a wait, baba is defeated by the skull at (1, 4)"),
        "{found:?}"
    );
    assert_eq!(
        below_rules(
            &ringed.replace("/ skull baba", "/ . baba").replace("/ . skull . flag", "/ flag skull . .")
        ),
        [""; 0]
    );
    let sunk = findings(level("BABA IS+water YOU / FLAG IS WIN / WATER IS SINK / baba . flag"));
    assert!(
        sunk[0].ends_with("the word IS sinks in the water at (1, 0), which breaks BABA IS YOU"),
        "{sunk:?}"
    );

    let comes_back = "BABA IS YOU / FLAG IS WIN / BABA IS ROCK / ROCK IS BABA / baba flag";
    assert_eq!(codes(level(comes_back)), ["lost-at-start"]);
    assert_eq!(codes(level_with(r#""solution": "rw""#, comes_back)), [""; 0]);
    assert_eq!(codes(level_with(r#""physics": "none""#, comes_back)), [""; 0]);
}

#[test]
fn a_wait_that_wins_is_reported_once() {
    let cases = [
        (
            "baba+flag",
            "won-at-start: waiting once wins the level, as baba starts on the flag at (0, 2), which is WIN",
        ),
        (
            "FLAG IS MOVE / flag baba",
            "won-at-start: waiting once wins the level, as baba is then on the flag at (1, 3), which is WIN",
        ),
        ("BABA IS WIN / baba+flag", "instant-win"),
    ];
    for (rows, expected) in cases {
        let found = below_rules(rows);
        assert!(found.len() == 1 && found[0].contains(expected), "{found:?}");
    }
    assert_eq!(below_rules(". . . . / . FLAG IS FLOAT / baba+flag"), [""; 0]);
}

/// Most levels are cleared without being played. A rule about something absent that FALLs forces play.
#[test]
fn skipping_the_first_moves_hides_nothing() {
    let nouns = ["BABA", "ROCK", "FLAG", "KEKE"];
    let predicates = "IS:WIN IS:WIN IS:YOU IS:SINK IS:DEFEAT IS:MOVE IS:MOVE IS:SHIFT IS:PUSH IS:PULL IS:SWAP IS:WEAK IS:HOT \
                      IS:MELT IS:OPEN IS:SHUT IS:TELE IS:STOP IS:FLOAT IS:ROCK IS:BABA IS:KEKE IS:UP IS:NUDGEUP HAS:BABA HAS:FLAG";
    let predicates: Vec<_> = predicates.split_whitespace().collect();
    let (project, mut random) = (Project::new(), Random(3));
    for number in 0..1500 {
        // Rules stand on every other row or so, and most objects lie close together.
        let mut tiles = vec![vec![".".to_owned(); 8]; 10];
        for row in 0..5 {
            let rule = match row {
                0 => "BABA IS YOU".into(),
                1 => format!("{} IS MOVE", random.pick(&["ROCK", "ROCK", "CAT"])),
                _ => format!("{} {}", random.pick(&nouns), random.pick(&predicates).replace(':', " ")),
            };
            let (start, y) = (1 + random.below(3), 2 * row - random.below(2).min(row));
            rule.split(' ').zip(start..).for_each(|(word, x)| tiles[y][x] = word.into());
        }
        let (x, y) = (random.below(8), random.below(10));
        for index in 0..8 {
            let noun = if index == 0 { "BABA" } else { random.pick(&nouns[1..]) };
            let mut near = |value: usize, size: usize| (value + size - 1 + random.below(3)) % size;
            let (x, y) =
                if index < 5 { (near(x, 8), near(y, 10)) } else { (random.below(8), random.below(10)) };
            tiles[y][x] += &format!("+{}", noun.to_lowercase());
        }
        let facing = random.pick(&["right", "right", "left", "up", "down"]);
        let grid = tiles.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join(" / ");
        for (folder, word) in [("plain", "RED"), ("forced", "FALL")] {
            let grid = format!("{grid} / . / . / . / DOG IS {word}");
            project.write(
                &format!("{folder}/{number}.json"),
                level_with(r#""dialect": "game""#, &grid)
                    .replace(r#""rock","#, &format!(r#""rock", "facing": "{facing}","#)),
            );
        }
    }
    let [plain, forced] = ["plain", "forced"].map(|folder| {
        let found = project.run(&format!("check --format json {folder}")).json();
        let at_start =
            found.iter().filter(|finding| finding["code"].as_str().unwrap().ends_with("-at-start"));
        at_start
            .map(|finding| format!("{} {}", finding["path"], finding["code"]).replace(folder, ""))
            .collect::<BTreeSet<_>>()
    });
    assert!(forced.len() > 100, "{}", forced.len());
    assert_eq!(plain, forced, "{:?}", forced.difference(&plain));
}
