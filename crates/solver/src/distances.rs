//! The cost to one goal from every square and heading.

use crate::{Grid, Heading, Position};

/// The cost to one goal from every square and heading, for a wheel of 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    rows: u32,
    cols: u32,
    table: Table,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Table {
    U32(Vec<u32>),
    U64(Vec<u64>),
}

/// A whole table, indexed by `(row * cols + col) * 4 + heading`. The type's largest value marks
/// a wall, or a square from which the goal cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Costs<'a> {
    /// Every cost is below `u32::MAX`.
    U32(&'a [u32]),
    /// Some cost needs more than 32 bits.
    U64(&'a [u64]),
}

impl Distances {
    pub(crate) fn from_u32(grid: &Grid, costs: Vec<u32>) -> Self {
        Self { rows: grid.rows(), cols: grid.cols(), table: Table::U32(costs) }
    }

    /// Narrows the costs if they all fit.
    pub(crate) fn from_u64(grid: &Grid, costs: Vec<u64>) -> Self {
        if costs.iter().all(|&cost| cost < u32::MAX.into() || cost == u64::MAX) {
            return Self::from_u32(grid, costs.iter().map(|&cost| cost as u32).collect());
        }
        Self { rows: grid.rows(), cols: grid.cols(), table: Table::U64(costs) }
    }

    /// The height of the grid.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// The width of the grid.
    pub fn cols(&self) -> u32 {
        self.cols
    }

    /// The cost from `position`, facing `heading`. `None` if there is no way to the goal, which
    /// includes walls and positions off the grid.
    #[inline]
    pub fn get(&self, position: Position, heading: Heading) -> Option<u64> {
        if position.row >= self.rows || position.col >= self.cols {
            return None;
        }
        let index = (position.row * self.cols + position.col) as usize * 4 + heading as usize;
        match &self.table {
            Table::U32(costs) => (costs[index] != u32::MAX).then(|| costs[index].into()),
            Table::U64(costs) => (costs[index] != u64::MAX).then(|| costs[index]),
        }
    }

    /// Every cost, in the narrower type that holds them all.
    pub fn costs(&self) -> Costs<'_> {
        match &self.table {
            Table::U32(costs) => Costs::U32(costs),
            Table::U64(costs) => Costs::U64(costs),
        }
    }
}
