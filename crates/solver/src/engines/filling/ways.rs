//! A byte for each cell that lists its open neighbours, and the filling that takes them away.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::buffers::grow_zeroed;
use crate::engines::shapes::Shapes;
use crate::{Grid, Heading};

/// The low bits of a byte: one for each heading that leads to a square not filled in.
pub(super) const EXITS: u8 = 0b1111;
/// The square had three exits or more to begin with.
pub(super) const JUNCTION: u8 = 1 << 4;
/// The square is the start or the goal, and stays.
const SPARED: u8 = 1 << 5;

/// A bit for each byte whose square is to be filled in: it has one exit and is not spared.
const DEAD_ENDS: u64 = 0x0116 | 0x0116 << JUNCTION;

/// Dead ends are followed this many at a time: enough to hide each one's chain of loads, and few
/// enough to stay in the cache.
const IN_FLIGHT: usize = 512;
const WORDS_AT_A_TIME: usize = 16;

#[derive(Default)]
pub(super) struct Ways {
    pub(super) bytes: Vec<u8>,
    /// What a step adds to a cell, by the bit of its heading. 0 for any other set of exits.
    pub(super) steps: [isize; 16],
    /// For each dead end in flight: the cell that it leads to, and below that the exit that it takes
    /// from that cell.
    dead_ends: Vec<u32>,
    /// What makes the entry of a dead end from its own cell, by its exit.
    entries: [u32; 16],
}

/// The `exits` with each heading reversed.
#[inline(always)]
pub(super) fn reversed(exits: u8) -> u8 {
    (exits << 2 | exits >> 2) & EXITS
}

#[inline(always)]
pub(super) fn heading(exit: u8) -> Heading {
    Heading::from_index(exit.trailing_zeros() as usize)
}

/// For [`Ways::dead_ends`]. The last square of a part that holds neither end has no exit, and its
/// entry changes nothing.
#[inline(always)]
fn entry(entries: &[u32; 16], cell: usize, byte: u8) -> u32 {
    ((cell as u32) << 4).wrapping_add(entries[usize::from(byte & EXITS)])
}

impl Ways {
    /// Fills in every dead end but `ends`, and those that this makes. Counts the grid's junctions.
    #[inline(always)]
    pub(super) fn fill_dead_ends<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        ends: [usize; 2],
    ) -> usize {
        for (heading, step) in grid.steps().into_iter().enumerate() {
            self.steps[1 << heading] = step;
            self.entries[1 << heading] = (step as u32) << 4 | u32::from(reversed(1 << heading));
        }
        let junctions = self.list_exits(simd, grid);
        for end in ends {
            self.bytes[end] |= SPARED;
        }

        grow_zeroed(&mut self.dead_ends, IN_FLIGHT + 64 * WORDS_AT_A_TIME);
        let (mut words, mut listed) = (Shapes::words(grid), 0);
        while listed > 0 || !words.is_empty() {
            while listed < IN_FLIGHT && !words.is_empty() {
                let some = words.start..words.end.min(words.start + WORDS_AT_A_TIME);
                words.start = some.end;
                for (word, shapes) in some.clone().zip(Shapes::of(grid, some)) {
                    let spared = |end: usize| u64::from(end / 64 == word) << (end % 64);
                    let mut cells = shapes.dead_ends() & !spared(ends[0]) & !spared(ends[1]);
                    while cells != 0 {
                        let cell = word * 64 + cells.trailing_zeros() as usize;
                        self.dead_ends[listed] = entry(&self.entries, cell, self.bytes[cell]);
                        (cells, listed) = (cells & (cells - 1), listed + 1);
                    }
                }
            }
            listed = self.fill(listed);
        }
        junctions
    }

    #[inline(always)]
    fn list_exits<S: Simd>(&mut self, simd: S, grid: &Grid) -> usize {
        let (words, mut junctions) = (Shapes::words(grid), 0);
        grow_zeroed(&mut self.bytes, 64 * words.end);
        let chunks = &mut self.bytes.as_chunks_mut::<64>().0[words.clone()];
        for (chunk, shapes) in chunks.iter_mut().zip(Shapes::of(grid, words)) {
            let [north, east, south, west] = shapes.exits;
            let mut bytes = u8x64::splat(simd, 0);
            for (bit, cells) in [north, east, south, west, shapes.junctions].into_iter().enumerate()
            {
                bytes = mask8x64::from_bitmask(simd, cells).select(bytes + (1u8 << bit), bytes);
            }
            *chunk = bytes.to_array();
            junctions += shapes.junctions.count_ones() as usize;
        }
        junctions
    }

    /// Fills in the dead ends that are `listed`, and lists in their place those that this makes.
    #[inline(always)]
    fn fill(&mut self, listed: usize) -> usize {
        let (bytes, dead_ends) = (&mut self.bytes[..], &mut self.dead_ends[..listed]);
        // Closing up the list is a loop of its own, so that no cache miss waits for another.
        for dead_end in &mut *dead_ends {
            let next = *dead_end as usize >> 4;
            let left = bytes[next] & !(*dead_end as u8 & EXITS);
            bytes[next] = left;
            let is_dead_end = (DEAD_ENDS >> (left % 64) & 1) as u32;
            *dead_end = entry(&self.entries, next, left) * is_dead_end;
        }
        let mut kept = 0;
        for index in 0..listed {
            let dead_end = dead_ends[index];
            dead_ends[kept] = dead_end;
            kept += usize::from(dead_end != 0);
        }
        kept
    }

    /// Each cell of the plain path that begins at `end`, with the heading that leads on.
    pub(super) fn path_from(&self, end: usize) -> impl Iterator<Item = (usize, Option<Heading>)> {
        let next = |&(cell, exit): &(usize, u8)| {
            let next = cell.wrapping_add_signed(self.steps[usize::from(exit & EXITS)]);
            (exit != 0).then(|| (next, self.bytes[next] & EXITS ^ reversed(exit)))
        };
        let cells = std::iter::successors(Some((end, self.bytes[end] & EXITS)), next);
        cells.map(|(cell, exit)| (cell, (exit != 0).then(|| heading(exit))))
    }
}
