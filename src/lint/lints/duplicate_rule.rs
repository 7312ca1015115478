use super::prelude::*;

pub const LINT: Lint = Lint {
    code: "duplicate-rule",
    summary: "One rule spelled twice",
    details: "\
The second copy may be a spare, in case the player breaks the first. It may also be a pasted sentence
that was never edited. A few rules add up: with two copies of `KEKE IS MOVE`, keke moves twice.",
    bad: "\
BABA IS YOU
FLAG IS WIN
FLAG IS WIN
baba .  flag",
    good: "\
BABA IS YOU
FLAG IS WIN
baba .  flag",
    check,
    ..Lint::INFO
};

fn check(facts: &Facts, report: Sink) {
    let book = facts.book;
    let mut repeats = book.repeated_rules();
    // One finding a sentence, however many of its rules are repeats.
    repeats.dedup_by_key(|(rule, _)| rule.sentence);
    for (rule, first) in repeats {
        let (sentence, earlier) = (&book.sentences[rule.sentence], &book.sentences[first.sentence]);
        let other = match rule.sentence == first.sentence {
            true => "in this sentence".to_owned(),
            false => format!("here and at {}", facts.tile_of(earlier.objects[0])),
        };
        let message =
            format!("{} is spelled twice, {other}; remove one unless it is a spare", facts.rule_text(rule));
        report(
            Finding::on(sentence.verb, message)
                .among(&sentence.objects)
                .see([earlier.verb], "is in the first copy"),
        );
    }
}
