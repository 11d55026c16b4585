//! Every turn is allowed: the most signs that a maze can have.

use turnwise::AbbottMaze;

use super::random;
use crate::{Size, dice::Dice};

pub(super) fn draw(dice: &mut Dice, size: Size) -> AbbottMaze {
    random::draw(dice, size, 1.0)
}
