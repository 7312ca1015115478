//! What a turn does, where play stops, and what a search makes of the sample pack.

mod limits;
mod pack;
mod turns;
mod words;
