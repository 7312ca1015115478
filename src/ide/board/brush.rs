//! What can be painted, and what the author means by the name that they type.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::analysis::CompiledLevel;
use crate::engine::{Cell, Role, Rulebook, word_kind, word_name};
use crate::ide::completion;
use crate::render::{Roster, Theme, svg};
use crate::text::escape;

#[derive(Serialize)]
pub struct BrushChoice {
    #[serde(flatten)]
    offer: completion::KindOffer,
    label: String,
    /// An object's drawing, as SVG.
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
}

/// The words that form a rule on `cell`, then the objects that the board holds or names, then the rest.
/// With a theme, objects have pictures.
pub fn offers(level: &CompiledLevel, cell: Option<Cell>, theme: Option<Theme>) -> Vec<BrushChoice> {
    let mut offers = completion::offers(level, cell);
    let forming = offers.iter().take_while(|offer| offer.forms_rule).count();
    let lexicon = &level.book.lexicon;
    let named = |kind: &str| match word_name(kind) {
        Some(name) => lexicon
            .get(name)
            .filter(|&word| lexicon.role(word) == Role::Noun && lexicon.is_ordinary(word))
            .map(|_| name.to_lowercase()),
        None => Some(kind.to_owned()).filter(|kind| !kind.is_empty()),
    };
    let objects: BTreeSet<String> = level.book.board.kinds().filter_map(|(_, kind)| named(kind)).collect();
    offers.retain(|offer| !objects.contains(&offer.kind));
    let object = |kind| completion::KindOffer { kind, detail: "object".into(), forms_rule: false };
    offers.splice(forming..forming, objects.into_iter().map(object));
    let roster = Roster::new(&level.book, &level.book.board);
    let labelled = |offer: completion::KindOffer| BrushChoice {
        label: escape::name(word_name(&offer.kind).unwrap_or(&offer.kind)).into_owned(),
        picture: theme
            .filter(|_| word_name(&offer.kind).is_none())
            .map(|theme| svg::icon(&roster.drawing(&offer.kind), theme)),
        offer,
    };
    offers.into_iter().map(labelled).collect()
}

/// One kind, or the words of a sentence.
pub fn kinds(book: &Rulebook, brush: &str) -> Vec<String> {
    let lexicon = &book.lexicon;
    let is_kind = book.board.kinds().any(|(_, kind)| kind == brush)
        || word_name(brush).is_some_and(|name| lexicon.get(name).is_some());
    let word = |name: &str| word_name(name).map_or_else(|| word_kind(&name.to_uppercase()), word_kind);
    let names: Vec<&str> = brush.split_whitespace().collect();
    match names[..] {
        [] => Vec::new(),
        _ if is_kind => vec![brush.to_owned()],
        [name] => {
            // No object is called `is` or `win`.
            let names_nothing =
                lexicon.get(&name.to_uppercase()).is_some_and(|word| lexicon.role(word) != Role::Noun);
            let is_word = names_nothing || name == name.to_uppercase() && name != name.to_lowercase();
            vec![if is_word { word(name) } else { name.to_owned() }]
        }
        _ => names.into_iter().map(word).collect(),
    }
}
