//! Reads `sprites.txt`.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::colour::{Colour, Rgb};
use crate::engine::Direction;

pub(super) static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let mut catalog = Catalog::default();
    for line in include_str!("sprites.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        catalog.read(line).unwrap_or_else(|| panic!("sprites.txt has a bad line: {line}"));
    }
    catalog
});

#[derive(Default)]
pub(super) struct Catalog {
    pub colours: HashMap<&'static str, Colour>,
    pub badge_shapes: Vec<&'static str>,
    sprites: Vec<Sprite>,
    /// Indices into `sprites`.
    nouns: HashMap<&'static str, usize>,
}

#[derive(Debug)]
pub struct Sprite {
    pub colour: Colour,
    pub is_scenery: bool,
    /// It fills its tile, and its layers are only its texture.
    pub is_mass: bool,
    /// It looks different beside its own kind.
    pub joins: bool,
    pub pose: Turning,
    pub layers: Vec<Layer>,
}

/// How a drawing follows the object's facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    Fixed,
    Mirrored,
    Turned,
}

#[derive(Debug)]
pub struct Layer {
    pub shown: Shown,
    pub colour: Colour,
    pub shade: Shade,
    /// The width of a line. None for a filled shape.
    pub width: Option<&'static str>,
    /// It is a shape that light themes give a dark edge.
    pub has_rim: bool,
    pub path: String,
}

/// When a layer is drawn, by the neighbours of the same kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    Always,
    Alone,
    Joined,
    Towards(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Plain,
    Darker,
    Lighter,
}

/// None for a kind that has no drawing, and so gets a badge.
pub fn sprite(kind: &str) -> Option<&'static Sprite> {
    CATALOG.nouns.get(kind).map(|&index| &CATALOG.sprites[index])
}

impl Catalog {
    fn read(&mut self, line: &'static str) -> Option<()> {
        if let Some(layer) = line.strip_prefix("  ") {
            let (layer, sprite) = (self.layer(layer)?, self.sprites.last_mut()?);
            sprite.joins |= layer.shown != Shown::Always;
            sprite.layers.push(Layer { has_rim: layer.has_rim && !sprite.is_mass, ..layer });
            return Some(());
        }
        match Vec::from_iter(line.split_whitespace())[..] {
            ["colour", name, dark, light] => {
                self.colours
                    .insert(name, Colour { on_dark: Rgb::parse(dark)?, on_light: Rgb::parse(light)? });
            }
            ["badge", ..] => self.badge_shapes.push(line.split_once(' ')?.1),
            [noun, colour, ref traits @ ..] if !self.nouns.contains_key(noun) => {
                self.nouns.insert(noun, self.sprites.len());
                self.sprites.push(Sprite::with_traits(*self.colours.get(colour)?, traits)?);
            }
            _ => return None,
        }
        Some(())
    }

    fn layer(&self, line: &'static str) -> Option<Layer> {
        let (first, after_first) = line.split_once(' ')?;
        let (shown, rest) = match (first, Direction::from_name(first)) {
            (_, Some(side)) => (Shown::Towards(side), after_first),
            ("alone", _) => (Shown::Alone, after_first),
            ("joined", _) => (Shown::Joined, after_first),
            _ => (Shown::Always, line),
        };
        let (paint, rest) = rest.split_once(' ')?;
        let (name, shade) = match (paint.strip_suffix('-'), paint.strip_suffix('+')) {
            (Some(name), _) => (name, Shade::Darker),
            (_, Some(name)) => (name, Shade::Lighter),
            _ => (paint, Shade::Plain),
        };
        let (width, path) = match rest.split_once(' ') {
            Some((width, path)) if width.parse::<f32>().is_ok() => (Some(width), path),
            _ => (None, rest),
        };
        let has_rim = width.is_none() && shade != Shade::Darker && name != "black";
        Some(Layer { shown, colour: *self.colours.get(name)?, shade, width, has_rim, path: with_arcs(path)? })
    }
}

impl Sprite {
    fn with_traits(colour: Colour, traits: &[&str]) -> Option<Self> {
        let mut sprite = Self {
            colour,
            is_scenery: false,
            is_mass: false,
            joins: false,
            pose: Turning::Fixed,
            layers: Vec::new(),
        };
        for &name in traits {
            match name {
                "scenery" => sprite.is_scenery = true,
                "mass" => (sprite.is_mass, sprite.joins) = (true, true),
                "front" => sprite.pose = Turning::Mirrored,
                "turns" => sprite.pose = Turning::Turned,
                _ => return None,
            }
        }
        Some(sprite)
    }

    /// Scenery, walls and liquids: what other things stand on or beside.
    pub fn is_terrain(&self) -> bool {
        self.is_scenery || self.is_mass
    }
}

/// Path data with each `(X Y R)` written as the arcs of a circle.
fn with_arcs(path: &str) -> Option<String> {
    let mut pieces = path.split('(');
    let mut data = pieces.next()?.to_owned();
    for piece in pieces {
        let (circle, rest) = piece.split_once(')')?;
        let [x, y, r] = Vec::from_iter(circle.split(' '))[..] else { return None };
        let (left, across) = (x.parse::<f32>().ok()? - r.parse::<f32>().ok()?, 2.0 * r.parse::<f32>().ok()?);
        data += &format!("M{left:.1} {y}a{r} {r} 0 0 1 {across} 0a{r} {r} 0 0 1 -{across} 0z{rest}");
    }
    Some(data)
}
