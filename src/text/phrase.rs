//! Small pieces of English for messages.

use std::borrow::Borrow;

/// `1 rule`, `1,200 rules`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

pub fn thousands(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// `A`, `A or B`, `A, B or C`.
pub fn list<S: Borrow<str>>(items: &[S], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.borrow().to_owned(),
        [rest @ .., last] => format!("{} {conjunction} {}", rest.join(", "), last.borrow()),
    }
}

/// `(1, 2), (3, 4) and 5 other tiles`, where at most `most` are named.
pub fn tiles(tiles: &[impl ToString], most: usize) -> String {
    let mut names = Vec::from_iter(tiles.iter().take(most).map(ToString::to_string));
    names.extend((tiles.len() > most).then(|| count(tiles.len() - most, "other tile")));
    list(&names, "and")
}

/// Makes a message the start of a sentence.
pub fn capitalised(mut text: String) -> String {
    text[..1].make_ascii_uppercase();
    text
}

/// Cuts text to at most `width` characters, ending in `…` where something is lost.
pub fn shorten(text: &str, width: usize) -> String {
    if text.chars().nth(width).is_none() {
        return text.to_owned();
    }
    text.chars().take(width.saturating_sub(1)).chain(['…']).collect()
}

/// `A, B and 5 more`, where at most `most` are named.
pub fn some_of<S: Borrow<str>>(items: &[S], most: usize) -> String {
    let rest = (items.len() > most).then(|| format!("{} more", thousands(items.len() - most)));
    list(&Vec::from_iter(items.iter().take(most).map(Borrow::borrow).chain(rest.as_deref())), "and")
}
