//! Holds the search's cuts against known solutions: no state on the way to a win may be dropped.

use std::path::Path;

use crate::analysis::{Analysis, CompiledLevel, Depth};
use crate::engine::search::{Query, win_is_cut_after};
use crate::engine::{Move, Outcome, parse_moves};
use crate::format::{self, Bytes, Surroundings};
use crate::settings::Settings;

struct CorpusFiles;

impl Surroundings for CorpusFiles {
    fn read(&self, path: &Path) -> Result<Option<Bytes>, String> {
        Ok(std::fs::read(path).ok().map(Bytes::Whole))
    }

    fn has(&self, path: &Path) -> bool {
        path.exists()
    }
}

fn read(path: &Path) -> Analysis {
    let loaded = format::of(path).load(path, Bytes::Whole(std::fs::read(path).unwrap()), &CorpusFiles);
    Analysis::new(loaded.document, loaded.text, &Settings::default(), Depth::Keys)
}

fn cut_after(level: &CompiledLevel, moves: &[Move]) -> Option<usize> {
    win_is_cut_after(&Query::new(&level.board_to_play(), &level.book.lexicon, level.puzzle.physics), moves)
}

/// Returns whether the moves win, and so have been checked.
fn check(path: &Path, level: &CompiledLevel, moves: &[Move]) -> bool {
    let mut game = level.game().unwrap();
    let wins = game.play_all(moves) == Outcome::Won && game.at() > 0;
    if wins {
        assert_eq!(cut_after(level, &moves[..game.at()]), None, "level {} of {path:?}", level.index);
    }
    wins
}

fn check_stored(path: &Path) -> usize {
    let wins = |level: &CompiledLevel| {
        level.puzzle.solutions.iter().filter(|moves| check(path, level, moves)).count()
    };
    read(path).levels.iter().map(wins).sum()
}

#[test]
fn no_cut_drops_a_solution_of_the_pack() {
    let pack = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels/pack");
    let files = pack.read_dir().unwrap().map(|file| file.unwrap().path());
    let levels = files.filter(|path| path.extension().is_some_and(|ending| ending == "json"));
    assert!(levels.map(|path| check_stored(&path)).sum::<usize>() >= 10);
    // The audit does notice moves that lead to no win.
    assert!(cut_after(&read(&pack.join("02-finish-the-thought.json")).levels[0], &[Move::Wait]).is_some());
}

#[test]
#[ignore = "needs BABALINT_SHARED"]
fn no_cut_drops_a_solution_of_the_corpus() {
    let corpus = Path::new(&std::env::var_os("BABALINT_SHARED").unwrap()).join("corpus");
    let table = std::fs::read_to_string(corpus.join("campaign/solutions.tsv")).unwrap();
    let official = table.lines().skip(1).filter(|line| {
        let row: Vec<&str> = line.split('\t').collect();
        let path = corpus.join("campaign").join(row[0]);
        check(&path, &read(&path).levels[0], &parse_moves(row[6]).unwrap())
    });
    let sets = ["demo", "full_biy", "test", "user_milk_biy"];
    let keke: usize =
        sets.map(|set| check_stored(&corpus.join(format!("keke/{set}_LEVELS.json")))).iter().sum();
    let official = official.count();
    println!("cuts: none drops any of {official} wins of official levels, or of {keke} Keke levels");
    assert!(official >= 156 && keke >= 210);
}
