//! The choice for a trip whose moves differ in cost.

use super::unit_cost;
use crate::Trip;
use crate::engines::contract::Job;
use crate::engines::{Engine, Engines};
use crate::stats::Tally;

/// A* has taken about as long as a sweep would after these expansions, and one for so many squares.
const LEAST_EXPANSIONS: usize = 256;
const SQUARES_PER_EXPANSION: usize = 32;

/// A* learns that a goal is cut off only by a full search, which is slow and fills its heap. So once
/// it has taken about as long as a sweep would, a unit-cost engine is asked.
pub(super) fn search(engines: &mut Engines, job: &mut Job<'_>) -> (Option<u64>, Engine) {
    if job.grid.has_step_costs() {
        return engines.search_with(Engine::Weighted, job);
    }
    job.tally.begin(Engine::Weighted);
    engines.weighted.begin(job);
    let budget = LEAST_EXPANSIONS + job.grid.squares() / SQUARES_PER_EXPANSION;
    let cost = engines.weighted.go_on(job, budget).unwrap_or_else(|_| {
        let (trip, tally) = (&Trip::new(job.trip.start, job.trip.goal), &mut Tally::default());
        if !unit_cost::connected(engines, &mut Job { trip, keep_trail: false, tally, ..*job }) {
            return None;
        }
        engines.weighted.go_on(job, usize::MAX).ok()?
    });
    (cost, Engine::Weighted)
}
