//! Picks an engine for each query, among those that say they take it. Only speed and memory depend
//! on the choice.

mod cost_model;
mod escape;
mod memory;
mod min_plus;
mod probes;
mod sample;
mod sweeps;
mod unit_cost;
mod weighted;

use self::sample::GridSample;
use super::contract::{Job, MultiJob, TableJob};
use super::minplus::MinPlus;
use super::{Engine, Engines};

/// It takes every maze.
pub(super) const ABBOTT_ENGINE: Engine = Engine::Arrows;

/// The least cost, and the engine that found it.
type Answer = (Option<u64>, Engine);

/// For an end that is walled in, which takes no search.
const NO_RIDE: Answer = (None, Engine::Auto);

pub(super) fn trip(engines: &mut Engines, job: &mut Job<'_>) -> Answer {
    if engines.takes(Engine::Tiles, job) {
        unit_cost::search(engines, job)
    } else {
        weighted::search(engines, job)
    }
}

pub(super) fn multi_engine(engines: &mut Engines, job: &MultiJob<'_>) -> Engine {
    let tiled = MinPlus::fits(job.grid) && engines.for_multi_trip(Engine::MinPlus, job).is_ok();
    if tiled { Engine::MinPlus } else { Engine::Weighted }
}

pub(super) fn table_engine(engines: &mut Engines, job: &TableJob<'_>) -> Engine {
    let tiled = MinPlus::fits(job.grid) && engines.for_table(Engine::MinPlus, job).is_ok();
    let unit_cost = engines.for_table(Engine::Queue, job).is_ok();
    match (tiled, unit_cost) {
        (true, true) if min_plus::beats_unit_cost_table(&GridSample::of(job.grid, job.isa)) => {
            Engine::MinPlus
        }
        (_, true) => Engine::Queue,
        (true, false) => Engine::MinPlus,
        (false, false) => Engine::Weighted,
    }
}
