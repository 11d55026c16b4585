//! Dead-end filling: the cost of a ride through a small maze without loops, with no search.
//!
//! Filling in the dead ends leaves the one path between the ends, whose squares and corners are
//! then counted. Any ride is that path plus *excursions* that return to where they left it. The
//! wheel fixes how many steps out they must add up to, so only their turns are in question:
//!
//! ```text
//!    ──┬──     two more turns: straight on past a corner of the path, and back
//!      │
//!
//!    ──────    four more: out and back along any straight run
//! ```
//!
//! Excursions from the two ends can take fewer. Every other kind takes at least four, as
//! docs/engines/unit-cost.md shows. So if four are enough, the best of these is exact.

use super::field::Field;
use super::plane::Plane;
use crate::engines::contract::{GaveUp, Job};
use crate::simd::Simd;
use crate::{Grid, Heading, Position};

/// The turns that an excursion along any straight run adds.
const PLAIN_TURNS: usize = 4;

/// The turns that one past a corner of the path adds.
const CORNER_TURNS: usize = 2;

/// The most steps out that an excursion can take, by the turns that it may add.
type Depths = [u32; PLAIN_TURNS];

/// Gives the least cost, unless the maze has a loop or is too cramped for a plain excursion.
#[inline(always)]
pub(super) fn cost<S: Simd>(open: Field<S>, job: &mut Job<'_>) -> Result<Option<u64>, GaveUp> {
    let Job { grid, trip, .. } = *job;
    let pairs = open & open.moved(Heading::East);
    if !(pairs & pairs.moved(Heading::South)).is_empty() {
        return Err(GaveUp);
    }
    let path = find_path(open, open.only(trip.start) | open.only(trip.goal))?;
    let squares = path.store();
    let (Some(first), Some(last)) =
        (way_on(grid, &squares, trip.start), way_on(grid, &squares, trip.goal))
    else {
        return Ok(None);
    };

    let [_, bent] = through_and_bent(path);
    let (corners, behind) = (path & bent, path.moved_each_way());
    let steps = path.len() - 1;
    let turns = trip.opening_turns(first) + corners.len() + trip.closing_turns(last.reverse());
    let detours = trip.rider.detours_needed(steps);

    let mut more_turns = 0;
    if detours > 0 {
        let from_start = end_depths(grid, trip.start, trip.facing, first, detours);
        let backwards = trip.arrive.map(Heading::reverse);
        let from_goal = end_depths(grid, trip.goal, backwards, last, detours);
        let past_corner = longest_run(open, corners, behind, detours);
        more_turns = match fewest_turns(from_start, from_goal, past_corner, detours) {
            Some(turns) => turns,
            None if longest_run(open, path, [path; 4], detours) == detours => PLAIN_TURNS,
            None => return Err(GaveUp),
        };
    }
    job.tally.level(|| steps as usize + 1);
    Ok(Some(u64::from(steps + turns + 2 * detours) + more_turns as u64))
}

/// The one path between `ends`, or just those two if there is none.
#[inline(always)]
fn find_path<S: Simd>(open: Field<S>, ends: Field<S>) -> Result<Field<S>, GaveUp> {
    let core = open.settle(
        #[inline(always)]
        |core| {
            let [through, bent] = through_and_bent(core);
            core & (ends | through | bent)
        },
    );
    let [through, bent] = through_and_bent(core);
    if !(core & through & bent | ends & (through | bent)).is_empty() {
        return Err(GaveUp);
    }
    // The core may still hold rings that no ride can reach.
    Ok(ends.settle(
        #[inline(always)]
        |path| path.spread(core),
    ))
}

/// The squares with neighbours in `set` on opposite sides, and those with some at a right angle.
#[inline(always)]
fn through_and_bent<S: Simd>(set: Field<S>) -> [Field<S>; 2] {
    let [north, east, south, west] = set.moved_each_way();
    [north & south | east & west, (north | south) & (east | west)]
}

/// The heading in which `path` leaves one of its ends.
#[inline(always)]
fn way_on(grid: &Grid, path: &Plane, end: Position) -> Option<Heading> {
    let on_path = |heading: Heading| {
        let next = end.wrapping_step(heading);
        u8::from(grid.contains(next) & path.get(next)) << heading as u8
    };
    let ways: u8 = Heading::ALL.into_iter().map(on_path).sum();
    (ways != 0).then(|| Heading::from_index(ways.trailing_zeros() as usize))
}

/// The longest straight run, up to `most` steps, from one of `squares` that `allows` its heading.
#[inline(always)]
fn longest_run<S: Simd>(
    open: Field<S>,
    squares: Field<S>,
    allows: [Field<S>; 4],
    most: u32,
) -> u32 {
    let mut runners = allows;
    for runners in &mut runners {
        *runners = *runners & squares;
    }
    let mut longest = 0;
    for _ in 0..most {
        for (runners, heading) in runners.iter_mut().zip(Heading::ALL) {
            *runners = runners.moved(heading) & open;
        }
        longest += u32::from(!(runners[0] | runners[1] | runners[2] | runners[3]).is_empty());
    }
    longest
}

/// The excursions from `end`, for a rider who is `facing` one way and must leave by `onward`.
#[inline(always)]
fn end_depths(
    grid: &Grid,
    end: Position,
    facing: Option<Heading>,
    onward: Heading,
    most: u32,
) -> Depths {
    let turns_to = |heading| facing.map_or(0, |facing| facing.turns_to(heading));
    let mut depths = Depths::default();
    for heading in [onward.left(), onward.reverse(), onward.right()] {
        let turns = turns_to(heading) + 2 + heading.reverse().turns_to(onward) - turns_to(onward);
        for (spare, depth) in (0..).zip(depths.iter_mut().skip(turns as usize)) {
            // A corner is turned once each way.
            *depth = reach(grid, grid.cell(end), heading, spare / 2, most).max(*depth);
        }
    }
    depths
}

/// The most steps, up to `most`, that can be ridden from `cell` with so many `corners`.
fn reach(grid: &Grid, cell: usize, heading: Heading, corners: u32, most: u32) -> u32 {
    let next = cell.wrapping_add_signed(grid.steps()[heading as usize]);
    if most == 0 || !grid.open().get(next) {
        return 0;
    }
    let on = |heading, corners| reach(grid, next, heading, corners, most - 1);
    let aside = |corners| on(heading.left(), corners).max(on(heading.right(), corners));
    1 + on(heading, corners).max(corners.checked_sub(1).map_or(0, aside))
}

/// The fewest turns, if below [`PLAIN_TURNS`], for excursions that go `detours` steps out in all.
#[inline(always)]
fn fewest_turns(start: Depths, goal: Depths, past_corner: u32, detours: u32) -> Option<usize> {
    let at_ends = |turns: usize| (0..=turns).map(|some| start[some] + goal[turns - some]).max();
    let with_corner = |turns: usize| Some(at_ends(turns.checked_sub(CORNER_TURNS)?)? + past_corner);
    (0..PLAIN_TURNS).find(|&turns| at_ends(turns).max(with_corner(turns)) >= Some(detours))
}
