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
    wheel: usize,
    /// The open squares, by slot.
    open: Vec<Plane>,
    /// The states, by phase, slot and colour.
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
            layers.resize(self.open.len() * self.wheel, Layer::EMPTY);
        }
        self.open.len() as u32 - 1
    }
}

/// What is the same for every tile in one second. As constants, these compile to straight code.
#[derive(Clone, Copy)]
struct Second {
    phase: Phase,
    wheel: usize,
    keep_trail: bool,
    /// The time, if it ends an epoch.
    ends_epoch: Option<u32>,
}

impl Wave {
    /// The most memory that a sweep without a trail can take.
    pub(super) fn bytes_needed(grid: &Grid, wheel: u32) -> usize {
        let per_tile = ActiveTiles::BYTES_PER_TILE
            + size_of::<Plane>()
            + 2 * wheel as usize * size_of::<Layer>();
        tile_count(grid) * per_tile
    }

    /// Lays tiles that never close over `grid`, with room for all of them to be active.
    pub(super) fn cover(&mut self, grid: &Grid, wheel: u32, keep_trail: bool) {
        self.tiles.cover(grid);
        let (Store { open, layers, trail, .. }, slots) = (&mut self.store, tile_count(grid) + 1);
        clear_with_room(open, slots);
        for layers in layers.iter_mut().chain(trail.iter_mut().filter(|_| keep_trail)) {
            clear_with_room(layers, slots * wheel as usize);
        }
    }

    pub(super) fn first_arrivals(&self, position: Position, colour: u32) -> Headings {
        let layer = self.first_layer(self.tiles.tile_of(position)) + colour as usize;
        first_arrivals(self.store.trail.each_ref().map(|layers| &layers[layer]), position)
    }

    #[inline(always)]
    fn first_layer(&self, tile: u32) -> usize {
        self.tiles.slot(tile) * self.store.wheel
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
        let Second { phase, wheel, keep_trail, ends_epoch } = second;
        let Store { open, layers: [even, odd], trail, .. } = &mut self.store;
        let (before, after) = if phase.even_horizontal { (even, odd) } else { (odd, even) };
        let (open, before, after) = (&open[..], &before[..], &mut after[..]);
        let colours = |slot: u32| slot as usize * wheel..slot as usize * wheel + wheel;
        for &ActiveTile { tile, slot, around } in &self.active {
            let [north, east, south, west] = around;
            let (north, east) = (&before[colours(north)], &before[colours(east)]);
            let (south, west) = (&before[colours(south)], &before[colours(west)]);
            let (here, after) = (&before[colours(slot)], &mut after[colours(slot)]);
            let mut trail = keep_trail.then(|| &mut trail[phase.index()][colours(slot)]);
            let (open, mut front) = (open[slot as usize], Plane::EMPTY.half(simd, 0));
            let (mut colour, mut held) = (0, here[0].load(simd).squares());
            for behind in (0..wheel).rev() {
                let around = [&north[behind], &east[behind], &south[behind], &west[behind]];
                let riders = here[behind].load(simd);
                let now = riders.advanced(phase.next(), held, Some(around), &open);
                front |= now.beyond(after[colour].load(simd));
                after[colour] = now.store();
                if let Some(trail) = &mut trail {
                    trail[colour].add_arrivals(simd, held, now);
                }
                (colour, held) = (behind, riders.squares());
            }
            if let Some(time) = ends_epoch {
                self.tiles.activate_near(tile, blocks_of(front), time);
            }
        }
    }

    /// The states that the active tiles hold in `phase`.
    fn count_states(&self, phase: Phase) -> usize {
        let layers = |active: &ActiveTile| {
            &self.store.layers[phase.index()][self.first_layer(active.tile)..][..self.store.wheel]
        };
        self.active.iter().map(layers).map(Layer::count_states).sum()
    }
}

fn tile_count(grid: &Grid) -> usize {
    grid.rows().div_ceil(SIDE) as usize * grid.cols().div_ceil(SIDE) as usize
}

/// Runs a [`Wave`] whose tiles are laid out. Gives the time and the headings of the first arrivals
/// on `goal` with colour 0.
pub(super) struct Sweep<'a> {
    pub(super) wave: &'a mut Wave,
    pub(super) grid: &'a Grid,
    pub(super) wheel: u32,
    pub(super) start: Position,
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
        let (wheel, keep_trail) = (self.wheel as usize, self.keep_trail);
        if wheel == 1 && !keep_trail {
            self.run_as(simd, 1, false)
        } else if const { has_wide_vectors::<S>() } && wheel == 5 && !keep_trail {
            self.run_as(simd, 5, false)
        } else {
            self.run_as(simd, wheel, keep_trail)
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn run_as<S: Simd>(
        self,
        simd: S,
        wheel: usize,
        keep_trail: bool,
    ) -> Result<Option<(u32, Headings)>, GaveUp> {
        let Self { wave, grid, start, openings, goal, deadline, tally, .. } = self;
        wave.store.wheel = wheel;
        wave.store.open.clear();
        wave.store.layers.iter_mut().for_each(Vec::clear);
        wave.store.push(Plane::EMPTY, keep_trail);

        let (start_tile, goal_tile) = (wave.tiles.tile_of(start), wave.tiles.tile_of(goal));
        let first = Layer::of(simd, start, openings);
        let front = first.load(simd).beyond(Layer::EMPTY.load(simd));
        wave.tiles.activate_near(start_tile, blocks_of(front), 0);
        wave.begin_epoch(simd, grid, 0, keep_trail);
        let (mut phase, layer) = (Phase::holding(start, openings), wave.first_layer(start_tile));
        wave.store.layers[phase.index()][layer] = first;
        tally.level(|| wave.count_states(phase));

        let mut time = 0;
        while !wave.active.is_empty() {
            (time, phase) = (time + 1, phase.next());
            let counted = tally.0.map_or(0, |_| wave.count_states(phase));
            let second = |phase, ends_epoch| Second {
                phase: Phase::BOTH[phase],
                wheel,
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
                let layer = &wave.store.layers[phase.index()][slot * wheel];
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
