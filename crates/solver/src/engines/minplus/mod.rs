//! Min-plus tiles: queries and tables at any turn cost and step costs, for a wheel of 1.
//!
//! It searches the *axis graph*, which has two states on each square: facing north or south, and
//! facing east or west. `runs` brings given headings into that graph, `body` settles a tile of
//! 16 x 16 squares with vector instructions, and `field` orders the tiles.
//!
//! Costs have 16 bits. If that is too few the search is repeated with 32. Beyond those, or if tiles
//! are revisited too often, `weighted` takes over.

mod aim;
mod body;
mod bounds;
mod expand;
mod field;
mod index;
mod lanes;
mod runs;
mod terrain;
mod tiling;
mod width;

use self::aim::Target;
pub(super) use self::bounds::LowerBounds;
use self::field::Stop;
pub(crate) use self::index::{Labels, Lookup, Plan, Unbuilt};
use self::lanes::SIDE;
use self::runs::Runs;
use self::tiling::{Region, State};
use self::width::Width;
use super::contract::{
    GaveUp, Job, MultiJob, MultiSearch, Search, TableJob, TableSearch, TripSearch,
};
use super::rules::Rules;
use super::weighted::Weighted;
use crate::table_query::{Direction, Output};
use crate::{Error, Grid, MultiTrip, Position, Route, Trip};

/// From this size on, one width's buffers are freed before the other's are filled with a table.
const LARGE_GRID: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct MinPlus {
    narrow: Width<u16>,
    wide: Width<u32>,
    fallback: Option<Box<Weighted>>,
    /// The runs from the starts, and back from the goals.
    runs: [Runs; 2],
    targets: Vec<Target>,
    trail: Trail,
}

#[derive(Clone, Copy)]
enum Lanes {
    Narrow,
    Wide,
}

/// Where the last ride that was found can be read.
#[derive(Clone, Copy, Default)]
enum Trail {
    /// Its two runs meet on this square.
    Meeting(Position),
    /// It leaves the axis graph at this state.
    Tiles(Lanes, State),
    #[default]
    Fallback,
}

impl MinPlus {
    /// Whether tiles are worth laying over `grid`. On a narrow strip they would be mostly padding.
    pub(super) fn fits(grid: &Grid) -> bool {
        const SPARE_SQUARES: usize = 1 << 19;
        Self::padded_squares(grid) <= grid.squares() + grid.squares() / 2 + SPARE_SQUARES
    }

    /// The squares in the tiles that cover `grid`.
    fn padded_squares(grid: &Grid) -> usize {
        Region::of(grid).len() * SIDE * SIDE
    }

    /// The most memory that [`Self::search_narrow`] takes, if every step costs the same.
    pub(super) fn narrow_bytes(grid: &Grid) -> usize {
        Self::padded_squares(grid) * 9 / 2
    }

    /// The least cost, if it can be found in 16 bits.
    pub(super) fn search_narrow(&mut self, job: &mut MultiJob<'_>) -> Result<Option<u64>, GaveUp> {
        let meeting = self.walk_runs(job);
        self.search_in(Lanes::Narrow, job, meeting).map_err(|_| GaveUp)
    }

    /// Finds the seeds and the targets, and the best ride on which their runs meet.
    fn walk_runs(&mut self, job: &MultiJob<'_>) -> Option<(u64, Position)> {
        let MultiJob { grid, trip, .. } = *job;
        let (turn_cost, [first, last]) = (trip.rider.turn_cost().into(), &mut self.runs);
        first.walk(grid, trip.starts, trip.facing, Direction::Forward, turn_cost);
        last.walk(grid, trip.goals, trip.arrive, Direction::Backward, turn_cost);
        self.targets.clear();
        last.for_each_seed(|state, rest| self.targets.push((state, rest)));
        self.targets.sort_unstable_by_key(|(state, _)| state.tile());
        first.meet(last)
    }

