//! `play --moves` and `play --stored`.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use serde_json::json;

use crate::analysis::solving;
use crate::analysis::update::PuzzleUpdate;
use crate::analysis::{Analysis, CompiledLevel, Depth};
use crate::cli::boards::Printer;
use crate::cli::context::{ReadFlags, working_directory};
use crate::cli::inspect::{OnlyLevel, each_file, key_findings_json, name_of, only_level_of};
use crate::cli::outcome::{CommandError, CommandResult, ExitStatus};
use crate::cli::output::{self, BAD, BOLD, DIM, GOOD};
use crate::cli::{json, parallel};
use crate::engine::search::{Budget, Supervisor};
use crate::engine::{Game, Move};
use crate::project::{Candidate, machine, paths, solutions};
use crate::render;
use crate::replay::{self, Standing};
use crate::text::{escape, phrase};

/// How many gained and lost rules are listed.
const MAX_CHANGES: usize = 100;

/// Proving that no win is left may take this long for all the replays of a run, and this many states for each.
const PROOF_TIME: Duration = Duration::from_secs(1);
const PROOF_STATES: usize = 40_000;
/// The proof replays the moves many times, so a longer list gets none.
const PROOF_MOVES: usize = 5_000;

pub const NO_PHYSICS: &str = "its physics is none; `--physics game` plays it anyway";

pub enum Script {
    Given(Vec<Move>),
    Stored,
}

impl Script {
    /// The level at its start and the moves to play on it, or why it is skipped.
    pub fn begin<'a>(&'a self, level: &'a CompiledLevel) -> Result<(Game, &'a [Move]), &'static str> {
        if !level.is_whole {
            return Err("part of it cannot be read");
        }
        let moves = match self {
            Script::Given(moves) => moves,
            Script::Stored => match &level.puzzle.solutions[..] {
                [only] => only,
                _ => {
                    solving::telling_solution(level)
                        .ok_or("it stores no solution; give moves with --moves")?
                        .1
                }
            },
        };
        Ok((level.game().ok_or(NO_PHYSICS)?, moves))
    }
}

/// A loss fails nothing if other luck might win.
pub fn outcome_of(game: &Game, standing: Standing) -> ExitStatus {
    if standing == Standing::Wins || standing == Standing::Unplayed && game.used_chance() {
        ExitStatus::Clean
    } else {
        ExitStatus::Findings
    }
}

/// One level, before its moves are played.
struct Start<'a> {
    file: &'a Candidate,
    analysis: &'a Analysis,
    level: &'a CompiledLevel,
    moves: &'a [Move],
    clock: &'a ProofClock,
}

/// Starts when the first proof does.
#[derive(Default)]
struct ProofClock(OnceLock<Duration>);

impl Supervisor for ProofClock {
    fn now(&self) -> Duration {
        let now = machine::now();
        now.saturating_sub(*self.0.get_or_init(|| now))
    }
}

impl Start<'_> {
    /// For moves that have not won: the first one after which it is proved that nothing can.
    fn no_win_after(&self, end: &Game) -> Option<usize> {
        let time = (Standing::of(end) == Standing::Fails && end.at() <= PROOF_MOVES)
            .then(|| PROOF_TIME.checked_sub(self.clock.now()))??;
        let budget = Budget { time: Some(time), states: Some(PROOF_STATES), memory: 64 << 20 };
        solving::no_win_after(self.level, self.moves, &budget, self.clock)
    }
}

struct ReplayText {
    /// One line where that is enough, and the whole story.
    brief: Option<String>,
    full: String,
}

struct Replays {
    written: Vec<ReplayText>,
    won: usize,
    skipped: usize,
    outcome: ExitStatus,
}

