//! Sweeps that follow each front in a window of their own, for mazes in which the fronts are few
//! and short.
//!
//! A fixed tile that such a front passes through is nearly empty, and so are the neighbours that it
//! keeps active. Here a window of 32 x 32 squares is laid over the front and swept alone, on its
//! own clock, until the front nears its edge. It is a discrete-event simulation:
//!
//! ```text
//!   take the windows that paused earliest
//!   strike the squares that they hold from the unvisited ones
//!   cut their fronts into pieces, and group the pieces that lie close together
//!   lay a new window over each group, and sweep it until it pauses
//! ```
//!
//! A sweep of a union is the union of the sweeps, so windows need not see each other. Where they
//! overlap, they only repeat work.

mod paused;
mod pieces;
mod unvisited;

use self::paused::{Paused, Schedule, States, Store};
use self::pieces::Pieces;
use self::unvisited::Unvisited;
use super::layer::{Layer, MOST_LAYERS, depth_of, layer_of};
use super::plane::{Plane, SIDE, blocks_of, has_wide_vectors};
use super::window::{ANY_DEPTH, Stop, Stride, Sweep, depth, margin, starting_clock, within};
use super::{Phase, try_axis_by_axis};
use crate::engines::contract::{GaveUp, Job, Search, TripSearch};
use crate::engines::queue::Queue;
use crate::engines::rules::Rules;
use crate::geometry::Headings;
use crate::simd::{Simd, vectorize};
use crate::{Grid, Position, Route, Trip};

#[derive(Default)]
pub(crate) struct Windows {
    unvisited: Unvisited,
    schedule: Schedule,
    /// The windows that paused at the time in hand.
    due: Vec<Paused>,
    store: Store,
    pieces: Pieces,
    /// Windows run out of order, so they cannot tell a first arrival and leave no trail.
    for_routes: Queue,
}

/// When a search gives up.
#[derive(Clone, Copy)]
pub(in crate::engines) struct Budget {
    /// The seconds swept in all windows together.
    seconds: usize,
    /// The windows that may be paused at one time, before the clock adds to them.
    paused: usize,
}

impl Budget {
    const UNLIMITED: Self = Self { seconds: usize::MAX, paused: usize::MAX };

    /// A broad front needs another window about every 25 seconds. Thin ones need far fewer.
    const SECONDS_PER_PAUSED: usize = 128;
    const MOST_PAUSED: usize = 3000;
    /// What the states of that many take, while their list grows for the last time.
    const PAUSED_BYTES: usize = Self::MOST_PAUSED.next_power_of_two() * 3 / 2 * size_of::<States>();

    /// Laying a window counts as so many seconds.
    const LAYING: usize = 24;
    const LEAST_SECONDS: usize = 2 * Self::LAYING;

    /// Any time, unless the fronts prove to be broad.
    pub(in crate::engines) const THIN_FRONTS: Self = Self { seconds: usize::MAX, paused: 16 };

    /// About so many `seconds`, on nearly any fronts.
    pub(in crate::engines) fn of(seconds: usize) -> Self {
        Self { seconds, paused: 256 }
    }

    pub(in crate::engines) fn is_spent(&self) -> bool {
        self.seconds < Self::LEAST_SECONDS
    }

    /// Pays for a window, if there is enough for a sweep as well.
    #[inline(always)]
    fn lay_window(&mut self) -> Result<(), GaveUp> {
        self.seconds = self.seconds.checked_sub(Self::LEAST_SECONDS).ok_or(GaveUp)? + Self::LAYING;
        Ok(())
    }

    #[inline(always)]
    fn allows(&self, paused: usize, clock: u32) -> bool {
        let earned = (clock as usize / Self::SECONDS_PER_PAUSED).min(Self::MOST_PAUSED);
        paused.saturating_sub(earned) <= self.paused
    }
}

impl Search for Windows {
    fn trips(&mut self) -> Option<&mut dyn TripSearch> {
        Some(self)
    }
}

impl TripSearch for Windows {
    fn supports(&self) -> Rules {
        Rules::WHEEL
    }

    fn search(&mut self, job: &mut Job<'_>) -> Option<u64> {
        if job.keep_trail {
            return self.for_routes.search(job);
        }
        self.search_within(job, Budget::UNLIMITED).ok()?
    }

    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route {
        self.for_routes.retrace(grid, trip)
    }
}

impl Windows {
    /// The most memory that a search on a budget can take.
    pub(in crate::engines) fn bytes_needed(grid: &Grid, trip: &Trip) -> usize {
        Unvisited::bytes_needed(grid, depth_of(trip)) + Budget::PAUSED_BYTES
    }

