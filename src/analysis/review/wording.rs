//! A review in a designer's words. All text is safe to print.

use super::spare::{PartKind, Spare};
use super::{Review, Way};
use crate::analysis::solving::BY_CHANCE;
use crate::engine::{Move, word_name};
use crate::replay::RuleChange;
use crate::text::{escape, phrase};

/// More lines than this under one heading would not fit a screen.
const MAX_LINES: usize = 10;
const MAX_RULES: usize = 6;

pub struct Section<'a> {
    pub heading: String,
    /// The win that the heading speaks of.
    pub moves: Option<&'a [Move]>,
    pub lines: Vec<Line<'a>>,
}

pub struct Line<'a> {
    pub text: String,
    /// The way that the line tells of.
    pub way: Option<&'a Way>,
    /// The spare thing that it tells of.
    pub spare: Option<&'a Spare>,
}

impl Review {
    pub fn sections(&self) -> Vec<Section<'_>> {
        let section = |heading: String, texts: Vec<String>| {
            let rest = (texts.len() > MAX_LINES)
                .then(|| format!("… and {} more", phrase::thousands(texts.len() - MAX_LINES)));
            let lines = texts
                .into_iter()
                .take(MAX_LINES)
                .chain(rest)
                .map(|text| Line { text, way: None, spare: None })
                .collect();
            Section { heading, moves: None, lines }
        };
        let mut sections = Vec::from_iter(
            self.solved.stored.trouble().map(|trouble| section(phrase::capitalised(trouble), Vec::new())),
        );
        let Some(win) = &self.solved.win else {
            sections.insert(0, section(phrase::capitalised(self.solved.summary()), Vec::new()));
            return sections;
        };
        let claim = match (self.solved.is_shortest, self.solved.used_chance) {
            (_, true) => BY_CHANCE,
            (true, _) => ", proved the fewest",
            (false, _) => "; a shorter one may exist",
        };
        let mut steps = Vec::from_iter(self.steps.iter().map(step));
        steps.extend(steps.is_empty().then(|| "it changes no rule".into()));
        let heading = format!("Best win: {}{claim}", phrase::count(win.len(), "move"));
        sections.push(Section { moves: Some(win), ..section(heading, steps) });

        let heading = match (self.ways.len(), self.has_all_ways) {
            (1, true) => "One way to win; proved that every win changes these rules".into(),
            (1, false) if self.ways[0].deeds.is_empty() => "One way to win was found".into(),
            (1, false) => "One way to win was found; there may be more".into(),
            (count, true) => format!("{count} ways to win; proved that every win changes the rules of one"),
            (count, false) => format!("{count} ways to win were found; there may be more"),
        };
        let lines =
            self.ways.iter().map(|way| Line { text: way.summary(), way: Some(way), spare: None }).collect();
        sections.push(Section { heading, moves: None, lines });

        let mut spare = Vec::from_iter(self.spare.iter().map(Spare::summary));
        let heading = match (spare.len(), self.untested) {
            (0, 0) if self.solved.is_shortest => "Nothing is spare",
            (0, _) => "Nothing spare was found",
            _ => "Spare: without any one of these, the best win is just as long",
        };
        spare.extend((self.untested > 0).then(|| {
            format!(
                "the budget did not settle {}",
                phrase::count(self.untested, if self.spare.is_empty() { "thing" } else { "other thing" })
            )
        }));
        let mut last = section(heading.into(), spare);
        last.lines
            .iter_mut()
            .zip(&self.spare)
            .take(MAX_LINES)
            .for_each(|(line, spare)| line.spare = Some(spare));
        sections.push(last);
        sections
    }

    /// How often the best win forms or breaks a rule.
    pub fn rule_changes(&self) -> usize {
        self.steps.iter().map(|step| step.gained.len() + step.lost.len()).sum()
    }
}

fn some_of(mut items: Vec<String>) -> String {
    if items.len() > MAX_RULES {
        let rest = items.split_off(MAX_RULES - 1).len();
        items.push(format!("{} more", phrase::thousands(rest)));
    }
    phrase::list(&items, "and")
}

/// "move 4 breaks WALL IS STOP".
fn step(RuleChange { at, gained, lost }: &RuleChange) -> String {
    let deed = |(verb, rules): (&str, &Vec<String>)| {
        (!rules.is_empty())
            .then(|| format!("{verb} {}", some_of(rules.iter().map(|rule| escape::rule(rule)).collect())))
    };
    let deeds = Vec::from_iter([("breaks", lost), ("forms", gained)].into_iter().filter_map(deed));
    format!("move {} {}", phrase::thousands(*at), deeds.join(", and "))
}

impl Way {
    /// "14 moves: breaks WALL IS STOP at move 4".
    pub fn summary(&self) -> String {
        let idea = if self.deeds.is_empty() {
            "needs no rule to change".into()
        } else {
            some_of(self.deeds.clone())
        };
        let luck = if self.used_chance { BY_CHANCE } else { "" };
        let remark =
            if self.is_expected == Some(false) { " (a shortcut round the level's expect)" } else { "" };
        format!("{}: {idea}{luck}{remark}", phrase::count(self.moves.len(), "move"))
    }
}

impl Spare {
    /// "Not needed: HEDGE IS STOP at (0, 4)".
    pub fn summary(&self) -> String {
        let (name, first) = (escape::name(word_name(&self.what).unwrap_or(&self.what)), self.cells[0]);
        let thing = match (self.kind, self.cells.len()) {
            (PartKind::Sentence, _) => format!("{} at {first}", escape::rule(&self.what)),
            (PartKind::LooseWord, _) => format!("the word {name} at {first}"),
            (PartKind::Objects, 1) => format!("the {name} at {first}"),
            (PartKind::Objects, count) => {
                format!("every {name}, of which there are {}", phrase::thousands(count))
            }
        };
        format!(
            "{}: {thing}",
            if self.is_proved { "Not needed" } else { "Not needed, as far as the search went" }
        )
    }
}
