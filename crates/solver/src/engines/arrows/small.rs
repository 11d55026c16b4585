//! The backward search of a maze of the judge's size, in which a plane is one word for each colour.
//!
//! A row with its border has 11 cells. That is odd, so the lowest bit of a cell is its colour, and
//! the rest is its bit in the word:
//!
//! ```text
//!   cells    0  1  2 .. 10       colour 0:  0  .  1  ..  5       The border has no signs,
//!           11 12 13 .. 21                  .  6  .  ..  .       so nothing wraps around.
//! ```
//!
//! A level takes as long for one state as for all, so steps that offer no choice are followed first.

use std::hint::select_unpredictable as select;

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::planes::{SignWords, transpose};
use crate::abbott::{Frame, SMALL_CELLS, SMALL_SIDE};
use crate::engines::contract::AbbottJob;
use crate::{Heading, Position, Turn};

const STEPS: [isize; 4] = Frame::SMALL.steps();

/// A route with more steps would repeat a state.
const MOST_STEPS: usize = 4 * (SMALL_SIDE * SMALL_SIDE) as usize;

static POSITIONS: [Position; SMALL_CELLS] = {
    let (mut table, mut cell) = ([Position::new(0, 0); SMALL_CELLS], 0);
    while cell < SMALL_CELLS {
        table[cell] = Frame::SMALL.position(cell);
        cell += 1;
    }
    table
};

/// By heading, the states of one colour that can go forward, and left, to a state reached before.
#[derive(Clone, Copy, Default)]
struct Level {
    forward: [u64; 4],
    left: [u64; 4],
}

#[derive(Default)]
pub(super) struct Small {
    /// In pairs, one for each colour.
    levels: Vec<[Level; 2]>,
}

impl Small {
    #[inline(always)]
    pub(super) fn search<S: Simd>(
        &mut self,
        simd: S,
        signs: &[u16; SMALL_CELLS],
        job: &mut AbbottJob<'_>,
    ) -> bool {
        let (maze, goal) = (job.maze, Frame::SMALL.cell(job.maze.goal()));
        let mut heading = maze.heading() as usize;
        let mut cell = Frame::SMALL.cell(maze.entrance()).wrapping_add_signed(STEPS[heading]);
        job.route.clear();
        job.route.extend([maze.entrance(), POSITIONS[cell]]);

        let turns = |cell: usize, heading: usize| signs[cell] >> (4 * heading) & 7;
        if turns(cell, heading).is_power_of_two() {
            (cell, heading) = follow_forced_steps(simd, signs, (cell, heading), goal, job.route);
        }
        job.tally.level(|| job.route.len() - 1);
        if cell == goal || turns(cell, heading) <= 2 || turns(cell, heading) == 4 {
            return cell == goal;
        }
        let Some(level) = self.search_back(simd, signs, (cell, heading), goal, job) else {
            return false;
        };

        // The goal is in the first level if it has colour 0, and else in the one before.
        let levels = self.levels.as_flattened()[1 - goal % 2..=level].iter().rev();
        job.route.extend(levels.map(move |level| {
            let allows = |words: &[u64; 4]| words[heading % 4] >> (cell / 2 % 64) & 1 != 0;
            let turned = select(allows(&level.left), heading + 3, heading + 1);
            heading = select(allows(&level.forward), heading, turned) % 4;
            cell = cell.wrapping_add_signed(STEPS[heading]);
            POSITIONS[cell % SMALL_CELLS]
        }));
        true
    }

