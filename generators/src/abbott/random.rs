//! Each turn is allowed at random. The route, if there is one, crosses from side to side.

use turnwise::{AbbottMaze, Position};

use super::board::Board;
use crate::{Size, dice::Dice};

pub(super) fn draw(dice: &mut Dice, size: Size, density: f64) -> AbbottMaze {
    let mut board = Board::blank(dice, size);
    board.paint(|_, _, _| dice.chance(density));
    let Size { rows, cols } = board.size();
    board.finish(Position::new(dice.below(rows), 0), Position::new(dice.below(rows), cols - 1))
}
