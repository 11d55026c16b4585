//! For each colour, the open squares that no window has reached on it.
//!
//! They are kept in strips as wide as a tile. Each quarter of a plane (one half's even or odd rows)
//! runs down the whole strip, so a window on any block is two unaligned loads and a shift.

use fearless_simd::prelude::*;

use super::BlockAt;
use super::paused::States;
use crate::buffers::grow_zeroed;
use crate::engines::sweep::plane::{Blocks, Half, Plane, SIDE};
use crate::{Grid, Position};

/// The side of a tile in blocks.
const TILE: usize = SIDE as usize / 2;

#[derive(Default)]
pub(super) struct Unvisited {
    /// By strip, colour, quarter and row of blocks.
    lanes: Vec<u16>,
    /// The lanes of one quarter of a strip, and those of a whole strip.
    height: usize,
    strip: usize,
    wheel: usize,
    /// Whether a tile has been copied from the grid, by strip and row. A short ride needs few.
    ready: Vec<bool>,
    tiles: [usize; 2],
}

impl Unvisited {
    pub(super) fn bytes_needed(grid: &Grid, wheel: usize) -> usize {
        let [down, across] = tiles(grid);
        across * (down + wheel * 4 * height(down) * size_of::<u16>())
    }

    /// Makes every open square of `grid` unvisited.
    pub(super) fn cover(&mut self, grid: &Grid, wheel: usize) {
        let [down, across] = tiles(grid);
        (self.tiles, self.height, self.wheel) = ([down, across], height(down), wheel);
        self.strip = wheel * 4 * self.height;
        grow_zeroed(&mut self.lanes, across * self.strip);
        self.ready.clear();
        self.ready.resize(down * across, false);
    }

    /// The corner of the window on the bottom right tile. None lies further down or across.
    #[inline(always)]
    pub(super) fn last_corner(&self) -> BlockAt {
        [((self.tiles[0] - 1) * TILE) as u32, ((self.tiles[1] - 1) * TILE) as u32]
    }

    /// Copies from the grid the tiles under the window at `corner` that have not been yet.
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(&mut self, simd: S, grid: &Grid, [top, left]: BlockAt) {
        let spanned = |line: u32| [line as usize / TILE, (line as usize).div_ceil(TILE)];
        let ([upper, lower], [west, east], down) = (spanned(top), spanned(left), self.tiles[0]);
        let tiles = [[upper, west], [lower, west], [upper, east], [lower, east]];
        let mut missing = 0u32;
        for (index, [row, col]) in tiles.into_iter().enumerate() {
            missing |=
                u32::from(!std::mem::replace(&mut self.ready[col * down + row], true)) << index;
        }
        while missing != 0 {
            let [row, col] = tiles[missing.trailing_zeros() as usize % 4];
            missing &= missing - 1;
            let corner = Position::new(row as u32 * SIDE, col as u32 * SIDE);
            let open = Plane::of_open_squares(simd, grid, corner);
            for index in 0..4 * self.wheel {
                let quarter = &open.0.as_flattened()[index % 4 * TILE..][..TILE];
                let first = col * self.strip + index * self.height + row * TILE;
                self.lanes[first..first + TILE].copy_from_slice(quarter);
            }
        }
    }

    /// Where the window at `corner` begins in its two strips, and how far into the first it lies.
    #[inline(always)]
    fn locate(&self, [top, left]: BlockAt) -> ([usize; 2], u32) {
        let first = |strip: usize| strip * self.strip + top as usize;
        ([first(left as usize / TILE), first((left as usize).div_ceil(TILE))], left % TILE as u32)
    }

    /// Fills a plane for each colour with the window at `corner`.
    #[inline(always)]
    pub(super) fn load<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        corner: BlockAt,
        to: &mut [Plane],
    ) {
        self.prepare(simd, grid, corner);
        let (([west, east], shift), lanes) = (self.locate(corner), &self.lanes[..]);
        for (colour, plane) in to.iter_mut().enumerate() {
            for half in 0..2 {
                let even = (4 * colour + 2 * half) * self.height;
                let west = load_half(simd, lanes, west + even, self.height);
                let east = load_half(simd, lanes, east + even, self.height);
                plane.0[half] = (west >> shift | east << 1 << (15 - shift)).to_array();
            }
        }
    }

    /// Removes the squares of `states`, which are those of the window at `corner`.
    #[inline(always)]
    pub(super) fn strike<S: Simd>(
        &mut self,
        simd: S,
        corner: BlockAt,
        states: &States,
        wheel: usize,
    ) {
        let (([west, east], shift), height) = (self.locate(corner), self.height);
        let lanes = &mut self.lanes[..];
        for colour in 0..wheel {
            for half in 0..2 {
                let (held, even) =
                    (states.squares(simd, colour, half), (4 * colour + 2 * half) * height);
                clear_half(lanes, west + even, height, held << shift);
                clear_half(lanes, east + even, height, held >> 1 >> (15 - shift));
            }
        }
    }
}

#[inline(always)]
fn load_half<S: Simd>(simd: S, lanes: &[u16], even: usize, height: usize) -> Half<S> {
    let odd = Blocks::from_slice(simd, &lanes[even + height..][..TILE]);
    Blocks::from_slice(simd, &lanes[even..][..TILE]).combine(odd)
}

#[inline(always)]
fn clear_half<S: Simd>(lanes: &mut [u16], even: usize, height: usize, squares: Half<S>) {
    let (even_rows, odd_rows) = squares.split();
    for (first, rows) in [(even, even_rows), (even + height, odd_rows)] {
        let lanes = &mut lanes[first..][..TILE];
        (Blocks::from_slice(rows.simd, lanes) & !rows).store_slice(lanes);
    }
}

/// The tiles down and across.
fn tiles(grid: &Grid) -> [usize; 2] {
    [grid.rows(), grid.cols()].map(|side| side.div_ceil(SIDE) as usize)
}

/// A long quarter takes an odd number of cache lines, or those of a window would share a few sets.
fn height(tiles_down: usize) -> usize {
    if tiles_down < 8 { tiles_down * TILE } else { (tiles_down.div_ceil(2) | 1) * 2 * TILE }
}
