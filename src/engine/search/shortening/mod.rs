//! Shortens a win by local search. It is written down as a `script` of pushes. One of the `mutations`
//! changes that, the rest is planned anew, and the change is kept if it still wins in fewer moves.

mod mutations;
mod script;
mod shortener;

pub use shortener::Shortener;
