//! Whether a walk soon gets far from a square, by Pledge's algorithm: go one way, and at a wall
//! follow it until the turns add up to none. It costs a distance, where a flood costs an area.

use crate::{Grid, Heading, Position};

/// The walk gives up after so many steps for each of the distance.
const STEPS_PER_DISTANCE: u32 = 5;

/// `start` must have an open neighbour.
pub(super) fn gets_far(grid: &Grid, start: Position, distance: u32) -> bool {
    let room = [start.row, grid.cols() - start.col, grid.rows() - start.row, start.col];
    let mut heading = Heading::ALL.into_iter().max_by_key(|&way| room[way as usize]).expect("four");
    let (mut at, mut right_turns) = (start, 0u32);
    for _ in 0..STEPS_PER_DISTANCE * distance {
        if right_turns > 0 {
            (heading, right_turns) = (heading.left(), right_turns - 1);
        }
        let cell = grid.cell(at);
        while !grid.open().get(cell.wrapping_add_signed(grid.steps()[heading as usize])) {
            (heading, right_turns) = (heading.right(), right_turns + 1);
        }
        at = at.wrapping_step(heading);
        if at.manhattan(start) >= distance {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_leaves_a_cup_but_not_a_ring() {
        let start = Position::new(20, 50);
        let in_ring = |at: Position| at.row.abs_diff(20).max(at.col.abs_diff(50)) == 5;
        let ring = Grid::from_fn(100, 100, |at| !in_ring(at)).unwrap();
        let cup = Grid::from_fn(100, 100, |at| !in_ring(at) || at.row == 15).unwrap();
        assert_eq!([gets_far(&cup, start, 40), gets_far(&ring, start, 40)], [true, false]);
    }
}
