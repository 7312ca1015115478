//! A picture of one scene after the other. It uses SMIL, which also runs where scripts do not, as in an `<img>`.

use std::collections::BTreeMap;
use std::ops::Range;

use indexmap::IndexSet;

use super::page::Page;
use super::theme::Theme;
use super::tile::{Density, Pen};
use crate::render::scene::Scene;
use crate::render::window::Window;

/// In tenths of a second: a frame, and the extra rest on the first and the last.
const FRAME: usize = 3;
const OPENING: usize = 9;
const CLOSING: usize = 22;

/// Something that can be drawn, in the order of drawing. A number is a place: a tile, or a line of the list.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SvgPiece {
    Things(usize, DrawingId),
    Marks(usize, DrawingId),
    Caption(String),
    Rule(usize, String, bool),
}

/// An index into `Animation::drawings`.
type DrawingId = usize;

/// Each piece is drawn once, and shown during the frames that have it. So only changes cost bytes.
pub struct Animation {
    window: Window,
    pen: Pen,
    hatchings: Vec<String>,
    drawings: IndexSet<String, foldhash::fast::RandomState>,
    pieces: BTreeMap<SvgPiece, Vec<Range<usize>>>,
    frames: usize,
    /// The most lines that the list has had, and its longest.
    entries: usize,
    longest: usize,
}

impl Animation {
    /// Every scene must show this window.
    pub fn new(window: Window, theme: Theme) -> Self {
        let pen = Pen { colours: theme.colours(), density: Density::of(&window) };
        Self {
            window,
            pen,
            hatchings: Vec::new(),
            drawings: IndexSet::default(),
            pieces: BTreeMap::new(),
            frames: 0,
            entries: 0,
            longest: 0,
        }
    }

    pub fn add(&mut self, scene: &Scene, caption: String, rules: Vec<(String, bool)>) {
        if self.hatchings.is_empty() {
            self.hatchings = scene.tiles.iter().map(|tile| self.pen.hatching(tile)).collect();
        }
        for (place, tile) in scene.tiles.iter().enumerate().filter(|(_, tile)| !tile.is_empty()) {
            let things = self.drawings.insert_full(self.pen.things(tile, false)).0;
            self.show(SvgPiece::Things(place, things));
            if let Some(marks) = Some(self.pen.marks(tile)).filter(|marks| !marks.is_empty()) {
                let marks = self.drawings.insert_full(marks).0;
                self.show(SvgPiece::Marks(place, marks));
            }
        }
        let texts = rules.iter().map(|(rule, _)| rule).chain([&caption]);
        self.longest = texts.map(|text| text.chars().count()).fold(self.longest, usize::max);
        self.entries = self.entries.max(1 + rules.len());
        self.show(SvgPiece::Caption(caption));
        for (index, (rule, is_cancelled)) in rules.into_iter().enumerate() {
            self.show(SvgPiece::Rule(1 + index, rule, is_cancelled));
        }
        self.frames += 1;
    }

    fn show(&mut self, piece: SvgPiece) {
        let spans = self.pieces.entry(piece).or_default();
        match spans.last_mut() {
            Some(span) if span.end == self.frames => span.end += 1,
            _ => spans.push(self.frames..self.frames + 1),
        }
    }

    /// `label` is for those who cannot see the picture.
    pub fn finish(self, label: &str) -> String {
        let page = Page::new(&self.window, self.pen, self.entries, self.longest);
        let mut svg = page.start(label) + "<defs>\n";
        for (id, drawing) in self.drawings.iter().enumerate() {
            svg += &format!("<g id=\"d{id}\" fill=\"none\">{drawing}</g>\n");
        }
        svg += "</defs>\n";
        for (place, hatching) in
            self.hatchings.iter().enumerate().filter(|(_, hatching)| !hatching.is_empty())
        {
            svg += &format!("<g transform=\"{}\">{hatching}</g>\n", page.place_of_tile(place));
        }
        for (piece, spans) in &self.pieces {
            let (place, drawn) = match piece {
                SvgPiece::Things(place, id) | SvgPiece::Marks(place, id) => {
                    (page.place_of_tile(*place), format!("<use href=\"#d{id}\"/>"))
                }
                SvgPiece::Caption(caption) => {
                    (page.place_of_entry(0), page.entry(caption, self.pen.colours.outline))
                }
                SvgPiece::Rule(place, rule, is_cancelled) => {
                    (page.place_of_entry(*place), page.rule(rule, *is_cancelled))
                }
            };
            // A viewer that does not animate shows the first frame.
            let hidden = if spans[0].start == 0 { "" } else { " visibility=\"hidden\"" };
            svg += &format!("<g transform=\"{place}\"{hidden}>{}{drawn}</g>\n", self.timing(spans));
        }
        svg + "</svg>\n"
    }

    fn timing(&self, spans: &[Range<usize>]) -> String {
        let total = OPENING + FRAME * self.frames + CLOSING;
        let edges = spans.iter().flat_map(|span| [(span.start, "visible"), (span.end, "hidden")]);
        let first = (spans[0].start > 0).then_some((0, "hidden"));
        let time = |frame: usize| {
            if frame == 0 {
                "0".into()
            } else {
                format!("{:.5}", (OPENING + FRAME * frame) as f64 / total as f64)
            }
        };
        let changes = first.into_iter().chain(edges).filter(|&(frame, _)| frame < self.frames);
        let (times, values): (Vec<String>, Vec<&str>) =
            changes.map(|(frame, value)| (time(frame), value)).unzip();
        if values.len() == 1 {
            return String::new();
        }
        format!(
            r#"<animate attributeName="visibility" calcMode="discrete" dur="{}ms" repeatCount="indefinite" keyTimes="{}" values="{}"/>"#,
            100 * total,
            times.join(";"),
            values.join(";")
        )
    }
}
