//! Picks an engine for each search. Only speed and memory depend on the choice.

use super::junction::Junction;
use super::shapes::Shapes;
use super::sweep::{Board, Tiles};
use super::{Engine, Engines, Job, Search};
use crate::Grid;
use crate::grid::GridId;
use crate::simd::{Kernel, Simd};

/// The census of the last grid.
#[derive(Default)]
pub(super) struct Auto(Option<(GridId, Census)>);

/// How many open squares a grid has, of each shape.
#[derive(Clone, Copy, Default)]
struct Census {
    open: usize,
    corners: usize,
    junctions: usize,
}

struct TakeCensus<'a>(&'a Grid);

impl Kernel for TakeCensus<'_> {
    type Output = Census;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Census {
        let mut census = Census::default();
        Shapes::for_each(self.0, |_, shapes| {
            census.open += shapes.open.count_ones() as usize;
            census.corners += shapes.corners.count_ones() as usize;
            census.junctions += shapes.junctions.count_ones() as usize;
        });
        census
    }
}

pub(super) fn search(engines: &mut Engines, job: &mut Job<'_>) -> (Option<u64>, Engine) {
    let Job { grid, trip, .. } = *job;
    if trip.rider.turn_cost() != 1 {
        return engines.search(Engine::Weighted, job);
    }
    let census = match engines.auto.0 {
        Some((id, census)) if id == grid.id() => census,
        _ => engines.auto.0.insert((grid.id(), job.isa.run(TakeCensus(grid)))).1,
    };
    let memory = 5 * grid.squares() + (16 << 20);
    let engine = if census.junctions * 7 <= census.open
        && census.junctions * Junction::BYTES_PER_JUNCTION <= memory
        && engines.junction.accepts(grid, trip).is_ok()
    {
        Engine::Junction
    } else if Board::fits(grid) {
        Engine::Board
    } else if Tiles::bytes_needed(grid, trip) <= memory {
        Engine::Tiles
    } else {
        Engine::Queue
    };
    engines.search(engine, job)
}
