use foldhash::HashSet;

use super::prelude::*;
use crate::engine::{Axis, Cell, Known, ObjectId, Physics, WordId, word_kind};
use crate::text::phrase;

pub const LINT: Lint = Lint {
    code: "inert-object",
    summary: "A wall, door or key that no word on the board can name",
    details: "\
A wall stops nothing until a rule such as WALL IS STOP says so. If the word WALL is nowhere on the
board, the player walks through every wall, and a stored solution may do the same. Most often the
sentence was forgotten or deleted.

Only walls, doors and keys are reported, since other objects are often there just for looks. They are
spared if the board has ALL or NOT, or letters that could spell their name, since those can reach any
object. World maps are spared too. So is a level of a Keke set whose solution wins, since walls are
common scenery there.

Fix: add the sentence. If the objects are scenery, list their kind under `extend-objects` in the
config, or mark the finding as intended.",
    bad: "\
BABA IS   YOU
FLAG IS   WIN
baba wall flag",
    good: "\
BABA IS   YOU
FLAG IS   WIN
WALL IS   STOP
baba wall flag
.    .    .",
    check,
    ..Lint::WARNING
};

/// The kinds that are placed for what they do, each with the property that it usually has.
const USUAL: [(&str, Known); 3] = [("wall", Known::Stop), ("door", Known::Shut), ("key", Known::Open)];
/// How far from the top left corner a fix looks for room.
const MAX_SEARCHED: i64 = 64;

fn check(facts: &Facts, report: Sink) {
    let LevelView { board, lexicon, .. } = facts.level;
    if facts.notes.is_world_map || facts.book.tiles.pieces().is_empty() {
        return;
    }
    let is_played_keke = facts.notes.default_physics == Physics::Keke && facts.play.is_won();
    for (kind, property) in USUAL.into_iter().filter(|(kind, _)| !facts.scenery.contains(*kind)) {
        let Some(noun) = lexicon.noun_for(kind).filter(|&noun| facts.kinds.is_present(noun)) else {
            continue;
        };
        let reaches = |word| word == noun || matches!(lexicon.known(word), Some(Known::All | Known::Not));
        if facts.can_spell_any(reaches) {
            continue;
        } else if !facts.is_certain() {
            return report(Finding::undecided());
        }
        let objects: Vec<ObjectId> = board.objects().filter(|&object| board.kind(object) == kind).collect();
        let Some(&first) = objects.first() else { continue };
        let which = match objects.len() {
            1 => format!("the {kind} at {}", facts.tile_of(first)),
            count => format!("its {}", phrase::count(count, kind)),
        };
        let name = facts.word_name(noun);
        let sentence = [Some(noun), lexicon.word_for(Known::Is), lexicon.word_for(property)];
        let sentence: Option<Vec<WordId>> = sentence.into_iter().collect();
        let rule = sentence.iter().flatten().map(|&word| facts.word_name(word)).collect::<Vec<_>>().join(" ");
        let example = if sentence.is_some() { format!("a rule such as {rule}") } else { "that word".into() };
        let message =
            format!("the board has no word {name}, so no rule can ever apply to {which}; add {example}");
        let mut finding = Finding::on(first, message).among(&objects).explained_if(is_played_keke);
        if let Some((words, start)) = sentence.zip(room_for_sentence(facts)) {
            let add = |(word, x)| {
                Change::Add(word_kind(lexicon.name(word)), start.step(Axis::Across, x), Default::default())
            };
            finding = finding
                .offer(format!("Add {rule} at {}", facts.tile(start)), words.into_iter().zip(0..).map(add));
        }
        report(finding);
    }
}

/// The first of three empty tiles in a row that touch no word.
fn room_for_sentence(facts: &Facts) -> Option<Cell> {
    let board = facts.board;
    let taken: HashSet<Cell> = board.objects().map(|object| board.cell(object)).collect();
    let is_free = |cell: Cell| {
        board.contains(cell)
            && !taken.contains(&cell)
            && cell.neighbours().into_iter().all(|beside| facts.book.tiles.at(beside).is_empty())
    };
    let row = |y| (0..board.width.min(MAX_SEARCHED)).map(move |x| Cell::new(x, y));
    (0..board.height.min(MAX_SEARCHED))
        .flat_map(row)
        .find(|start| (0..3).all(|x| is_free(start.step(Axis::Across, x))))
}
