//! `babalint show`.

use clap::Args;

use super::inspect::{OneLevel, each_level, heading, print_one};
use super::outcome::{Failure, Outcome};
use super::output::{self, BAD, DIM, Paint};
use crate::analysis::{Analysis, CompiledLevel, Depth};
use crate::render::{Scene, SceneBuilder, Theme, svg, text};
use crate::text::{escape, phrase};

/// How many rules are listed under a board.
const MAX_RULES: usize = 200;

/// Draw a level's board, with its rules
#[derive(Args)]
#[command(after_help = "\
Examples:
  babalint show levels/first.json
  babalint show --level 3 --svg set.json > board.svg")]
pub struct Show {
    /// Draw one level as SVG
    #[arg(long)]
    svg: bool,
    /// Draw the SVG for a light page
    #[arg(long, requires = "svg")]
    light: bool,
    #[command(flatten)]
    level: OneLevel,
}

impl Show {
    pub fn run(&self) -> Result<Outcome, Failure> {
        if self.svg {
            let theme = if self.light { Theme::Light } else { Theme::Dark };
            return print_one(&self.level, Depth::Findings, |_, analysis, level| {
                svg::draw(&scene(analysis, level), theme, &listed_rules(level))
            });
        }
        let paint = Paint::for_stdout();
        let OneLevel { path, reading } = &self.level;
        let (boards, outcome) =
            each_level(std::slice::from_ref(path), reading, Depth::Findings, |file, analysis, level| {
                let (scene, size) = (scene(analysis, level), SceneBuilder::size_of(level));
                let is_cropped =
                    (scene.window.columns.len() as i64) < size.x || (scene.window.rows.len() as i64) < size.y;
                let size = format!("{} × {}{}", size.x, size.y, if is_cropped { ", cropped" } else { "" });
                let mut text =
                    format!("{}  {}\n\n", heading(paint, file, analysis, level), paint.with(DIM, size));
                paint.scene(&scene, "", &mut text);
                text.push('\n');
                for (rule, is_cancelled) in listed_rules(level) {
                    let mark = if is_cancelled {
                        paint.with(BAD, "  ✗ cancelled").to_string()
                    } else {
                        String::new()
                    };
                    text += &format!("{}{mark}\n", escape::plain(&rule));
                }
                text + "\n"
            })?;
        let legend = (!boards.is_empty()).then(|| format!("{}\n", paint.with(DIM, text::LEGEND)));
        output::print_all(boards.into_iter().chain(legend))?;
        Ok(outcome)
    }
}

fn scene(analysis: &Analysis, level: &CompiledLevel) -> Scene {
    SceneBuilder::new(level).whole(&analysis.findings_in(level).collect::<Vec<_>>(), None)
}

/// Each rule, and whether it is cancelled.
fn listed_rules(level: &CompiledLevel) -> Vec<(String, bool)> {
    let (rules, cancelled) = (level.book.rule_texts(), level.book.cancelled_texts());
    let rest = (rules.len() > MAX_RULES)
        .then(|| (format!("… and {} more", phrase::thousands(rules.len() - MAX_RULES)), false));
    rules
        .iter()
        .take(MAX_RULES)
        .map(|rule| (phrase::shorten(rule, 200), cancelled.binary_search(rule).is_ok()))
        .chain(rest)
        .collect()
}
