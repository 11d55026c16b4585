//! What a grid is made of, estimated from a few patches so that the cost does not grow with it.

use crate::bitset::low_bits;
use crate::simd::{Backend, vectorize};
use crate::{Grid, Position};

const PATCH: u32 = 32;
const MOST_PATCHES: u32 = 12;

/// Counts scaled to the whole grid. Each patch is taken to have walls around it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct GridSample {
    pub(super) squares: f32,
    pub(super) open: f32,
    /// Pairs of open neighbours.
    pub(super) edges: f32,
    /// Open blocks of 2 x 2 squares.
    pub(super) blocks: f32,
    pub(super) junctions: f32,
    pub(super) corners: f32,
    /// The corners that have another beside them in their row, as those of a staircase do.
    pub(super) stairs: f32,
    /// The patches that it would take to cover the grid.
    pub(super) tiles: f32,
    /// The shorter side of the grid.
    pub(super) breadth: f32,
}

impl GridSample {
    /// Whether there are more loops round walls than separate regions, by Euler's formula.
    pub(super) fn has_many_loops(&self) -> bool {
        self.edges - self.open - self.blocks > 0.0
    }

    /// Whether it may well have no loop at all.
    pub(super) fn looks_like_a_tree(&self) -> bool {
        self.blocks == 0.0 && self.edges < self.open
    }

    /// The mean width of a passage: twice the area over the perimeter.
    pub(super) fn width(&self) -> f32 {
        self.open / (2.0 * self.open - self.edges).max(1.0)
    }

    pub(super) fn corner_share(&self) -> f32 {
        self.corners / self.open.max(1.0)
    }

    pub(super) fn of(grid: &Grid, isa: Backend) -> Self {
        vectorize!(isa, |_| Self::count(grid))
    }

    #[inline(always)]
    fn count(grid: &Grid) -> Self {
        let (rows, cols) = (grid.rows().min(PATCH), grid.cols().min(PATCH));
        // Half of those along the side of a square grid.
        let tiles = grid.rows().div_ceil(PATCH) * grid.cols().div_ceil(PATCH);
        let patches = (tiles as f32).sqrt() as u32 / 2;
        let patches = patches.clamp(1, MOST_PATCHES);
        let mut counts = [0; 6];
        for patch in 1..=patches {
            // The R2 sequence spreads evenly, and falls in with no pattern of rows or columns.
            let place = |step: u32, room: u32| {
                ((u64::from(patch.wrapping_mul(step)) * u64::from(room)) >> 32) as u32
            };
            let top = place(0xc13f_a9a9, grid.rows() - rows);
            let first = grid.cell(Position::new(top, place(0x91e1_0da5, grid.cols() - cols)));
            let mut bits = [0; PATCH as usize + 2];
            for (row, bits) in bits[1..=rows as usize].iter_mut().enumerate() {
                *bits = (grid.open().window(first + row * grid.stride()) & low_bits(cols)) as u32;
            }
            for row in 0..PATCH as usize {
                let kinds = classify(bits[row], bits[row + 1], bits[row + 2]);
                for (count, kind) in counts.iter_mut().zip(kinds) {
                    *count += kind;
                }
            }
        }
        let scale = grid.squares() as f32 / (patches * rows * cols) as f32;
        let [open, edges, blocks, junctions, corners, stairs] = counts;
        let scaled = |count: u32| count as f32 * scale;
        Self {
            squares: grid.squares() as f32,
            open: scaled(open),
            edges: scaled(edges),
            blocks: scaled(blocks),
            junctions: scaled(junctions),
            corners: scaled(corners),
            stairs: scaled(stairs),
            tiles: tiles as f32,
            breadth: grid.rows().min(grid.cols()) as f32,
        }
    }
}

/// Whether a few rows of a small grid already have too many open blocks of 2 x 2 squares for a maze
/// of corridors. It takes a tenth of the time of a [`GridSample`].
pub(super) fn has_open_ground(grid: &Grid) -> bool {
    const ROWS: u32 = 4;
    const BLOCKS: u32 = 8;
    let Some(spare_rows) = grid.rows().checked_sub(ROWS) else { return false };
    let first = grid.cell(Position::new(spare_rows / 2, 0));
    let pairs: [u64; ROWS as usize] = std::array::from_fn(|row| {
        let open = grid.open().window(first + row * grid.stride()) & low_bits(grid.cols());
        open & open >> 1
    });
    pairs.windows(2).map(|rows| (rows[0] & rows[1]).count_ones()).sum::<u32>() >= BLOCKS
}

/// The counts for one row, in the order of the fields from `open` on.
#[inline(always)]
fn classify(north: u32, open: u32, south: u32) -> [u32; 6] {
    let (west, east) = (open << 1, open >> 1);
    let through = open & (north & south | west & east);
    let bent = open & (north | south) & (west | east);
    let (corners, down) = (bent & !through, open & south);
    [
        open.count_ones(),
        down.count_ones() + (open & east).count_ones(),
        (down & down >> 1).count_ones(),
        (bent & through).count_ones(),
        corners.count_ones(),
        (corners & (corners << 1 | corners >> 1)).count_ones(),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(rows: u32, cols: u32, is_open: impl FnMut(Position) -> bool) -> GridSample {
        GridSample::of(&Grid::from_fn(rows, cols, is_open).unwrap(), Backend::default())
    }

    #[test]
    fn a_small_grid_is_counted_exactly() {
        let GridSample { open, edges, blocks, junctions, corners, stairs, .. } =
            sample(3, 4, |at| at != Position::new(0, 2));
        assert_eq!([open, edges, blocks], [11.0, 14.0, 4.0]);
        assert_eq!([junctions, corners, stairs], [6.0, 4.0, 2.0]);
    }

    #[test]
    fn the_sample_covers_all_of_a_large_grid() {
        for quarter in 0..4 {
            let across = sample(1000, 1000, |at| at.row / 250 == quarter);
            let down = sample(1000, 1000, |at| at.col / 250 == quarter);
            for open in [across.open, down.open] {
                assert!((150_000.0..350_000.0).contains(&open), "{open} in quarter {quarter}");
            }
        }
    }

    #[test]
    fn pillars_make_loops_and_lanes_do_not() {
        let pillars = sample(200, 200, |at| at.row % 8 != 0 || at.col % 8 != 0);
        let lanes = sample(200, 200, |at| at.row % 4 != 0);
        assert!(pillars.has_many_loops() && !lanes.has_many_loops());
        assert!((2.5..3.0).contains(&lanes.width()) && !lanes.looks_like_a_tree());
        assert!(sample(200, 200, |at| at.row % 2 == 0 || at.col == 0).looks_like_a_tree());
    }
}
