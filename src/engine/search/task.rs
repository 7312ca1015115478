//! What all the searches for one query share.

use super::constraints::Monitor;
use super::meter::Meter;
use crate::engine::play::Simulation;

pub struct SearchTask<'a> {
    pub start: &'a dyn Simulation,
    pub monitor: &'a Monitor,
    pub meter: &'a Meter<'a>,
}
