//! The grammars read the slow and obvious way: one pick of words at a time, by recursive descent.
//! It shares nothing with the parser but the lexicon.

use std::collections::BTreeSet;

use crate::engine::{Dialect, Lexicon, Role};

pub fn rules(dialect: Dialect, line: &[Vec<&str>]) -> Vec<String> {
    let lexicon = Lexicon::built_in(dialect);
    let known: Vec<Vec<&str>> = line
        .iter()
        .map(|stack| stack.iter().copied().filter(|word| lexicon.get(word).is_some()).collect())
        .collect();
    let mut rules: BTreeSet<String> = dialect.base_rule().map(str::to_owned).into_iter().collect();
    for run in known.split(Vec::is_empty) {
        let extend = |picks: Vec<Vec<_>>, stack: &Vec<_>| {
            picks.iter().flat_map(|pick| stack.iter().map(|&word| [&pick[..], &[word]].concat())).collect()
        };
        for words in run.iter().fold(vec![vec![]], extend) {
            rules.extend(if dialect == Dialect::Classic {
                classic(&lexicon, &words)
            } else {
                game(&lexicon, &words)
            });
        }
    }
    rules.into_iter().collect()
}

/// Every stretch of words that is a sentence, and does not start in the middle of some NOTs.
fn classic(lexicon: &Lexicon, words: &[&str]) -> Vec<String> {
    let starts = (0..words.len()).filter(|&start| start == 0 || words[start - 1] != "NOT");
    let reading = |start: usize| {
        let second_verb = (start..words.len()).filter(|&at| words[at] == "IS").nth(1);
        Descent::of(lexicon, &words[start..second_verb.unwrap_or(words.len())]).rules
    };
    starts.flat_map(reading).collect()
}

fn game(lexicon: &Lexicon, words: &[&str]) -> Vec<String> {
    let role = |at: usize| lexicon.role(lexicon.get(words[at]).unwrap());
    let (mut rules, mut start) = (Vec::new(), 0);
    while start < words.len() {
        let reading = Descent::of(lexicon, &words[start..]);
        rules.extend(reading.rules);
        let Some(stop) = (start + reading.at..words.len()).find(|&at| words[at] != "NOT") else { break };
        let with_nots =
            |at: usize| (start..at).rev().take_while(|&before| words[before] == "NOT").last().unwrap_or(at);
        let noun_before = with_nots(stop).checked_sub(1).filter(|&at| at >= start && role(at) == Role::Noun);
        let next = match (role(stop), noun_before) {
            (Role::Noun | Role::Property, _) if reading.wanted_argument => stop,
            (Role::Verb | Role::Infix, Some(noun)) if noun + 1 == stop => with_nots(noun),
            (Role::Infix, Some(noun)) => noun,
            _ => with_nots(stop),
        };
        start = next.max(start + 1);
    }
    rules
}

/// Takes words for as long as they could grow into a sentence.
struct Descent<'a> {
    lexicon: &'a Lexicon,
    words: &'a [&'a str],
    at: usize,
    rules: Vec<String>,
    wanted_argument: bool,
}

impl<'a> Descent<'a> {
    fn of(lexicon: &'a Lexicon, words: &'a [&'a str]) -> Self {
        let mut reading = Self { lexicon, words, at: 0, rules: Vec::new(), wanted_argument: false };
        reading.sentence();
        reading
    }

    fn sentence(&mut self) -> Option<()> {
        let mut prefixes = Vec::from_iter(self.term(Role::Prefix));
        while !prefixes.is_empty() && self.bare(Role::And).is_some() {
            prefixes.push(self.term(Role::Prefix)?);
        }
        let mut subjects = vec![self.term(Role::Noun)?];
        let mut infix = self.term(Role::Infix);
        while infix.is_none() && self.bare(Role::And).is_some() {
            infix = (self.words.get(self.at) == Some(&"NOT")).then(|| self.term(Role::Infix)).flatten();
            if infix.is_none() {
                subjects.push(self.term(Role::Noun)?);
                infix = self.term(Role::Infix);
            }
        }
        let mut conditions = Vec::new();
        while let Some(taker) = infix.take() {
            conditions.push(format!("{taker} {}", self.argument(&taker)?));
            while infix.is_none() && self.bare(Role::And).is_some() {
                infix = self.term(Role::Infix);
                if infix.is_none() {
                    conditions.push(self.argument(&taker)?);
                }
            }
        }
        let mut verb = self.bare(Role::Verb)?;
        loop {
            let argument = self.argument(&verb)?;
            for subject in &subjects {
                let parts = [&prefixes.join(" AND "), subject, &conditions.join(" AND "), &verb, &argument];
                self.rules.push(
                    parts.into_iter().filter(|part| !part.is_empty()).cloned().collect::<Vec<_>>().join(" "),
                );
            }
            self.bare(Role::And)?;
            verb = self.bare(Role::Verb).unwrap_or(verb);
        }
    }

    fn argument(&mut self, taker: &str) -> Option<String> {
        let lexicon = self.lexicon;
        let taker = lexicon.get(taker.trim_start_matches("NOT ")).unwrap();
        let argument = self.take(|word| lexicon.accepts(taker, lexicon.get(word).unwrap()));
        self.wanted_argument = argument.is_none();
        argument
    }

    fn bare(&mut self, role: Role) -> Option<String> {
        (self.words.get(self.at) != Some(&"NOT")).then(|| self.term(role)).flatten()
    }

    fn term(&mut self, role: Role) -> Option<String> {
        let lexicon = self.lexicon;
        self.take(|word| lexicon.role(lexicon.get(word).unwrap()) == role)
    }

    fn take(&mut self, fits: impl Fn(&str) -> bool) -> Option<String> {
        let nots = self.words[self.at..].iter().take_while(|&&word| word == "NOT").count();
        let word = self.words.get(self.at + nots).filter(|word| fits(word))?;
        self.at += nots + 1;
        Some(format!("{}{word}", if nots % 2 == 1 { "NOT " } else { "" }))
    }
}
