//! The walk along what the filling has left.

use super::ways::{EXITS, JUNCTION, Ways, ahead, cell_of, heading, walker_on};
use crate::Heading;
use crate::buffers::grow_zeroed;
use crate::engines::contract::GaveUp;

/// A bit for each set of exits that is two at a right angle.
const CORNERS: u16 = 1 << 0b0011 | 1 << 0b0110 | 1 << 0b1100 | 1 << 0b1001;

/// The one path from the start to the goal.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub(super) steps: u32,
    pub(super) corners: u32,
    /// The headings of the first step and of the last.
    pub(super) first: Heading,
    pub(super) last: Heading,
}

/// The corners of the path that have a side exit.
#[derive(Default)]
pub(super) struct Forks {
    cells: Vec<u32>,
    count: usize,
}

impl Forks {
    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        self.cells[..self.count].iter().map(|&cell| cell as usize)
    }
}

impl Path {
    /// Walks from both `ends` to the middle, since each step waits for the one before. Lists the
    /// `forks`, of which there are no more than `junctions`. Gives up on meeting a loop.
    #[inline(always)]
    pub(super) fn walk(
        ways: &Ways,
        ends: [usize; 2],
        junctions: usize,
        forks: &mut Forks,
    ) -> Result<Option<Self>, GaveUp> {
        let (bytes, [start, goal]) = (&ways.bytes[..], ends);
        if bytes[start] & EXITS == 0 || bytes[goal] & EXITS == 0 {
            return Ok(None);
        }
        grow_zeroed(&mut forks.cells, junctions + 1);
        let (cells, mut count) = (&mut forks.cells[..], 0);
        let (first, last) = (heading(bytes[start]), heading(bytes[goal]).reverse());
        let mut path = Self { steps: 0, corners: 0, first, last };

        let (mut walker, mut other) = (walker_on(start), walker_on(goal));
        while cell_of(walker) != cell_of(other) {
            let cell = cell_of(walker);
            let (onward, true) = ways.steps.take(cell, ahead(walker, bytes[cell])) else {
                return Err(GaveUp);
            };
            path.pass(cell, bytes[cell], cells, &mut count);
            path.steps += 1;
            (walker, other) = (other, onward);
        }
        let middle = cell_of(walker);
        if ahead(walker & other, bytes[middle]) & EXITS != 0 {
            return Err(GaveUp);
        }
        path.pass(middle, bytes[middle], cells, &mut count);
        forks.count = count;
        Ok(Some(path))
    }

    #[inline(always)]
    fn pass(&mut self, cell: usize, byte: u8, forks: &mut [u32], count: &mut usize) {
        let is_corner = CORNERS >> (byte & EXITS) & 1 != 0;
        self.corners += u32::from(is_corner);
        forks[*count] = cell as u32;
        *count += usize::from(is_corner & (byte & JUNCTION != 0));
    }
}
