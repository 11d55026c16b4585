//! Picks an engine for each search.

use super::{Engine, Engines, Job};

#[derive(Default)]
pub(super) struct Auto;

pub(super) fn search(engines: &mut Engines, job: &mut Job<'_>) -> (Option<u64>, Engine) {
    let _ = (&engines.auto, job.isa, job.grid.id());
    let engine = if job.trip.rider.turn_cost() == 1 { Engine::Queue } else { Engine::Weighted };
    engines.search(engine, job)
}
