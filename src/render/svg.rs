//! Draws a scene as SVG. It uses attributes alone, with no CSS, so a strict policy can show it.

use serde::Deserialize;

use super::scene::{Look, Scene, Thing, Tile, Use};
use super::sprites;
use super::window::skips_before;
use crate::engine::{Axis, Role};
use crate::settings::Severity;
use crate::text::escape::xml;

const TILE: usize = 52;
const SKIP: usize = 18;
const PADDING: usize = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    #[default]
    Dark,
    Light,
}

struct Colours {
    page: &'static str,
    tile: &'static str,
    faint: &'static str,
    strong: &'static str,
    on_bright: &'static str,
    noun: &'static str,
    property: &'static str,
    operator: &'static str,
    outline: &'static str,
    warning: &'static str,
    error: &'static str,
    sprite_lightness: u32,
}

const DARK: Colours = Colours {
    page: "#15171f",
    tile: "#1f222d",
    faint: "#8b91a5",
    strong: "#f2f4f8",
    on_bright: "#15171f",
    noun: "#ff8ab8",
    property: "#6cd4ff",
    operator: "#e4e7ee",
    outline: "#5fd896",
    warning: "#ffc84d",
    error: "#ff6b66",
    sprite_lightness: 64,
};
const LIGHT: Colours = Colours {
    page: "#fbfbfd",
    tile: "#eceef4",
    faint: "#636a7e",
    strong: "#1b1e27",
    on_bright: "#ffffff",
    noun: "#c2276a",
    property: "#0a6fae",
    operator: "#454b5c",
    outline: "#138a4f",
    warning: "#a86a00",
    error: "#cf2a24",
    sprite_lightness: 44,
};

/// `rules` are listed below the board, each with whether it is cancelled.
pub fn draw(scene: &Scene, theme: Theme, rules: &[(String, bool)]) -> String {
    let colours = if theme == Theme::Dark { &DARK } else { &LIGHT };
    let (columns, rows) = (&scene.window.columns, &scene.window.rows);
    let digits = rows.iter().map(|row| row.to_string().len()).max().unwrap_or(1);
    let (lefts, tops) = (offsets(columns, 14 + 7 * digits), offsets(rows, 24));
    let board_bottom = tops[rows.len() - 1] + TILE + PADDING;
    let longest_rule = rules.iter().map(|(rule, _)| rule.chars().count() + 2).max().unwrap_or(0);
    let width = (lefts[columns.len() - 1] + TILE).max(lefts[0] + 8 * longest_rule) + PADDING;
    let height = board_bottom + if rules.is_empty() { 0 } else { 20 * rules.len() + PADDING };

    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-label="The board" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" text-anchor="middle">
<rect width="{width}" height="{height}" rx="8" fill="{}"/>
"#,
        colours.page
    );
    svg += &axes(scene, &lefts, &tops, colours);
    let placed = || {
        scene
            .tiles
            .iter()
            .enumerate()
            .map(|(index, tile)| (tile, lefts[index % columns.len()], tops[index / columns.len()]))
    };
    for (tile, left, top) in placed() {
        let (x, y) = (tile.cell.x, tile.cell.y);
        svg += &format!(
            "<g class=\"tile\" data-x=\"{x}\" data-y=\"{y}\" transform=\"translate({left} {top})\">{}</g>\n",
            self::tile(tile, colours)
        );
    }
    svg += "<g class=\"marks\" pointer-events=\"none\" fill=\"none\">\n";
    for (tile, left, top) in placed() {
        let marks = marks(tile, colours);
        if !marks.is_empty() {
            svg += &format!("<g transform=\"translate({left} {top})\">{marks}</g>\n");
        }
    }
    svg += "</g>\n";
    for (index, (rule, is_cancelled)) in rules.iter().enumerate() {
        let (fill, mark) = if *is_cancelled { (colours.faint, " ✗") } else { (colours.strong, "") };
        let (x, y) = (lefts[0], board_bottom + 20 * index + 14);
        svg += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"13\" text-anchor=\"start\" fill=\"{fill}\">{}{mark}</text>\n",
            xml(rule)
        );
    }
    svg + "</svg>\n"
}

fn offsets(lines: &[i64], start: usize) -> Vec<usize> {
    let step = |next: &mut usize, index| {
        *next += TILE + if skips_before(lines, index) { SKIP } else { 0 };
        Some(*next - TILE)
    };
    (0..lines.len()).scan(start, step).collect()
}

fn axes(scene: &Scene, lefts: &[usize], tops: &[usize], colours: &Colours) -> String {
    let mut svg = format!("<g class=\"axes\" font-size=\"11\" fill=\"{}\">", colours.faint);
    let mut label =
        |x: usize, y: usize, text: &str| svg += &format!("<text x=\"{x}\" y=\"{y}\">{text}</text>");
    let (columns, rows) = (&scene.window.columns, &scene.window.rows);
    for (index, (column, left)) in columns.iter().zip(lefts).enumerate() {
        label(left + TILE / 2, 17, &column.to_string());
        if skips_before(columns, index) {
            label(left - SKIP / 2, 17, "…");
        }
    }
    for (index, (row, top)) in rows.iter().zip(tops).enumerate() {
        label(lefts[0] / 2, top + TILE / 2 + 4, &row.to_string());
        if skips_before(rows, index) {
            label(lefts[0] / 2, top - SKIP / 2 + 4, "⋮");
        }
    }
    svg + "</g>\n"
}

