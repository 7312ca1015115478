use super::prelude::*;
use crate::engine::{Bounds, Expect, Game, Lexicon, Outcome};
use crate::text::{Edit, escape, suggest};

const MAX_SUGGESTIONS: usize = 100;

pub const LINT: Lint = Lint {
    code: "idle-expect",
    summary: "An `expect` that tests nothing, or that no win can meet",
    details: "\
`expect` says what every win must do. A rule under `breaks` that is not in force at the start, or a
rule under `forms` that already is, asks nothing of the player, so `solve` cannot find a shortcut
around it. Either the rule is misspelt, or an edit has done the player's work. A rule with an unknown
word is reported under either key.

So is a rule under `forms` that can never form, and a rule under `breaks` that is permanent. Every win
would skip it.

Fix: the editor offers the rule that you may have meant.",
    bad: "\
expect: {\"forms\": [\"FLAG IS WIN\"]}
BABA IS YOU
FLAG IS WIN
baba .  flag",
    good: "\
expect: {\"breaks\": [\"WALL IS STOP\"]}
BABA IS   YOU  .
FLAG IS   WIN  .
.    baba wall flag
WALL IS   STOP .
.    .    .    .",
    check: |facts, report| {
        findings(facts.level, || facts.start().filter(|_| !facts.has_error), || facts.reach.bounds(), report)
    },
    ..Lint::WARNING
};

pub fn findings(
    level: LevelView,
    start: impl Fn() -> Option<Game>,
    bounds: impl Fn() -> Option<Bounds>,
    report: Sink,
) {
    let Some(Expect { forms, breaks, .. }) = &level.puzzle.expect else { return };
    let game = start().filter(|game| !matches!(game.outcome(), Outcome::Limit(_)));
    let Some(game) = game else { return report(Finding::undecided()) };
    let mut in_force: Vec<String> =
        game.rules_in_force().iter().map(|rule| Expect::normal_form(rule)).collect();
    in_force.sort_unstable();
    let words: foldhash::HashSet<String> =
        level.lexicon.words().map(|word| level.lexicon.name(word).to_uppercase()).collect();
    let spans: foldhash::HashMap<_, _> =
        level.map.expected_rules.iter().map(|(rule, span)| (rule, *span)).collect();
    let bounds = (forms.len() + breaks.len() > 0).then(bounds).flatten();
    let permanent = bounds.as_ref().map(|bounds| bounds.permanent(level.book)).unwrap_or_default();
    // Each suggestion is a pass over all words or rules.
    let mut suggestions = 0..MAX_SUGGESTIONS;
    let expected =
        forms.iter().map(|rule| (rule, "formed")).chain(breaks.iter().map(|rule| (rule, "broken")));
    for (rule, how) in expected.map(|(rule, how)| (Expect::normal_form(rule), how)) {
        let is_in_force = in_force.binary_search(&rule).is_ok();
        let unknown = rule.split(' ').find(|word| !is_in_force && !words.contains(*word));
        let problem = match (unknown, how) {
            (Some(word), _) if !word.is_empty() => format!("{} is no word", escape::name(word)),
            (_, "formed") if is_in_force => "it is in force from the start".into(),
            (_, "broken") if !is_in_force => "it is not in force at the start".into(),
            _ if rule.split(' ').count() < 3 => "that is too short to be a rule".into(),
            (_, "formed") if bounds.as_ref().is_some_and(|bounds| !bounds.may_form(&rule)) => {
                "no moves can ever form it".into()
            }
            (_, "broken") if permanent.contains(&rule) => "no moves can ever break it".into(),
            _ => continue,
        };
        let meant = suggestions.next().filter(|_| !is_in_force).and_then(|_| {
            let near =
                suggest::nearest(&rule, in_force.iter().map(String::as_str).filter(|_| how == "broken"));
            let respelt = || respelt(&rule, unknown?, level.lexicon);
            near.first().filter(|_| unknown.is_some()).map(|rule| rule.to_string()).or_else(respelt)
        });
        let span = spans.get(&rule).copied();
        let message = format!("the level expects {} to be {how}, but {problem}", escape::rule(&rule));
        let mut finding = Finding::new(span.map_or(Place::Expect, |span| Place::File(Some(span))), message);
        if let Some(meant) = meant {
            finding.message += &format!("; did you mean {}?", escape::rule(&meant));
            if let Some(span) = span {
                let edit = Change::Text(Edit::replace(span, escape::json(&meant)));
                finding = finding.offer(format!("Change to {}", escape::rule(&meant)), [edit]);
            }
        }
        report(finding);
    }
}

/// `rule` with the nearest word in place of an `unknown` one.
fn respelt(rule: &str, unknown: &str, lexicon: &Lexicon) -> Option<String> {
    let meant = *suggest::nearest(unknown, lexicon.words().map(|word| lexicon.name(word))).first()?;
    Some(Vec::from_iter(rule.split(' ').map(|word| if word == unknown { meant } else { word })).join(" "))
}
