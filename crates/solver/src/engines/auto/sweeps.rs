//! Runs a sweep of a large grid, within the limit on memory.

use super::Answer;
use super::memory::{attempt, make_room_for};
use crate::engines::contract::{GaveUp, Job};
use crate::engines::sweep::{Budget, Tiles, Windows};
use crate::engines::{Engine, Engines};

/// It leaves no trail, and so gives up at once if one is wanted.
pub(super) fn by_windows(
    engines: &mut Engines,
    job: &mut Job<'_>,
    budget: Budget,
) -> Result<Answer, GaveUp> {
    if job.keep_trail || budget.is_spent() {
        return Err(GaveUp);
    }
    attempt(
        Engine::Windows,
        Windows::bytes_needed(job.grid, job.trip),
        engines,
        job,
        |engines, job| engines.windows.search_within(job, budget),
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

/// By `windows` if their `budget` will do, and else by whatever fits the memory.
pub(super) fn by_following_fronts(
    engines: &mut Engines,
    job: &mut Job<'_>,
    budget: Budget,
) -> Answer {
    by_windows(engines, job, budget)
        .or_else(|GaveUp| by_tiles(engines, job, u32::MAX))
        .unwrap_or_else(|GaveUp| {
            make_room_for(Engine::Queue, engines, job.grid);
            engines.search_with(Engine::Queue, job)
        })
}
