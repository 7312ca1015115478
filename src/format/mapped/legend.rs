//! Finds the symbols of a mapped level that stand for nothing. That takes the lexicon, so it runs after reading.

use foldhash::{HashMap, HashSet};

use crate::engine::{Board, Lexicon, word_name};
use crate::format::{Damaged, Fault, Notes, SourceMap};
use crate::text::{escape, suggest};

/// One fault for each symbol that neither the legend nor a noun names. Only those stay in `notes.unlisted`.
pub fn unknown_symbols(
    board: &Board,
    map: &SourceMap,
    notes: &mut Notes,
    lexicon: &Lexicon,
    scenery: &HashSet<String>,
) -> Vec<Fault> {
    if notes.unlisted.is_empty() {
        return Vec::new();
    }
    let kinds: HashMap<_, _> = board.kinds().collect();
    let is_named = |kind: &str| lexicon.noun_for(&kind.to_lowercase()).is_some() || scenery.contains(kind);
    // Where objects go by their names, a near miss is a typo, for which `unknown-object` has a fix.
    let uses_names = notes.unlisted.iter().any(|(kind, _)| is_named(kinds[kind]));
    let is_typo = |kind: &str| {
        let names = lexicon.words().map(|word| lexicon.name(word));
        uses_names && kind.len() > 2 && !suggest::nearest(kind, names).is_empty()
    };
    let is_unknown = |kind: &str| word_name(kind).is_none() && !is_named(kind) && !is_typo(kind);
    notes.unlisted.retain(|(kind, _)| is_unknown(kinds[kind]));

    let mut symbols: HashMap<_, _> = notes.unlisted.iter().cloned().collect();
    let fault = |object| {
        let message = format!(
            r#"the `legend` does not name `{}`; give it a kind there, such as "wall" or "text:WALL", or "" for nothing"#,
            escape::name(&symbols.remove(&board.kind_id(object))?)
        );
        Some(Fault { cell: Some(board.cell(object)), ..Fault::shape(map.of(object)?.kind, message) })
    };
    let faults: Vec<_> = board.objects().filter_map(fault).collect();
    notes.damaged.extend((!faults.is_empty()).then(Damaged::default));
    faults
}
