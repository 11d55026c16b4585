//! What a step costs, where that is not 1.

use crate::{Error, Grid, Heading, Position};

/// The cost of each step on a [`Grid`]. A cost of 0 forbids the step.
///
/// ```
/// use turnwise::{Grid, Heading, Position, StepCosts};
///
/// // A one-way aisle: each square can be left only to the east, for 3.
/// let costs = StepCosts::Leaving([0, 3, 0, 0].repeat(5));
/// let aisle = Grid::from_fn(1, 5, |_| true)?.with_step_costs(costs)?;
/// assert_eq!(aisle.step_cost(Position::new(0, 2), Heading::East), Some(3));
/// assert_eq!(aisle.step_cost(Position::new(0, 2), Heading::West), None);
/// # Ok::<(), turnwise::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepCosts {
    /// One cost for every step.
    Uniform(u32),
    /// The cost of entering each square, indexed by `row * cols + col`.
    Entering(Vec<u32>),
    /// The cost of leaving each square to the north, east, south and west, indexed by
    /// `(row * cols + col) * 4 + heading`.
    Leaving(Vec<u32>),
}

impl StepCosts {
    /// The cost of a step between two squares of `grid`, or 0.
    #[inline(always)]
    pub(crate) fn of(&self, grid: &Grid, from: Position, heading: Heading) -> u32 {
        match self {
            Self::Uniform(cost) => *cost,
            Self::Entering(costs) => costs[grid.square(from.wrapping_step(heading))],
            Self::Leaving(costs) => costs[grid.square(from) * 4 + heading as usize],
        }
    }
}

/// Step costs that fit a grid, with the range of those that a ride can pay.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CheckedCosts {
    pub(crate) costs: StepCosts,
    pub(crate) least: u32,
    pub(crate) most: u32,
}

impl CheckedCosts {
    pub(crate) fn new(grid: &Grid, costs: StepCosts) -> Result<Self, Error> {
        let (expected, found) = match &costs {
            &StepCosts::Uniform(cost) => return Ok(Self { costs, least: cost, most: cost }),
            StepCosts::Entering(costs) => (grid.squares() as u64, costs.len() as u64),
            StepCosts::Leaving(costs) => (4 * grid.squares() as u64, costs.len() as u64),
        };
        if found != expected {
            return Err(Error::StepCostCount { expected, found });
        }
        let (mut least, mut most) = (u32::MAX, 0);
        for row in 0..grid.rows() {
            for from in (0..grid.cols()).map(|col| Position::new(row, col)) {
                let cell = grid.cell(from);
                for (heading, step) in Heading::ALL.into_iter().zip(grid.steps()) {
                    if grid.open().get(cell) & grid.open().get(cell.wrapping_add_signed(step)) {
                        let cost = costs.of(grid, from, heading);
                        (least, most) = (least.min(cost.wrapping_sub(1)), most.max(cost));
                    }
                }
            }
        }
        Ok(Self { costs, least: least.wrapping_add(1), most })
    }
}
