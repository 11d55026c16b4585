//! Runs a sweep of a large grid, within the limit on memory.

use super::Answer;
use super::memory::{attempt, make_room_for};
use crate::engines::contract::{GaveUp, Job};
use crate::engines::sweep::{Budget, Tiles, Windows};
use crate::engines::{Engine, Engines};

/// Sweeps so many `windows` at most, and leaves no trail.
pub(super) fn by_windows(
    engines: &mut Engines,
    job: &mut Job<'_>,
    windows: usize,
) -> Result<Answer, GaveUp> {
    if windows == 0 {
        return Err(GaveUp);
    }
    attempt(
        Engine::Windows,
        Windows::bytes_needed(job.grid, job.trip),
        engines,
        job,
        |engines, job| engines.windows.search_within(job, Budget::for_thin_fronts(windows)),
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
    let windows = if job.keep_trail { 0 } else { usize::MAX };
    by_windows(engines, job, windows)
        .or_else(|GaveUp| by_tiles(engines, job, u32::MAX))
        .unwrap_or_else(|GaveUp| {
            make_room_for(Engine::Queue, engines, job.grid);
            engines.search_with(Engine::Queue, job)
        })
}
