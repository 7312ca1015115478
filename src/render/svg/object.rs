//! Draws an object, in a box of 52 × 52.

use std::fmt::Write;

use super::mass;
use super::theme::Colours;
use crate::engine::Direction;
use crate::render::art::{Badge, Colour, Drawing, Layer, Rgb, Shade, Shown, Sprite, Turning};
use crate::render::scene::Joins;
use crate::render::scenery::Relevance;
use crate::text::escape::xml;

/// How one object is to be drawn.
#[derive(Clone, Copy, Default)]
pub struct Stance {
    pub facing: Direction,
    pub joins: Joins,
    pub relevance: Relevance,
}

pub fn draw(drawing: &Drawing, stance: Stance, colours: &Colours) -> String {
    let ground = Rgb::parse(colours.tile).unwrap_or(Rgb::BLACK);
    let recedes =
        stance.relevance != Relevance::Active || drawing.sprite().is_some_and(|sprite| sprite.is_scenery);
    let fade = if recedes { colours.fades[stance.relevance as usize] } else { 0 };
    let paints = Paints { colours, ground, fade };
    match drawing {
        Drawing::Sprite(sprite) => paints.sprite(sprite, stance),
        Drawing::Badge(badge) => paints.badge(badge),
    }
}

/// The drawings' colours, as one object shows them in one theme.
struct Paints<'a> {
    colours: &'a Colours,
    ground: Rgb,
    /// In percent. Mixing in the ground costs a browser less than opacity, and leaves no seams.
    fade: u32,
}

impl Paints<'_> {
    fn full(&self, colour: Colour, shade: Shade) -> Rgb {
        let plain = if self.colours.is_light { colour.on_light } else { colour.on_dark };
        match shade {
            Shade::Plain => plain,
            Shade::Darker => plain.towards(Rgb::BLACK, 35),
            Shade::Lighter => plain.towards(Rgb::WHITE, 50),
        }
    }

    fn faded(&self, colour: Rgb) -> Rgb {
        colour.towards(self.ground, self.fade)
    }

    /// For what stands right on the ground with no rim: lines, and textures.
    fn bare(&self, colour: Rgb) -> Rgb {
        self.faded(colour.towards(Rgb::BLACK, self.colours.darkening))
    }

    fn sprite(&self, sprite: &Sprite, Stance { facing, joins, .. }: Stance) -> String {
        let mut svg = String::new();
        if sprite.is_mass {
            let (colour, (area, edge)) = (self.full(sprite.colour, Shade::Plain), mass::outline(joins));
            let _ =
                write!(svg, r#"<path d="{area}" fill="{}"/>"#, self.faded(colour.towards(self.ground, 60)));
            if !edge.is_empty() {
                let _ = write!(
                    svg,
                    r#"<path d="{edge}" fill="none" stroke="{}" stroke-width="3"/>"#,
                    self.bare(colour)
                );
            }
        }
        let place = match (sprite.pose, facing) {
            _ if sprite.joins => "scale(2.167)",
            (Turning::Mirrored, Direction::Left) => "matrix(-2 0 0 2 50 2)",
            (Turning::Turned, Direction::Down) => "matrix(0 2 -2 0 50 2)",
            (Turning::Turned, Direction::Left) => "matrix(-2 0 0 -2 50 50)",
            (Turning::Turned, Direction::Up) => "matrix(0 -2 2 0 2 50)",
            _ => "matrix(2 0 0 2 2 2)",
        };
        let _ = write!(svg, r#"<g transform="{place}" stroke-linecap="round" stroke-linejoin="round">"#);
        let is_shown = |layer: &&Layer| match layer.shown {
            Shown::Always => true,
            Shown::Alone => joins.is_alone(),
            Shown::Joined => !joins.is_alone(),
            Shown::Towards(side) => joins.side(side),
        };
        let layers = Vec::from_iter(sprite.layers.iter().filter(is_shown));
        // Layers in one paint share an element, since a board has hundreds of walls.
        for run in layers.chunk_by(|a, b| (a.colour, a.shade, a.width) == (b.colour, b.shade, b.width)) {
            svg += "<path d=\"";
            svg.extend(run.iter().map(|layer| layer.path.as_str()));
            let _ = write!(svg, "\" {}/>", self.attributes(run[0]));
        }
        svg + "</g>"
    }

    fn attributes(&self, layer: &Layer) -> String {
        let colour = self.full(layer.colour, layer.shade);
        match layer.width {
            Some(width) => format!(r#"fill="none" stroke="{}" stroke-width="{width}""#, self.bare(colour)),
            None if layer.has_rim => self.rimmed(colour),
            None => format!(r#"fill="{}""#, self.bare(colour)),
        }
    }

    /// White and yellow would be lost on a light ground without a rim.
    fn rimmed(&self, colour: Rgb) -> String {
        let (fill, rim) = (self.faded(colour), self.bare(colour.towards(Rgb::BLACK, 50)));
        match self.colours.is_light {
            true => format!(r#"fill="{fill}" stroke="{rim}" stroke-width="1.6" paint-order="stroke""#),
            false => format!(r#"fill="{fill}""#),
        }
    }

    fn badge(&self, Badge { shape, is_hollow, colour, letters }: &Badge) -> String {
        let colour = self.full(*colour, Shade::Plain);
        let (paint, ink) = match is_hollow {
            true => (
                format!(r#"fill="{}" stroke="{}" stroke-width="2""#, self.ground, self.bare(colour)),
                self.colours.strong,
            ),
            false => (format!(r#"fill="{}""#, self.bare(colour)), self.colours.on_bright),
        };
        let size = 44 / letters.chars().count().max(2);
        format!(
            r#"<path d="{shape}" transform="matrix(2 0 0 2 2 2)" stroke-linejoin="round" {paint}/><text class="label" x="26" y="33" font-size="{size}" font-weight="700" fill="{ink}">{}</text>"#,
            xml(letters)
        )
    }
}
