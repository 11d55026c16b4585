//! Rides a list of moves, one at a time.

use std::fmt;

use super::{Move, Ride, State, is_open};
use crate::compass::Shown;
use crate::{Heading, Place};

/// The first thing wrong with a ride. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Fault {
    /// The `start` is a wall, or off the grid.
    BlockedStart { start: Place },
    /// The ride begins with the heading `found` and not the one `wanted`.
    WrongFacing { found: Heading, wanted: Heading },
    /// The move with this `number`, counting from 1, runs `into` a wall or off the grid.
    Blocked { number: usize, into: Place },
    /// The ride ends at `found` and not at the `goal`.
    WrongEnd { found: Place, goal: Place },
    /// It ends `steps` past the first colour of its `wheel`.
    WrongColour { steps: usize, wheel: usize },
    /// It ends with the heading `found` and not the one `wanted`.
    WrongArrival { found: Heading, wanted: Heading },
}

/// The cost of `moves`, begun with `heading`, if they are a legal way to make `ride`.
///
/// # Errors
/// The first [`Fault`] along the way.
pub fn replay(
    grid: &[Vec<bool>],
    ride: &Ride,
    heading: Heading,
    moves: impl IntoIterator<Item = Move>,
) -> Result<u64, Fault> {
    if !is_open(grid, ride.start) {
        return Err(Fault::BlockedStart { start: ride.start });
    }
    if let Some(wanted) = ride.facing.filter(|&wanted| wanted != heading) {
        return Err(Fault::WrongFacing { found: heading, wanted });
    }
    let mut state = State { at: ride.start, heading, colour: 0 };
    let mut cost = 0;
    for (number, taken) in (1..).zip(moves) {
        state = ride.after(state, taken);
        cost += ride.cost_of(taken);
        if !is_open(grid, state.at) {
            return Err(Fault::Blocked { number, into: state.at });
        }
    }
    if state.at != ride.goal {
        return Err(Fault::WrongEnd { found: state.at, goal: ride.goal });
    }
    if state.colour != 0 {
        return Err(Fault::WrongColour { steps: state.colour, wheel: ride.wheel });
    }
    if let Some(wanted) = ride.arrive.filter(|&wanted| wanted != state.heading) {
        return Err(Fault::WrongArrival { found: state.heading, wanted });
    }
    Ok(cost)
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BlockedStart { start } => {
                write!(f, "the ride starts at {}, which is not an open square", Shown(start))
            }
            Self::WrongFacing { found, wanted } => {
                write!(f, "the ride starts facing {found}, but it must face {wanted}")
            }
            Self::Blocked { number, into } => {
                write!(f, "move {number} steps to {}, which is not an open square", Shown(into))
            }
            Self::WrongEnd { found, goal } => {
                write!(f, "the ride ends at {}, but the target is {}", Shown(found), Shown(goal))
            }
            Self::WrongColour { steps, wheel } => write!(
                f,
                "the ride ends on the wrong colour: its steps number {steps} more than a multiple of {wheel}"
            ),
            Self::WrongArrival { found, wanted } => {
                write!(f, "the ride ends facing {found}, but it must face {wanted}")
            }
        }
    }
}

impl std::error::Error for Fault {}