/// `write` plays the moves, and says what came of them.
fn replay_all(
    paths: &[PathBuf],
    reading: &ReadFlags,
    script: &Script,
    write: &(dyn Fn(&Start, &mut Game) -> ReplayText + Sync),
) -> Result<Replays, CommandError> {
    let clock = &ProofClock::default();
    let (files, outcome) = each_file(paths, reading, Depth::Keys, |file, analysis| {
        let one = |level: &&CompiledLevel| {
            let (mut game, moves) = script.begin(level).ok()?;
            let written = write(&Start { file, analysis: &analysis, level, moves, clock }, &mut game);
            let standing = level.standing(&game, moves);
            Some((written, standing, outcome_of(&game, standing)))
        };
        let whole = Vec::from_iter(analysis.levels.iter().filter(|level| level.is_whole));
        // Given moves answer one question, but `--stored` vouches for the level as it is stored.
        let fails = matches!(script, Script::Stored)
            && whole.iter().any(|level| analysis.key_findings(level).any(|finding| finding.fails));
        (fails, parallel::map(&whole, one))
    })?;
    let mut all = Replays { written: Vec::new(), won: 0, skipped: 0, outcome };
    for (fails, levels) in files {
        all.outcome = all.outcome.max(if fails { ExitStatus::Findings } else { ExitStatus::Clean });
        all.skipped += levels.iter().filter(|level| level.is_none()).count();
        for (written, standing, outcome) in levels.into_iter().flatten() {
            all.written.push(written);
            all.won += usize::from(standing == Standing::Wins);
            all.outcome = all.outcome.max(outcome);
        }
    }
    // Success would say that the moves win.
    if all.written.is_empty() && all.skipped > 0 && matches!(script, Script::Given(_)) {
        all.outcome = CommandError::from(format!("the level was not played: {NO_PHYSICS}")).report();
    }
    Ok(all)
}

pub fn print_json(paths: &[PathBuf], reading: &ReadFlags, script: &Script) -> CommandResult {
    let all =
        replay_all(paths, reading, script, &|start @ Start { file, analysis, level, moves, .. }, game| {
            game.play_all(moves);
            let entry = json!({
                "path": file.shown.to_string_lossy(),
                "level": level.index,
                "outcome": game.outcome().name(),
                "at": game.at(),
                "unplayed": game.unplayed_word(),
                "chance": game.used_chance(),
                "no_win_after": start.no_win_after(game),
                "rules": game.rules(),
                "objects": json::objects(&game.board()),
                "findings": key_findings_json(analysis, level),
            });
            ReplayText { brief: None, full: escape::to_json(&entry) }
        })?;
    output::print_all(json::array(all.written.into_iter().map(|written| written.full)))?;
    Ok(all.outcome)
}

/// Stores the moves as the solution of the one level that is named, if they win.
pub fn store(
    named: &[PathBuf],
    reading: &ReadFlags,
    script: &Script,
    print: impl FnOnce() -> CommandResult,
) -> CommandResult {
    if reading.is_stdin(named) {
        return Err("--write needs a file; it cannot store in standard input".into());
    }
    // `print` reports the faults in the level's keys.
    let (files, read) = each_file(named, reading, Depth::Rules, |file, analysis| (file.clone(), analysis))?;
    let Some(OnlyLevel { name, file, analysis }) = only_level_of(named, files, read)? else {
        return Ok(ExitStatus::Findings);
    };
    let (level, outcome, cwd) = (&analysis.levels[0], print()?, working_directory()?);
    let Ok((mut game, moves)) = script.begin(level) else { return Ok(outcome) };
    game.play_all(moves);
    if Standing::of(&game) != Standing::Wins {
        output::log("Nothing was stored, since the moves do not win.\n");
        return Ok(outcome.max(ExitStatus::Findings));
    }
    let update = PuzzleUpdate::with_solution(level, &moves[..game.at()]);
    let written = solutions::store(&file.settings, &analysis, level.index, &update, &cwd)
        .map_err(|cause| format!("{name} was left alone: {cause}"))?;
    output::log(&format!("Stored them in {}.\n", paths::shown(&paths::relative(&cwd, &written))));
    Ok(outcome)
}

