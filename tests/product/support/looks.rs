//! How the things of a picture look from afar, and without colour.

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::{Document, Node};
use zeno::{Angle, Cap, Fill, Join, Mask, Stroke, Style, Transform};

pub const THEMES: [&str; 4] = ["", "--light", "--high-contrast", "--high-contrast --light"];

/// In pixels.
const SIDE: u32 = 15;
/// Two pictures look alike from this correlation of their greys up. A change of brightness alone leaves it at 1.
const ALIKE: f32 = 0.9;
/// A picture is lost if its greys, of 255, all lie within this range.
const FAINT: f32 = 20.0;

/// The objects of an SVG that are too faint to see, and the pairs of kinds that look alike. Also how many kinds
/// there are.
pub fn confusions(svg: &str) -> (BTreeSet<String>, usize) {
    let document = Document::parse(svg).unwrap();
    let of_class = |class| document.descendants().filter(move |node| node.attribute("class") == Some(class));
    let ground = grey(of_class("ground").next().unwrap().first_child().unwrap().attribute("fill").unwrap());
    let (mut found, mut looks) = (BTreeSet::new(), BTreeMap::new());
    // Words are told apart by their letters.
    for thing in of_class("thing").filter(|thing| !thing.first_child().unwrap().has_tag_name("rect")) {
        let (kind, markup) =
            (thing.attribute("data-kind").unwrap(), thing.children().map(|part| &svg[part.range()]));
        looks.entry((kind, String::from_iter(markup))).or_insert_with(|| {
            let (mut pixels, scale) = (vec![ground; (SIDE * SIDE) as usize], SIDE as f32 / 52.0);
            thing.children().for_each(|part| paint(part, Transform::scale(scale, scale), &mut pixels));
            let (least, most) =
                pixels.iter().fold((255_f32, 0_f32), |(a, b), &grey| (a.min(grey), b.max(grey)));
            found.extend((most - least < FAINT).then(|| format!("{kind} is faint")));
            normalized(&pixels)
        });
    }
    for ((a, _), first) in &looks {
        for ((b, _), second) in looks.iter().filter(|((b, _), _)| a < b) {
            let correlation: f32 = first.iter().zip(second).map(|(x, y)| x * y).sum();
            found.extend((correlation >= ALIKE).then(|| format!("{a} is like {b}")));
        }
    }
    (found, BTreeSet::from_iter(looks.keys().map(|(kind, _)| kind)).len())
}

/// The symbols that stand for two things in the legend of a compact board, and the things that have none.
pub fn shared_symbols(shown: &str) -> Vec<&str> {
    let (mut symbols, mut names) = (BTreeSet::from(["?"]), BTreeSet::new());
    let entries = shown.split_whitespace().filter_map(|entry| Some((entry, entry.split_once('=')?)));
    entries
        .filter(|&(_, (symbol, name))| !(symbols.insert(symbol) & names.insert(name)))
        .map(|(entry, _)| entry)
        .collect()
}

fn normalized(pixels: &[f32]) -> Vec<f32> {
    let mean = pixels.iter().sum::<f32>() / pixels.len() as f32;
    let length = pixels.iter().map(|grey| (grey - mean).powi(2)).sum::<f32>().sqrt();
    pixels.iter().map(|grey| (grey - mean) / length).collect()
}

fn grey(colour: &str) -> f32 {
    let channel = |at: usize| f32::from(u8::from_str_radix(&colour[at..at + 2], 16).unwrap());
    0.299 * channel(1) + 0.587 * channel(3) + 0.114 * channel(5)
}

fn paint(node: Node, outer: Transform, pixels: &mut [f32]) {
    let transform = node.attribute("transform").map_or(outer, |own| parse_transform(own).then(&outer));
    let number = |name| node.attribute(name).map_or(1.0, |value| value.parse::<f32>().unwrap());
    let (path, strength) = match node.tag_name().name() {
        "g" => return node.children().for_each(|part| paint(part, transform, pixels)),
        "path" => (node.attribute("d").unwrap().to_owned(), 1.0),
        // Letters are a smudge at this size, the same whatever they spell.
        "text" => {
            let (x, y, size) = (number("x"), number("y"), number("font-size"));
            (format!("M{} {y}h{}v-{}H{0}z", x - 0.6 * size, 1.2 * size, 0.7 * size), 0.5)
        }
        other => panic!("cannot paint a {other}"),
    };
    let line = *Stroke::new(number("stroke-width")).cap(Cap::Round).join(Join::Round);
    let mut passes = [("fill", Style::from(Fill::NonZero)), ("stroke", line.into())];
    if node.attribute("paint-order") == Some("stroke") {
        passes.reverse();
    }
    for (name, style) in passes {
        let Some(ink) = node.attribute(name).filter(|&colour| colour != "none").map(grey) else { continue };
        let (mask, _) =
            Mask::new(path.as_str()).style(style).transform(Some(transform)).size(SIDE, SIDE).render();
        for (pixel, cover) in pixels.iter_mut().zip(mask) {
            *pixel += (ink - *pixel) * strength * f32::from(cover) / 255.0;
        }
    }
}

fn parse_transform(list: &str) -> Transform {
    list.split_terminator(')').fold(Transform::IDENTITY, |outer, step| {
        let (name, numbers) = step.trim().split_once('(').unwrap();
        let inner =
            match (name, &Vec::from_iter(numbers.split(' ').map(|number| number.parse().unwrap()))[..]) {
                ("scale", &[by]) => Transform::scale(by, by),
                ("translate", &[x, y]) => Transform::translation(x, y),
                ("rotate", &[degrees, x, y]) => {
                    Transform::rotation_about((x, y), Angle::from_degrees(degrees))
                }
                ("matrix", &[a, b, c, d, e, f]) => Transform::new(a, b, c, d, e, f),
                _ => panic!("cannot apply {step}"),
            };
        inner.then(&outer)
    })
}
