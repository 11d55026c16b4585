//! The breadth-first search of an Abbott maze.
//!
//! A state is an intersection and the heading on arrival, numbered `4 * cell + heading`. The
//! visited set is kept inverted, as the states still *waiting* to be reached, and only states with
//! a sign or on the goal ever wait. One bit then rules out visited states, dead ends and steps off
//! the maze, and the cost of a search follows its signs and not its coordinates.

use super::ring::Ring;
use crate::bitset::BitSet;
use crate::buffers::grow_zeroed;
use crate::engines::contract::{AbbottJob, AbbottSearch};
use crate::stats::Tally;
use crate::{AbbottMaze, Heading, Position, Turn};

/// A ring entry holds a state, and above it the heading on arrival at the intersection before.
const STATE_BITS: u32 = 30;

#[derive(Default)]
pub(super) struct Fifo {
    /// All clear between searches.
    waiting: BitSet,
    /// Four bits for each state: its sign, until the search reads it and leaves the heading before
    /// in its place. Only states that waited are ever read, so this is never cleared.
    notes: Vec<u16>,
    ring: Ring,
}

/// Numbers the intersections, with a spare row and column on every side.
#[derive(Clone, Copy)]
struct Layout {
    stride: usize,
}

impl Layout {
    #[inline(always)]
    fn cell(self, row: impl Into<u32>, col: impl Into<u32>) -> usize {
        row.into() as usize * self.stride + col.into() as usize
    }

    #[inline(always)]
    fn step(self, cell: usize, heading: Heading) -> usize {
        let (down, right) = heading.offset();
        cell.wrapping_add_signed(down as isize * self.stride as isize + right as isize)
    }
}

impl AbbottSearch for Fifo {
    fn search(&mut self, job: &mut AbbottJob<'_>) -> bool {
        let maze = job.maze;
        let layout = Layout { stride: maze.extent().col as usize + 2 };
        let cells = layout.cell(maze.extent().row + 2, 0u32);
        let goal = layout.cell(maze.goal().row, maze.goal().col);
        let entrance = layout.cell(maze.entrance().row, maze.entrance().col);
        let first = 4 * layout.step(entrance, maze.heading()) + maze.heading() as usize;

        self.waiting.reserve_clear(4 * cells);
        grow_zeroed(&mut self.notes, cells);
        for post in maze.signposts() {
            let cell = layout.cell(post.row, post.col);
            self.notes[cell] = post.signs.bits();
            *self.waiting.word_at(4 * cell) |=
                signed_headings(post.signs.bits()) << (4 * cell % 64);
        }
        *self.waiting.word_at(4 * goal) |= 0b1111 << (4 * goal % 64);

        let last = self.run(layout, first, goal, job.tally);

        if cells / 16 <= maze.signposts().len() {
            self.waiting.words_mut()[..cells.div_ceil(16)].fill(0);
        } else {
            let signed = maze.signposts().iter().map(|post| layout.cell(post.row, post.col));
            signed.chain([goal]).for_each(|cell| *self.waiting.word_at(4 * cell) = 0);
        }
        last.map(|last| self.retrace(maze, layout, first, last, job.route)).is_some()
    }
}

impl Fifo {
    /// The first state on the cell `goal` that a search from the state `first` reaches.
    fn run(
        &mut self,
        layout: Layout,
        first: usize,
        goal: usize,
        tally: &mut Tally,
    ) -> Option<usize> {
        // What each turn adds to an entry whose upper bits are clear, by heading.
        let offsets = Heading::ALL.map(|heading| {
            Turn::ALL.map(|turn| {
                let leaving = turn.apply(heading);
                let state = layout.step(0, leaving).wrapping_mul(4).wrapping_add(leaving as usize);
                state.wrapping_sub(heading as usize) as u32
            })
        });
        let (waiting, notes) = (self.waiting.words_mut(), &mut self.notes[..]);
        let mut ring = std::mem::take(&mut self.ring);
        let mut visit = |ring: &mut Ring, allowed: bool, state: u32, came: u32| {
            let word = &mut waiting[state as usize / 64];
            let bit = *word & u64::from(allowed) << (state % 64);
            *word ^= bit;
            ring.push_if(bit != 0, state | came);
        };
        ring.clear();
        ring.reserve(0, 1);
        visit(&mut ring, true, first as u32, 0);

        let (mut ticket, mut level_end) = (0, 0);
        let last = loop {
            if ticket == ring.end() {
                break None;
            }
            if tally.0.is_some() && ticket == level_end {
                level_end = ring.end();
                tally.level(|| level_end - ticket);
            }
            let entry = ring.get(ticket);
            ticket += 1;
            let (state, before) = (entry % (1 << STATE_BITS), (entry >> STATE_BITS) as u16);
            let (cell, heading) = (state as usize / 4, state % 4);
            let sign = notes[cell] >> (4 * heading) & 0b1111;
            notes[cell] ^= (sign ^ before) << (4 * heading);
            if cell == goal {
                break Some(state as usize);
            }
            ring.reserve(ticket, Turn::ALL.len());
            for (turn, offset) in offsets[heading as usize].into_iter().enumerate() {
                let next = state.wrapping_add(offset);
                visit(&mut ring, sign >> turn & 1 != 0, next, heading << STATE_BITS);
            }
        };
        self.ring = ring;
        last
    }

    fn retrace(
        &self,
        maze: &AbbottMaze,
        layout: Layout,
        first: usize,
        last: usize,
        route: &mut Vec<Position>,
    ) {
        route.clear();
        let (mut state, mut position) = (last, maze.goal());
        while state != first {
            route.push(position);
            let (cell, heading) = (state / 4, Heading::from_index(state));
            let before = self.notes[cell] >> (4 * heading as u16) & 0b11;
            state = 4 * layout.step(cell, heading.reverse()) + usize::from(before);
            position = position.wrapping_step(heading.reverse());
        }
        route.extend([position, maze.entrance()]);
        route.reverse();
    }
}

/// One bit for each heading that has a sign.
#[inline(always)]
fn signed_headings(signs: u16) -> u64 {
    // Adding 7 carries into the spare top bit of each group that is not empty.
    let tops = u64::from((signs + 0x7777) & 0x8888);
    // The product lines up bits 3, 7, 11 and 15 as bits 12 to 15.
    (tops * 0b10_0100_1001) >> 12 & 0b1111
}
