//! A bit-parallel search of an Abbott maze, backward from its goal.
//!
//! The plain algorithm finds, for k = 0, 1, 2 and so on, the states within k steps of the goal:
//!
//! ```text
//! reached[h] = goal | forward[h] & ahead[h] | left[h] & ahead[h.left()] | right[h] & ahead[h.right()]
//! ```
//!
//! Each name is a bit plane for one heading: `forward`, `left` and `right` are the signs, and
//! `ahead[d]` is `reached[d]` moved one step against `d`. A walk from the start then takes the first
//! of forward, left, right that leads one step nearer, which is the route that a FIFO search finds.
//! Every step changes the colour of the checkerboard, so a level updates only half of each plane.
//!
//! Planes pay only while the front is wide. So in a large maze this search and the FIFO search take
//! turns, and most of the time goes to whichever is covering more states.

mod planes;
mod small;
mod tile;
mod tiled;

use self::small::Small;
use self::tiled::{Slice, Tiled};
use super::contract::{AbbottJob, AbbottSearch, Search};
use super::queue::abbott::{Forward, Progress};
use crate::abbott::{SignArray, SignStore};
use crate::simd::vectorize;

/// The first slice of the backward search, in steps of one tile. Each is half as long again.
const FIRST_SLICE: usize = 64;

/// The FIFO search expands this many states in the time of one step of a tile.
const STATES_PER_TILE_STEP: usize = 6;

/// A tile's step is worth its time if it finds new states in this many rows.
const ROWS_WORTH_A_STEP: usize = 3;

/// The search that covers more states gets this many times the time of the other.
const SHARE: usize = 12;

#[derive(Default)]
pub(crate) struct Arrows {
    small: Small,
    forward: Forward,
    backward: Tiled,
}

impl Search for Arrows {
    fn abbott(&mut self) -> Option<&mut dyn AbbottSearch> {
        Some(self)
    }
}

impl AbbottSearch for Arrows {
    fn search(&mut self, job: &mut AbbottJob<'_>) -> bool {
        let SignStore::Dense(array) = job.maze.store() else { return self.forward.search(job) };
        match array.as_small() {
            Some(signs) => vectorize!(job.isa, |simd| self.small.search(simd, signs, job)),
            None => self.search_both_ways(array, job),
        }
    }
}

impl Arrows {
    fn search_both_ways(&mut self, array: &SignArray, job: &mut AbbottJob<'_>) -> bool {
        let (fifo, backward, signs) = (&mut self.forward.fifo, &mut self.backward, &array.bits[..]);
        fifo.begin(signs, job.maze);
        let (mut forward_budget, mut tile_steps) = (0, FIRST_SLICE);
        let mut meeting_level = None;
        let steps = loop {
            match fifo.advance(signs, forward_budget, job.tally) {
                Progress::Found(last) => break fifo.steps_to(signs, last, fifo.level()),
                Progress::NoRoute => return false,
                Progress::Paused => {}
            }
            if meeting_level.is_none() {
                backward.begin(array, job.maze.goal(), job.isa);
            }
            if backward.aim_at(fifo.frontier()) {
                meeting_level = Some(fifo.level());
            }
            // Otherwise the frontier is on the goal already.
            let Some(level) = meeting_level else {
                forward_budget = usize::MAX;
                continue;
            };
            match backward.advance(array, tile_steps, job.isa, job.tally) {
                Slice::Met(state) => {
                    let steps = fifo.steps_to(signs, state, level);
                    backward.walk(state, steps);
                    break steps;
                }
                Slice::NoRoute => return false,
                Slice::Paused { steps, rows } => {
                    let states = steps * STATES_PER_TILE_STEP;
                    let wide = rows >= steps * ROWS_WORTH_A_STEP;
                    forward_budget =
                        if wide { states / SHARE } else { states.saturating_mul(SHARE) };
                    tile_steps = tile_steps.saturating_add(tile_steps / 2);
                }
            }
        };
        job.set_route(steps);
        true
    }
}
