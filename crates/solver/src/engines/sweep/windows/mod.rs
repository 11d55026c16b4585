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
use super::layer::Layer;
use super::plane::{Plane, SIDE, blocks_of, is_one_register};
use super::window::{COLOURS, Stop, Stride, Sweep, margin, starting_clock, within};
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
    /// The windows swept in all.
    windows: usize,
    /// The windows that may be paused at one time, before the clock adds to them.
    paused: usize,
}

impl Budget {
    const UNLIMITED: Self = Self { windows: usize::MAX, paused: usize::MAX };

    /// A broad front needs another window about every 25 seconds. Thin ones need far fewer.
    const SECONDS_PER_PAUSED: usize = 128;
    const MOST_PAUSED: usize = 3000;
    /// What the states of that many take, while their list grows for the last time.
    const PAUSED_BYTES: usize = Self::MOST_PAUSED.next_power_of_two() * 3 / 2 * size_of::<States>();

    /// So many `windows`, unless the fronts prove to be broad.
    pub(in crate::engines) fn for_thin_fronts(windows: usize) -> Self {
        Self { windows, paused: 16 }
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
    /// The most memory that a search for thin fronts can take.
    pub(in crate::engines) fn bytes_needed(grid: &Grid, trip: &Trip) -> usize {
        Unvisited::bytes_needed(grid, trip.rider.wheel() as usize) + Budget::PAUSED_BYTES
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

    /// With a constant wheel, the states are not an array in memory.
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        job: &mut Job<'_>,
        openings: Headings,
        budget: Budget,
    ) -> Result<Option<u64>, GaveUp> {
        let wheel = job.trip.rider.wheel() as usize;
        if const { is_one_register::<S>() } && wheel == 5 {
            self.run_as(simd, job, openings, budget, 5)
        } else if const { is_one_register::<S>() } && wheel == 1 {
            self.run_as(simd, job, openings, budget, 1)
        } else {
            self.run_as(simd, job, openings, budget, wheel)
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn run_as<S: Simd>(
        &mut self,
        simd: S,
        job: &mut Job<'_>,
        openings: Headings,
        mut budget: Budget,
        wheel: usize,
    ) -> Result<Option<u64>, GaveUp> {
        let Job { grid, trip, .. } = *job;
        let began = self.begin(simd, job, openings);
        let Self { unvisited, schedule, due, store, pieces, .. } = self;
        let (mut open, mut best) = ([Plane::EMPTY; COLOURS], u32::MAX);
        let (mut stride, last) = (Stride::EMPTY, unvisited.last_corner());
        while let Some(&Paused { clock, .. }) = due.first().filter(|first| first.clock < best) {
            for paused in &*due {
                unvisited.strike(simd, paused.corner, store.get(paused.slot), wheel);
                job.tally.level(|| store.get(paused.slot).count_states(wheel));
            }
            pieces.regroup(simd, due, last);
            let alone = pieces.groups().len() == 1 && schedule.is_empty();
            let until = if alone { u32::MAX } else { Schedule::next_meeting(clock) }.min(best);

            for group in pieces.groups() {
                budget.windows = budget.windows.checked_sub(1).ok_or(GaveUp)?;
                let corner @ [top, left] =
                    group.bounds.window_after(due[group.parent as usize].corner, last);
                unvisited.load(simd, grid, corner, &mut open[..wheel]);
                let states = &mut stride.now[..wheel];
                for layer in &mut *states {
                    *layer = Layer::EMPTY.load(simd).store();
                }
                for piece in pieces.of(group) {
                    let parent = &due[piece.parent as usize];
                    let mask = piece.bounds.squares_in(simd, corner);
                    store.get(parent.slot).add_to(simd, states, parent.corner, corner, mask);
                }

                let goal = within(trip.goal, Position::new(2 * top, 2 * left));
                let margin = margin(simd, [top > 0, left > 0], [top < last[0], left < last[1]]);
                let sweep = Sweep { trip, wheel, open: &open, goal, margin, clock, until };
                match sweep.run(simd, &mut stride, None, |_| {}) {
                    Stop::Goal(finish) => best = best.min(finish),
                    Stop::Exhausted => {}
                    Stop::Paused { clock, front } => {
                        let (slot, front) =
                            (store.put(simd, &stride.now[..wheel]), blocks_of(front).into());
                        schedule.push(Paused { corner, clock, slot, front });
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
        let (start, wheel) = (job.trip.start, job.trip.rider.wheel() as usize);
        self.unvisited.cover(job.grid, wheel);
        self.schedule.clear();
        self.store.clear();
        self.due.clear();

        let mut states = [Layer::EMPTY; COLOURS];
        states[0] = Layer::of(simd, start, openings);
        let corner = [start.row, start.col].map(|line| line / SIDE * SIDE / 2);
        let (clock, mut front) = (starting_clock(Phase::holding(start, openings)), [0; 16]);
        front[(start.row % SIDE / 2) as usize] = 1 << (start.col % SIDE / 2);
        self.unvisited.prepare(simd, job.grid, corner);
        self.due.push(Paused {
            corner,
            clock,
            slot: self.store.put(simd, &states[..wheel]),
            front,
        });
        clock
    }
}

/// The row and column of a 2 x 2 block of squares. A window is placed by its top left block.
type BlockAt = [u32; 2];
