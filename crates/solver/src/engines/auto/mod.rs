//! Picks an engine for each search. Only speed and memory depend on the choice.
//!
//! It compares rough times in nanoseconds, fitted to the benchmarks. Only their ratios matter.

mod census;

use self::census::{Census, TakeCensus};
use super::junction::Junction;
use super::sweep::{Board, Tiles};
use super::{Engine, Engines, Job};
use crate::Trip;
use crate::stats::Tally;

/// In a maze without loops, a junction search this quick is not worth a flood fill to second-guess.
/// The more the maze twists, the longer its rides, and the more that holds.
const SMALL_TREE: f32 = 2500.0;

/// The time of one expansion of A*.
const EXPANSION: f32 = 50.0;

/// With a smaller share of corners there is hardly a nook to be trapped in, and A* tends to dash
/// straight to the goal.
const CLEAR_GROUND: f32 = 0.004;

/// Keeps the heap of an abandoned A* search to a few megabytes.
const MOST_EXPANSIONS: usize = 100_000;

/// From this size on, the buffers of an engine that the next grid does not need are worth freeing.
const LARGE_GRID: usize = 1 << 20;

pub(super) fn search(engines: &mut Engines, job: &mut Job<'_>) -> (Option<u64>, Engine) {
    let Job { grid, trip, .. } = *job;
    if trip.rider.turn_cost() != 1 {
        return (search_weighted(engines, job), Engine::Weighted);
    }
    if Board::fits(grid) {
        job.tally.begin(Engine::Board);
        if let Ok(cost) = engines.board.begin(job) {
            return (cost, Engine::Board);
        }
    }
    let census = job.isa.run(TakeCensus(grid));
    let takes_wheel = Junction::takes_wheel(trip);
    let junction_time = if takes_wheel { junction_time(&census) } else { f32::INFINITY };

    if Board::fits(grid) {
        if junction_time < census.winding() * (SMALL_TREE + 18.0 * census.corners) {
            return engines.search(Engine::Junction, job);
        }
        // A sweep's time follows the length of the ride, which its flood fill soon tells.
        let rounds = 0.8 * junction_time / board_round_time(&census);
        return match engines.board.go_on(job, rounds as usize) {
            Ok(cost) => (cost, Engine::Board),
            Err(_) => engines.search(Engine::Junction, job),
        };
    }

    let tiles_time = tiles_time(&census, trip);
    let corridors = junction_time < tiles_time;
    if !corridors && census.corner_share() < CLEAR_GROUND {
        let distance = trip.start.manhattan(trip.goal) as f32;
        let patience = (distance + 0.2 * tiles_time / EXPANSION).min(3.0 * distance) as usize + 64;
        job.tally.begin(Engine::Weighted);
        engines.weighted.begin(job);
        if let Ok(cost) = engines.weighted.go_on(job, patience.min(MOST_EXPANSIONS)) {
            return (cost, Engine::Weighted);
        }
    }

    let engine = pick_for_large(engines, job, corridors);
    engines.search(engine, job)
}

/// A* learns that a goal is cut off only by a full search, which is slow and fills its heap. So once
/// it has taken about as long as a sweep would, a unit-cost engine is asked.
fn search_weighted(engines: &mut Engines, job: &mut Job<'_>) -> Option<u64> {
    job.tally.begin(Engine::Weighted);
    engines.weighted.begin(job);
    if let Ok(cost) = engines.weighted.go_on(job, 256 + job.grid.squares() / 32) {
        return cost;
    }
    let (trip, tally) = (&Trip::new(job.trip.start, job.trip.goal), &mut Tally::default());
    let mut plain = Job { trip, keep_trail: false, tally, ..*job };
    let census = job.isa.run(TakeCensus(job.grid));
    let engine =
        pick_for_large(engines, &plain, junction_time(&census) < tiles_time(&census, trip));
    engines.search(engine, &mut plain).0?;
    engines.weighted.go_on(job, usize::MAX).ok()?
}

/// The engine for a grid of many tiles.
fn pick_for_large(engines: &mut Engines, job: &Job<'_>, corridors: bool) -> Engine {
    let Job { grid, trip, .. } = *job;
    // With the grid itself, this keeps a search within 6 bytes a square and 32 MB.
    let memory = 5 * grid.squares() + (16 << 20);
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

fn junction_time(census: &Census) -> f32 {
    400.0 + 100.0 * census.junctions + 12.0 * census.corners
}

/// The sweeping that one round of the board's flood fill stands for: two steps and their corners.
fn board_round_time(census: &Census) -> f32 {
    40.0 + 30.0 * census.corner_share()
}

/// A sweep pays for each second of the ride and for each square, and pays far more for squares in
/// a maze without loops, where few of a tile's squares are on the front together.
fn tiles_time(census: &Census, trip: &Trip) -> f32 {
    let distance = trip.start.manhattan(trip.goal) as f32;
    let winding = census.winding();
    let seconds = distance * (1.0 + winding + 6.0 * census.corner_share());
    let with_colours = 55.0 * seconds + census.open * (4.0 + 45.0 * winding);
    if trip.rider.wheel() == 1 { with_colours / 3.0 } else { with_colours }
}
