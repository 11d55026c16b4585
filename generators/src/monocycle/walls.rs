//! Random walls. The target is as far from the start as the walls allow.

use turnwise::MonocycleMaze;

use super::canvas::Canvas;
use crate::{Size, dice::Dice};

/// A start may land in a small pocket, so this many are tried.
const STARTS: usize = 8;

pub(super) fn draw(dice: &mut Dice, size: Size, density: f64) -> MonocycleMaze {
    let mut canvas = Canvas::solid(dice, size);
    canvas.paint(|_| !dice.chance(density));

    let mut start = dice.near_origin(canvas.size());
    let mut best = canvas.flood(start);
    for _ in 1..STARTS {
        if best.squares > size.squares() / 3 {
            break;
        }
        let other = dice.position(canvas.size());
        let flood = canvas.flood(other);
        if flood.squares > best.squares {
            (start, best) = (other, flood);
        }
    }
    canvas.finish_farthest_from(start)
}
