//! The choice for a trip on which every move costs 1.
//!
//! First come attempts that are quick either to succeed or to fail. Each gives up with an `Err`.

use super::memory::attempt;
use super::probes::{
    LONG_SHOT_SHARE, NEARBY_SHARE, from_a_pocket, from_both_ends, from_one_end, in_plain_sight,
    near_the_ends,
};
use super::sample::{GridSample, has_open_ground};
use super::sweeps::{by_following_fronts, by_tiles};
use super::{Answer, NO_RIDE, cost_model, min_plus};
use crate::engines::contract::{GaveUp, Job};
use crate::engines::filling::Filling;
use crate::engines::junction::Junction;
use crate::engines::sweep::{Budget, Surroundings, ride_in_a_pocket};
use crate::engines::{Engine, Engines};

/// An estimate has misled if the exact count of junctions gives this many times as much.
const SURPRISE: f32 = 1.5;

/// Ends up to this many steps apart may need only a few seconds of a sweep.
const SHORT_DISTANCE: u32 = 14;

/// The seconds of a ride, for each row and column of the grid.
const SHORT_RIDE: f32 = 1.25;
const WINDING_RIDE: u32 = 4;

/// Up to this width, the front in a passage or a strip fits one window.
const THIN_PASSAGE: f32 = 8.0;
const THIN_STRIP: f32 = 32.0;

pub(super) fn search(engines: &mut Engines, job: &mut Job<'_>) -> Answer {
    if !job.is_watched()
        && let Ok(cost) = ride_in_a_pocket(job.grid, job.trip)
    {
        return (cost, Engine::Board);
    }
    if engines.takes(Engine::Board, job) {
        return search_small(engines, job);
    }
    near_the_ends(engines, job).unwrap_or_else(|start| {
        let sample = GridSample::of(job.grid, job.isa);
        in_plain_sight(engines, job, &sample)
            .or_else(|GaveUp| min_plus::on_broad_ground(engines, job, &sample))
            .unwrap_or_else(|GaveUp| search_large(engines, job, &sample, start))
    })
}

/// Whether the ends of the trip are connected. It leaves a paused A* search as it is.
pub(super) fn connected(engines: &mut Engines, job: &mut Job<'_>) -> bool {
    let answer = near_the_ends(engines, job).unwrap_or_else(|start| {
        search_large(engines, job, &GridSample::of(job.grid, job.isa), start)
    });
    answer.0.is_some()
}

fn search_small(engines: &mut Engines, job: &mut Job<'_>) -> Answer {
    let (grid, start, goal, isa) = (job.grid, job.trip.start, job.trip.goal, job.isa);
    let is_exit = |step| grid.open().get(grid.cell(start).wrapping_add_signed(step));
    if grid.steps().map(is_exit) == [false; 4] {
        return NO_RIDE;
    }
    if has_open_ground(grid) {
        return engines.search_with(Engine::Board, job);
    }
    let sample = GridSample::of(grid, isa);
    let corridors = junction_wins(engines, job, &sample, cost_model::board(&sample, job));

    // Unlike a sweep, the other two take no less time for a short ride.
    if corridors || sample.looks_like_a_tree() {
        let is_near = start.manhattan(goal) <= SHORT_DISTANCE;
        if is_near && Surroundings::of(grid, start, goal, isa) == Surroundings::OtherEnd {
            return engines.search_with(Engine::Board, job);
        }
        if let Ok(answer) = by_filling(engines, job, &sample) {
            return answer;
        }
        if corridors {
            return match Surroundings::of(grid, start, goal, isa) {
                Surroundings::Enclosed => NO_RIDE,
                _ => engines.search_with(Engine::Junction, job),
            };
        }
    }
    engines.search_with(Engine::Board, job)
}

fn search_large(
    engines: &mut Engines,
    job: &mut Job<'_>,
    sample: &GridSample,
    start: Surroundings,
) -> Answer {
    let thin = !job.keep_trail && has_thin_fronts(sample);
    let sweep_time = if thin { cost_model::windows } else { cost_model::tiles }(sample, job);
    if let Ok(answer) = in_narrow_corridors(engines, job, sample, sweep_time) {
        return answer;
    }
    let probed = match thin {
        true => from_both_ends(engines, job, sweep_time, LONG_SHOT_SHARE),
        false => from_a_pocket(engines, job, start, sweep_time),
    };
    if let Ok(answer) = probed {
        return answer;
    }
    // A ride this long has had thin fronts, whatever the sample showed.
    let winding = WINDING_RIDE * (job.grid.rows() + job.grid.cols());
    if !thin
        && !job.keep_trail
        && let Ok(answer) = by_tiles(engines, job, winding)
    {
        return answer;
    }
    by_following_fronts(engines, job, Budget::THIN_FRONTS)
}

/// Tries `filling` and `junction`, where they promise to beat a sweep.
fn in_narrow_corridors(
    engines: &mut Engines,
    job: &mut Job<'_>,
    sample: &GridSample,
    sweep_time: f32,
) -> Result<Answer, GaveUp> {
    let corridors = junction_wins(engines, job, sample, sweep_time);
    if !corridors && !sample.looks_like_a_tree() {
        return Err(GaveUp);
    }

    // Both pay for the whole grid. Sweeps are quicker where little is reached, or the ride is short.
    let expected = cost_model::junction(sample).min(cost_model::filling(sample));
    let short_ride = SHORT_RIDE * (job.grid.rows() + job.grid.cols()) as f32;
    if short_ride * cost_model::COLOURLESS_SECOND < NEARBY_SHARE * expected
        && let Ok(answer) = from_one_end(engines, job, job.trip.start, LONG_SHOT_SHARE * expected)
            .or_else(|GaveUp| by_tiles(engines, job, short_ride as u32))
    {
        return Ok(answer);
    }
    if let Ok(answer) = from_both_ends(engines, job, expected, NEARBY_SHARE) {
        return Ok(answer);
    }
    if let Ok(answer) = by_filling(engines, job, sample) {
        return Ok(answer);
    }
    if corridors {
        let junctions = engines.junction.count_junctions(job);
        let time = cost_model::junction(&GridSample { junctions: junctions as f32, ..*sample });
        if time < sweep_time {
            if time > SURPRISE * expected
                && let Ok(answer) = from_both_ends(engines, job, time, NEARBY_SHARE)
            {
                return Ok(answer);
            }
            let bytes = Junction::bytes_needed(job.grid, junctions);
            return attempt(Engine::Junction, bytes, engines, job, |engines, job| {
                Ok(engines.search_with(Engine::Junction, job).0)
            });
        }
    }
    Err(GaveUp)
}

fn by_filling(
    engines: &mut Engines,
    job: &mut Job<'_>,
    sample: &GridSample,
) -> Result<Answer, GaveUp> {
    let pays = sample.looks_like_a_tree()
        && !junction_wins(engines, job, sample, cost_model::filling(sample));
    if !pays {
        return Err(GaveUp);
    }
    attempt(Engine::Filling, Filling::bytes_needed(job.grid), engines, job, |engines, job| {
        engines.filling.without_search(job)
    })
}

fn has_thin_fronts(sample: &GridSample) -> bool {
    sample.breadth <= THIN_STRIP || !sample.has_many_loops() && sample.width() <= THIN_PASSAGE
}

fn junction_wins(engines: &mut Engines, job: &Job<'_>, sample: &GridSample, against: f32) -> bool {
    cost_model::junction(sample) < against && engines.takes(Engine::Junction, job)
}
