//! One turn of the engine of the Keke AI competition. It shares only the position with the game's turn.

mod reading;
mod state;
mod turn;

pub use reading::part_of;
pub use state::{KekeRole, KekeWorld};
