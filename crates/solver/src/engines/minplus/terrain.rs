//! The grid laid out for the tiles: what it costs to enter each line of each tile.

use std::array;

use fearless_simd::prelude::*;

use super::lanes::{Lane, Line, Plane, SIDE};
use super::tiling::{Region, State, Tile, Way};
use crate::bitset::low_bits;
use crate::prepared::Preparation;
use crate::simd::Backend;
use crate::table_query::Direction;
use crate::{Grid, Heading, Position, StepCosts};

/// The steps along one axis of a tile. Entry `i` is for those between lines `i - 1` and `i`, so the
/// first and the last cross the tile's borders.
type Edges<L> = [Line<L>; SIDE + 1];

/// It holds `open` if every step costs the same, and `edges` otherwise.
#[derive(Default)]
pub(super) struct Terrain<L> {
    pub(super) tiles: Region,
    /// By tile and axis. Bit `i` of a lane is set if the square in line `i` is open.
    open: Vec<[Line<L>; 2]>,
    uniform_step: L,
    /// By tile, axis, and whether the step rises.
    edges: Vec<[[Edges<L>; 2]; 2]>,
    /// Whether there was not the memory to prepare it.
    pub(super) failed: bool,
}

/// For each axis of one tile, the cost of entering each line: falling, and rising.
pub(super) type Steps<'a, L> = [[&'a Plane<L>; 2]; 2];

impl<L: Lane> Terrain<L> {
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.open) + size_of_val(&*self.edges)
    }

    /// `scratch` is where the steps are put if they are not stored.
    #[inline(always)]
    pub(super) fn steps<'a, S: Simd>(
        &'a self,
        simd: S,
        tile: Tile,
        direction: Direction,
        scratch: &'a mut [Plane<L>; 2],
    ) -> Steps<'a, L> {
        let index = self.tiles.index(tile);
        if let Some([vertical, horizontal]) = self.edges.get(index) {
            return [entering(vertical, direction), entering(horizontal, direction)];
        }
        for (plane, open) in scratch.iter_mut().zip(&self.open[index]) {
            for (i, line) in plane.iter_mut().enumerate() {
                line.store(self.uniform_line(simd, open.load(simd), i));
            }
        }
        [[&scratch[0]; 2], [&scratch[1]; 2]]
    }

    /// The cost of entering `tile` from its neighbour, going `way`.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn crossing<S: Simd>(
        &self,
        simd: S,
        tile: Tile,
        way: Way,
        direction: Direction,
    ) -> L::Vector<S> {
        let (index, line) = (self.tiles.index(tile), way.first_line());
        match self.edges.get(index) {
            Some(edges) => {
                entering(&edges[way.axis], direction)[usize::from(way.rising)][line].load(simd)
            }
            None => self.uniform_line(simd, self.open[index][way.axis].load(simd), line),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn uniform_line<S: Simd>(&self, simd: S, open: L::Vector<S>, line: usize) -> L::Vector<S> {
        let walls = (open & L::splat(simd, 1 << line)).simd_eq(L::splat(simd, 0));
        walls.select(L::splat(simd, L::INFINITY), L::splat(simd, 0)) | self.uniform_step
    }
}

/// A search that runs backwards pays, for each of its moves, the step the other way.
#[inline(always)]
fn entering<L>([falling, rising]: &[Edges<L>; 2], direction: Direction) -> [&Plane<L>; 2] {
    let (falling, rising) =
        if direction == Direction::Forward { (falling, rising) } else { (rising, falling) };
    [falling.last_chunk(), rising.first_chunk()].map(|lines| lines.expect("there is one to spare"))
}

impl<L: Lane> Preparation for Terrain<L> {
    fn prepare(&mut self, grid: &Grid, _: Backend) {
        self.tiles = Region::of(grid);
        self.open.clear();
        self.edges.clear();
        if let StepCosts::Uniform(cost) = *grid.step_costs() {
            self.uniform_step = lane_cost(cost);
            self.failed = self.open.try_reserve_exact(self.tiles.len()).is_err();
            let tiles = self.tiles.tiles().take_while(|_| !self.failed);
            self.open.extend(tiles.map(|tile| open_bits(grid, tile).map(widen)));
        } else {
            self.failed = self.edges.try_reserve_exact(self.tiles.len()).is_err();
            let tiles = self.tiles.tiles().take_while(|_| !self.failed);
            self.edges.extend(tiles.map(|tile| edges(grid, tile)));
        }
    }
}

#[inline(always)]
fn lane_cost<L: Lane>(listed: u32) -> L {
    if listed == 0 { L::UNREACHABLE } else { L::saturate(listed.into()) }
}

#[inline(always)]
fn widen<L: Lane>(words: [u16; SIDE]) -> Line<L> {
    Line(words.map(|word| L::truncate(word.into())))
}

/// A tile's open squares: a word for each column, and a word for each row.
#[inline]
pub(super) fn open_bits(grid: &Grid, tile: Tile) -> [[u16; SIDE]; 2] {
    let corner = State::in_tile(tile, 0, 0, 0).at;
    let (height, within) = (grid.rows() - corner.row, low_bits(grid.cols() - corner.col));
    let mut rows = [0; SIDE];
    for (i, row) in rows.iter_mut().enumerate().take(height as usize) {
        *row = (grid.open().window(grid.cell(corner) + i * grid.stride()) & within) as u16;
    }
    let mut columns = rows;
    // Transposes by swapping ever smaller blocks.
    for (shift, mask) in [(8, 0x00ff), (4, 0x0f0f), (2, 0x3333), (1, 0x5555)] {
        for i in (0..SIDE).filter(|i| i & shift == 0) {
            let swapped = (columns[i] >> shift ^ columns[i + shift]) & mask;
            columns[i] ^= swapped << shift;
            columns[i + shift] ^= swapped;
        }
    }
    [columns, rows]
}

fn edges<L: Lane>(grid: &Grid, tile: Tile) -> [[Edges<L>; 2]; 2] {
    let mut edges = [[[Line::INFINITE; SIDE + 1]; 2]; 2];
    for (axis, [falling, rising]) in edges.iter_mut().enumerate() {
        let onward = [Heading::South, Heading::East][axis];
        for line in 0..=SIDE {
            let squares: [Position; SIDE] =
                array::from_fn(|lane| State::in_tile(tile, axis, line, lane).at);
            for (lane, after) in squares.into_iter().enumerate() {
                let before = after.wrapping_step(onward.reverse());
                if grid.is_open(before) && grid.is_open(after) {
                    rising[line].0[lane] = lane_cost(grid.listed_cost(before, onward));
                    falling[line].0[lane] = lane_cost(grid.listed_cost(after, onward.reverse()));
                }
            }
        }
    }
    edges
}
