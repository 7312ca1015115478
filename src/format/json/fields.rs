//! The keys that an object must have, and what to say when one is missing, repeated or wrong.

use super::layout::removal;
use super::{Key, Scanner, Token, Value, whole_number};
use crate::format::Fault;
use crate::format::sink::Faults;
use crate::text::{Edit, Span, escape, phrase, suggest};

/// A whole number, or what was clearly meant for one beside the fault.
pub fn integer(name: &str, token: &Token, faults: &mut Faults) -> Option<i64> {
    if let Value::Number(number) = token.value
        && let Some(whole) = whole_number(number)
    {
        return Some(whole);
    }
    let mut fault = token.mismatch(&format!("\"{name}\" must be a whole number"));
    let meant = token.as_str().and_then(|text| text.trim().parse::<i64>().ok());
    if let Some(number) = meant {
        fault =
            fault.repaired_by(format!("Write {number}"), true, Edit::replace(token.span, number.to_string()));
    }
    faults.push(fault);
    meant
}

/// The required keys of a JSON object, with those that are repeated, missing or misspelt.
pub struct Fields<'a, const N: usize> {
    names: [&'static str; N],
    pub values: [Option<Token<'a>>; N],
    /// Other members, of which one may be a required key misspelt.
    others: Vec<(Key<'a>, Token<'a>)>,
}

impl<'a, const N: usize> Fields<'a, N> {
    pub fn new(names: [&'static str; N]) -> Self {
        Self { names, values: std::array::from_fn(|_| None), others: Vec::new() }
    }

    pub fn note(&mut self, scanner: &mut Scanner<'a>, key: &Key<'a>, token: &Token<'a>, faults: &mut Faults) {
        let Some(index) = self.names.iter().position(|name| *name == key.name) else {
            if self.others.len() < 32 {
                self.others.push((key.clone(), token.clone()));
            }
            return;
        };
        let Some(first) = &self.values[index] else {
            self.values[index] = Some(token.clone());
            return;
        };
        let member = Span::new(key.span.start(), scanner.skip(token).end());
        let same = first.value == token.value && !matches!(token.value, Value::Object | Value::Array);
        let fault = Fault::shape(key.span, format!("\"{}\" is given twice; keep one", key.name));
        faults.push(fault.repaired_by(
            "Remove this one",
            same,
            Edit::delete(removal(scanner.text(), member)),
        ));
    }

    /// Reports the keys that never came, and takes the values of those that came misspelt.
    pub fn report_missing(&mut self, owner: &str, place: Span, faults: &mut Faults) {
        let mut missing = Vec::new();
        for (name, value) in self.names.into_iter().zip(&mut self.values).filter(|(_, value)| value.is_none())
        {
            let exact = self.others.iter().position(|(key, _)| key.name.trim().eq_ignore_ascii_case(name));
            let near = || {
                self.others
                    .iter()
                    .position(|(key, _)| name.len() > 1 && !suggest::nearest(&key.name, [name]).is_empty())
            };
            match exact.or_else(near).map(|index| self.others.remove(index)) {
                Some((key, token)) => {
                    faults.push(misnamed(&key, name));
                    *value = Some(token);
                }
                None => missing.push(format!("\"{name}\"")),
            }
        }
        if !missing.is_empty() {
            faults.push(Fault::shape(place, format!("{owner} has no {}", phrase::list(&missing, "or"))));
        }
    }

    /// Whether a key came, in any letter case.
    pub fn has(&self, index: usize) -> bool {
        self.values[index].is_some()
            || self.others.iter().any(|(key, _)| key.name.eq_ignore_ascii_case(self.names[index]))
    }
}

pub fn misnamed(key: &Key, name: &str) -> Fault {
    let safe = key.name.trim().eq_ignore_ascii_case(name);
    let fault = Fault::shape(key.span, format!("the key \"{}\" must be \"{name}\"", escape::name(&key.name)));
    fault.repaired_by(format!("Write \"{name}\""), safe, Edit::replace(key.span, escape::json(name)))
}
