//! `babalint show`.

use clap::Args;

use super::boards::{self, DrawFlags};
use super::inspect::{OneLevel, each_level, name_of, print_one};
use super::outcome::CommandResult;
use super::output;
use crate::analysis::{Analysis, CompiledLevel, Depth};
use crate::project::Candidate;
use crate::render::{Scene, SceneBuilder, svg};

/// Draw a level's board, with its rules
#[derive(Args)]
#[command(after_help = "\
Examples:
  babalint show levels/first.json
  babalint show --compact pack/12level.l
  babalint show --level 3 --svg set.json > board.svg")]
pub struct ShowArgs {
    /// Draw one level as SVG
    #[arg(long)]
    svg: bool,
    #[command(flatten)]
    drawing: DrawFlags,
    #[command(flatten)]
    level: OneLevel,
}

/// One level as text, and what the legend after all levels must explain for it.
struct Drawn {
    text: String,
    has_whole_names: bool,
    has_facings: bool,
}

impl ShowArgs {
    pub fn run(&self) -> CommandResult {
        if self.svg {
            return print_one(&self.level, Depth::Findings, |_, analysis, level| {
                svg::draw(
                    &scene(&SceneBuilder::new(level), analysis, level),
                    self.drawing.theme(),
                    &listed_rules(level),
                )
            });
        }
        let printer = self.drawing.printer();
        let draw = |file: &Candidate, analysis: &Analysis, level: &CompiledLevel| {
            let scenes = SceneBuilder::new(level);
            let (scene, size) = (scene(&scenes, analysis, level), scenes.size);
            let is_cropped =
                (scene.window.columns.len() as i64) < size.x || (scene.window.rows.len() as i64) < size.y;
            let size = format!("{} × {}{}", size.x, size.y, if is_cropped { ", cropped" } else { "" });
            let heading = printer.heading(&name_of(&file.shown, analysis.title_of(level)), &size);
            let (board, is_compact) = printer.board(&scene, "");
            Drawn {
                text: format!("{heading}\n{board}\n{}\n", printer.rules(&listed_rules(level))),
                has_whole_names: !is_compact,
                has_facings: !is_compact && scene.things().any(|thing| !thing.arrow().is_empty()),
            }
        };
        let OneLevel { path, reading } = &self.level;
        let (mut levels, outcome) = each_level(std::slice::from_ref(path), reading, Depth::Findings, draw)?;
        let legend = printer.legend(levels.iter().any(|level| level.has_facings));
        let has_legend = levels.iter().any(|level| level.has_whole_names);
        if let Some(last) = levels.last_mut() {
            if has_legend { last.text += &legend } else { last.text.truncate(last.text.trim_end().len() + 1) }
        }
        output::print_all(levels.into_iter().map(|level| level.text))?;
        Ok(outcome)
    }
}

fn scene(scenes: &SceneBuilder, analysis: &Analysis, level: &CompiledLevel) -> Scene {
    scenes.whole(&analysis.findings_in(level).collect::<Vec<_>>(), None)
}

fn listed_rules(level: &CompiledLevel) -> Vec<(String, bool)> {
    boards::listed_rules(&level.book.rule_texts(), &level.book.cancelled_texts())
}
