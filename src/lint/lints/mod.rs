//! The registry. Its order is the order of the reference.

use super::Lint;

macro_rules! registry {
    ($($lint:ident,)*) => {
        $(pub(super) mod $lint;)*
        pub const ALL: &[&Lint] = &[$(&$lint::LINT),*];
    };
}

registry! {
    invalid_json,
    invalid_level,
    out_of_bounds,
    limit_exceeded,
    unknown_word,
    unknown_object,
    duplicate_object,
    stacked_words,
    half_sentence,
    open_sentence,
    backwards_sentence,
    malformed_sentence,
    near_miss,
    swapped_coordinates,
    no_you,
    no_win,
    instant_win,
    duplicate_rule,
    cancelled_rule,
    too_complex,
    missing_level,
    loose_word,
    unused_allow,
}

/// What every lint's file needs.
mod prelude {
    pub use crate::format::edit::Change;
    pub use crate::lint::context::Context;
    pub use crate::lint::{Finding, Lint, Place, Severity};
}