    /// Fills in the levels, and gives the first that reaches the state.
    #[inline(always)]
    fn search_back<S: Simd>(
        &mut self,
        simd: S,
        signs: &[u16; SMALL_CELLS],
        (cell, heading): (usize, usize),
        goal: usize,
        job: &mut AbbottJob<'_>,
    ) -> Option<usize> {
        let [a, b, c, d] = signs.as_chunks().0 else { unreachable!("128 cells are 4 vectors") };
        let load = u16x32::load_array_ref;
        let signs = transpose([load(simd, a), load(simd, b), load(simd, c), load(simd, d)]);
        let goal = [0, 1].map(|colour| u64::from(goal % 2 == colour) << (goal / 2));

        self.levels.clear();
        let (mut reached, mut counted) = ([[0; 4], [goal[1]; 4]], 0);
        loop {
            let (before, mut pair) = (reached[1], [Level::default(); 2]);
            reached[0] = step_back::<0>(&signs[0], goal[0], before, &mut pair[0]);
            reached[1] = step_back::<1>(&signs[1], goal[1], reached[0], &mut pair[1]);
            self.levels.push(pair);
            job.tally.level(|| {
                let total = reached.as_flattened().iter().map(|word| word.count_ones()).sum();
                (total - std::mem::replace(&mut counted, total)) as usize
            });
            if reached[cell % 2][heading] >> (cell / 2) & 1 != 0 {
                return Some(2 * (self.levels.len() - 1) + cell % 2);
            }
            if (0..4).fold(0, |new, heading| new | reached[1][heading] ^ before[heading]) == 0 {
                return None;
            }
        }
    }
}

/// The states of one `COLOUR` that are on the goal, or lead to those `reached` on the other.
#[inline(always)]
fn step_back<const COLOUR: u32>(
    signs: &SignWords,
    goal: u64,
    reached: [u64; 4],
    level: &mut Level,
) -> [u64; 4] {
    let [north, east, south, west] = reached;
    let ahead =
        [north << (6 - COLOUR), east >> COLOUR, south >> (5 + COLOUR), west << (1 - COLOUR)];
    let mut now = [goal; 4];
    for (heading, [forward, left, right]) in signs.iter().enumerate() {
        level.forward[heading] = forward & ahead[heading];
        level.left[heading] = left & ahead[(heading + 3) % 4];
        now[heading] |=
            level.forward[heading] | level.left[heading] | right & ahead[(heading + 1) % 4];
    }
    now
}

/// Extends `route` for as long as the signs allow exactly one turn, and gives the state in which it
/// ends. That is still a forced one only on the goal, or if the steps go round in a circle.
///
/// A table of successors, which vector code fills, makes each step one load.
#[inline(always)]
fn follow_forced_steps<S: Simd>(
    simd: S,
    signs: &[u16; SMALL_CELLS],
    (cell, heading): (usize, usize),
    goal: usize,
    route: &mut Vec<Position>,
) -> (usize, usize) {
    const STOP: u16 = u16::MAX;
    let mut successors = [[STOP; SMALL_CELLS]; 4];
    for (part, signs) in signs.as_chunks().0.iter().enumerate() {
        let signs = u16x32::load_array_ref(simd, signs);
        let cells = u16x32::from_fn(simd, |lane| lane as u16) + 32 * part as u16;
        let signs = cells.simd_eq(goal as u16).select(u16x32::splat(simd, 0), signs);
        for heading in Heading::ALL {
            let (turns, mut next) = (signs >> (4 * heading as u32) & 7, u16x32::splat(simd, STOP));
            for turn in Turn::ALL {
                let leaving = turn.apply(heading) as usize;
                let offset = (leaving * SMALL_CELLS).wrapping_add_signed(STEPS[leaving]) as u16;
                next = turns.simd_eq(1 << turn as u16).select(cells + offset, next);
            }
            successors[heading as usize].as_chunks_mut().0[part] = next.to_array();
        }
    }
    let (successors, mut state) = (successors.as_flattened(), heading * SMALL_CELLS + cell);
    let (mut cells, mut len) = ([0; MOST_STEPS], 0);
    while len < MOST_STEPS && usize::from(successors[state]) < successors.len() {
        state = successors[state].into();
        cells[len] = state as u8;
        len += 1;
    }
    route.extend(cells[..len].iter().map(|&cell| POSITIONS[usize::from(cell) % SMALL_CELLS]));
    (state % SMALL_CELLS, state / SMALL_CELLS)
}
