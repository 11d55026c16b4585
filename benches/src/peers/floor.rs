//! A map as flat arrays, for the peers that take turn costs and step costs.

use turnwise::{Grid, Heading, Position};

/// Squares in reading order, inside a border of walls.
pub(crate) struct Floor {
    width: usize,
    pub(super) open: Vec<bool>,
    /// By square and heading. 0 where there is no step.
    pub(super) step_costs: Vec<u8>,
}

impl Floor {
    /// # Panics
    /// If a step costs over 255.
    pub(crate) fn new(grid: &Grid) -> Self {
        let width = grid.cols() as usize + 2;
        let squares = (grid.rows() as usize + 2) * width;
        let mut floor =
            Self { width, open: vec![false; squares], step_costs: vec![0; 4 * squares] };
        for at in (0..grid.rows())
            .flat_map(|row| (0..grid.cols()).map(move |col| Position::new(row, col)))
        {
            let square = floor.square(at);
            floor.open[square] = grid.is_open(at);
            for heading in Heading::ALL {
                let cost = grid.step_cost(at, heading).unwrap_or(0).try_into();
                floor.step_costs[4 * square + heading as usize] = cost.expect("steps are cheap");
            }
        }
        floor
    }

    #[inline]
    pub(crate) fn square(&self, at: Position) -> usize {
        (at.row as usize + 1) * self.width + at.col as usize + 1
    }

    /// What a step adds to a square, by heading, with wrapping.
    #[inline]
    pub(super) fn steps(&self) -> [usize; 4] {
        [self.width.wrapping_neg(), 1, self.width, usize::MAX]
    }
}