    /// The least cost. It leaves no trail.
    pub(in crate::engines) fn search_within(
        &mut self,
        job: &mut Job<'_>,
        budget: Budget,
    ) -> Result<Option<u64>, GaveUp> {
        try_axis_by_axis(job, |job, openings| {
            vectorize!(job.isa, |simd| self.run(simd, job, openings, budget))
        })
    }

    /// With a constant depth, the states are not an array in memory.
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        job: &mut Job<'_>,
        openings: Headings,
        budget: Budget,
    ) -> Result<Option<u64>, GaveUp> {
        let depth = depth_of(job.trip);
        if const { has_wide_vectors::<S>() } && depth == 5 {
            self.run_as::<S, 5>(simd, job, openings, budget)
        } else if const { has_wide_vectors::<S>() } && depth == 1 {
            self.run_as::<S, 1>(simd, job, openings, budget)
        } else {
            self.run_as::<S, ANY_DEPTH>(simd, job, openings, budget)
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn run_as<S: Simd, const DEPTH: usize>(
        &mut self,
        simd: S,
        job: &mut Job<'_>,
        openings: Headings,
        mut budget: Budget,
    ) -> Result<Option<u64>, GaveUp> {
        let Job { grid, trip, .. } = *job;
        let (began, depth) = (self.begin(simd, job, openings), depth::<DEPTH>(trip));
        let Self { unvisited, schedule, due, store, pieces, .. } = self;
        let (mut open, mut best) = ([Plane::EMPTY; MOST_LAYERS], u32::MAX);
        let (mut stride, last) = (Stride::EMPTY, unvisited.last_corner());
        while let Some(&Paused { clock, .. }) = due.first().filter(|first| first.clock < best) {
            for paused in &*due {
                unvisited.strike(simd, paused.corner, store.get(paused.slot), depth);
                job.tally.level(|| store.get(paused.slot).count_states(depth));
            }
            pieces.regroup(simd, due, last);
            let alone = pieces.groups().len() == 1 && schedule.is_empty();
            let until = if alone { u32::MAX } else { Schedule::next_meeting(clock) }.min(best);

            for group in pieces.groups() {
                budget.lay_window()?;
                let corner @ [top, left] = group.bounds.window_after(group.parent, last);
                unvisited.load(simd, grid, corner, &mut open[..depth]);
                let states = &mut stride.now[..depth];
                let (first, others) = pieces.of(group);
                store.get(first.slot).move_to::<S, false>(simd, states, first, corner);
                for piece in others {
                    store.get(piece.slot).move_to::<S, true>(simd, states, piece, corner);
                }

                let goal = within(trip.goal, Position::new(2 * top, 2 * left));
                let margin = margin(simd, [top > 0, left > 0], [top < last[0], left < last[1]]);
                let sweep = Sweep::<S, DEPTH> { trip, open: &open, goal, margin, clock, until };
                match sweep.run(simd, &mut stride, None, |_| {}) {
                    Stop::Goal(finish) => best = best.min(finish),
                    Stop::Exhausted => {}
                    Stop::Paused { clock: paused, front } => {
                        budget.seconds = budget.seconds.saturating_sub((paused - clock) as usize);
                        let (slot, front) =
                            (store.put(&stride.now[..depth]), blocks_of(front).into());
                        schedule.push(Paused { corner, clock: paused, slot, front });
                    }
                }
            }
            due.drain(..).for_each(|paused| store.release(paused.slot));
            if !budget.allows(store.len(), clock) {
                return Err(GaveUp);
            }
            schedule.take_earliest(due);
        }
        Ok((best != u32::MAX).then(|| (best - began).into()))
    }

    /// Makes the rider's first state a window that is due. Gives its clock.
    #[inline(always)]
    fn begin<S: Simd>(&mut self, simd: S, job: &Job<'_>, openings: Headings) -> u32 {
        let (start, depth) = (job.trip.start, depth_of(job.trip));
        self.unvisited.cover(job.grid, depth);
        self.schedule.clear();
        self.store.clear();
        self.due.clear();

        let mut states = [Layer::EMPTY; MOST_LAYERS];
        states[layer_of(job.trip, start, 0)] = Layer::of(simd, start, openings);
        let corner = [start.row, start.col].map(|line| line / SIDE * SIDE / 2);
        let (clock, mut front) = (starting_clock(Phase::holding(start, openings)), [0; 16]);
        front[(start.row % SIDE / 2) as usize] = 1 << (start.col % SIDE / 2);
        self.unvisited.prepare(simd, job.grid, corner);
        self.due.push(Paused { corner, clock, slot: self.store.put(&states[..depth]), front });
        clock
    }
}

/// The row and column of a 2 x 2 block of squares. A window is placed by its top left block.
type BlockAt = [u32; 2];
