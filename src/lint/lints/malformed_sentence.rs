use super::prelude::*;
use crate::engine::{Flaw, Role};
use crate::lint::facts::Verdict;

pub const LINT: Lint = Lint {
    code: "malformed-sentence",
    default: Some(Severity::Info),
    summary: "Words around a verb that form no rule, or a loose AND or NOT at the end of a rule",
    details: "\
`YOU IS WIN` looks like a rule, but only a noun can be a subject. It is not reported when one of its
words serves a crossing rule.",
    bad: "\
BABA IS YOU
.    .  .
YOU  IS WIN
baba .  flag",
    good: "\
BABA IS YOU
.    .  .
FLAG IS WIN
baba .  flag",
    faults: None,
    check,
};

fn check(facts: &Facts, findings: &mut Vec<Finding>) {
    for (fragment, _) in facts.verdicts.iter().filter(|(_, verdict)| matches!(verdict, Verdict::Malformed)) {
        let text = facts.fragment_text(fragment);
        let role = |index: usize| facts.lexicon.role(fragment.words[index]);
        let name = |index: usize| facts.word_name(fragment.words[index]);
        let message = match fragment.flaw {
            Flaw::Dangling => {
                format!("{text} at the end of this rule adds nothing to it; give it a word or remove it")
            }
            _ if role(0) != Role::Noun => {
                format!(
                    "{text} forms no rule: {} needs a noun before it, and {} is {}",
                    name(1),
                    name(0),
                    role(0).described()
                )
            }
            _ => {
                let last = fragment.words.len() - 1;
                format!(
                    "{text} forms no rule: {} does not take {}, which is {}",
                    name(1),
                    name(last),
                    role(last).described()
                )
            }
        };
        findings.push(Finding::on(fragment.pivot, message).among(&fragment.objects));
    }
}
