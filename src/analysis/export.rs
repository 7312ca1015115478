//! Writes levels as the game's files, and finds what each loses by checking it as the game would read it.

use std::collections::BTreeSet;

use super::{Analysis, CompiledLevel, Depth};
use crate::engine::{Physics, Rulebook};
use crate::format::Document;
use crate::format::game::write::{self, GamePair};
use crate::settings::Settings;
use crate::text::{escape, phrase};

/// One result for each level of a file. `title` names a level that has no name of its own.
pub fn to_game(
    analysis: &Analysis,
    title: impl Fn(&CompiledLevel) -> String,
) -> Vec<Result<GamePair, String>> {
    let mut copies = Document::default();
    let write = |level: &CompiledLevel| {
        let name = level.notes.name.clone().filter(|name| !name.trim().is_empty());
        let name = name.unwrap_or_else(|| title(level));
        let (pair, mut copy) = write::pair(&level.book, &level.notes, &name)?;
        copy.notes.solutions = level.puzzle.solutions.clone();
        copies.levels.push(copy);
        Ok(pair)
    };
    let mut pairs = Vec::from_iter(analysis.levels.iter().map(write));
    // As one file, the copies share one budget for their replays.
    let copies = Analysis::new(copies, None, &Settings::default(), Depth::Findings);
    let written =
        analysis.levels.iter().zip(&mut pairs).filter_map(|(level, pair)| Some((level, pair.as_mut().ok()?)));
    for ((level, pair), copy) in written.zip(copies.levels.iter()) {
        let has = |code| copies.findings_in(copy).any(|finding| finding.lint.code == code);
        let (notes, puzzle) = (&level.notes, &level.puzzle);
        let is_linked = notes.is_world_map || !notes.links.is_empty() || !notes.icons.is_empty();
        let losses = [
            (has("broken-solution"), "the stored solution does not win by the game's rules"),
            (has("unchecked-solution"), "the stored solution could not be checked by the game's rules"),
            (puzzle.physics != Physics::Game, "the game plays by its own physics"),
            (is_linked, "a map's icons, paths and doors are left out"),
            (analysis.source.is_none(), "the original's pictures, colours and music are left out"),
            (
                !puzzle.solutions.is_empty() || !puzzle.expect.is_empty(),
                "the solution and `expect` are left out",
            ),
        ];
        pair.losses.extend(changed_rules(&level.book, &copy.book, &pair.renamed));
        pair.losses
            .extend(losses.into_iter().filter(|&(is_lost, _)| is_lost).map(|(_, loss)| loss.to_owned()));
    }
    pairs
}

fn changed_rules(original: &Rulebook, copy: &Rulebook, renamed: &[(String, String)]) -> Vec<String> {
    let in_game = |word: &str| {
        let stock = renamed.iter().find(|(own, _)| own.to_uppercase() == word);
        stock.map_or(word, |(_, stock)| stock).to_owned()
    };
    let rules =
        |book: &Rulebook| BTreeSet::from_iter(book.rules.iter().map(|rule| book.text(rule).to_uppercase()));
    let translated = |rule: String| Vec::from_iter(rule.split(' ').map(in_game)).join(" ");
    let (before, after) = (BTreeSet::from_iter(rules(original).into_iter().map(translated)), rules(copy));
    let clause = |(start, these, those): (&str, &BTreeSet<String>, _)| {
        let rules = Vec::from_iter(these.difference(those).map(|rule| escape::rule(rule)));
        (!rules.is_empty()).then(|| format!("{start} {}", phrase::some_of(&rules, 4)))
    };
    let sides = [("the game does not read", &before, &after), ("the game also reads", &after, &before)];
    sides.into_iter().filter_map(clause).collect()
}
