//! What a grid is made of, estimated from a sample so that the cost does not grow with the grid.

use crate::Grid;
use crate::engines::shapes::Shapes;
use crate::simd::{Backend, vectorize};

/// A large grid is sampled in this many stretches of this many words.
const STRETCHES: usize = 16;
const STRETCH: usize = 8;

/// With a loop for this many open squares, a maze no longer winds like a tree.
const SQUARES_PER_LOOP: f32 = 20.0;

/// Counts of squares, scaled to the whole grid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct GridSample {
    pub(super) open: f32,
    pub(super) corners: f32,
    pub(super) junctions: f32,
    /// Pairs of open neighbours beyond those that a tree would have.
    pub(super) loops: f32,
}

impl GridSample {
    /// 1 for a maze without loops, falling to 0 when there is one in [`SQUARES_PER_LOOP`].
    pub(super) fn winding(&self) -> f32 {
        (1.0 - SQUARES_PER_LOOP * self.loops / self.open.max(1.0)).max(0.0)
    }

    pub(super) fn corner_share(&self) -> f32 {
        self.corners / self.open.max(1.0)
    }

    pub(super) fn of(grid: &Grid, isa: Backend) -> Self {
        vectorize!(isa, up to avx2, |_| Self::count(grid))
    }

    #[inline(always)]
    fn count(grid: &Grid) -> Self {
        let words = Shapes::words(grid);
        let (stretches, length) = match words.len() {
            all if all <= STRETCHES * STRETCH => (1, all),
            _ => (STRETCHES, STRETCH),
        };
        let (mut open, mut corners, mut junctions, mut joins) = (0, 0, 0, 0);
        for stretch in 0..stretches as u32 {
            // Steps of the golden ratio spread evenly, and fall in with no pattern of rows.
            let share = u64::from(stretch.wrapping_add(1).wrapping_mul(0x9e37_79b9));
            let first = words.start + ((share * (words.len() - length) as u64) >> 32) as usize;
            for shapes in Shapes::of(grid, first..first + length) {
                open += shapes.open.count_ones();
                corners += shapes.corners.count_ones();
                junctions += shapes.junctions.count_ones();
                joins += shapes.joined[0].count_ones() + shapes.joined[1].count_ones();
            }
        }
        let scale = words.len() as f32 / (stretches * length) as f32;
        Self {
            open: open as f32 * scale,
            corners: corners as f32 * scale,
            junctions: junctions as f32 * scale,
            loops: joins.saturating_sub(open) as f32 * scale,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_grid_is_counted_exactly() {
        let sample = GridSample::of(&Grid::from_fn(3, 4, |_| true).unwrap(), Backend::default());
        assert_eq!(sample, GridSample { open: 12.0, corners: 4.0, junctions: 8.0, loops: 5.0 });
    }

    #[test]
    fn the_sample_covers_all_of_a_large_grid() {
        for quarter in 0..4 {
            let grid = Grid::from_fn(1000, 1000, |at| at.row / 250 == quarter).unwrap();
            let GridSample { open, junctions, loops, .. } =
                GridSample::of(&grid, Backend::default());
            for count in [open, junctions, loops] {
                assert!((180_000.0..320_000.0).contains(&count), "{count} in quarter {quarter}");
            }
        }
    }
}