/// Among several replays, one that wins gets a line, so that the others stand out.
pub fn print_text(
    paths: &[PathBuf],
    reading: &ReadFlags,
    script: &Script,
    printer: Printer,
) -> CommandResult {
    let Replays { written, won, skipped, outcome } =
        replay_all(paths, reading, script, &|start, game| tell(start, game, printer))?;
    let (played, mut text) = (written.len(), String::new());
    if played == 1 && skipped == 0 || played == 0 && outcome != ExitStatus::Clean {
        output::print_all(written.into_iter().map(|written| written.full))?;
        return Ok(outcome);
    }
    for ReplayText { brief, full } in written {
        let gap = if text.is_empty() || text.ends_with("\n\n") { "" } else { "\n" };
        text += &brief.unwrap_or_else(|| format!("{gap}{full}\n"));
    }
    let mut summary = format!("Played {}", phrase::count(played, "level"));
    summary += &match played - won {
        _ if played == 0 => ".".to_owned(),
        0 => ": all won.".to_owned(),
        lost => format!(": {} won, {} did not.", phrase::thousands(won), phrase::thousands(lost)),
    };
    if skipped > 0 {
        summary += &format!(" Skipped {} with no solution or no physics.", phrase::count(skipped, "level"));
    }
    output::print(text + &summary + "\n")?;
    Ok(outcome)
}

/// The last board, the rules gained and lost on the way, and the outcome.
fn tell(
    start @ Start { file, analysis, level, moves, .. }: &Start,
    game: &mut Game,
    printer: Printer,
) -> ReplayText {
    let (paint, mut in_force) = (printer.paint, game.rules_in_force());
    let (mut changes, mut count) = (String::new(), 0_usize);
    let digits = moves.len().to_string().len();
    for change in moves.iter().filter_map(|&input| replay::play_noting_rules(game, input, &mut in_force)) {
        let lost = change.lost.iter().map(|rule| (BAD, '-', rule));
        for (style, sign, rule) in lost.chain(change.gained.iter().map(|rule| (GOOD, '+', rule))) {
            count += 1;
            if count <= MAX_CHANGES {
                let rule = paint.with(style, format!("{sign} {}", escape::rule(rule)));
                changes += &format!("{}  {rule}\n", paint.with(DIM, format!("move {:digits$}", change.at)));
            }
        }
    }
    if count > MAX_CHANGES {
        changes += &format!("… and {}\n", phrase::count(count - MAX_CHANGES, "more change"));
    }

    let (name, standing) = (name_of(&file.shown, analysis.title_of(level)), level.standing(game, moves));
    let (ending, style) = (replay::ending(game), if standing == Standing::Wins { GOOD } else { BAD });
    let mut closing = printer.fill(style.bold(), &[&ending], "");
    if let Some(failure) = (standing == Standing::Fails).then(|| level.failure(moves)).flatten() {
        closing += &printer.fill(anstyle::Style::new(), &[format!("Why: {}.", failure.message)], "");
    }
    closing.extend(start.no_win_after(game).map(|at| solving::no_win_left(at) + "\n"));
    if game.at() < moves.len() && standing == Standing::Wins {
        closing += &format!("That leaves {} unplayed.\n", phrase::count(moves.len() - game.at(), "move"));
    }
    let heading = printer.heading(&name, &format!("after move {} of {}", game.at(), moves.len()));
    let (board, _) = printer.board(&render::in_play(level, game, None), "");
    let full = [heading, board, changes, closing].into_iter().filter(|part| !part.is_empty());
    ReplayText {
        brief: (standing == Standing::Wins)
            .then(|| format!("{}  {}\n", paint.with(BOLD, &name), paint.with(GOOD, ending))),
        full: Vec::from_iter(full).join("\n"),
    }
}
