//! Boards and their rules on standard output, for the commands that draw them.

use clap::Args;

use super::output::{self, BAD, BOLD, DIM, Paint};
use crate::engine::Game;
use crate::render::fit::{self, FitOptions};
use crate::render::{Scene, Theme, text};
use crate::text::{escape, phrase};

/// How many rules are listed under a board.
const MAX_RULES: usize = 200;

#[derive(Args)]
pub struct DrawFlags {
    /// Draw the board with short symbols and a legend
    #[arg(long, conflicts_with = "svg")]
    compact: bool,
    /// Draw the SVG for a light page
    #[arg(long, requires = "svg")]
    light: bool,
    /// Draw the SVG in high contrast
    #[arg(long, requires = "svg")]
    high_contrast: bool,
}

impl DrawFlags {
    pub fn theme(&self) -> Theme {
        match (self.light, self.high_contrast) {
            (false, false) => Theme::Dark,
            (true, false) => Theme::Light,
            (false, true) => Theme::HighContrast,
            (true, true) => Theme::HighContrastLight,
        }
    }

    pub fn printer(&self) -> Printer {
        Printer {
            paint: Paint::for_stdout(),
            room: FitOptions { wants_compact: self.compact, ..output::room() },
        }
    }
}

/// Turns boards and lists into text, in the colours and the width of the output.
#[derive(Clone, Copy)]
pub struct Printer {
    pub paint: Paint,
    pub room: FitOptions,
}

impl Printer {
    /// Lines of `items`, as many on each as fit.
    pub fn fill(self, style: anstyle::Style, items: &[impl AsRef<str>], between: &str) -> String {
        self.room
            .wrap(items, between)
            .iter()
            .map(|line| format!("{}\n", self.paint.with(style, line)))
            .collect()
    }

    /// A name, and a quieter note beside it or below.
    pub fn heading(self, name: &str, note: &str) -> String {
        if self.room.width.is_none() || self.room.wrap(&[name, note], "  ").len() == 1 {
            return format!("{}  {}\n", self.paint.with(BOLD, name), self.paint.with(DIM, note));
        }
        self.fill(BOLD, &[name], "") + &self.fill(DIM, &[note], "")
    }

    /// The board with `indent` before each line, and whether it is compact. If so, its legend follows it.
    pub fn board(self, scene: &Scene, indent: &str) -> (String, bool) {
        let indented = anstream::adapter::strip_str(indent).to_string().chars().count();
        let (picture, mut text) = (fit::picture(scene, self.room.beside(indented)), String::new());
        self.paint.lines(&picture.lines, indent, &mut text);
        if let Some(legend) = &picture.legend {
            text += &format!("{}\n", indent.trim_end());
            text.extend(legend.iter().map(|line| format!("{indent}{}\n", self.paint.with(DIM, line))));
        }
        (text, picture.legend.is_some())
    }

    /// What the marks on a board of whole names mean.
    pub fn legend(self, has_facings: bool) -> String {
        let items: Vec<_> =
            text::LEGEND.split("   ").chain(has_facings.then_some(text::FACING_LEGEND)).collect();
        self.fill(DIM, &items, "   ")
    }

    pub fn rules(self, rules: &[(String, bool)]) -> String {
        const MARK: &str = "✗ cancelled";
        let lines = |(rule, is_cancelled): &(String, bool)| {
            let rule = escape::plain(rule);
            let text =
                self.fill(anstyle::Style::new(), &[&rule, MARK][..1 + usize::from(*is_cancelled)], "  ");
            match text.strip_suffix(&format!("{MARK}\n")).filter(|_| *is_cancelled) {
                Some(start) => format!("{start}{}\n", self.paint.with(BAD, MARK)),
                None => text,
            }
        };
        rules.iter().map(lines).collect()
    }
}

pub fn rules_in_play(game: &Game) -> Vec<(String, bool)> {
    let (rules, in_force, base) = (game.rules(), game.rules_in_force(), game.lexicon().dialect().base_rule());
    let is_cancelled = |rule: &&String| in_force.binary_search(rule).is_err() && Some(rule.as_str()) != base;
    listed_rules(&rules, &Vec::from_iter(rules.iter().filter(is_cancelled).cloned()))
}

/// Each rule, and whether it is cancelled. Both lists are sorted.
pub fn listed_rules(rules: &[String], cancelled: &[String]) -> Vec<(String, bool)> {
    let rest = (rules.len() > MAX_RULES)
        .then(|| (format!("… and {} more", phrase::thousands(rules.len() - MAX_RULES)), false));
    rules
        .iter()
        .take(MAX_RULES)
        .map(|rule| (phrase::shorten(rule, 200), cancelled.binary_search(rule).is_ok()))
        .chain(rest)
        .collect()
}
