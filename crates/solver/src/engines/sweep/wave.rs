//! One sweep across many tiles, in which only those near the front are active.

use super::Phase;
use super::active_tiles::{ActiveTile, ActiveTiles, EPOCH};
use super::layer::{Layer, first_arrivals};
use super::plane::{Plane, SIDE, blocks_of, has_wide_vectors};
use crate::buffers::clear_with_room;
use crate::engines::contract::GaveUp;
use crate::geometry::Headings;
use crate::simd::{Backend, Simd, vectorize};
use crate::stats::Tally;
use crate::{Grid, Position};

#[derive(Default)]
pub(super) struct Wave {
    pub(super) tiles: ActiveTiles,
    active: Vec<ActiveTile>,
    store: Store,
}

/// The planes of every tile activated so far.
#[derive(Default)]
struct Store {
    /// The layers of each tile.
    depth: usize,
    /// The open squares, by slot.
    open: Vec<Plane>,
    /// The states, by phase, slot and layer.
    layers: [Vec<Layer>; 2],
    /// For routes: the first arrivals, likewise.
    trail: [Vec<Layer>; 2],
}

impl Store {
    /// Adds a slot with no riders.
    #[inline(always)]
    fn push(&mut self, open: Plane, keep_trail: bool) -> u32 {
        self.open.push(open);
        for layers in self.layers.iter_mut().chain(self.trail.iter_mut().filter(|_| keep_trail)) {
            layers.resize(self.open.len() * self.depth, Layer::EMPTY);
        }
        self.open.len() as u32 - 1
    }
}

/// What is the same for every tile in one second. As constants, these compile to straight code.
#[derive(Clone, Copy)]
struct Second {
    phase: Phase,
    depth: usize,
    keep_trail: bool,
    /// The time, if it ends an epoch.
    ends_epoch: Option<u32>,
}

impl Wave {
    /// The most memory that a sweep without a trail can take.
    pub(super) fn bytes_needed(grid: &Grid, depth: usize) -> usize {
        let per_tile =
            ActiveTiles::BYTES_PER_TILE + size_of::<Plane>() + 2 * depth * size_of::<Layer>();
        tile_count(grid) * per_tile
    }

    /// Lays tiles that never close over `grid`, with room for all of them to be active.
    pub(super) fn cover(&mut self, grid: &Grid, depth: usize, keep_trail: bool) {
        self.tiles.cover(grid);
        let (Store { open, layers, trail, .. }, slots) = (&mut self.store, tile_count(grid) + 1);
        clear_with_room(open, slots);
        for layers in layers.iter_mut().chain(trail.iter_mut().filter(|_| keep_trail)) {
            clear_with_room(layers, slots * depth);
        }
    }

    pub(super) fn first_arrivals(&self, position: Position, layer: usize) -> Headings {
        let layer = self.first_layer(self.tiles.tile_of(position)) + layer;
        first_arrivals(self.store.trail.each_ref().map(|layers| &layers[layer]), position)
    }

    #[inline(always)]
    fn first_layer(&self, tile: u32) -> usize {
        self.tiles.slot(tile) * self.store.depth
    }

    #[inline(always)]
    fn begin_epoch<S: Simd>(&mut self, simd: S, grid: &Grid, time: u32, keep_trail: bool) {
        self.tiles.begin_epoch(
            time,
            &mut self.active,
            #[inline(always)]
            |corner| self.store.push(Plane::of_open_squares(simd, grid, corner), keep_trail),
        );
    }

    #[cfg_attr(optimised, inline(always))]
    fn advance<S: Simd>(&mut self, simd: S, second: Second) {
        let Second { phase, depth, keep_trail, ends_epoch } = second;
        let Store { open, layers: [even, odd], trail, .. } = &mut self.store;
        let (before, after) = if phase.even_horizontal { (even, odd) } else { (odd, even) };
        let (open, before, after) = (&open[..], &before[..], &mut after[..]);
        let layers_of = |slot: u32| slot as usize * depth..slot as usize * depth + depth;
        for &ActiveTile { tile, slot, around } in &self.active {
            let [north, east, south, west] = around;
            let (north, east) = (&before[layers_of(north)], &before[layers_of(east)]);
            let (south, west) = (&before[layers_of(south)], &before[layers_of(west)]);
            let (here, after) = (&before[layers_of(slot)], &mut after[layers_of(slot)]);
            let mut trail = keep_trail.then(|| &mut trail[phase.index()][layers_of(slot)]);
            let (open, mut front) = (open[slot as usize], Plane::EMPTY.half(simd, 0));
            let around = |layer: usize| [&north[layer], &east[layer], &south[layer], &west[layer]];
            let (mut last, mut behind) = (depth - 1, here[depth - 1].load(simd).on_half(1));
            for layer in 0..depth {
                let (own, around) = (here[layer].load(simd), [around(last), around(layer)]);
                let now = own.advanced(phase.next(), behind, Some(around), &open);
                front |= now.beyond(after[layer].load(simd));
                after[layer] = now.store();
                if let Some(trail) = &mut trail {
                    trail[layer].add_arrivals(simd, own.squares(), now);
                }
                (last, behind) = (layer, own.on_half(1));
            }
            if let Some(time) = ends_epoch {
                self.tiles.activate_near(tile, blocks_of(front), time);
            }
        }
    }

