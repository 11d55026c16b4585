//! Answers a trip from the labels.

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use super::{Labels, Side, TileLayout, ones};
use crate::engines::minplus::body::{Axes, Body};
use crate::engines::minplus::lanes::{Lane, Line, SIDE};
use crate::engines::minplus::runs::Runs;
use crate::engines::minplus::tiling::{Tile, Way};
use crate::simd::{Backend, vectorize};
use crate::table_query::Direction;
use crate::{Grid, Trip};

/// The scratch buffers of a lookup.
#[derive(Default)]
pub(crate) struct Lookup {
    /// The start, and the goal.
    ends: [End; 2],
    bounds: Vec<Bounds>,
}

/// For 16 shared blocks, costs that no ride through the block is under.
#[derive(Clone, Copy)]
struct Bounds {
    whole: Line<u16>,
    /// The part from the block to the goal.
    rest: Line<u16>,
}

/// The tiles in which one end has seeds, each settled alone. A run can span several.
#[derive(Default)]
struct End {
    runs: Runs,
    tiles: Vec<(Tile, Axes)>,
    bodies: Vec<Body<u16>>,
    /// For each of them, the cost of each portal.
    portals: Vec<[u16; 4 * SIDE]>,
    dearest_seed: u64,
}

/// One of those tiles, with its labels.
#[derive(Clone, Copy)]
struct Labelled<'a> {
    layout: &'a TileLayout,
    side: &'a Side,
    portals: &'a [u16],
}

impl Lookup {
    /// The least cost of a trip between open squares, for the labels' rider. `None` if 16 bits
    /// cannot tell.
    pub(crate) fn cost(
        &mut self,
        labels: &Labels,
        grid: &Grid,
        trip: &Trip,
        isa: Backend,
    ) -> Option<Option<u64>> {
        let [start, goal] = &mut self.ends;
        start.runs.walk(grid, &[trip.start], trip.facing, Direction::Forward, labels.turn_cost);
        goal.runs.walk(grid, &[trip.goal], trip.arrive, Direction::Backward, labels.turn_cost);
        let meeting = start.runs.meet(&goal.runs);
        let known = meeting.map_or(u16::MAX, |(cost, _)| u16::saturate(cost));
        vectorize!(isa, up to avx2, |simd| match self.least(simd, labels, known).finite() {
            Some(cost) => Some(Some(cost)),
            None => (meeting.is_none() && self.nothing_saturated(simd, labels, grid)).then_some(None),
        })
    }

    #[inline(always)]
    fn least<S: Simd>(&mut self, simd: S, labels: &Labels, mut best: u16) -> u16 {
        let [start, goal] = &mut self.ends;
        start.settle(simd, labels, Direction::Forward);
        goal.settle(simd, labels, Direction::Backward);
        for first in 0..start.tiles.len() {
            for last in 0..goal.tiles.len() {
                if start.tiles[first].0 == goal.tiles[last].0 {
                    best = best.min(within_tile(simd, &start.bodies[first], &goal.bodies[last]));
                }
                let from = start.labelled(labels, first, 0);
                let to = goal.labelled(labels, last, labels.sides.len() - 1);
                best = through_hubs(simd, labels, [from, to], &mut self.bounds, best);
            }
        }
        best
    }

    #[inline(always)]
    fn nothing_saturated<S: Simd>(&self, simd: S, labels: &Labels, grid: &Grid) -> bool {
        let mut total = labels.turn_cost.max(grid.most_step().into());
        for end in &self.ends {
            total += end.dearest_seed.max(Body::largest(simd, &end.bodies)) + labels.ceiling;
        }
        total < u16::INFINITY
    }
}

impl End {
    #[inline(always)]
    fn settle<S: Simd>(&mut self, simd: S, labels: &Labels, direction: Direction) {
        self.tiles.clear();
        self.bodies.clear();
        self.dearest_seed = 0;
        self.runs.for_each_seed(
            #[inline(always)]
            |state, cost| {
                if self.tiles.last().is_none_or(|&(tile, _)| tile != state.tile()) {
                    self.tiles.push((state.tile(), 0));
                    self.bodies.extend(std::iter::once_with(|| Body::INFINITE));
                }
                let last = self.tiles.len() - 1;
                self.tiles[last].1 |= 1 << state.axis;
                self.bodies[last].lower(state, cost);
                self.dearest_seed = self.dearest_seed.max(cost);
            },
        );
        self.portals.resize(self.tiles.len(), [0; 4 * SIDE]);
        let mut scratch = Body::INFINITE.0;
        for ((&(tile, fresh), body), portals) in
            self.tiles.iter().zip(&mut self.bodies).zip(&mut self.portals)
        {
            let steps = labels.terrain.steps(simd, tile, direction, &mut scratch);
            body.settle(simd, steps, labels.turn_cost, fresh);
            let borders = Way::ALL.map(|way| body.0[way.axis][way.last_line()].0);
            let places = ones(labels.tiles[labels.terrain.tiles.index(tile)].portals);
            for (cost, place) in portals.iter_mut().zip(places) {
                *cost = borders.as_flattened()[place];
            }
        }
    }

