//! The exact cost of a ride on an endless plane with no walls.
//!
//! Being a true distance in a graph that contains the real one, it never overestimates and never
//! falls by more than a move costs, which is what A* needs.
//!
//! A rider *owes* the steps away from the goal that it must still take to end on colour 0. Each adds
//! two steps to the ride. A step towards the goal leaves the number as it is, so the search keeps it
//! in place of the colour.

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
pub(super) fn estimate(rider: Rider, ahead: i32, aside: i32, owed: u32) -> u64 {
    // A ride that must ever head away from the goal takes two turns, and can do with two.
    let turns = if owed > 0 || ahead < 0 { 2 } else { u64::from(aside != 0) };
    let steps = ahead.unsigned_abs() + aside.unsigned_abs() + 2 * owed;
    u64::from(steps) + turns * u64::from(rider.turn_cost())
}

/// [`estimate`] for a rider who faces `heading`, given what [`ahead`] returned.
#[inline(always)]
pub(super) fn estimate_facing(rider: Rider, ahead: [i32; 4], heading: Heading, owed: u32) -> u64 {
    estimate(rider, ahead[heading as usize], ahead[heading.right() as usize], owed)
}
