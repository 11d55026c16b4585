//! Turns the two costs on each square, one for each axis, into a table with one for each heading.
//!
//! A rider who faces south has just turned, or has stepped from the square above facing south:
//!
//! ```text
//!   south(square) = min(horizontal(square) + turn cost, south(square above) + step)
//! ```
//!
//! That is a running minimum down each column, and the other headings are alike. A pass from the
//! last tile to the first carries north and west across the borders. A pass the other way carries
//! south and east, and writes the table.

use fearless_simd::prelude::*;

use super::body::Body;
use super::field::{Field, Setting};
use super::lanes::{Lane, Line, Plane, SIDE};
use super::terrain::Steps;
use super::tiling::{State, Tile, Way};
use crate::simd::vectorize;
use crate::table_query::{Direction, Entry, Output, convert, with_output};
use crate::{Error, Grid, Heading, Position, TableQuery};

#[derive(Default)]
pub(super) struct Expansion<L> {
    /// By slot and heading: the costs on the line by which that heading leaves the tile.
    exits: Vec<[Line<L>; 4]>,
    /// Sorted by tile.
    ends: Vec<(Tile, Position)>,
    /// The heading with which the search leaves them.
    heading: Option<Heading>,
}

impl<L: Lane> Expansion<L> {
    /// Uses up the costs in `field`. None in the table is over `ceiling`.
    pub(super) fn write(
        &mut self,
        field: &mut Field<L>,
        setting: &Setting<'_, L>,
        (grid, query): (&Grid, &TableQuery<'_>),
        ceiling: u64,
        output: &mut Output<'_>,
    ) -> Result<(), Error> {
        self.exits.clear();
        self.exits.try_reserve(field.bodies.len()).map_err(|_| Error::OutOfMemory)?;
        self.exits.resize(field.bodies.len(), [Line::INFINITE; 4]);
        self.ends.clear();
        self.ends.extend(query.ends.iter().map(|&at| (State { at, axis: 0 }.tile(), at)));
        self.ends.sort_unstable();
        self.heading = query.heading.map(|heading| query.direction.along(heading));
        vectorize!(setting.isa, |simd| self.passes(simd, field, setting, grid, ceiling, output))
    }

    #[inline(always)]
    fn passes<S: Simd>(
        &mut self,
        simd: S,
        field: &mut Field<L>,
        setting: &Setting<'_, L>,
        grid: &Grid,
        ceiling: u64,
        output: &mut Output<'_>,
    ) -> Result<(), Error> {
        let (mut scratch, mut planes) = (Body::INFINITE.0, [[Line::INFINITE; SIDE]; 4]);
        for tile in setting.region.tiles().rev() {
            let slot = field.slot(tile);
            if slot != 0 {
                turn(simd, &mut field.bodies[slot], setting.turn_cost);
                let steps = setting.terrain.steps(simd, tile, setting.direction, &mut scratch);
                self.carry(simd, field, setting, (tile, steps), Heading::North, &mut planes);
                self.carry(simd, field, setting, (tile, steps), Heading::West, &mut planes);
            }
        }
        let mut rows = [[L::UNREACHABLE; 4 * SIDE]; SIDE];
        for tile in setting.region.tiles() {
            let corner = State::in_tile(tile, 0, 0, 0).at;
            if field.slot(tile) == 0 {
                let rows = &[[L::UNREACHABLE; 4 * SIDE]; SIDE];
                with_output!(output, |table| write_tile(grid, corner, rows, 0, table))?;
                continue;
            }
            let steps = setting.terrain.steps(simd, tile, setting.direction, &mut scratch);
            self.carry(simd, field, setting, (tile, steps), Heading::North, &mut planes);
            self.carry(simd, field, setting, (tile, steps), Heading::East, &mut planes);
            self.carry(simd, field, setting, (tile, steps), Heading::South, &mut planes);
            self.carry(simd, field, setting, (tile, steps), Heading::West, &mut planes);
            interleave(simd, &planes, setting.direction, &mut rows);
            with_output!(output, |table| write_tile(grid, corner, &rows, ceiling, table))?;
        }
        Ok(())
    }

    /// Fills the plane of `heading` with its running minimum through one tile.
    #[cfg_attr(optimised, inline(always))]
    fn carry<S: Simd>(
        &mut self,
        simd: S,
        field: &Field<L>,
        setting: &Setting<'_, L>,
        (tile, steps): (Tile, Steps<'_, L>),
        heading: Heading,
        planes: &mut [Plane<L>; 4],
    ) {
        let (way, slot, plane) =
            (Way::of(heading), field.slot(tile), &mut planes[heading as usize]);
        *plane = field.bodies[slot].0[way.axis];
        if self.heading.is_none_or(|only| only == heading) {
            let ends = &self.ends[self.ends.partition_point(|&(other, _)| other < tile)..];
            for &(_, at) in ends.iter().take_while(|&&(other, _)| other == tile) {
                let (line, lane) = State { at, axis: way.axis }.place();
                plane[line].0[lane] = L::truncate(0);
            }
        }
        let behind = setting.region.neighbour(tile, Way::of(heading.reverse()));
        let behind = behind.map_or(0, |tile| field.slot(tile));
        let mut carried = self.exits[behind][heading as usize].load(simd);
        for i in 0..SIDE {
            let i = if way.rising { i } else { SIDE - 1 - i };
            let step = steps[way.axis][usize::from(way.rising)][i].load(simd);
            carried = plane[i].load(simd).min(carried.saturating_add(step));
            plane[i].store(carried);
        }
        self.exits[slot][heading as usize].store(carried);
    }
}

/// Replaces each axis's costs by those of turning onto it.
#[cfg_attr(optimised, inline(always))]
fn turn<S: Simd, L: Lane>(simd: S, body: &mut Body<L>, turn_cost: u64) {
    let turned = [L::transpose(simd, &body.0[1]), L::transpose(simd, &body.0[0])];
    for (line, turned) in body.0.as_flattened_mut().iter_mut().zip(turned.as_flattened()) {
        line.store(turned.saturating_add(L::splat(simd, turn_cost)));
    }
}

/// From a plane for each of the search's headings, to rows with the rider's four on each square.
#[cfg_attr(optimised, inline(always))]
fn interleave<S: Simd, L: Lane>(
    simd: S,
    planes: &[Plane<L>; 4],
    direction: Direction,
    rows: &mut [[L; 4 * SIDE]; SIDE],
) {
    let [north, east, south, west] = Heading::ALL.map(|h| &planes[direction.along(h) as usize]);
    let (east, west) = (L::transpose(simd, east), L::transpose(simd, west));
    for (i, row) in rows.iter_mut().enumerate() {
        let vertical = north[i].load(simd).interleave(south[i].load(simd));
        let horizontal = east[i].interleave(west[i]);
        let (left, right) =
            (vertical.0.interleave(horizontal.0), vertical.1.interleave(horizontal.1));
        for (out, four) in row.chunks_exact_mut(SIDE).zip([left.0, left.1, right.0, right.1]) {
            four.store_slice(out);
        }
    }
}

#[inline(always)]
fn write_tile<L: Lane, T: Entry>(
    grid: &Grid,
    corner: Position,
    rows: &[[L; 4 * SIDE]; SIDE],
    ceiling: u64,
    table: &mut [T],
) -> Result<(), Error> {
    let too_dear = |cost: &L| cost.finite() >= Some(T::UNREACHABLE.into());
    if ceiling >= T::UNREACHABLE.into() && rows.as_flattened().iter().any(too_dear) {
        return Err(Error::too_narrow::<T>());
    }
    let (height, width) = (grid.rows() - corner.row, (grid.cols() - corner.col) as usize);
    for (i, row) in rows.iter().enumerate().take(height as usize) {
        let out = &mut table[4 * (grid.square(corner) + i * grid.cols() as usize)..];
        // Apart, so that the usual case has a fixed length.
        if width >= SIDE {
            copy(row, &mut out[..4 * SIDE]);
        } else {
            copy(row, &mut out[..4 * width]);
        }
    }
    Ok(())
}

#[inline(always)]
fn copy<L: Lane, T: Entry>(row: &[L], out: &mut [T]) {
    for (out, &cost) in out.iter_mut().zip(row) {
        *out = convert(cost);
    }
}
