//! Queries and tables in lanes of one width.

use super::aim::{Aim, Target};
use super::expand::Expansion;
use super::field::{Field, Setting, Stop};
use super::lanes::{Lane, SIDE};
use super::runs::Runs;
use super::terrain::Terrain;
use super::tiling::State;
use crate::engines::bounding_box::BoundingBox;
use crate::engines::contract::{MultiJob, TableJob};
use crate::prepared::Prepared;
use crate::simd::Backend;
use crate::stats::Tally;
use crate::table_query::{Direction, Output};
use crate::{Error, Grid, Heading, Position};

#[derive(Default)]
pub(super) struct Width<L> {
    terrain: Prepared<Terrain<L>>,
    field: Field<L>,
    expansion: Expansion<L>,
}

/// A best ride's cost, and the target by which it leaves the axis graph if it enters it at all.
pub(super) type Found = Option<(u64, Option<State>)>;

impl<L: Lane> Width<L> {
    /// The best ride, which costs `known` at most.
    pub(super) fn trip(
        &mut self,
        job: &mut MultiJob<'_>,
        first: &Runs,
        targets: &[Target],
        known: Option<u64>,
    ) -> Result<Found, Stop> {
        let MultiJob { grid, trip, .. } = *job;
        let (goals, least_step) = (BoundingBox::of(trip.goals), grid.least_step().into());
        let (turn_cost, best) = (trip.rider.turn_cost().into(), known.unwrap_or(u64::MAX));
        let mut aim = Aim { goals, targets, least_step, turn_cost, best, reached: None };
        self.search(job, Direction::Forward, &mut aim, |seed| first.for_each_seed(seed))?;
        Ok((aim.best != u64::MAX).then_some((aim.best, aim.reached)))
    }

    /// Searches from the states that `seeds` gives, with their costs, until the `aim` has its best.
    #[inline]
    pub(super) fn search(
        &mut self,
        job: &mut MultiJob<'_>,
        direction: Direction,
        aim: &mut Aim<'_>,
        seeds: impl FnOnce(&mut dyn FnMut(State, u64)),
    ) -> Result<(), Stop> {
        let MultiJob { grid, trip, isa, .. } = *job;
        let turn_cost = u64::from(trip.rider.turn_cost());
        let setting = setting(&mut self.terrain, grid, direction, turn_cost, isa)?;
        self.field.reset(setting.region);
        self.field.reserve(setting.region.len())?;
        let mut dearest_seed = 0;
        seeds(&mut |state, cost| {
            dearest_seed = dearest_seed.max(cost);
            self.field.seed(state, cost, cost + aim.heuristic(state.at));
        });
        self.field.search(&setting, Some(aim))?;
        self.field.count(job.tally);
        if aim.best > L::INFINITY {
            self.field.ceiling(grid, turn_cost, dearest_seed, isa)?;
        }
        Ok(())
    }

    /// The least cost of `state` that the last search found.
    #[inline(always)]
    pub(super) fn cost(&self, state: State) -> Option<u64> {
        self.field.get(state)
    }

    /// `Ok` holds what the query comes to, if these lanes can tell.
    pub(super) fn table(
        &mut self,
        job: &mut TableJob<'_>,
        runs: &Runs,
        output: &mut Output<'_>,
    ) -> Result<Result<(), Error>, Stop> {
        let TableJob { grid, query, isa, .. } = *job;
        let turn_cost = u64::from(query.turn_cost);
        let setting = setting(&mut self.terrain, grid, query.direction, turn_cost, isa)?;
        self.field.reset(setting.region);
        self.field.reserve(setting.region.len())?;
        let mut dearest_seed = 0;
        runs.for_each_seed(|state, cost| {
            dearest_seed = dearest_seed.max(cost);
            self.field.seed(state, cost, cost);
        });
        self.field.search(&setting, None)?;
        self.field.count(job.tally);
        let ceiling = self.field.ceiling(grid, turn_cost, dearest_seed, isa)?;
        for (state, cost) in runs.states() {
            let slot = self.field.slot(state.tile());
            self.field.bodies[slot].lower(state, cost);
        }
        Ok(self.expansion.write(&mut self.field, &setting, (grid, &query), ceiling, output))
    }

    /// Follows falling costs from `state` back to a seed. Returns that square, and pushes the
    /// steps, last first.
    pub(super) fn descend(
        &self,
        grid: &Grid,
        mut state: State,
        turn_cost: u64,
        steps: &mut Vec<Heading>,
    ) -> Position {
        let step_onto = |state: State| {
            let cost = self.field.get(state)?;
            let heading = Heading::from_index(state.axis);
            [heading, heading.reverse()].into_iter().find_map(|heading| {
                let (at, step) = Direction::Backward.step(grid, state.at, heading)?;
                let before = State { at, ..state };
                (self.field.get(before)? + step == cost).then_some((before, heading))
            })
        };
        let turn_onto = |state: State| {
            let before = State { axis: state.axis ^ 1, ..state };
            (self.field.get(before)? + turn_cost == self.field.get(state)?).then_some(before)
        };
        while let Some((before, step)) = step_onto(state).or_else(|| step_onto(turn_onto(state)?)) {
            steps.push(step);
            state = before;
        }
        state.at
    }
}

impl<L: Lane> Field<L> {
    /// The most that any sum so far can have come to, unless that may have saturated.
    fn ceiling(
        &self,
        grid: &Grid,
        turn_cost: u64,
        dearest_seed: u64,
        isa: Backend,
    ) -> Result<u64, Stop> {
        let ceiling = dearest_seed.max(self.largest(isa) + turn_cost.max(grid.most_step().into()));
        if ceiling < L::INFINITY { Ok(ceiling) } else { Err(Stop::Overflow) }
    }

    /// Each visit to a tile counts as a level, with two states on each of its squares.
    fn count(&self, tally: &mut Tally) {
        if tally.0.is_some() {
            (0..self.visits).for_each(|_| tally.level(|| 2 * SIDE * SIDE));
        }
    }
}

fn setting<'a, L: Lane>(
    terrain: &'a mut Prepared<Terrain<L>>,
    grid: &Grid,
    direction: Direction,
    turn_cost: u64,
    isa: Backend,
) -> Result<Setting<'a, L>, Stop> {
    match terrain.of(grid, isa) {
        terrain if terrain.failed => Err(Stop::OutOfMemory),
        terrain => Ok(Setting { terrain, region: terrain.tiles, direction, turn_cost, isa }),
    }
}