    /// The states that the active tiles hold in `phase`.
    fn count_states(&self, phase: Phase) -> usize {
        let layers = |active: &ActiveTile| {
            &self.store.layers[phase.index()][self.first_layer(active.tile)..][..self.store.depth]
        };
        self.active.iter().map(layers).map(Layer::count_states).sum()
    }
}

fn tile_count(grid: &Grid) -> usize {
    grid.rows().div_ceil(SIDE) as usize * grid.cols().div_ceil(SIDE) as usize
}

/// Runs a [`Wave`] whose tiles are laid out. Gives the time and the headings of the first arrivals
/// on `goal` in the first layer.
pub(super) struct Sweep<'a> {
    pub(super) wave: &'a mut Wave,
    pub(super) grid: &'a Grid,
    pub(super) depth: usize,
    pub(super) start: Position,
    pub(super) start_layer: usize,
    pub(super) openings: Headings,
    pub(super) goal: Position,
    pub(super) keep_trail: bool,
    /// It gives up at this time.
    pub(super) deadline: u32,
    pub(super) tally: &'a mut Tally,
}

impl Sweep<'_> {
    pub(super) fn run(self, isa: Backend) -> Result<Option<(u32, Headings)>, GaveUp> {
        vectorize!(isa, in 256 bits, |simd| self.specialise(simd))
    }

    /// As constants, these unroll the common cases and take the trail out of their loops.
    #[inline(always)]
    fn specialise<S: Simd>(self, simd: S) -> Result<Option<(u32, Headings)>, GaveUp> {
        let (depth, keep_trail) = (self.depth, self.keep_trail);
        if depth == 1 && !keep_trail {
            self.run_as(simd, 1, false)
        } else if const { has_wide_vectors::<S>() } && depth == 5 && !keep_trail {
            self.run_as(simd, 5, false)
        } else {
            self.run_as(simd, depth, keep_trail)
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn run_as<S: Simd>(
        self,
        simd: S,
        depth: usize,
        keep_trail: bool,
    ) -> Result<Option<(u32, Headings)>, GaveUp> {
        let Self { wave, grid, start, start_layer, openings, goal, deadline, tally, .. } = self;
        wave.store.depth = depth;
        wave.store.open.clear();
        wave.store.layers.iter_mut().for_each(Vec::clear);
        wave.store.push(Plane::EMPTY, keep_trail);

        let (start_tile, goal_tile) = (wave.tiles.tile_of(start), wave.tiles.tile_of(goal));
        let first = Layer::of(simd, start, openings);
        let front = first.load(simd).beyond(Layer::EMPTY.load(simd));
        wave.tiles.activate_near(start_tile, blocks_of(front), 0);
        wave.begin_epoch(simd, grid, 0, keep_trail);
        let (mut phase, layer) = (Phase::holding(start, openings), wave.first_layer(start_tile));
        wave.store.layers[phase.index()][layer + start_layer] = first;
        tally.level(|| wave.count_states(phase));

        let mut time = 0;
        while !wave.active.is_empty() {
            (time, phase) = (time + 1, phase.next());
            let counted = tally.0.map_or(0, |_| wave.count_states(phase));
            let second = |phase, ends_epoch| Second {
                phase: Phase::BOTH[phase],
                depth,
                keep_trail,
                ends_epoch,
            };
            match (phase.even_horizontal, time % EPOCH == 0) {
                (false, false) => wave.advance(simd, second(0usize, None)),
                (true, false) => wave.advance(simd, second(1, None)),
                (false, true) => wave.advance(simd, second(0, Some(time))),
                (true, true) => wave.advance(simd, second(1, Some(time))),
            }
            tally.level(|| wave.count_states(phase) - counted);

            let slot = wave.tiles.slot(goal_tile);
            if slot != 0 {
                let layer = &wave.store.layers[phase.index()][slot * depth];
                if layer.holds(goal) {
                    return Ok(Some((time, layer.headings_at(goal, phase))));
                }
            }
            if time % EPOCH == 0 {
                if time >= deadline {
                    return Err(GaveUp);
                }
                wave.begin_epoch(simd, grid, time, keep_trail);
            }
        }
        Ok(None)
    }
}
