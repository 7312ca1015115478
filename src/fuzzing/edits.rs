//! Many changes at once give a text that reads as the changed board, or else a reason.

use crate::engine::{Board, Cell, Direction, Move};
use crate::format::edit::{Change, EditPlan, Editor, LevelText, ObjectState};
use crate::format::{Format, ParsedLevel};
use crate::text;

const KINDS: [&str; 5] = ["baba", "rock", "text:BABA", "text:IS", "text:YOU"];

/// Four bytes are one change.
pub fn changes(board: &Board, bytes: &[u8]) -> Vec<Change> {
    let change = |&[what, which, x, y]: &[u8; 4]| {
        let cell = Cell::new(i64::from(x) % board.width, i64::from(y) % board.height);
        let (kind, facing) = (KINDS[usize::from(which) % KINDS.len()], Direction::ALL[usize::from(x & 3)]);
        let object = || board.objects().nth(usize::from(which) % board.object_count().max(1));
        Some(match what % 16 {
            0..=2 => Change::Add(kind.into(), cell, Direction::Right),
            3 => Change::Add(kind.into(), cell, facing),
            4..=8 => Change::Remove(object()?),
            9..=11 => Change::Move(object()?, cell),
            12 => Change::Turn(object()?, facing),
            13 => Change::SetKind(object()?, KINDS[usize::from(y) % KINDS.len()].into()),
            14 => Change::Resize {
                width: board.width + i64::from(x % 3),
                height: board.height + i64::from(y % 3),
            },
            _ => Change::SetSolutions(vec![vec![Move::Go(facing), Move::Wait]]),
        })
    };
    bytes.as_chunks().0.iter().filter_map(change).collect()
}

/// Makes the changes to the last level of a text that has no faults. Returns the new text.
pub fn make(format: &dyn Format, old: &str, changes: &[Change]) -> Result<String, String> {
    let mut before = format.parse(old).levels;
    let ParsedLevel { board, notes, map } = before.pop().expect("a level");
    let level = LevelText { text: old, board: &board, map: &map };
    let edits = Editor { level, notation: notes.notation.as_deref().expect("a notation") }.edits(changes)?;
    assert!(edits.is_sorted_by(|a, b| a.span.end() < b.span.start()), "{edits:?}");
    let new = text::apply(old, edits);

    let mut document = format.parse(&new);
    assert!(document.faults.is_empty(), "{:?} in\n{new}", document.faults);
    let after = document.levels.pop().expect("a level");
    let plan = EditPlan::new(&board, changes);
    let kept = board.objects().filter(|object| !plan.changed.contains_key(object));
    let kept = kept.map(|object| ObjectState::of(&board, object));
    let wanted = kept.chain(plan.altered().map(|(_, thing)| thing)).chain(plan.added.iter().copied());
    let wanted_size = plan.size.unwrap_or((board.width, board.height));
    let resized = Board::new(wanted_size.0, wanted_size.1);
    // A size that follows from the objects may change with them, so it is the file's coordinates that count.
    let mut wanted: Vec<_> =
        wanted.map(|thing| ObjectState { cell: notes.as_typed(&resized, thing.cell), ..thing }).collect();
    let found = after.board.objects().map(|object| ObjectState::of(&after.board, object));
    let mut found: Vec<_> =
        found.map(|thing| ObjectState { cell: notes.as_typed(&after.board, thing.cell), ..thing }).collect();
    wanted.sort();
    found.sort();
    assert_eq!(found, wanted, "in\n{new}");
    assert!(plan.size.is_none_or(|size| size == (after.board.width, after.board.height)), "{new}");
    assert_eq!(after.notes.solutions, plan.solutions.unwrap_or(&notes.solutions));
    assert_eq!(document.levels.len(), before.len());
    Ok(new)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::{Value, json};

    use super::*;
    use crate::format;

    fn native(objects: usize, layout: u8) -> String {
        let object = |index: usize| match index % 5 {
            0 => {
                json!({"y": index % 7, "kind": "rock", "x": index % 9, "facing": "UP", "mine": [1, {"a": ","}]})
            }
            _ => json!({"kind": KINDS[index % 5], "x": index % 9, "y": index % 7}),
        };
        let objects: Vec<Value> = (0..objects).map(object).collect();
        let level = json!({"width": 9, "height": 7, "objects": objects, "mine": 1});
        match layout % 4 {
            0 => level.to_string(),
            1 => format!("{level:#}"),
            2 => format!("{level:#}").replace("  ", "\t").replace('\n', "\r\n"),
            _ => level.to_string().replace("[{", "[\n  {").replace("},{", "},\n  {").replace("\":", "\": "),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_batch_leaves_a_native_level_valid_and_in_its_layout(
            objects in prop_oneof![0..4_usize, 0..120_usize],
            layout: u8,
            bytes in prop_oneof![prop::collection::vec(any::<u8>(), 0..24), prop::collection::vec(any::<u8>(), 0..1600)],
        ) {
            let (format, old) = (format::of("a.json".as_ref()), native(objects, layout));
            let new = make(format, &old, &changes(&format.parse(&old).levels[0].board, &bytes)).unwrap();
            let value: Value = serde_json::from_str(&new).unwrap();
            assert_eq!(value["mine"], 1);
            match layout % 4 {
                0 => assert_eq!(new, value.to_string()),
                // With no object to copy, new ones take a line each.
                1 if objects > 0 => assert_eq!(new, format!("{value:#}")),
                2 => assert_eq!(new.matches('\n').count(), new.matches("\r\n").count()),
                _ => {}
            }
        }
    }

    fn store(old: &str) -> Result<String, String> {
        make(format::of("a.json".as_ref()), old, &[Change::SetSolutions(vec![vec![Move::Wait; 2]])])
    }

    #[test]
    fn a_solution_changes_only_its_own_bytes_and_never_the_authors() {
        let set = |keys: &str| format!(r#"{{"levels": [ {{"id":1,{keys}"ascii":"___\n_b_\n___"}} ]}}"#);
        assert_eq!(store(&set("")), Ok(set(r#""solution":"ss","#)));
        assert_eq!(store(&set(r#""solution" : "r","#)), Ok(set(r#""solution" : "ss","#)));
        assert_eq!(store(&set(r#""solution":"S2","#)), Ok(set(r#""solution":"S2","#)));
        for empty in [r#""""#, "null"] {
            assert_eq!(store(&set(&format!(r#""solution":{empty},"#))), Ok(set(r#""solution":"ss","#)));
        }
        for own in [r#""push the rock""#, r#"["r","u"]"#, r#"["right","up"]"#] {
            assert!(store(&set(&format!(r#""solution":{own},"#))).unwrap_err().contains("never overwrites"));
        }
    }
}
