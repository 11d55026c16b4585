//! An open field, crossed from near one corner to near the opposite one.

use turnwise::{MonocycleMaze, Position};

use super::canvas::Canvas;
use crate::{Size, dice::Dice};

pub(super) fn draw(dice: &mut Dice, size: Size) -> MonocycleMaze {
    let mut canvas = Canvas::solid(dice, size);
    canvas.paint(|_| true);
    let size = canvas.size();
    let (start, inset, last) = (dice.near_origin(size), dice.near_origin(size), size.last());
    canvas.finish(start, Position::new(last.row - inset.row, last.col - inset.col))
}
