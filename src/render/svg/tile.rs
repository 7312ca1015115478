//! Draws one tile, in a box of 52 × 52.

use super::theme::Colours;
use crate::engine::{Axis, Direction, Role};
use crate::render::scene::{Appearance, SceneObject, SceneTile, WordUse};
use crate::render::sprites;
use crate::render::window::Window;
use crate::settings::Severity;
use crate::text::escape::xml;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Density {
    /// Objects have captions, and words stand on one line.
    Roomy,
    /// For tiles that are shown small: each thing fills its tile, in the largest letters that fit.
    Dense,
}

impl Density {
    /// A board that is wider than a page of text is scaled down wherever it is shown.
    pub fn of(window: &Window) -> Self {
        if window.columns.len() > 16 || window.rows.len() > 14 { Self::Dense } else { Self::Roomy }
    }
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub colours: &'static Colours,
    pub density: Density,
}

impl Pen {
    fn is_dense(self) -> bool {
        self.density == Density::Dense
    }

    pub fn floor(self, tile: &SceneTile) -> String {
        let Colours { page, faint, grid, .. } = self.colours;
        let fill = if tile.is_on_board { self.colours.tile } else { page };
        let edge = grid.map(|grid| format!(r#" stroke="{grid}""#)).unwrap_or_default();
        let mut svg =
            format!(r#"<rect class="floor" x="1" y="1" width="50" height="50" rx="5" fill="{fill}"{edge}/>"#);
        if !tile.is_on_board {
            svg += &format!(r#"<path d="M8 26L26 8M8 44L44 8M26 44L44 26" stroke="{faint}" opacity=".3"/>"#);
        }
        svg
    }

    pub fn title(tile: &SceneTile, window: &Window) -> String {
        let name = |thing: &SceneObject| match thing.facing {
            Direction::Right => xml(&thing.label).into_owned(),
            facing => format!("{} facing {}", xml(&thing.label), facing.name()),
        };
        let names: Vec<_> = tile.things.iter().map(name).collect();
        if tile.is_empty() {
            String::new()
        } else {
            format!("<title>{} {}</title>", names.join(" + "), window.as_typed(tile.cell))
        }
    }

    /// The top two of a stack share the tile, the first in front.
    pub fn things(self, tile: &SceneTile, with_ids: bool) -> String {
        let places: &[&str] = match (tile.count, self.density) {
            (..=1, _) => &["scale(1)"],
            (_, Density::Roomy) => &["translate(-1 -1) scale(.72)", "translate(15.5 15.5) scale(.72)"],
            (_, Density::Dense) => &["translate(-1 -1) scale(.9)", "translate(16 16) scale(.7)"],
        };
        let mut svg = String::new();
        for (thing, place) in tile.things.iter().zip(places).rev() {
            let drawn = if thing.look == Appearance::Object { self.object(thing) } else { self.word(thing) };
            let id =
                if with_ids { format!(r#" data-object="{}""#, thing.object.index()) } else { String::new() };
            svg += &format!(r#"<g class="thing"{id} transform="{place}">{drawn}{}</g>"#, self.facing(thing));
        }
        if tile.count > 2 {
            let (size, fill, more) =
                (if self.is_dense() { 15 } else { 10 }, self.colours.strong, tile.count - 2);
            svg += &format!(
                r#"<text x="4" y="49" font-size="{size}" font-weight="700" text-anchor="start" fill="{fill}">+{more}</text>"#
            );
        }
        svg
    }

    /// An arrowhead at the edge that the thing faces. Facing right is drawn only for a sprite with a front.
    fn facing(self, thing: &SceneObject) -> String {
        if thing.facing == Direction::Right
            && !(thing.look == Appearance::Object && sprites::of(&thing.label).has_front)
        {
            return String::new();
        }
        let Colours { strong, tile, quiet, .. } = self.colours;
        let is_scenery = thing.look == Appearance::Object && sprites::of(&thing.label).is_scenery;
        format!(
            r#"<path class="facing" d="{}" transform="rotate({} 26 26)" fill="{strong}" stroke="{tile}" opacity="{}"/>"#,
            if self.is_dense() { "M45 19l8 7-8 7z" } else { "M46 21l6 5-6 5z" },
            90 * thing.facing as usize,
            if is_scenery { *quiet } else { 1.0 }
        )
    }

    fn word(self, thing: &SceneObject) -> String {
        let colours = self.colours;
        let (colour, rounding, usage) = match thing.look {
            Appearance::Word(Role::Noun, usage) => (colours.noun, 13, usage),
            Appearance::Word(Role::Property, usage) => (colours.property, 3, usage),
            Appearance::Word(_, usage) => (colours.operator, 7, usage),
            Appearance::UnknownWord | Appearance::Object => (colours.error, 7, WordUse::Loose),
        };
        let (paint, ink) = match usage {
            WordUse::InRule => (format!(r#"fill="{colour}""#), colours.on_bright),
            _ => (
                format!(
                    r#"fill="{}" stroke="{colour}" stroke-opacity="{}" stroke-width="1.5" stroke-dasharray="4 3""#,
                    colours.tile, colours.quiet
                ),
                colour,
            ),
        };
        let (inset, rounding) = if self.is_dense() { (3, rounding.min(9)) } else { (6, rounding) };
        let side = 52 - 2 * inset;
        let mut svg = format!(
            r#"<rect x="{inset}" y="{inset}" width="{side}" height="{side}" rx="{rounding}" {paint}/>"#
        );
        svg += &self.lettering(&thing.label, ink);
        if usage == WordUse::Cancelled {
            svg += &format!(
                r#"<path d="M9 43L43 9" stroke="{}" stroke-width="2.5" stroke-linecap="round"/>"#,
                colours.error
            );
        }
        svg
    }

    /// A word in the middle of the tile, on as many lines as give it the largest letters.
    fn lettering(self, word: &str, ink: &str) -> String {
        let letters: Vec<char> = word.chars().collect();
        let (lines, largest, across) = match (self.density, letters.len()) {
            (Density::Roomy, ..=5) => (1, 17.0, 58.0),
            (Density::Roomy, _) => (2, 13.0, 58.0),
            (Density::Dense, ..=3) => (1, 32.0, 72.0),
            (Density::Dense, ..=8) => (2, 25.0, 70.0),
            (Density::Dense, _) => (3, 16.5, 70.0),
        };
        let per_line = letters.len().div_ceil(lines).max(1);
        let size = f32::min(across / per_line as f32, largest);
        let step = size * if self.is_dense() { 0.84 } else { 1.0 };
        let first = 26.0 + 0.36 * size - step * (letters.len().div_ceil(per_line) as f32 - 1.0) / 2.0;
        let line = |(index, line): (usize, &[char])| {
            let (y, line) = (first + step * index as f32, String::from_iter(line));
            format!(
                r#"<text x="26" y="{y:.1}" font-size="{size:.1}" font-weight="700" fill="{ink}">{}</text>"#,
                xml(&line)
            )
        };
        letters.chunks(per_line).enumerate().map(line).collect()
    }

    fn object(self, thing: &SceneObject) -> String {
        let (colours, sprite) = (self.colours, sprites::of(&thing.label));
        let (saturation, opacity) = if sprite.is_scenery {
            (12, colours.quiet)
        } else {
            (if sprite.is_plain { 38 } else { 72 }, 1.0)
        };
        let place =
            if self.is_dense() { "translate(5 5) scale(1.75)" } else { "translate(11.5 6) scale(1.2)" };
        let shape = format!(
            r#"<path d="{}" transform="{place}" fill-rule="evenodd" fill="hsl({}, {saturation}%, {}%)" opacity="{opacity}"/>"#,
            sprite.path, sprite.hue, colours.sprite_lightness
        );
        let (caption, y, size, fill) = match self.density {
            Density::Roomy => (
                thing.label.to_string(),
                46,
                f32::min(74.0 / thing.label.chars().count() as f32, 9.5),
                colours.faint,
            ),
            Density::Dense if sprite.is_plain => {
                (thing.label.chars().take(2).collect(), 33, 20.0, colours.on_bright)
            }
            Density::Dense => return shape,
        };
        format!(
            r#"{shape}<text class="label" x="26" y="{y}" font-size="{size:.1}" fill="{fill}">{}</text>"#,
            xml(&caption)
        )
    }

    /// What is drawn over all tiles: the outlines of sentences, gaps, faults and the focus.
    pub fn marks(self, tile: &SceneTile) -> String {
        let (colours, mut svg) = (self.colours, String::new());
        for (axis, outline) in Axis::BOTH.into_iter().zip(tile.outline) {
            let Some(outline) = outline else { continue };
            let start = if outline.starts {
                "M26 2.5H11a8.5 8.5 0 0 0-8.5 8.5V41a8.5 8.5 0 0 0 8.5 8.5H26"
            } else {
                "M0 2.5H26M0 49.5H26"
            };
            let end = if outline.ends {
                "M26 2.5H41a8.5 8.5 0 0 1 8.5 8.5V41a8.5 8.5 0 0 1-8.5 8.5H26"
            } else {
                "M26 2.5H52M26 49.5H52"
            };
            let turn = if axis == Axis::Down { r#" transform="matrix(0 1 1 0 0 0)""# } else { "" };
            svg += &format!(
                r#"<path d="{start}{end}" stroke="{}" stroke-width="{}"{turn}/>"#,
                colours.outline,
                if self.is_dense() { 3 } else { 2 }
            );
        }
        if tile.is_gap {
            svg += &format!(
                r#"<rect x="6" y="6" width="40" height="40" rx="7" stroke="{0}" stroke-width="2" stroke-dasharray="1 5" stroke-linecap="round"/><text x="26" y="33" font-size="20" font-weight="700" fill="{0}">?</text>"#,
                colours.warning
            );
        }
        if tile.is_focus {
            svg += &format!(
                r#"<path class="focus" d="M0 13V0H13M39 0H52V13M52 39V52H39M13 52H0V39" stroke="{}" stroke-width="3" stroke-linejoin="round"/>"#,
                colours.strong
            );
        }
        if let Some(severity) = tile.fault {
            let (shape, fill) = match severity {
                Severity::Error => ("M44 0a8 8 0 1 0 0 16 8 8 0 0 0 0-16z", colours.error),
                _ => ("M44-2l10 17H34z", colours.warning),
            };
            svg += &format!(
                r#"<path class="fault" d="{shape}" fill="{fill}" stroke="{0}" stroke-width="1.5"/><text x="44" y="13" font-size="12" font-weight="700" fill="{0}">!</text>"#,
                colours.page
            );
        }
        svg
    }
}
