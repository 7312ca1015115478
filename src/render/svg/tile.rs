//! Draws one tile, in a box of 52 × 52.

use super::object::{self, Stance};
use super::theme::Colours;
use crate::engine::{Axis, Direction, Role};
use crate::render::art::{Drawing, Turning};
use crate::render::scene::{Appearance, Joins, SceneObject, SceneTile, WordUse};
use crate::render::window::Window;
use crate::settings::Severity;
use crate::text::escape::xml;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Density {
    /// Badges have captions, and words stand on one line.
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

    /// The hatching of a tile that is off the board. Others need only the page's ground.
    pub fn hatching(self, tile: &SceneTile) -> String {
        let Colours { page, faint, .. } = self.colours;
        match tile.is_on_board {
            true => String::new(),
            false => format!(
                r#"<path d="M0 0h52v52H0z" fill="{page}"/><path d="M8 26L26 8M8 44L44 8M26 44L44 26" stroke="{faint}" opacity=".3"/>"#
            ),
        }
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

    /// A wall, a liquid or scenery lies under the rest of its stack. The top two of the rest share the tile, the
    /// first in front.
    pub fn things(self, tile: &SceneTile, with_ids: bool) -> String {
        let last = |fits: fn(&SceneObject) -> bool| tile.things.iter().rposition(fits);
        let below = last(SceneObject::is_mass).or(last(SceneObject::is_scenery));
        let rest = tile.things.iter().enumerate().filter(|&(depth, _)| Some(depth) != below);
        let places: &[&str] = match (tile.count - usize::from(below.is_some()), self.density) {
            (..=1, _) if below.is_none() => &["scale(1)"],
            (..=1, _) => &["translate(4.2 4.2) scale(.84)"],
            (_, Density::Roomy) => &["translate(-1 -1) scale(.72)", "translate(15.5 15.5) scale(.72)"],
            (_, Density::Dense) => &["translate(-1 -1) scale(.8)", "translate(16 16) scale(.7)"],
        };
        let mut placed = Vec::from_iter(rest.zip(places).map(|((_, thing), &place)| {
            // A fence over water still meets the next fence. A second wall would hide the first.
            let keeps_joins = places.len() == 1 && !thing.is_mass() && !thing.joins.is_alone();
            if keeps_joins { (thing, "scale(1)", thing.joins) } else { (thing, place, Joins::default()) }
        }));
        placed.extend(below.map(|depth| (&tile.things[depth], "scale(1)", tile.things[depth].joins)));
        let mut svg = String::new();
        for &(thing, place, joins) in placed.iter().rev() {
            let drawn = match &thing.drawing {
                Some(drawing) => self.object(thing, drawing, joins),
                None => self.word(thing),
            };
            let id =
                if with_ids { format!(r#" data-object="{}""#, thing.object.index()) } else { String::new() };
            let (kind, facing) = (xml(&thing.label), self.facing(thing));
            svg += &format!(
                r#"<g class="thing"{id} data-kind="{kind}" transform="{place}">{drawn}{facing}</g>"#
            );
        }
        if tile.count > placed.len() {
            let (size, fill, more) =
                (if self.is_dense() { 15 } else { 10 }, self.colours.strong, tile.count - placed.len());
            svg += &format!(
                r#"<text x="4" y="49" font-size="{size}" font-weight="700" text-anchor="start" fill="{fill}">+{more}</text>"#
            );
        }
        svg
    }

    /// An arrowhead at the edge that the thing faces. Facing right is drawn only for a sprite with a front, and a
    /// sprite that turns needs none.
    fn facing(self, thing: &SceneObject) -> String {
        match (thing.sprite().map_or(Turning::Fixed, |sprite| sprite.pose), thing.facing) {
            (Turning::Turned, _) | (Turning::Fixed, Direction::Right) => String::new(),
            (_, facing) => format!(
                r#"<path class="facing" d="{}" transform="rotate({} 26 26)" fill="{}" stroke="{}"/>"#,
                if self.is_dense() { "M45 19l8 7-8 7z" } else { "M46 21l6 5-6 5z" },
                90 * facing as usize,
                self.colours.strong,
                self.colours.tile
            ),
        }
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

    /// Where there is room, a badge has its name below it.
    fn object(self, thing: &SceneObject, drawing: &Drawing, joins: Joins) -> String {
        let stance = Stance { facing: thing.facing, joins, relevance: thing.relevance };
        let drawn = object::draw(drawing, stance, self.colours);
        if self.is_dense() || drawing.sprite().is_some() {
            return drawn;
        }
        format!(
            r#"<g transform="translate(6.5 1) scale(.75)">{drawn}</g><text class="label" x="26" y="49" font-size="{:.1}" fill="{}">{}</text>"#,
            f32::min(80.0 / thing.label.chars().count() as f32, 10.0),
            self.colours.strong,
            xml(&thing.label)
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