    fn search_in(
        &mut self,
        lanes: Lanes,
        job: &mut MultiJob<'_>,
        meeting: Option<(u64, Position)>,
    ) -> Result<Option<u64>, Stop> {
        let (known, meeting) = meeting.unzip();
        let found = match lanes {
            Lanes::Narrow => self.narrow.trip(job, &self.runs[0], &self.targets, known)?,
            Lanes::Wide => self.wide.trip(job, &self.runs[0], &self.targets, known)?,
        };
        Ok(found.and_then(|(cost, reached)| {
            self.trail =
                reached.map(|state| Trail::Tiles(lanes, state)).or(meeting.map(Trail::Meeting))?;
            Some(cost)
        }))
    }
}

impl Search for MinPlus {
    fn trips(&mut self) -> Option<&mut dyn TripSearch> {
        Some(self)
    }

    fn multi_trips(&mut self) -> Option<&mut dyn MultiSearch> {
        Some(self)
    }

    fn tables(&mut self) -> Option<&mut dyn TableSearch> {
        Some(self)
    }
}

impl TripSearch for MinPlus {
    fn supports(&self) -> Rules {
        MultiSearch::supports(self)
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        job.as_multi(|job| MultiSearch::search(self, job))
    }

    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route {
        MultiSearch::retrace(self, grid, &MultiTrip::of(trip))
    }
}

impl MultiSearch for MinPlus {
    fn supports(&self) -> Rules {
        Rules::TURN_COST | Rules::STEP_COSTS
    }

    fn search(&mut self, job: &mut MultiJob<'_>) -> Option<u64> {
        let meeting = self.walk_runs(job);
        let mut cost = self.search_in(Lanes::Narrow, job, meeting);
        if cost == Err(Stop::Overflow) {
            cost = self.search_in(Lanes::Wide, job, meeting);
        }
        cost.unwrap_or_else(|_| {
            self.trail = Trail::Fallback;
            MultiSearch::search(&mut **self.fallback.get_or_insert_default(), job)
        })
    }

    fn retrace(&mut self, grid: &Grid, trip: &MultiTrip<'_>) -> Route {
        let (turn_cost, mut steps) = (trip.rider.turn_cost(), Vec::new());
        let (joins, leaves) = match self.trail {
            Trail::Meeting(at) => (at, at),
            Trail::Tiles(Lanes::Narrow, end) => {
                (self.narrow.descend(grid, end, turn_cost.into(), &mut steps), end.at)
            }
            Trail::Tiles(Lanes::Wide, end) => {
                (self.wide.descend(grid, end, turn_cost.into(), &mut steps), end.at)
            }
            Trail::Fallback => {
                return MultiSearch::retrace(
                    &mut **self.fallback.get_or_insert_default(),
                    grid,
                    trip,
                );
            }
        };
        let (start, first_run) = self.runs[0].between_end_and(joins);
        steps.extend(first_run);
        steps.reverse();
        steps.extend(self.runs[1].between_end_and(leaves).1);
        Route::along(grid, start, &steps, [trip.facing, trip.arrive], turn_cost)
    }
}

impl TableSearch for MinPlus {
    fn supports(&self) -> Rules {
        Rules::TURN_COST | Rules::STEP_COSTS | Rules::SEVERAL_GOALS | Rules::FROM_STARTS
    }

    fn table(&mut self, job: &mut TableJob<'_>, mut output: Output<'_>) -> Result<(), Error> {
        let TableJob { grid, query, .. } = *job;
        let (large, dearest_move) =
            (grid.squares() >= LARGE_GRID, query.turn_cost.max(grid.most_step()));
        let runs = &mut self.runs[0];
        runs.walk(grid, query.ends, query.heading, query.direction, query.turn_cost.into());

        let mut written = Err(Stop::Overflow);
        if dearest_move < u16::MAX.into() {
            free_if(large, &mut self.wide);
            written = self.narrow.table(job, runs, &mut output);
        }
        if matches!(written, Err(Stop::Overflow)) {
            free_if(large, &mut self.narrow);
            written = self.wide.table(job, runs, &mut output);
        }
        written.unwrap_or_else(|_| {
            free_if(large, &mut self.narrow);
            free_if(large, &mut self.wide);
            self.fallback.get_or_insert_default().table(job, output)
        })
    }
}

fn free_if<T: Default>(condition: bool, buffers: &mut T) {
    if condition {
        *buffers = T::default();
    }
}
