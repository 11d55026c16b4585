//! Lower bounds on the cost to the goals, as a heuristic for a search with a wheel.
//!
//! They come from a search of the axis graph without colours. It runs from the goals towards the
//! starts, and on until no state is left through which a ride could cost less than a *horizon*. Any
//! other state is at least the horizon from the goals, less its Manhattan distance from the starts.
//! The lesser of that and the true cost is consistent, since both are.

use super::aim::{Aim, Target};
use super::field::Stop;
use super::lanes::Lane;
use super::tiling::State;
use super::width::Width;
use super::{Lanes, MinPlus};
use crate::engines::bounding_box::BoundingBox;
use crate::engines::contract::{GaveUp, MultiJob};
use crate::table_query::Direction;
use crate::{Heading, Position};

/// The turns that a wheel and the two given headings tend to add at most.
const SPARE_TURNS: u64 = 6;

pub(crate) struct LowerBounds<'a> {
    engine: &'a MinPlus,
    lanes: Lanes,
    horizon: u64,
    starts: BoundingBox,
    least_step: u64,
}

impl LowerBounds<'_> {
    #[inline(always)]
    pub(crate) fn of(&self, at: Position, heading: Heading) -> u64 {
        let state = State { at, axis: heading.axis() };
        let cost = match self.lanes {
            Lanes::Narrow => self.engine.narrow.cost(state),
            Lanes::Wide => self.engine.wide.cost(state),
        };
        let (steps, _) = self.starts.steps_and_turns(at, heading);
        let beyond = self.horizon.saturating_sub(u64::from(steps) * self.least_step);
        cost.map_or(beyond, |cost| cost.min(beyond))
    }
}

impl MinPlus {
    /// `None` if no start is connected to a goal.
    pub(crate) fn lower_bounds(
        &mut self,
        job: &mut MultiJob<'_>,
    ) -> Result<Option<LowerBounds<'_>>, GaveUp> {
        let MultiJob { grid, trip, .. } = *job;
        // Any horizon is sound. This one is usually past the answer.
        let detours = 2 * u64::from(trip.rider.detour_period()) * u64::from(grid.most_step());
        let slack = detours + SPARE_TURNS * u64::from(trip.rider.turn_cost());
        self.targets.clear();
        for &at in trip.starts {
            self.targets.extend([0, 1].map(|axis| (State { at, axis }, slack)));
        }
        self.targets.sort_unstable_by_key(|(state, _)| state.tile());

        let (lanes, horizon) = match horizon(&mut self.narrow, job, &self.targets) {
            Err(Stop::Overflow) => (Lanes::Wide, horizon(&mut self.wide, job, &self.targets)),
            narrow => (Lanes::Narrow, narrow),
        };
        let (starts, least_step) = (BoundingBox::of(trip.starts), grid.least_step().into());
        let bounds = |horizon| LowerBounds { engine: self, lanes, horizon, starts, least_step };
        Ok(horizon.map_err(|_| GaveUp)?.map(bounds))
    }
}

/// Searches back from the goals, and gives the least cost of a target plus its slack.
fn horizon<L: Lane>(
    width: &mut Width<L>,
    job: &mut MultiJob<'_>,
    targets: &[Target],
) -> Result<Option<u64>, Stop> {
    let MultiJob { grid, trip, .. } = *job;
    let (goals, least_step) = (BoundingBox::of(trip.starts), grid.least_step().into());
    // The bound beyond the horizon knows of no turns, so the order of the tiles must not either.
    let mut aim = Aim { goals, targets, least_step, turn_cost: 0, best: u64::MAX, reached: None };
    width.search(job, Direction::Backward, &mut aim, |seed| {
        for &at in trip.goals {
            for axis in 0..2 {
                let turns = trip.arrive.is_some_and(|arrive| arrive.axis() != axis);
                seed(State { at, axis }, u64::from(turns) * u64::from(trip.rider.turn_cost()));
            }
        }
    })?;
    Ok((aim.best != u64::MAX).then_some(aim.best))
}
