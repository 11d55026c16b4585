//! Turns a plane that is stored by row into one that is stored by column.

use super::run_ends::RunEnds;
use crate::bitset::{BitSet, low_bits};
use crate::{Grid, Position};

/// The distance in bits from one column to the next, such that 32 rows never straddle two words.
#[inline(always)]
pub(super) fn column_stride(grid: &Grid) -> u32 {
    grid.rows().next_power_of_two().min(grid.rows().next_multiple_of(32))
}

/// Fills `by_column`, in which a square is bit `col * column_stride + row`.
#[inline(always)]
pub(super) fn transpose(grid: &Grid, by_row: &RunEnds, by_column: &mut BitSet) {
    let (rows, cols) = (grid.rows() as usize, grid.cols() as usize);
    let stride = column_stride(grid) as usize;
    by_column.reset(cols * stride);
    for top in (0..rows).step_by(32) {
        for left in (0..cols).step_by(32) {
            let corner = grid.cell(Position::new(top as u32, left as u32));
            let on_grid = low_bits((cols - left) as u32) as u32;
            let mut block = [0; 32];
            for (row, bits) in block.iter_mut().enumerate().take(rows - top) {
                *bits = by_row.window(corner + row * grid.stride()) as u32 & on_grid;
            }
            if block == [0; 32] {
                continue;
            }
            swap_quadrants::<16>(&mut block, 0x0000_ffff);
            swap_quadrants::<8>(&mut block, 0x00ff_00ff);
            swap_quadrants::<4>(&mut block, 0x0f0f_0f0f);
            swap_quadrants::<2>(&mut block, 0x3333_3333);
            swap_quadrants::<1>(&mut block, 0x5555_5555);
            for (col, bits) in (left..cols).zip(block) {
                let first = col * stride + top;
                *by_column.word_at(first) |= u64::from(bits) << (first % 64);
            }
        }
    }
}

/// In every square of side `2 * HALF`, swaps the top right quadrant with the bottom left.
#[inline(always)]
fn swap_quadrants<const HALF: usize>(block: &mut [u32; 32], left_halves: u32) {
    let before = *block;
    for (row, bits) in block.iter_mut().enumerate() {
        let other = before[row ^ HALF];
        *bits = match row & HALF {
            0 => *bits & left_halves | (other & left_halves) << HALF,
            _ => *bits & !left_halves | (other & !left_halves) >> HALF,
        };
    }
}
