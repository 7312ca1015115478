//! The registry. Its order is the order of the reference.

mod backwards_sentence;
mod cancelled_rule;
mod duplicate_object;
mod duplicate_rule;
mod half_sentence;
mod instant_win;
mod invalid_json;
mod invalid_level;
pub(super) mod limit_exceeded;
mod loose_word;
mod malformed_sentence;
mod missing_level;
mod near_miss;
mod no_win;
mod no_you;
mod open_sentence;
mod out_of_bounds;
mod prelude;
mod stacked_words;
mod swapped_coordinates;
mod too_complex;
pub(super) mod unknown_object;
mod unknown_word;
pub(super) mod unused_allow;

use super::Lint;
use crate::text::{escape, suggest};

pub const ALL: &[&Lint] = &[
    &invalid_json::LINT,
    &invalid_level::LINT,
    &out_of_bounds::LINT,
    &limit_exceeded::LINT,
    &unknown_word::LINT,
    &unknown_object::LINT,
    &duplicate_object::LINT,
    &stacked_words::LINT,
    &half_sentence::LINT,
    &open_sentence::LINT,
    &backwards_sentence::LINT,
    &malformed_sentence::LINT,
    &near_miss::LINT,
    &swapped_coordinates::LINT,
    &no_you::LINT,
    &no_win::LINT,
    &instant_win::LINT,
    &duplicate_rule::LINT,
    &cancelled_rule::LINT,
    &too_complex::LINT,
    &missing_level::LINT,
    &loose_word::LINT,
    &unused_allow::LINT,
];

pub fn by_code(code: &str) -> Option<&'static Lint> {
    ALL.iter().copied().find(|lint| lint.code == code)
}

pub fn codes() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|lint| lint.code)
}

/// What to tell someone who has typed a code that no lint has.
pub fn unknown_code(code: &str) -> String {
    let advice =
        suggest::did_you_mean(code, codes()).unwrap_or_else(|| "; `babalint explain` lists them".into());
    format!("there is no lint `{}`{advice}", escape::name(code))
}
