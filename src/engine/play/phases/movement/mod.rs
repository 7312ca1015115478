//! Movement. `waves` lists who moves, `passes` gives each mover its attempts, `pushing` follows a step
//! through what it pushes and pulls, and `bookings` carries a round's moves out together.

mod ahead;
mod bookings;
mod passes;
mod pushing;
mod waves;

pub use ahead::Ahead;
pub use waves::Movement;