    #[inline(always)]
    fn labelled<'a>(&'a self, labels: &'a Labels, number: usize, side: usize) -> Labelled<'a> {
        let layout = &labels.tiles[labels.terrain.tiles.index(self.tiles[number].0)];
        let portals = &self.portals[number][..layout.portal_count()];
        Labelled { layout, side: &labels.sides[side], portals }
    }
}

#[inline(always)]
fn within_tile<S: Simd>(simd: S, from_start: &Body<u16>, to_goal: &Body<u16>) -> u16 {
    let mut least = u16x16::splat(simd, u16::MAX);
    for (first, rest) in from_start.0.as_flattened().iter().zip(to_goal.0.as_flattened()) {
        least = least.min(first.load(simd).saturating_add(rest.load(simd)));
    }
    least.reduce_min()
}

/// Opens the shared blocks by rising bound, while that is under the best cost so far.
#[inline(always)]
fn through_hubs<S: Simd>(
    simd: S,
    labels: &Labels,
    [from, to]: [Labelled<'_>; 2],
    bounds: &mut Vec<Bounds>,
    mut best: u16,
) -> u16 {
    let list = |tile: &TileLayout| &labels.blocks[tile.first_block..][..tile.blocks];
    let blocks = list(from.layout);
    let shared = blocks.iter().zip(list(to.layout)).take_while(|(a, b)| a == b).count();
    bounds.clear();
    for first in (0..shared).step_by(SIDE) {
        let (mut group, rest) =
            (Bounds { whole: Line::INFINITE, rest: Line::INFINITE }, to.least_bases(simd, first));
        let whole = from.least_bases(simd, first).saturating_add(rest);
        let is_shared = u16::COUNTING.load(simd).simd_lt((shared - first).min(SIDE) as u16);
        group.whole.store::<S>(is_shared.select(whole, u16x16::splat(simd, u16::MAX)));
        group.rest.store::<S>(rest);
        bounds.push(group);
    }
    loop {
        let (mut least, mut lowest) = (best, None);
        for (index, group) in bounds.iter().enumerate() {
            let bound = group.whole.load(simd).reduce_min();
            if bound < least {
                (least, lowest) = (bound, Some(index));
            }
        }
        let Some(index) = lowest else { return best };
        let group = &mut bounds[index];
        let lane = group.whole.load(simd).simd_eq(least).to_bitmask().trailing_zeros() as usize;
        group.whole.0[lane] = u16::MAX;
        let (number, rest) = (index * SIDE + lane, group.rest.0[lane]);
        let id = blocks[number] as usize;
        let first = from.hubs(simd, number, id, best - rest);
        let last = to.hubs(simd, number, id, best - (least - rest));
        best = best.min(first.saturating_add(last).reduce_min());
    }
}

impl Labelled<'_> {
    /// For the 16 blocks from `first` on, the cost between this end and the block's nearest hub.
    #[inline(always)]
    fn least_bases<S: Simd>(&self, simd: S, first: usize) -> u16x16<S> {
        let mut least = u16x16::splat(simd, u16::MAX);
        for (&cost, bases) in
            self.portals.iter().zip(&self.side.bases[self.layout.bases_of(first)..])
        {
            least = least.min(bases.load(simd).saturating_add(cost));
        }
        least
    }

    /// The cost between this end and each hub of the tile's block `number`, which is block `id`.
    /// Only costs under `limit` matter, so most portals' patterns are never read.
    #[inline(always)]
    fn hubs<S: Simd>(&self, simd: S, number: usize, id: usize, limit: u16) -> u16x16<S> {
        let bases = &self.side.bases[self.layout.bases_of(number)..];
        let patterns = &self.side.patterns[self.layout.patterns_of(number)..];
        let dictionary = &self.side.dictionaries[id];
        let (mut useful, mut count) = ([(0, 0); 4 * SIDE], 0);
        for ((&cost, bases), &pattern) in self.portals.iter().zip(bases).zip(patterns) {
            let base = cost.saturating_add(bases.0[number % SIDE]);
            useful[count % (4 * SIDE)] = (base, pattern);
            count += usize::from(base < limit);
        }
        let mut least = u16x16::splat(simd, u16::MAX);
        for &(base, pattern) in &useful[..count] {
            least = least.min(dictionary[usize::from(pattern)].load(simd).saturating_add(base));
        }
        least
    }
}
