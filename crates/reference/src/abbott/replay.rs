//! Walks a route through an arrow maze, sign by sign.

use std::fmt;

use super::{Maze, Turn};
use crate::compass::Shown;
use crate::{Heading, Place};

/// The first thing wrong with a route. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Fault {
    /// The route lacks even the first step.
    TooShort,
    /// It begins at `found` and not at the `entrance`.
    WrongStart { found: Place, entrance: Place },
    /// Its first step goes to `found`, where the entrance's `heading` leads to `forced`.
    WrongFirstStep { found: Place, heading: Heading, forced: Place },
    /// It goes `from` one place `to` another that is not a neighbour.
    Jump { from: Place, to: Place },
    /// It turns back `at` an intersection.
    UTurn { at: Place },
    /// It arrives `at` an intersection with `heading`, and takes a `turn` that no sign allows.
    Forbidden { at: Place, heading: Heading, turn: Turn },
    /// It goes on after reaching the `goal`.
    PastGoal { goal: Place },
    /// It ends at `found` and not at the `goal`.
    WrongEnd { found: Place, goal: Place },
}

/// Checks that `route`, entrance included, is legal. It need not be the shortest.
///
/// # Errors
/// The first [`Fault`] along the route.
pub fn replay(maze: &Maze, route: &[Place]) -> Result<(), Fault> {
    let allows = |at, heading, turn| maze.signs.contains(&(at, heading, turn));
    replay_by((maze.entrance, maze.heading), maze.goal, route.iter().copied(), allows)
}

/// Like [`replay`], for a maze in any form that can say whether it `allows` a turn.
///
/// # Errors
/// The first [`Fault`] along the route.
#[doc(hidden)]
pub fn replay_by(
    (entrance, mut heading): (Place, Heading),
    goal: Place,
    mut route: impl Iterator<Item = Place>,
    allows: impl Fn(Place, Heading, Turn) -> bool,
) -> Result<(), Fault> {
    let (start, second) = route.next().zip(route.next()).ok_or(Fault::TooShort)?;
    if start != entrance {
        return Err(Fault::WrongStart { found: start, entrance });
    }
    let mut at = heading.step(entrance);
    if second != at {
        return Err(Fault::WrongFirstStep { found: second, heading, forced: at });
    }
    for next in route {
        if at == goal {
            return Err(Fault::PastGoal { goal });
        }
        if heading.right().right().step(at) == next {
            return Err(Fault::UTurn { at });
        }
        let taken = Turn::ALL.into_iter().find(|turn| turn.apply(heading).step(at) == next);
        let turn = taken.ok_or(Fault::Jump { from: at, to: next })?;
        if !allows(at, heading, turn) {
            return Err(Fault::Forbidden { at, heading, turn });
        }
        (at, heading) = (next, turn.apply(heading));
    }
    if at == goal { Ok(()) } else { Err(Fault::WrongEnd { found: at, goal }) }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooShort => f.write_str("the route lacks the forced first step"),
            Self::WrongStart { found, entrance } => {
                let (found, entrance) = (Shown(found), Shown(entrance));
                write!(f, "the route starts at {found}, but the entrance is {entrance}")
            }
            Self::WrongFirstStep { found, heading, forced } => {
                let (found, forced) = (Shown(found), Shown(forced));
                write!(f, "the first step must go {heading} to {forced}, but it goes to {found}")
            }
            Self::Jump { from, to } => {
                write!(f, "{} is not one step from {}", Shown(to), Shown(from))
            }
            Self::UTurn { at } => {
                write!(f, "the route makes a U-turn at {}, which no sign allows", Shown(at))
            }
            Self::Forbidden { at, heading, turn } => {
                let turn = ["going straight on", "a left turn", "a right turn"][turn as usize];
                write!(f, "the sign at {} forbids {turn} when heading {heading}", Shown(at))
            }
            Self::PastGoal { goal } => {
                write!(f, "the route goes on after reaching the goal at {}", Shown(goal))
            }
            Self::WrongEnd { found, goal } => {
                write!(f, "the route ends at {}, but the goal is {}", Shown(found), Shown(goal))
            }
        }
    }
}

impl std::error::Error for Fault {}
