//! A board and its rules, as a plug-in shows them.

use serde::{Deserialize, Serialize};

use super::shape::{Pair, pair};
use crate::engine::{ObjectId, Rulebook};
use crate::ide::permanence::Permanence;
use crate::render::fit::{self, FitOptions};
use crate::render::svg::{self, Density};
use crate::render::text::{self, Ink};
use crate::render::{Scene, Theme};
use crate::text::{escape, phrase};

pub const MAX_LISTED: usize = 200;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DrawOptions {
    /// With a theme the picture is SVG, and without one it is text.
    pub theme: Option<Theme>,
    #[serde(default)]
    pub small_tiles: bool,
    /// The width that text must fit.
    pub columns: Option<usize>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Picture {
    Svg { svg: String },
    Text { lines: Vec<Vec<TextRun>>, legend: String },
}

#[derive(Serialize)]
pub struct TextRun {
    text: String,
    ink: Ink,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<Pair>,
}

/// `R` is the server's type for a range of text.
#[derive(Serialize)]
pub struct ListedRule<R> {
    pub text: String,
    pub cancelled: bool,
    /// No moves can break it.
    permanent: bool,
    /// None for a rule that no line of tiles spells.
    arrow: Option<char>,
    cells: Vec<Pair>,
    range: Option<R>,
}

impl DrawOptions {
    /// Whether the picture marks the selected tile. With SVG, the plug-in draws that itself.
    pub fn shows_focus(self) -> bool {
        self.theme.is_none()
    }

    pub fn draw(self, scene: &Scene) -> Picture {
        let owned = |stroke: text::InkRun| TextRun {
            text: stroke.text.into_owned(),
            ink: stroke.ink,
            cell: stroke.cell.map(pair),
        };
        if let Some(theme) = self.theme {
            let density = if self.small_tiles { Density::Dense } else { Density::Roomy };
            return Picture::Svg { svg: svg::draw_as(scene, theme, density, &[]) };
        }
        let fitted = fit::picture(scene, FitOptions { width: self.columns, wants_compact: false });
        let legend = fitted.legend.unwrap_or_else(|| vec![text::LEGEND.into(), text::FACING_LEGEND.into()]);
        let lines = fitted.lines.into_iter().map(|line| line.into_iter().map(owned).collect());
        Picture::Text { lines: lines.collect(), legend: legend.join("   ") }
    }
}

impl<R> ListedRule<R> {
    fn unspelled(text: &str) -> Self {
        Self {
            text: escape::rule(text),
            cancelled: false,
            permanent: false,
            arrow: None,
            cells: Vec::new(),
            range: None,
        }
    }
}

/// `range` gives the place of a word in the text.
pub fn rules<R>(
    book: &Rulebook,
    permanent: &Permanence,
    range: impl Fn(ObjectId) -> Option<R>,
) -> Vec<ListedRule<R>> {
    let spelled = book.rules.iter().take(MAX_LISTED).enumerate().map(|(index, rule)| {
        let sentence = &book.sentences[rule.sentence];
        ListedRule {
            text: escape::rule(&book.text(rule)),
            cancelled: rule.cancelled_by.is_some(),
            permanent: permanent.has(book, index),
            arrow: Some(sentence.axis.arrow()),
            cells: sentence.objects.iter().take(64).map(|&object| pair(book.board.cell(object))).collect(),
            range: range(sentence.verb),
        }
    });
    let rest = book.rules.len().checked_sub(MAX_LISTED + 1);
    let rest = rest.map(|rest| ListedRule::unspelled(&format!("… and {} more", phrase::thousands(rest + 1))));
    spelled.chain(rest).chain(book.lexicon.dialect().base_rule().map(ListedRule::unspelled)).collect()
}
