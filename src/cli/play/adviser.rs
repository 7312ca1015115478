//! Hints, and the warning that no win is left. Both search, so they run on a thread of their own.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::analysis::{Analysis, CompiledLevel, solving};
use crate::engine::Move;
use crate::engine::search::{Budget, Supervisor};
use crate::project::machine;

/// For the look that follows each move.
const CHECK: Budget = Budget { time: Some(Duration::from_millis(300)), states: None, memory: 64 << 20 };

const SEARCHING: &str = "Looking for a hint… You can play on.";

struct Question {
    number: usize,
    moves: Vec<Move>,
    wants_hint: bool,
}

enum Advice {
    Hint(String),
    /// No win is left after these moves.
    DeadEnd(Vec<Move>),
}

pub struct Adviser {
    questions: Sender<Question>,
    /// Each with the number of its question.
    answers: Receiver<(usize, Advice)>,
    /// The number of the one question that still matters. A search for any other stops.
    latest: Arc<AtomicUsize>,
    hint: Option<String>,
    dead_end: Option<Vec<Move>>,
}

impl Adviser {
    /// `place` is that of the level in `analysis.levels`.
    pub fn new(analysis: Arc<Analysis>, place: usize) -> io::Result<Self> {
        let ((questions, asked), (answering, answers)) = (mpsc::channel(), mpsc::channel());
        let latest = Arc::new(AtomicUsize::new(0));
        let watched = latest.clone();
        std::thread::Builder::new()
            .spawn(move || advise(&analysis.levels[place], &asked, &answering, &watched))?;
        Ok(Self { questions, answers, latest, hint: None, dead_end: None })
    }

    /// The position has changed, and `moves` lead to the new one.
    pub fn follow(&mut self, moves: &[Move], is_over: bool) {
        self.hint = None;
        self.dead_end.take_if(|dead_end| !moves.starts_with(dead_end));
        if is_over || self.dead_end.is_some() { _ = self.next_number() } else { self.ask(moves, false) }
    }

    pub fn ask_for_hint(&mut self, moves: &[Move]) {
        if self.hint.is_none() && self.dead_end.is_none() {
            self.hint = Some(SEARCHING.into());
            self.ask(moves, true);
        }
    }

    fn next_number(&self) -> usize {
        self.latest.fetch_add(1, Ordering::Relaxed) + 1
    }

    fn ask(&self, moves: &[Move], wants_hint: bool) {
        // The thread ends only with this adviser, or with a panic that has been reported.
        let _ =
            self.questions.send(Question { number: self.next_number(), moves: moves.to_vec(), wants_hint });
    }

    /// Takes in an answer about the current position, and says whether there was one.
    pub fn has_news(&mut self) -> bool {
        let latest = self.latest.load(Ordering::Relaxed);
        match self.answers.try_iter().find(|(number, _)| *number == latest) {
            Some((_, Advice::Hint(text))) => self.hint = Some(text),
            Some((_, Advice::DeadEnd(moves))) => self.dead_end = Some(moves),
            None => return false,
        }
        true
    }

    pub fn remark(&self) -> Option<String> {
        self.hint.clone().or_else(|| Some(solving::no_win_left(self.dead_end.as_ref()?.len())))
    }
}

impl Drop for Adviser {
    fn drop(&mut self) {
        self.next_number();
    }
}

fn advise(
    level: &CompiledLevel,
    asked: &Receiver<Question>,
    answers: &Sender<(usize, Advice)>,
    latest: &AtomicUsize,
) {
    // Later hints keep to the win that the first one found.
    let mut known = Vec::new();
    for Question { number, moves, wants_hint } in asked {
        let supervisor = UntilOutdated { number, latest };
        let answer = if supervisor.should_stop(0) {
            None
        } else if wants_hint {
            let hint = solving::hint(level, &moves, &known, &supervisor);
            if !hint.win.is_empty() {
                known = hint.win;
            }
            Some(Advice::Hint(hint.text))
        } else {
            solving::no_win_after(level, &moves, &CHECK, &supervisor)
                .map(|at| Advice::DeadEnd(moves[..at].to_vec()))
        };
        // Nobody listens once the level has been left.
        let _ = answer.map(|answer| answers.send((number, answer)));
    }
}

/// Lends one thread, so that another core is free for the keys.
struct UntilOutdated<'a> {
    number: usize,
    latest: &'a AtomicUsize,
}

impl Supervisor for UntilOutdated<'_> {
    fn now(&self) -> Duration {
        machine::now()
    }

    fn should_stop(&self, _states: usize) -> bool {
        self.latest.load(Ordering::Relaxed) != self.number
    }
}
