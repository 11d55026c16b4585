//! Keeps the engines that a trip goes through within one limit on memory.

use crate::Grid;
use crate::engines::contract::{GaveUp, Job};
use crate::engines::{Engine, Engines};

/// With the grid itself, this keeps a search within 6 bytes a square and 32 MB.
const BYTES_PER_SQUARE: usize = 5;
const SPARE_BYTES: usize = 16 << 20;

/// From this size on, the buffers of an engine that the next grid does not need are worth freeing.
const LARGE_GRID: usize = 1 << 20;

/// From this size on, those of two engines may not fit the limit together.
const HUGE_GRID: usize = 8 << 20;

/// Runs a `search` by `engine` that takes up to so many `bytes`, if those are within the limit.
#[inline]
pub(super) fn attempt(
    engine: Engine,
    bytes: usize,
    engines: &mut Engines,
    job: &mut Job<'_>,
    search: impl FnOnce(&mut Engines, &mut Job<'_>) -> Result<Option<u64>, GaveUp>,
) -> Result<(Option<u64>, Engine), GaveUp> {
    let (grid, is_huge) = (job.grid, job.grid.squares() >= HUGE_GRID);
    if bytes > BYTES_PER_SQUARE * grid.squares() + SPARE_BYTES {
        return Err(GaveUp);
    }
    if is_huge {
        make_room_for(engine, engines, grid);
    }
    job.tally.begin(engine);
    let cost = search(engines, job);
    match cost {
        Ok(_) => make_room_for(engine, engines, grid),
        Err(GaveUp) if is_huge => engines.release(engine),
        Err(GaveUp) => {}
    }
    Ok((cost?, engine))
}

/// Frees the buffers of the engine that had the last large grid, unless it is `engine`.
#[inline]
pub(super) fn make_room_for(engine: Engine, engines: &mut Engines, grid: &Grid) {
    if grid.squares() >= LARGE_GRID
        && let Some((last_grid, last_engine)) = engines.last_large.replace((grid.id(), engine))
        && last_grid != grid.id()
        && last_engine != engine
    {
        engines.release(last_engine);
    }
}
