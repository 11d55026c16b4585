//! The plain sweep, on 8 x 8 squares in one word. For a ride of a few squares it is done before a
//! [`Board`](super::Board) is set up.

use crate::bitset::low_bits;
use crate::engines::contract::GaveUp;
use crate::geometry::Headings;
use crate::{Grid, Position, Rider, Trip};

const SIDE: u32 = 8;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << (SIDE - 1);
const FIRST_ROW: u64 = 0xff;
const LAST_ROW: u64 = FIRST_ROW << (SIDE * (SIDE - 1));

/// Ends this close both fit inside the *rim*: the squares from which a step can leave.
const NEAR: u32 = SIDE - 3;

/// The least that it takes from the rim to a square inside it by way of the outside: a step out, two
/// turns and two steps in.
const BY_THE_OUTSIDE: u32 = 5;

/// A longer ride is left to the engines.
const PATIENCE: u32 = 32;

/// The least cost of a `trip` whose moves all cost 1, unless a ride beyond these squares could matter.
#[inline]
pub(in crate::engines) fn ride_in_a_pocket(
    grid: &Grid,
    trip: &Trip,
) -> Result<Option<u64>, GaveUp> {
    if trip.start.manhattan(trip.goal) > NEAR {
        return Err(GaveUp);
    }
    sweep(grid, trip)
}

fn sweep(grid: &Grid, trip: &Trip) -> Result<Option<u64>, GaveUp> {
    let before = |one: u32, other: u32| (one + other).div_ceil(2).saturating_sub(SIDE / 2);
    let corner =
        Position::new(before(trip.start.row, trip.goal.row), before(trip.start.col, trip.goal.col));
    let square = |at: Position| 1u64 << (SIDE * (at.row - corner.row) + at.col - corner.col);
    let (first, on_grid) = (grid.cell(corner), low_bits(SIDE.min(grid.cols() - corner.col)));
    let row = |row: u32| {
        (grid.open().window(first + row as usize * grid.stride()) & on_grid) << (SIDE * row)
    };
    let open: u64 = (0..SIDE.min(grid.rows() - corner.row)).map(row).sum();
    let unless_the_edge = |line: u64, at: u32| if at > 0 { line } else { 0 };
    let rim = unless_the_edge(FIRST_ROW, corner.row)
        | unless_the_edge(FIRST_COLUMN, corner.col)
        | LAST_ROW
        | LAST_COLUMN;
    let reached = flood(square(trip.start), open);
    if reached & square(trip.goal) == 0 {
        return if reached & rim == 0 { Ok(None) } else { Err(GaveUp) };
    }

    let only = |headings: Headings, at| {
        [0, 1, 2, 3].map(|heading| square(at) * u64::from(headings.0 >> heading & 1))
    };
    let goals = only(Headings::matching(trip.arrive), trip.goal);
    let states = &mut [[0; 4]; Rider::MAX_WHEEL as usize][..trip.rider.wheel() as usize];
    states[0] = only(Headings::matching(trip.facing), trip.start);
    let (mut time, mut until) = (0, PATIENCE);
    while time < until {
        let (mut behind, mut held) = (states[states.len() - 1], 0);
        for planes in &mut *states {
            let [north, east, south, west] = *planes;
            let (vertical, horizontal) = (north | south, east | west);
            let [a, b, c, d] = std::mem::replace(&mut behind, *planes);
            *planes = [
                horizontal | a >> SIDE & open,
                vertical | b << 1 & !FIRST_COLUMN & open,
                horizontal | c << SIDE & open,
                vertical | d >> 1 & !LAST_COLUMN & open,
            ];
            held |= vertical | horizontal;
        }
        if held & rim != 0 {
            until = until.min(time + BY_THE_OUTSIDE);
        }
        time += 1;
        if states[0].iter().zip(goals).any(|(riders, goal)| riders & goal != 0) {
            return Ok(Some(time.into()));
        }
    }
    Err(GaveUp)
}

/// The `open` squares that are connected to those `reached`.
fn flood(mut reached: u64, open: u64) -> u64 {
    loop {
        let across = reached << 1 & !FIRST_COLUMN | reached >> 1 & !LAST_COLUMN;
        let further = reached | (across | reached << SIDE | reached >> SIDE) & open;
        if further == reached {
            return reached;
        }
        reached = further;
    }
}
