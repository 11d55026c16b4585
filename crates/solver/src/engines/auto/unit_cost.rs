//! The choice for a trip on which every move costs 1.
//!
//! First come attempts that are quick either to succeed or to fail. Each gives up with an `Err`.

use super::memory::{attempt, make_room_for};
use super::sample::{GridSample, has_open_ground};
use super::{cost_model, min_plus};
use crate::engines::contract::{GaveUp, Job};
use crate::engines::filling::Filling;
use crate::engines::junction::Junction;
use crate::engines::sweep::{Budget, Surroundings, Tiles, Windows};
use crate::engines::{Engine, Engines};
use crate::{Grid, Position, Trip};

/// A search on a budget gets this share of the time that the whole search is expected to take.
const PROBE_SHARE: f32 = 0.2;
const NEARBY_SHARE: f32 = 0.08;
/// The same, for one that seldom pays.
const LONG_SHOT_SHARE: f32 = 0.01;

/// An estimate has misled if the exact count of junctions gives this many times as much.
const SURPRISE: f32 = 1.5;

/// With a greater share of corners, there are too many nooks for A* to be trapped in.
const CLEAR_GROUND: f32 = 0.1;

/// Bounds on the expansions of A*, which keep the heap of an abandoned search to a few megabytes.
const PROBE_MOST_PER_STEP: f32 = 3.0;
const PROBE_LEAST: usize = 64;
const PROBE_MOST: usize = 100_000;

/// Ends up to this many steps apart may need only a few seconds of a sweep.
const SHORT_DISTANCE: u32 = 8;

/// The seconds of a ride, for each row and column of the grid.
const SHORT_RIDE: f32 = 1.25;
const WINDING_RIDE: u32 = 4;

/// Up to this width, the front in a passage or a strip fits one window.
const THIN_PASSAGE: f32 = 8.0;
const THIN_STRIP: u32 = 32;

/// The least cost, and the engine that found it.
type Answer = (Option<u64>, Engine);

/// For an end that is walled in, which takes no search.
const NO_RIDE: Answer = (None, Engine::Auto);

pub(super) fn search(engines: &mut Engines, job: &mut Job<'_>) -> Answer {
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
    let thin = !job.keep_trail && has_thin_fronts(job.grid, sample);
    let sweep_time = if thin { cost_model::windows } else { cost_model::tiles }(sample, job);
    if let Ok(answer) = in_narrow_corridors(engines, job, sample, sweep_time) {
        return answer;
    }
    let probed = match (thin, start) {
        (true, _) => from_both_ends(engines, job, sweep_time, LONG_SHOT_SHARE),
        (false, Surroundings::Corridor) => {
            from_one_end(engines, job, job.trip.start, NEARBY_SHARE * sweep_time)
        }
        (false, _) => Err(GaveUp),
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
    by_following_fronts(engines, job)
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
        && let Ok(answer) = by_tiles(engines, job, short_ride as u32)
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

/// An engine begins at one end, or takes in the whole grid. These get a share of its expected
/// `time`, to learn whether an end has little ground around it.
fn from_both_ends(
    engines: &mut Engines,
    job: &mut Job<'_>,
    time: f32,
    share_for_start: f32,
) -> Result<Answer, GaveUp> {
    from_one_end(engines, job, job.trip.start, share_for_start * time)
        .or_else(|GaveUp| from_one_end(engines, job, job.trip.goal, LONG_SHOT_SHARE * time))
}

/// Sweeps without colours from `end`, for about so much `time`.
fn from_one_end(
    engines: &mut Engines,
    job: &mut Job<'_>,
    end: Position,
    time: f32,
) -> Result<Answer, GaveUp> {
    let trip = &Trip::new(end, if end == job.trip.start { job.trip.goal } else { job.trip.start });
    let windows = time / cost_model::COLOURLESS_WINDOW;
    match by_windows(engines, &mut Job { trip, tally: job.tally, ..*job }, windows as usize)? {
        (None, engine) => Ok((None, engine)),
        _ => Ok(by_following_fronts(engines, job)),
    }
}

/// For an end that is walled in, and for ends that are a few steps apart. Otherwise it gives the
/// surroundings of the start.
fn near_the_ends(engines: &mut Engines, job: &mut Job<'_>) -> Result<Answer, Surroundings> {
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
/// for each step, and a share of a sweep's time. On other clear ground it is a long shot.
fn in_plain_sight(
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
        (LONG_SHOT_SHARE * per_square * squares.min(steps * steps)).min(steps) as usize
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

/// Sweeps so many `windows` at most, and leaves no trail.
fn by_windows(engines: &mut Engines, job: &mut Job<'_>, windows: usize) -> Result<Answer, GaveUp> {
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
fn by_tiles(engines: &mut Engines, job: &mut Job<'_>, seconds: u32) -> Result<Answer, GaveUp> {
    attempt(Engine::Tiles, Tiles::bytes_needed(job.grid, job.trip), engines, job, |engines, job| {
        engines.tiles.search_within(job, seconds)
    })
}

/// By `windows` if they will do, and else by whatever fits the memory.
fn by_following_fronts(engines: &mut Engines, job: &mut Job<'_>) -> Answer {
    let windows = if job.keep_trail { 0 } else { usize::MAX };
    by_windows(engines, job, windows)
        .or_else(|GaveUp| by_tiles(engines, job, u32::MAX))
        .unwrap_or_else(|GaveUp| {
            make_room_for(Engine::Queue, engines, job.grid);
            engines.search_with(Engine::Queue, job)
        })
}

fn has_thin_fronts(grid: &Grid, sample: &GridSample) -> bool {
    grid.rows().min(grid.cols()) <= THIN_STRIP
        || !sample.has_many_loops() && sample.width() <= THIN_PASSAGE
}

fn junction_wins(engines: &mut Engines, job: &Job<'_>, sample: &GridSample, against: f32) -> bool {
    cost_model::junction(sample) < against && engines.takes(Engine::Junction, job)
}
