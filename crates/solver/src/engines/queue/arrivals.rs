//! The breadth-first search of a grid.
//!
//! The plain search queues every (square, colour, heading) and tries three moves from each. But
//! once a square is reached on a colour, its other headings follow within two seconds, and no
//! later step onto it can beat them. So this one queues only *first arrivals*, and reads each of
//! them three times as it moves through the ring:
//!
//! ```text
//!   arrived at:   t - 3      t - 2       t - 1      t
//!   ring:       | step back | step left | step on | being pushed
//!                             and right
//! ```
//!
//! That is a quarter of the entries and a third of the tests. Walls start out visited, so a test
//! is one bit, and it takes no branch.

use std::ops::Range;

use super::ring::Ring;
use crate::geometry::Headings;
use crate::stats::Tally;
use crate::{Grid, Heading, Position};

/// A cell, a colour (3 bits) and a heading (2 bits). It is also its own index in the visited set.
#[derive(Clone, Copy)]
pub(super) struct State(u32);

impl State {
    const PER_CELL: usize = 32;

    pub(super) fn count(grid: &Grid) -> usize {
        grid.cell_count() * Self::PER_CELL
    }

    pub(super) fn new(cell: usize, colour: u32, heading: Heading) -> Self {
        Self((cell * Self::PER_CELL) as u32 + colour * 4 + heading as u32)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(super) fn cell(self) -> usize {
        self.index() / Self::PER_CELL
    }

    #[inline(always)]
    pub(super) fn heading(self) -> usize {
        self.index() % 4
    }

    /// The colour and the heading: its bit in the cell's word.
    #[inline(always)]
    fn pose(self) -> usize {
        self.index() % Self::PER_CELL
    }
}

/// A turn and then a step, from one pose.
#[derive(Clone, Copy, Default)]
struct Step {
    /// What it adds to the state.
    offset: u32,
    /// Its bit in the word of the cell that it lands on.
    lands_on: u32,
    /// The bits that it marks there if it is a first arrival.
    claims: u32,
}

/// Steps by the right turns before them, and by pose.
type Steps = [[Step; State::PER_CELL]; 4];

#[derive(Default)]
pub(super) struct Arrivals {
    /// One word for each cell, one bit for each pose.
    visited: Vec<u32>,
    ring: Ring,
    /// Whether the search began on one axis.
    one_axis: bool,
}

impl Arrivals {
    pub(super) fn begin(&mut self, grid: &Grid, start: Position, openings: Headings) {
        self.visited.clear();
        self.visited.reserve(grid.cell_count() + 64);
        for &word in &grid.open().words()[..grid.cell_count().div_ceil(64)] {
            for half in [word as u32, (word >> 32) as u32] {
                self.visited.extend((0..32).map(|bit| if half & 1 << bit == 0 { !0 } else { 0 }));
            }
        }
        self.one_axis = openings != Headings::matching(None);
        self.ring.clear();
        self.ring.reserve(0, 4);
        for heading in openings.iter() {
            self.ring.push_if(true, State::new(grid.cell(start), 0, heading).0);
        }
    }

    /// Calls `record(state, time)` for each first arrival, up to those on the cell `goal` with
    /// colour 0. Returns their time and headings.
    ///
    /// A search that began on both axes may also record arrivals that are one second late.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        grid: &Grid,
        wheel: u32,
        goal: Option<usize>,
        tally: &mut Tally,
        mut record: impl FnMut(State, u32),
    ) -> Option<(u32, Headings)> {
        let [on, right, back, left] = &self.steps(grid, wheel);
        // Locals, so that they stay in registers.
        let (visited, mut ring) = (&mut self.visited[..], std::mem::take(&mut self.ring));
        let mut levels: [Range<usize>; 3] = [0..0, 0..0, 0..ring.end()];
        let mut time = 0;
        let found = loop {
            let [oldest, older, newest] = levels;
            if oldest.start == newest.end {
                break None;
            }
            tally.level(|| newest.len());
            if let Some(goal) = goal.filter(|&goal| visited[goal] & 0b1111 != 0) {
                let mut last_steps = 0;
                for state in newest.map(|ticket| State(ring.get(ticket))) {
                    record(state, time);
                    last_steps |= u8::from(state.index() / 4 == goal * 8) << state.heading();
                }
                break Some((time, Headings(last_steps)));
            }

            ring.reserve(oldest.start, oldest.len() + 2 * older.len() + newest.len());
            for ticket in newest.clone() {
                let state = State(ring.get(ticket));
                record(state, time);
                visited[state.cell()] |= 0b1111 << (state.pose() & !3);
                try_step(visited, &mut ring, state, on);
            }
            for ticket in older.clone() {
                let state = State(ring.get(ticket));
                try_step(visited, &mut ring, state, left);
                try_step(visited, &mut ring, state, right);
            }
            // Without colours, the only step back that helps is from the start.
            if wheel > 1 || oldest.start == 0 {
                for ticket in oldest {
                    let state = State(ring.get(ticket));
                    try_step(visited, &mut ring, state, back);
                }
            }
            levels = [older, newest.clone(), newest.end..ring.end()];
            time += 1;
        };
        self.ring = ring;
        found
    }

    fn steps(&self, grid: &Grid, wheel: u32) -> Steps {
        let mut steps = Steps::default();
        for (turns, steps) in steps.iter_mut().enumerate() {
            for (pose, step) in (0..4 * wheel).zip(steps) {
                let heading = Heading::from_index(pose as usize + turns);
                let colour = if pose / 4 + 1 == wheel { 0 } else { pose / 4 + 1 };
                let landing = State::new(0, colour, heading).0;
                let cells = grid.steps()[heading as usize] * State::PER_CELL as isize;
                // From one axis, parity leaves only the opposite heading able to tie.
                let claims = if self.one_axis { 0b1111 ^ 1 << heading.reverse() as u32 } else { 0 };
                *step = Step {
                    offset: (cells as u32).wrapping_add(landing).wrapping_sub(pose),
                    lands_on: 1 << landing,
                    claims: claims << (4 * colour) | 1 << landing,
                };
            }
        }
        steps
    }
}

#[inline(always)]
fn try_step(visited: &mut [u32], ring: &mut Ring, from: State, steps: &[Step; State::PER_CELL]) {
    let step = &steps[from.pose()];
    let next = State(from.0.wrapping_add(step.offset));
    let word = &mut visited[next.cell()];
    let first = *word & step.lands_on == 0;
    *word |= step.claims & u32::from(first).wrapping_neg();
    ring.push_if(first, next.0);
}
