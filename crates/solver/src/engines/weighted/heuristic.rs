//! The exact cost of a ride on an endless plane with no walls.
//!
//! Being a true distance in a graph that contains the real one, it is admissible and
//! consistent, which is what A* needs.
//!
//! A *detour* is a step away from the goal, which adds two steps to the ride. The colour fixes how
//! many are needed to end on colour 0. A step towards the goal leaves that number as it is, so the
//! search keeps it in place of the colour.

use crate::{Heading, Position, Rider};

/// How far `goal` lies ahead of a rider on `position`, by heading. Negative if it lies behind.
#[inline(always)]
pub(super) fn ahead(position: Position, goal: Position) -> [i32; 4] {
    let (south, east) =
        (goal.row as i32 - position.row as i32, goal.col as i32 - position.col as i32);
    [-south, east, south, -east]
}

/// The cost still to come for a rider who has the goal this far `ahead` and `aside`.
#[inline(always)]
pub(super) fn heuristic(rider: Rider, ahead: i32, aside: i32, detours: u32) -> u64 {
    // A ride that must ever head away from the goal takes two turns, and can do with two.
    let turns = if detours > 0 || ahead < 0 { 2 } else { u64::from(aside != 0) };
    let steps = ahead.unsigned_abs() + aside.unsigned_abs() + 2 * detours;
    u64::from(steps) + turns * u64::from(rider.turn_cost())
}

/// [`heuristic`] for a rider who faces `heading`, given what [`ahead`] returned.
#[inline(always)]
pub(super) fn heuristic_facing(
    rider: Rider,
    ahead: [i32; 4],
    heading: Heading,
    detours: u32,
) -> u64 {
    heuristic(rider, ahead[heading as usize], ahead[heading.right() as usize], detours)
}