fn tile(tile: &Tile, colours: &Colours) -> String {
    let fill = if tile.is_on_board { colours.tile } else { colours.page };
    let mut svg = format!(r#"<rect class="floor" x="1" y="1" width="50" height="50" rx="5" fill="{fill}"/>"#);
    if !tile.is_on_board {
        svg += &format!(
            r#"<path d="M8 26L26 8M8 44L44 8M26 44L44 26" stroke="{}" opacity=".3"/>"#,
            colours.faint
        );
    }
    if tile.count > 0 {
        let names: Vec<_> = tile.things.iter().map(|thing| xml(&thing.label)).collect();
        svg += &format!("<title>{} {}</title>", names.join(" + "), tile.cell);
    }
    // The top two of a stack share the tile, the first in front.
    let places: &[&str] = if tile.count > 1 {
        &["translate(-1 -1) scale(.72)", "translate(15.5 15.5) scale(.72)"]
    } else {
        &["scale(1)"]
    };
    for (thing, place) in tile.things.iter().zip(places).rev() {
        let drawn = if thing.look == Look::Object { object(thing, colours) } else { word(thing, colours) };
        svg += &format!(
            r#"<g class="thing" data-object="{}" transform="{place}">{drawn}</g>"#,
            thing.object.index()
        );
    }
    if tile.count > 2 {
        svg += &format!(
            r#"<text x="4" y="48" font-size="10" font-weight="700" text-anchor="start" fill="{}">+{}</text>"#,
            colours.strong,
            tile.count - 2
        );
    }
    svg
}

fn word(thing: &Thing, colours: &Colours) -> String {
    let (colour, rounding, usage) = match thing.look {
        Look::Word(Role::Noun, usage) => (colours.noun, 13, usage),
        Look::Word(Role::Property, usage) => (colours.property, 3, usage),
        Look::Word(_, usage) => (colours.operator, 7, usage),
        Look::UnknownWord | Look::Object => (colours.error, 7, Use::Loose),
    };
    let (paint, ink) = match usage {
        Use::InRule => (format!(r#"fill="{colour}""#), colours.on_bright),
        _ => (
            format!(
                r#"fill="{}" stroke="{colour}" stroke-opacity=".55" stroke-width="1.5" stroke-dasharray="4 3""#,
                colours.tile
            ),
            colour,
        ),
    };
    let mut svg = format!(r#"<rect x="6" y="6" width="40" height="40" rx="{rounding}" {paint}/>"#);
    let letters: Vec<char> = thing.label.chars().collect();
    let per_line = if letters.len() > 5 { letters.len().div_ceil(2) } else { letters.len() };
    let size = (58.0 / per_line as f32).min(if letters.len() > 5 { 13.0 } else { 17.0 });
    let first = 26.0 + size * if letters.len() > 5 { -0.15 } else { 0.36 };
    for (index, line) in letters.chunks(per_line.max(1)).enumerate() {
        let (y, line) = (first + size * index as f32, line.iter().collect::<String>());
        svg += &format!(
            r#"<text x="26" y="{y:.1}" font-size="{size:.1}" font-weight="700" fill="{ink}">{}</text>"#,
            xml(&line)
        );
    }
    if usage == Use::Cancelled {
        svg += &format!(
            r#"<path d="M9 43L43 9" stroke="{}" stroke-width="2.5" stroke-linecap="round"/>"#,
            colours.error
        );
    }
    svg
}

fn object(thing: &Thing, colours: &Colours) -> String {
    let sprite = sprites::of(&thing.label);
    let (saturation, opacity) = if sprite.is_scenery { (12, 0.45) } else { (72, 1.0) };
    let size = (74.0 / thing.label.chars().count() as f32).min(9.5);
    format!(
        r#"<path d="{}" transform="translate(11.5 6) scale(1.2)" fill-rule="evenodd" fill="hsl({}, {saturation}%, {}%)" opacity="{opacity}"/><text x="26" y="46" font-size="{size:.1}" fill="{}">{}</text>"#,
        sprite.path,
        sprite.hue,
        colours.sprite_lightness,
        colours.faint,
        xml(&thing.label)
    )
}

/// What is drawn over all tiles: the outlines of sentences, gaps, faults and the focus.
fn marks(tile: &Tile, colours: &Colours) -> String {
    let mut svg = String::new();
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
        svg += &format!(r#"<path d="{start}{end}" stroke="{}" stroke-width="2"{turn}/>"#, colours.outline);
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
