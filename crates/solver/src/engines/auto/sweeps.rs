//! Runs a sweep of a large grid, within the limit on memory.

use super::Answer;
use super::memory::{attempt, make_room_for};
use crate::engines::contract::{GaveUp, Job};
use crate::engines::sweep::{Budget, Tiles, Windows};
use crate::engines::{Engine, Engines};

/// Sweeps for about so many `seconds` in all, and leaves no trail.
pub(super) fn by_windows(
    engines: &mut Engines,
    job: &mut Job<'_>,
    seconds: usize,
) -> Result<Answer, GaveUp> {
    if seconds < Budget::LEAST_SECONDS {
        return Err(GaveUp);
    }
    attempt(
        Engine::Windows,
        Windows::bytes_needed(job.grid, job.trip),
        engines,
        job,
        |engines, job| engines.windows.search_within(job, Budget::for_thin_fronts(seconds)),
    )
}

/// Sweeps for so many `seconds` at most.
pub(super) fn by_tiles(
    engines: &mut Engines,
    job: &mut Job<'_>,
    seconds: u32,
) -> Result<Answer, GaveUp> {
    attempt(Engine::Tiles, Tiles::bytes_needed(job.grid, job.trip), engines, job, |engines, job| {
        engines.tiles.search_within(job, seconds)
    })
}

/// By `windows` if they will do, and else by whatever fits the memory.
pub(super) fn by_following_fronts(engines: &mut Engines, job: &mut Job<'_>) -> Answer {
    let seconds = if job.keep_trail { 0 } else { usize::MAX };
    by_windows(engines, job, seconds)
        .or_else(|GaveUp| by_tiles(engines, job, u32::MAX))
        .unwrap_or_else(|GaveUp| {
            make_room_for(Engine::Queue, engines, job.grid);
            engines.search_with(Engine::Queue, job)
        })
}
