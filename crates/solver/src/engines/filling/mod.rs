//! Dead-end filling: the ride through a maze without loops, with no search.
//!
//! Filling in the dead ends leaves the one path between the ends, which is then walked. Any ride is
//! that path plus [`excursions`] that put the wheel on the right colour.

mod excursions;
mod path;
mod small;
mod ways;

use self::excursions::{Between, Excursion, Excursions, from_anywhere, past_a_corner};
use self::path::{Forks, Path};
use self::ways::Ways;
use super::contract::{GaveUp, Job, Search, TripSearch};
use super::queue::Queue;
use super::rules::Rules;
use super::sweep::plane::SIDE;
use crate::route::Trail;
use crate::simd::vectorize;
use crate::{Grid, Route, Trip};

#[derive(Default)]
pub(crate) struct Filling {
    ways: Ways,
    forks: Forks,
    /// Those of the last ride, unless it was left to the search.
    excursions: Option<Excursions>,
    cost: u32,
    /// For a maze with loops, or one so cramped that no simple excursion will do.
    search: Queue,
}

impl Filling {
    /// The most memory that [`Self::without_search`] can take. At most half the squares are forks.
    pub(super) fn bytes_needed(grid: &Grid) -> usize {
        grid.cell_count() + grid.squares() / 2 * size_of::<u32>()
    }

    /// The least cost, if a single path joins the ends and simple excursions suit the wheel.
    pub(super) fn without_search(&mut self, job: &mut Job<'_>) -> Result<Option<u64>, GaveUp> {
        let Job { grid, trip, keep_trail, isa, .. } = *job;
        self.excursions = None;
        let ride = if grid.rows().max(grid.cols()) <= SIDE && !keep_trail {
            vectorize!(isa, in 256 bits, |simd| small::ride(simd, grid, trip))
        } else {
            self.walk(job)
        };
        let Some((path, excursions)) = ride? else { return Ok(None) };
        job.tally.level(|| path.steps as usize + 1);
        let turns = trip.opening_turns(path.first) + path.corners + trip.closing_turns(path.last);
        (self.excursions, self.cost) = (Some(excursions), path.steps + turns + excursions.cost);
        Ok(Some(self.cost.into()))
    }

    /// The one path, if the ends are connected, and the excursions that suit the wheel.
    fn walk(&mut self, job: &Job<'_>) -> Result<Option<(Path, Excursions)>, GaveUp> {
        let (Job { grid, trip, isa, .. }, Self { ways, forks, .. }) = (job, self);
        let ends = [grid.cell(trip.start), grid.cell(trip.goal)];
        let path = vectorize!(*isa, up to avx2, |simd| {
            let junctions = ways.fill_dead_ends(simd, grid, ends);
            Path::walk(ways, ends, junctions, forks)
        });
        let Some(path) = path? else { return Ok(None) };
        let excursions = Excursions::plan(grid, trip, &path, |between, most| match between {
            Between::PastACorner => past_a_corner(grid, ways, forks, most),
            Between::Anywhere => from_anywhere(grid, ways, ends[0], most),
        })?;
        Ok(Some((path, excursions)))
    }
}

impl Search for Filling {
    fn trips(&mut self) -> Option<&mut dyn TripSearch> {
        Some(self)
    }
}

impl TripSearch for Filling {
    fn supports(&self) -> Rules {
        Rules::WHEEL
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        self.without_search(job).unwrap_or_else(|GaveUp| self.search.search(job))
    }

    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route {
        let Some(Excursions { at_start, between: (from, between), at_goal, .. }) = self.excursions
        else {
            return self.search.retrace(grid, trip);
        };
        let mut trail = Trail::new(trip);
        trail.reserve(self.cost as usize);
        prepend(&mut trail, at_goal);
        for (cell, backwards) in self.ways.path_from(grid.cell(trip.goal)) {
            if cell == from {
                prepend(&mut trail, between);
            }
            if let Some(backwards) = backwards {
                trail.prepend_step(backwards.reverse());
            }
        }
        prepend(&mut trail, at_start);
        trail.finish()
    }
}

fn prepend(trail: &mut Trail<'_>, excursion: Excursion) {
    trail.prepend_there_and_back(excursion.steps());
}
