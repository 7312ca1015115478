//! Works out, without searching, what a player can ever do: where each thing can go, and so which
//! rules can form, which never break, and whether a win is possible.
//!
//! It errs on one side only: what it calls impossible is impossible. It is an abstract interpretation
//! that ignores time. It starts by assuming that nothing moves and that the starting rules hold for
//! good, and gives up each assumption that a move could break, until nothing changes.
//!
//! Start at `fixpoint`, which runs the three steps in turn: `movement`, `effects` and `rules`. They
//! all work on the `bodies`. `answers` and `winning` read the result. A `glance` spares most levels all that.

mod answers;
mod bodies;
mod effects;
mod fixpoint;
mod glance;
mod hazards;
mod movement;
mod rules;
mod winning;

pub use answers::Bounds;
pub use fixpoint::Reach;
pub use glance::Glance;
pub use winning::NoWin;
