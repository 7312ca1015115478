mod actions;
mod board;
mod features;
mod hints;
mod sync;
mod transport;
mod workspace;
