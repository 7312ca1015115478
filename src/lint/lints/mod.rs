//! The lints, one to a file, and their registry. `loose_word.rs` is a short one to start with.
//!
//! A new lint needs a `mod` line and a place in `ALL`, whose order is that of `docs/lints.md`.

pub mod backwards_sentence;
pub mod broken_solution;
pub mod cancelled_rule;
pub mod duplicate_object;
pub mod duplicate_rule;
pub mod half_sentence;
pub mod idle_expect;
pub mod inert_object;
pub mod instant_win;
pub mod invalid_json;
pub mod invalid_level;
pub mod limit_exceeded;
pub mod loose_word;
pub mod lost_at_start;
pub mod malformed_sentence;
pub mod missing_level;
pub mod near_miss;
pub mod no_solution;
pub mod no_win;
pub mod no_you;
pub mod open_sentence;
pub mod out_of_bounds;
mod prelude;
pub mod stacked_words;
pub mod swapped_coordinates;
pub mod too_complex;
pub mod unchecked_solution;
pub mod unknown_object;
pub mod unknown_word;
pub mod unread_key;
pub mod unused_allow;
pub mod won_at_start;

use super::Lint;
use crate::text::{escape, suggest};

pub const ALL: &[&Lint] = &[
    &invalid_json::LINT,
    &invalid_level::LINT,
    &out_of_bounds::LINT,
    &limit_exceeded::LINT,
    &unread_key::LINT,
    &unknown_word::LINT,
    &unknown_object::LINT,
    &inert_object::LINT,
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
    &broken_solution::LINT,
    &unchecked_solution::LINT,
    &lost_at_start::LINT,
    &won_at_start::LINT,
    &no_solution::LINT,
    &idle_expect::LINT,
    &duplicate_rule::LINT,
    &cancelled_rule::LINT,
    &too_complex::LINT,
    &missing_level::LINT,
    &loose_word::LINT,
    &unused_allow::LINT,
];

/// The lints that ask neither play nor reach, so that an editor can show them at once.
const QUICK: &[&Lint] = &[
    &invalid_json::LINT,
    &invalid_level::LINT,
    &out_of_bounds::LINT,
    &limit_exceeded::LINT,
    &unread_key::LINT,
    &unknown_word::LINT,
    &unknown_object::LINT,
    &duplicate_object::LINT,
    &stacked_words::LINT,
    &swapped_coordinates::LINT,
    &duplicate_rule::LINT,
    &too_complex::LINT,
    &missing_level::LINT,
    &loose_word::LINT,
];

pub fn is_quick(lint: &Lint) -> bool {
    QUICK.iter().any(|quick| quick.code == lint.code)
}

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
