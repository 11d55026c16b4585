//! Picks an engine for each query, among those that say they take it. Only speed and memory depend
//! on the choice.

mod cost_model;
mod memory;
mod sample;
mod unit_cost;
mod weighted;

use super::contract::{Job, MultiJob, TableJob};
use super::{Engine, Engines};

/// It takes every maze.
pub(super) const ABBOTT_ENGINE: Engine = Engine::Arrows;

/// The least cost, and the engine that found it.
pub(super) fn trip(engines: &mut Engines, job: &mut Job<'_>) -> (Option<u64>, Engine) {
    if engines.takes(Engine::Tiles, job) {
        unit_cost::search(engines, job)
    } else {
        weighted::search(engines, job)
    }
}

pub(super) fn multi_engine(_: &mut Engines, _: &MultiJob<'_>) -> Engine {
    Engine::Weighted
}

pub(super) fn table_engine(engines: &mut Engines, job: &TableJob<'_>) -> Engine {
    if engines.for_table(Engine::Queue, job).is_ok() { Engine::Queue } else { Engine::Weighted }
}
