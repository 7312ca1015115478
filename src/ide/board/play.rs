//! A level in play. Nothing is kept between requests: each plays its moves from the start.

use serde::Serialize;

use super::picture::{self, DrawOptions, ListedRule, MAX_LISTED, Picture};
use super::replays::{ReplayView, skips_idea};
use super::shape::{Pair, pair};
use super::slides::{Slide, slides};
use crate::analysis::{CompiledLevel, solving};
use crate::engine::{Game, Known, Move, Physics, parse_moves, write_moves};
use crate::ide::permanence::Permanence;
use crate::ide::verdict::Searched;
use crate::render;
use crate::replay::{self, Standing};
use crate::text::{escape, phrase};

/// The board after some moves.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayFrame {
    /// Without those that came after the level had ended.
    moves: String,
    outcome: &'static str,
    is_over: bool,
    caption: String,
    #[serde(flatten)]
    picture: Picture,
    rules: Vec<ListedRule<()>>,
    /// What the last move did to the rules.
    gained: Vec<String>,
    lost: Vec<String>,
    you: Vec<Pair>,
    slides: Vec<Slide>,
    /// The title of the offer to store the moves.
    offer: Option<String>,
    /// The win whose way can be accepted into `expect`: the replay, or else a shortcut that has been played.
    acceptable: Option<String>,
    /// The replay that is being stepped through, judged against the level as it is now.
    replay: Option<ReplayView>,
}

pub fn why_unplayable(level: &CompiledLevel) -> Option<&'static str> {
    if !level.is_whole {
        Some("Mend the text first: part of the level cannot be read.")
    } else {
        (level.puzzle.physics == Physics::None)
            .then_some("This level's physics is none, so it cannot be played.")
    }
}

/// The error says why the moves, or the level, cannot be played.
pub fn read(level: &CompiledLevel, moves: &str) -> Result<Vec<Move>, String> {
    why_unplayable(level).map_or(Ok(()), Err)?;
    parse_moves(moves).map_err(|error| format!("Those are no moves: {error}."))
}

fn start(level: &CompiledLevel, moves: &str) -> Result<(Game, Vec<Move>), String> {
    let moves = read(level, moves)?;
    Ok((level.game().ok_or("This level cannot be played.")?, moves))
}

/// The moves up to their win, or why they are no solution.
pub fn winning(level: &CompiledLevel, moves: &str) -> Result<Vec<Move>, String> {
    let (mut game, mut moves) = start(level, moves)?;
    game.play_all(&moves);
    moves.truncate(game.at());
    (Standing::of(&game) == Standing::Wins).then_some(moves).ok_or_else(|| "Those moves do not win.".into())
}

/// With a replay, only the number of `moves` counts, since an edit may have changed the replay's own.
pub fn frame(
    level: &CompiledLevel,
    searched: &Searched,
    moves: &str,
    replay: Option<ReplayView>,
    look: DrawOptions,
) -> Result<PlayFrame, String> {
    let replay = replay.map(|replay| replay.judged_again(level, searched));
    let moves =
        replay.as_ref().map_or(moves, |ReplayView { moves: all, .. }| all.get(..moves.len()).unwrap_or(all));
    let (mut game, moves) = start(level, moves)?;
    let (earlier, last) = moves.split_at(moves.len().saturating_sub(1));
    game.play_all(earlier);
    let mut in_force = game.rules_in_force();
    let change = last
        .first()
        .and_then(|&last| replay::play_noting_rules(&mut game, last, &mut in_force))
        .unwrap_or_default();
    let (played, book) = (&moves[..game.at()], game.rulebook());
    let you: Vec<_> = game
        .things_that_are(Known::You)
        .into_iter()
        .take(MAX_LISTED)
        .map(|you| book.board.cell(you))
        .collect();
    let is_won = Standing::of(&game) == Standing::Wins;
    let shortcut = (is_won && replay.is_none()).then(|| solving::as_shortcut(level, played)).flatten();
    let acceptable = match (&replay, &shortcut) {
        (Some(replay), _) => replay.can_accept.then(|| replay.moves.clone()),
        (_, shortcut) => shortcut.as_ref().filter(|it| it.can_be_accepted()).map(|_| write_moves(played)),
    };
    let scene = render::in_play(level, &mut game, None);
    let listed = |rules: Vec<String>| rules.iter().take(MAX_LISTED).map(|rule| escape::rule(rule)).collect();
    Ok(PlayFrame {
        moves: write_moves(played),
        outcome: game.outcome().name(),
        is_over: game.outcome().is_over(),
        caption: shortcut.as_ref().map_or_else(|| replay::ending(&game), skips_idea),
        picture: look.draw(&scene),
        rules: picture::rules(&book, &Permanence::default(), |_| None),
        gained: listed(change.gained),
        lost: listed(change.lost),
        you: you.into_iter().map(pair).collect(),
        slides: if played.len() == moves.len() { slides(&book.board, game.events()) } else { Vec::new() },
        offer: offer(level, played).filter(|_| is_won),
        acceptable,
        replay,
    })
}

fn offer(level: &CompiledLevel, win: &[Move]) -> Option<String> {
    match &level.puzzle.solutions[..] {
        stored if win.is_empty() || stored.iter().any(|stored| stored.starts_with(win)) => None,
        [] => Some("Store the solution".into()),
        [stored] => Some(format!("Replace the stored {}", phrase::count(stored.len(), "move"))),
        stored => Some(format!("Add to the {} stored solutions", stored.len())),
    }
}
