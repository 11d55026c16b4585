//! Builds queries from the fuzzer's bytes.
//!
//! A maze starts as one of the generators' families, and is then edited. A few bytes so give a
//! long corridor, and a changed byte gives a changed wall. Any bytes at all make a valid query.

use std::sync::Arc;

use arbitrary::{Result, Unstructured};
use turnwise::{Grid, Heading, Position, Rider, Trip};
use turnwise_generators::{Family, Options, Size};

use super::arrows;
use super::errands::errands;
use super::floor::Floor;
use crate::Query;

pub(super) fn monocycle(bytes: &mut Unstructured<'_>) -> Result<Vec<Query>> {
    Ok(vec![monocycle_query(bytes)?])
}

pub(super) fn abbott(bytes: &mut Unstructured<'_>) -> Result<Vec<Query>> {
    Ok(vec![arrows::maze(bytes)?.into()])
}

/// A few queries on one grid, for which a solver keeps its preparation.
pub(super) fn routing(bytes: &mut Unstructured<'_>) -> Result<Vec<Query>> {
    if bytes.int_in_range(0..=2)? == 2 {
        return errands(bytes);
    }
    let floor = Floor::new(bytes)?;
    let grid = Arc::new(floor.grid());
    let mut queries = vec![query(bytes, &grid, floor.ends)?];
    for _ in 0..bytes.int_in_range(0..=2)? {
        let ends = [floor.mostly_open_square(bytes)?, floor.mostly_open_square(bytes)?];
        queries.push(query(bytes, &grid, ends)?);
    }
    Ok(queries)
}

/// Mazes of every kind and size in a row.
pub(super) fn reuse(bytes: &mut Unstructured<'_>) -> Result<Vec<Query>> {
    let kinds = [monocycle, routing, abbott, abbott_again, monocycle];
    let mut queries = Vec::new();
    for _ in 0..bytes.int_in_range(2..=4)? {
        queries.extend(bytes.choose(&kinds)?(bytes)?);
    }
    Ok(queries)
}

/// One arrow maze with its ends or a sign varied, so that what a search leaves behind lies in the way.
fn abbott_again(bytes: &mut Unstructured<'_>) -> Result<Vec<Query>> {
    let builders = [arrows::trail, arrows::maze];
    let maze = bytes.choose(&builders)?(bytes)?;
    let turned = arrows::with_another_heading(bytes, &maze)?;
    let (first, second) =
        (arrows::with_another_goal(bytes, &maze)?, arrows::with_another_goal(bytes, &maze)?);
    let broken = arrows::with_a_gap(bytes, &maze)?;
    Ok(vec![turned.into(), first.into(), maze.into(), broken.into(), second.into()])
}

fn monocycle_query(bytes: &mut Unstructured<'_>) -> Result<Query> {
    let floor = Floor::new(bytes)?;
    let trip = Trip::new(floor.ends[0], floor.ends[1]).ridden_by(Rider::MONOCYCLE);
    Ok(Query::Ride(floor.grid().into(), trip))
}

fn query(bytes: &mut Unstructured<'_>, grid: &Arc<Grid>, ends: [Position; 2]) -> Result<Query> {
    let ([start, goal], grid) = (ends, grid.clone());
    // Most engines take only a turn cost of 1.
    let turn_cost = match bytes.int_in_range(0..=7)? {
        0..=3 => 1,
        4 | 5 => bytes.int_in_range(0..=12)?,
        6 => bytes.int_in_range(0..=10_000)?,
        _ => u32::MAX >> bytes.int_in_range(0..=16)?,
    };
    let arrive = heading_or_any(bytes)?;
    let wheel = match bytes.int_in_range(0..=6)? {
        0 | 1 => 1,
        2 => return Ok(Query::Table { grid, goal, arrive, turn_cost }),
        // The default table is the one whose search starts on both axes.
        3 => return Ok(Query::Table { grid, goal, arrive: None, turn_cost: 1 }),
        _ => bytes.int_in_range(1..=Rider::MAX_WHEEL)?,
    };
    let rider = Rider::new(wheel, turn_cost).expect("the wheel is in range");
    let trip = Trip::new(start, goal).ridden_by(rider).arriving(arrive);
    Ok(Query::Ride(grid, trip.facing(heading_or_any(bytes)?)))
}

pub(super) fn heading_or_any(bytes: &mut Unstructured<'_>) -> Result<Option<Heading>> {
    Ok(Heading::ALL.get(bytes.int_in_range(0..=5)?).copied())
}

/// A size of at least two squares. The naive search takes time in proportion to the area, so most
/// sizes are small or thin, and only a few have a second long side.
pub(super) fn size(bytes: &mut Unstructured<'_>) -> Result<Size> {
    let edge = |bytes: &mut Unstructured<'_>, edges: &[u32]| {
        Ok(bytes.choose(edges)? - 2 + bytes.int_in_range(0..=7)?)
    };
    let (long, short) = match bytes.int_in_range(0..=31)? {
        0..=11 => (bytes.int_in_range(2..=10)?, bytes.int_in_range(1..=10)?),
        12..=16 => (bytes.int_in_range(2..=32)?, bytes.int_in_range(1..=25)?),
        17..=26 => (edge(bytes, &[8, 16, 32, 64, 128])?, bytes.int_in_range(1..=7)?),
        27 | 28 => (bytes.int_in_range(33..=288)?, bytes.int_in_range(1..=5)?),
        29 | 30 => (edge(bytes, &[32, 32, 64])?, edge(bytes, &[32])?),
        _ => (edge(bytes, &[64])?, edge(bytes, &[16, 32, 64])?),
    };
    Ok(if bytes.arbitrary()? { Size::new(long, short) } else { Size::new(short, long) })
}

/// A maze of one of `families`.
pub(super) fn generated<M>(
    bytes: &mut Unstructured<'_>,
    families: &[Family<M>],
    size: Size,
) -> Result<M> {
    // `mixed` adds nothing to the others, and `longest` may search for its maze.
    let constructed =
        families.iter().filter(|family| !["mixed", "longest"].contains(&family.name()));
    let mut choices: Vec<_> = constructed.collect();
    // The families with a density vary the most, and fit every size.
    let dense = *choices.iter().find(|family| family.density().is_some()).expect("one has");
    choices.extend([dense].repeat(choices.len() / 3));

    let family = *bytes.choose(&choices)?;
    let seed = bytes.arbitrary::<u16>()?.into();
    let spread = f64::from(bytes.int_in_range(0..=60u8)?) / 100.0 - 0.3;
    let draw = |family: &Family<M>| {
        let density = family.density().map(|usual| (usual + spread).clamp(0.0, 1.0));
        family.mazes(Options::default().size(size).density(density), seed).ok()?.next()
    };
    Ok(draw(family).or_else(|| draw(dense)).expect("it fits every size"))
}
