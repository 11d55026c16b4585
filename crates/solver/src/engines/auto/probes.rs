//! Searches on a budget, which settle a trip at once if its ends lie well, and else give up.

use super::escape::gets_far;
use super::sample::GridSample;
use super::sweeps::{by_following_fronts, by_windows};
use super::{Answer, NO_RIDE, cost_model};
use crate::engines::contract::{GaveUp, Job};
use crate::engines::sweep::{Budget, Surroundings};
use crate::engines::{Engine, Engines};
use crate::{Grid, Position, Trip};

/// A search on a budget gets this share of the time that the whole search is expected to take.
const PROBE_SHARE: f32 = 0.2;
pub(super) const NEARBY_SHARE: f32 = 0.08;
/// The same, for those that seldom pay.
pub(super) const LONG_SHOT_SHARE: f32 = 0.01;
const BLIND_PROBE_SHARE: f32 = 0.0015;

/// On a small grid a share is too little to lay a few windows. Ends this close get that as well.
const SHORT_WAY: u32 = 32;
const SHORT_WAY_SECONDS: f32 = 96.0;

/// A pocket that matters is this many times smaller than the grid across, and too large for the
/// look round the ends.
const POCKETS_ACROSS: u32 = 3;
const LEAST_POCKET: u32 = 24;
const POCKET_SHARE: f32 = 0.02;

/// With a greater share of corners, there are too many nooks for A* to be trapped in.
const CLEAR_GROUND: f32 = 0.1;

/// Bounds on the expansions of A*, which keep the heap of an abandoned search to a few megabytes.
const PROBE_MOST_PER_STEP: f32 = 3.0;
const PROBE_LEAST: usize = 64;
const PROBE_MOST: usize = 100_000;

/// An engine begins at one end, or takes in the whole grid. These get a share of its expected
/// `time`, to learn whether an end has little ground around it.
pub(super) fn from_both_ends(
    engines: &mut Engines,
    job: &mut Job<'_>,
    time: f32,
    share_for_start: f32,
) -> Result<Answer, GaveUp> {
    let is_near = job.trip.start.manhattan(job.trip.goal) <= SHORT_WAY;
    let least = if is_near { SHORT_WAY_SECONDS * cost_model::COLOURLESS_WINDOW } else { 0.0 };
    from_one_end(engines, job, job.trip.start, least + share_for_start * time)
        .or_else(|GaveUp| from_one_end(engines, job, job.trip.goal, LONG_SHOT_SHARE * time))
}

/// For a sweep by `tiles`, which is expected to take so much `time`. It begins at the goal, so this
/// looks whether the start has little ground around it.
pub(super) fn from_a_pocket(
    engines: &mut Engines,
    job: &mut Job<'_>,
    start: Surroundings,
    time: f32,
) -> Result<Answer, GaveUp> {
    let far = (job.grid.squares() as f32).sqrt() as u32 / POCKETS_ACROSS;
    let share = if start == Surroundings::Corridor {
        NEARBY_SHARE
    } else if far > LEAST_POCKET && !gets_far(job.grid, job.trip.start, far) {
        POCKET_SHARE
    } else {
        return Err(GaveUp);
    };
    from_one_end(engines, job, job.trip.start, share * time)
}

/// Sweeps without colours from `end`, for about so much `time`.
pub(super) fn from_one_end(
    engines: &mut Engines,
    job: &mut Job<'_>,
    end: Position,
    time: f32,
) -> Result<Answer, GaveUp> {
    let is_start = end == job.trip.start;
    let trip = &Trip::new(end, if is_start { job.trip.goal } else { job.trip.start });
    let budget = Budget::of((time / cost_model::COLOURLESS_WINDOW) as usize);
    let probe = &mut Job { trip, keep_trail: false, tally: job.tally, ..*job };
    Ok(match by_windows(engines, probe, budget)? {
        (None, engine) => (None, engine),
        // With colours it sweeps much the same squares again.
        _ if is_start => by_following_fronts(engines, job, Budget::of(usize::MAX)),
        _ => by_following_fronts(engines, job, Budget::THIN_FRONTS),
    })
}

/// For an end that is walled in, and for ends that are a few steps apart. Otherwise it gives the
/// surroundings of the start.
pub(super) fn near_the_ends(
    engines: &mut Engines,
    job: &mut Job<'_>,
) -> Result<Answer, Surroundings> {
    let Job { grid, trip, isa, .. } = *job;
    match Surroundings::of(grid, trip.start, trip.goal, isa) {
        Surroundings::Enclosed => Ok(NO_RIDE),
        start @ Surroundings::OtherEnd => {
            job.tally.begin(Engine::Board);
            Ok((engines.board.around_the_start(job).map_err(|GaveUp| start)?, Engine::Board))
        }
        start => match Surroundings::of(grid, trip.goal, trip.start, isa) {
            Surroundings::Enclosed => Ok(NO_RIDE),
            _ => Err(start),
        },
    }
}

/// Where a ride with one corner is clear, A* tends to go straight to the goal. It gets an expansion
/// for each step, and a share of a sweep's time. On other clear ground it gets far less.
pub(super) fn in_plain_sight(
    engines: &mut Engines,
    job: &mut Job<'_>,
    sample: &GridSample,
) -> Result<Answer, GaveUp> {
    if sample.looks_like_a_tree() || sample.corner_share() > CLEAR_GROUND {
        return Err(GaveUp);
    }
    let (grid, start, goal) = (job.grid, job.trip.start, job.trip.goal);
    let corners = [Position::new(start.row, goal.col), Position::new(goal.row, start.col)];
    let is_clear_via = |corner| is_clear(grid, goal, corner) && is_clear(grid, corner, start);
    let (steps, squares) = (start.manhattan(goal) as f32, grid.squares() as f32);
    let per_square = cost_model::TILED_SQUARE / cost_model::EXPANSION;
    let budget = if corners.into_iter().any(is_clear_via) {
        let budget = steps + PROBE_SHARE * per_square * squares;
        budget.min(PROBE_MOST_PER_STEP * steps) as usize + PROBE_LEAST
    } else if job.trip.rider.wheel() > 1 {
        (BLIND_PROBE_SHARE * per_square * squares.min(steps * steps)).min(steps) as usize
    } else {
        0
    };
    if budget < PROBE_LEAST {
        return Err(GaveUp);
    }
    job.tally.begin(Engine::Weighted);
    engines.weighted.begin(job);
    Ok((engines.weighted.go_on(job, budget.min(PROBE_MOST))?, Engine::Weighted))
}

/// Whether no wall lies on the way between two squares of one row or column.
fn is_clear(grid: &Grid, from: Position, to: Position) -> bool {
    let (first, steps) = (grid.cell(from) as isize, from.manhattan(to) as isize);
    let step = (grid.cell(to) as isize - first) / steps.max(1);
    (1..steps + 1).all(|taken| grid.open().get((first + taken * step) as usize))
}
