//! Another family, often with its entrance, heading and goal moved.

use turnwise::{AbbottMaze, Heading};

use super::board::{assemble, from_one};
use super::{ABBOTT, LIMITS};
use crate::family::{any_judge_size, any_maze};
use crate::{Size, dice::Dice};

/// How many families it draws from. Fixed, so that a new family changes no seed's mazes.
const FAMILIES: usize = 8;

pub(super) fn draw(dice: &mut Dice, size: Option<Size>) -> AbbottMaze {
    let size = size.unwrap_or_else(|| any_judge_size(dice, &LIMITS));
    let maze = any_maze(dice, &ABBOTT[..FAMILIES], size, [30, 90]);
    if dice.coin() {
        return maze;
    }
    let (entrance, goal) = (dice.position(size), dice.position(size));
    let inward = Heading::ALL.into_iter().filter(|&heading| size.step(entrance, heading).is_some());
    let heading = dice.pick(inward).expect("a maze has two intersections");
    assemble(from_one(entrance), heading, from_one(goal), maze.intersections())
}
