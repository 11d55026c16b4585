//! The choice for a trip whose moves differ in cost.

use super::{Answer, NO_RIDE, unit_cost};
use crate::Trip;
use crate::engines::contract::Job;
use crate::engines::minplus::MinPlus;
use crate::engines::sweep::Surroundings;
use crate::engines::{Engine, Engines};
use crate::stats::Tally;

/// Up to this many squares, a whole search takes little longer than a look round the goal.
const SMALL_GRID: usize = 64 * 64;

/// From this turn cost on, the tiles' first straight run can be far longer than a short ride. So A*
/// gets a few expansions first.
const DEAR_TURN: u32 = 64;
const PROBE: usize = 24;

/// A* has taken about as long as a sweep would after these expansions, and one for so many squares.
const LEAST_EXPANSIONS: usize = 256;
const SQUARES_PER_EXPANSION: usize = 32;

pub(super) fn search(engines: &mut Engines, job: &mut Job<'_>) -> Answer {
    let Job { grid, trip, isa, .. } = *job;
    let large = grid.squares() > SMALL_GRID;
    if large && Surroundings::of(grid, trip.goal, trip.start, isa) == Surroundings::Enclosed {
        return NO_RIDE;
    }
    let fits = MinPlus::fits(grid);
    if !fits && !grid.has_step_costs() {
        return (by_a_star(engines, job), Engine::Weighted);
    } else if !fits || !engines.takes(Engine::MinPlus, job) {
        return engines.search_with(Engine::Weighted, job);
    }
    if large && !grid.has_step_costs() && trip.rider.turn_cost() >= DEAR_TURN {
        job.tally.begin(Engine::Weighted);
        engines.weighted.begin(job);
        if let Ok(cost) = engines.weighted.go_on(job, PROBE) {
            return (cost, Engine::Weighted);
        }
    }
    engines.search_with(Engine::MinPlus, job)
}

/// A* learns that a goal is cut off only by a full search, which is slow and fills its heap. So once
/// it has taken about as long as a sweep would, a unit-cost engine is asked.
fn by_a_star(engines: &mut Engines, job: &mut Job<'_>) -> Option<u64> {
    job.tally.begin(Engine::Weighted);
    engines.weighted.begin(job);
    let budget = LEAST_EXPANSIONS + job.grid.squares() / SQUARES_PER_EXPANSION;
    engines.weighted.go_on(job, budget).unwrap_or_else(|_| {
        let (trip, tally) = (&Trip::new(job.trip.start, job.trip.goal), &mut Tally::default());
        if !unit_cost::connected(engines, &mut Job { trip, keep_trail: false, tally, ..*job }) {
            return None;
        }
        engines.weighted.go_on(job, usize::MAX).ok()?
    })
}
