//! `play --svg`.

use std::path::PathBuf;

use super::replays::{self, Script};
use crate::cli::context::ReadFlags;
use crate::cli::inspect::{OnlyLevel, only_level};
use crate::cli::outcome::{CommandResult, ExitStatus};
use crate::cli::{boards, output};
use crate::engine::Game;
use crate::render::svg::Animation;
use crate::render::{self, Theme};
use crate::replay;
use crate::text::phrase;

/// Five minutes of picture.
const MAX_MOVES: usize = 1_000;

pub fn print(paths: &[PathBuf], reading: &ReadFlags, script: &Script, theme: Theme) -> CommandResult {
    let Some(OnlyLevel { name, analysis, .. }) = only_level(paths, reading)? else {
        return Ok(ExitStatus::Findings);
    };
    let level = &analysis.levels[0];
    let (mut game, moves) =
        script.begin(level).map_err(|reason| format!("{name} was not played: {reason}"))?;
    let mut trial = game.clone();
    trial.play_all(moves);
    if trial.at() > MAX_MOVES {
        let (most, played) = (phrase::thousands(MAX_MOVES), phrase::thousands(trial.at()));
        return Err(format!("--svg draws at most {most} moves, and this replay has {played}").into());
    }

    let window = render::in_play(level, &mut game, None).window;
    let mut animation = Animation::new(window.clone(), theme);
    let mut draw = |game: &mut Game| {
        let mut caption = format!("move {} of {}", game.at(), trial.at());
        if game.at() == trial.at() {
            caption += &format!(": {}", game.outcome().name());
        }
        animation.add(
            &render::in_play(level, game, Some(window.clone())),
            caption,
            boards::rules_in_play(game),
        );
    };
    draw(&mut game);
    for &input in &moves[..trial.at()] {
        game.play(input);
        draw(&mut game);
    }
    let ending = replay::ending(&game);
    output::print(animation.finish(&format!("A replay of the level. {ending}")))?;
    output::log(&format!("{ending}\n"));
    Ok(replays::outcome_of(&game, level.standing(&game, moves)))
}
