//! The choice for a trip on which every move costs 1.

use super::cost_model;
use super::sample::GridSample;
use crate::engines::contract::Job;
use crate::engines::sweep::Tiles;
use crate::engines::{Engine, Engines};

/// With a smaller share of corners there is hardly a nook to be trapped in, and A* tends to go
/// straight to the goal.
const CLEAR_GROUND: f32 = 0.004;

/// A* gets an expansion for each step to the goal, and then this share of a sweep's time.
const PROBE_SHARE: f32 = 0.2;
const PROBE_MOST_PER_STEP: f32 = 3.0;
const PROBE_LEAST: usize = 64;
/// Keeps the heap of an abandoned A* search to a few megabytes.
const PROBE_MOST: usize = 100_000;

/// With the grid itself, this keeps a search within 6 bytes a square and 32 MB.
const BYTES_PER_SQUARE: usize = 5;
const SPARE_BYTES: usize = 16 << 20;

/// From this size on, the buffers of an engine that the next grid does not need are worth freeing.
const LARGE_GRID: usize = 1 << 20;

pub(super) fn search(engines: &mut Engines, job: &mut Job<'_>) -> (Option<u64>, Engine) {
    if engines.takes(Engine::Board, job) {
        return search_small(engines, job);
    }
    let sample = GridSample::of(job.grid, job.isa);
    let tiles_time = cost_model::tiles(&sample, job.trip);
    let corridors = junction_wins(engines, job, &sample, tiles_time);
    if !corridors && sample.corner_share() < CLEAR_GROUND {
        let steps = job.trip.start.manhattan(job.trip.goal) as f32;
        let budget = steps + PROBE_SHARE * tiles_time / cost_model::EXPANSION;
        let budget = budget.min(PROBE_MOST_PER_STEP * steps) as usize + PROBE_LEAST;
        job.tally.begin(Engine::Weighted);
        engines.weighted.begin(job);
        if let Ok(cost) = engines.weighted.go_on(job, budget.min(PROBE_MOST)) {
            return (cost, Engine::Weighted);
        }
    }
    let engine = pick_within_memory(engines, job, corridors);
    engines.search_with(engine, job)
}

/// Whether the ends of the trip are connected.
pub(super) fn connected(engines: &mut Engines, job: &mut Job<'_>) -> bool {
    let sample = GridSample::of(job.grid, job.isa);
    let corridors = junction_wins(engines, job, &sample, cost_model::tiles(&sample, job.trip));
    let engine = pick_within_memory(engines, job, corridors);
    engines.search_with(engine, job).0.is_some()
}

fn search_small(engines: &mut Engines, job: &mut Job<'_>) -> (Option<u64>, Engine) {
    job.tally.begin(Engine::Board);
    if let Ok(cost) = engines.board.begin(job) {
        return (cost, Engine::Board);
    }
    let sample = GridSample::of(job.grid, job.isa);
    let mut rounds = usize::MAX;
    if engines.takes(Engine::Junction, job) {
        let junction_time = cost_model::junction(&sample);
        if junction_time < cost_model::board_on_tree(&sample) {
            return engines.search_with(Engine::Junction, job);
        }
        // A sweep's time follows the length of the ride, which its flood fill soon tells.
        rounds = (junction_time / cost_model::board_round(&sample)) as usize;
    }
    match engines.board.go_on(job, rounds) {
        Ok(cost) => (cost, Engine::Board),
        Err(_) => engines.search_with(Engine::Junction, job),
    }
}

fn junction_wins(engines: &mut Engines, job: &Job<'_>, sample: &GridSample, against: f32) -> bool {
    cost_model::junction(sample) < against && engines.takes(Engine::Junction, job)
}

fn pick_within_memory(engines: &mut Engines, job: &Job<'_>, corridors: bool) -> Engine {
    let Job { grid, trip, .. } = *job;
    let memory = BYTES_PER_SQUARE * grid.squares() + SPARE_BYTES;
    let engine = if corridors && engines.junction.bytes_needed(job) <= memory {
        Engine::Junction
    } else if Tiles::bytes_needed(grid, trip) <= memory {
        Engine::Tiles
    } else {
        Engine::Queue
    };
    if grid.squares() >= LARGE_GRID
        && let Some((last_grid, last_engine)) = engines.last_large.replace((grid.id(), engine))
        && last_grid != grid.id()
        && last_engine != engine
    {
        engines.release(last_engine);
    }
    engine
}
