//! A picture of one scene.

use super::object::{self, Stance};
use super::page::{FONTS, Page};
use super::theme::Theme;
use super::tile::{Density, Pen};
use crate::render::art::Drawing;
use crate::render::scene::Scene;

/// Unseen, and over the things of its tile: a page finds the tile under the pointer by it, and may outline it.
const FLOOR: &str =
    r#"<rect class="floor" x="1" y="1" width="50" height="50" rx="5" fill="none" pointer-events="all"/>"#;

/// One object alone, as for a palette.
pub fn icon(drawing: &Drawing, theme: Theme) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 52 52" aria-hidden="true" font-family="{FONTS}" text-anchor="middle">{}</svg>"#,
        object::draw(drawing, Stance::default(), theme.colours())
    )
}

/// `rules` are listed below the board, each with whether it is cancelled.
pub fn draw(scene: &Scene, theme: Theme, rules: &[(String, bool)]) -> String {
    draw_as(scene, theme, Density::of(&scene.window), rules)
}

pub fn draw_as(scene: &Scene, theme: Theme, density: Density, rules: &[(String, bool)]) -> String {
    let pen = Pen { colours: theme.colours(), density };
    let longest = rules.iter().map(|(rule, _)| rule.chars().count()).max().unwrap_or(0);
    let page = Page::new(&scene.window, pen, rules.len(), longest);
    let mut svg = page.start("The board");
    for (index, tile) in scene.tiles.iter().enumerate() {
        let (x, y, place) = (tile.cell.x, tile.cell.y, page.place_of_tile(index));
        let (hatching, title, things) =
            (pen.hatching(tile), Pen::title(tile, &scene.window), pen.things(tile, true));
        svg += &format!(
            "<g class=\"tile\" data-x=\"{x}\" data-y=\"{y}\" transform=\"{place}\">{title}{hatching}{things}{FLOOR}</g>\n"
        );
    }
    svg += "<g class=\"marks\" pointer-events=\"none\" fill=\"none\">\n";
    for (index, tile) in scene.tiles.iter().enumerate() {
        let marks = pen.marks(tile);
        if !marks.is_empty() {
            svg += &format!("<g transform=\"{}\">{marks}</g>\n", page.place_of_tile(index));
        }
    }
    svg += "</g>\n";
    for (index, (rule, is_cancelled)) in rules.iter().enumerate() {
        svg += &format!(
            "<g transform=\"{}\">{}</g>\n",
            page.place_of_entry(index),
            page.rule(rule, *is_cancelled)
        );
    }
    svg + "</svg>\n"
}
