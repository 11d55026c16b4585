//! The search between tiles: a label-correcting search whose nodes are whole tiles.
//!
//! It takes the tile with the least key from a heap, settles it, and passes its four borders on to
//! its neighbours, which are queued if that lowers a cost. Every finite number is the cost of a real
//! ride and numbers only fall, so the order affects nothing but speed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::prelude::*;

use super::aim::Aim;
use super::body::{Axes, Body};
use super::lanes::Lane;
use super::terrain::Terrain;
use super::tiling::{Region, State, Tile, Way};
use crate::buffers::grow_zeroed;
use crate::simd::{Backend, vectorize};
use crate::table_query::Direction;

/// A search gives up after this many sweeps for each tile that it has touched. By then it has taken
/// about as long as Dijkstra's search of those tiles would.
const MOST_SWEEPS_PER_TILE: usize = 400;

/// A heap entry is a key of 32 bits, a number that breaks ties, and a slot. Even the narrowest of
/// the largest grids has under a million tiles.
const SLOT_BITS: u32 = 20;
const LARGEST_TIE: u64 = (1 << (32 - SLOT_BITS)) - 1;

/// Why there is no answer in these lanes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    /// A cost that matters may have saturated.
    Overflow,
    TooManySweeps,
    OutOfMemory,
}

/// What stays the same through a search.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a, L> {
    pub(super) terrain: &'a Terrain<L>,
    /// The search keeps within it.
    pub(super) region: Region,
    pub(super) direction: Direction,
    pub(super) turn_cost: u64,
    pub(super) isa: Backend,
}

/// The tiles that a search has touched. Slot 0 stands for all the others, and stays infinite.
#[derive(Default)]
pub(super) struct Field<L> {
    tiles: Region,
    /// By tile.
    slots: Vec<u32>,
    /// By slot.
    heads: Vec<Head>,
    pub(super) bodies: Vec<Body<L>>,
    heap: BinaryHeap<Reverse<u64>>,
    /// The tiles that the last search settled, counting each time.
    pub(super) visits: usize,
}

#[derive(Clone, Copy)]
struct Head {
    tile: Tile,
    /// The axes lowered since it was last settled. If there are any, it is in the heap under `key`.
    fresh: Axes,
    key: u32,
}

impl<L: Lane> Field<L> {
    /// Makes every cost infinite, in time that follows the tiles touched.
    #[inline]
    pub(super) fn reset(&mut self, tiles: Region) {
        for head in self.heads.iter().skip(1) {
            self.slots[self.tiles.index(head.tile)] = 0;
        }
        self.tiles = tiles;
        grow_zeroed(&mut self.slots, tiles.len());
        self.heads.resize(1, Head { tile: [0, 0], fresh: 0, key: 0 });
        self.bodies.resize_with(1, || Body::INFINITE);
        self.heap.clear();
        self.visits = 0;
    }

    /// Makes room for `tiles`. Growing would copy them, and so touch twice the memory.
    pub(super) fn reserve(&mut self, tiles: usize) -> Result<(), Stop> {
        self.bodies.try_reserve_exact(tiles).map_err(|_| Stop::OutOfMemory)
    }

    pub(super) fn touched(&self) -> impl Iterator<Item = (Tile, &Body<L>)> {
        self.heads.iter().map(|head| head.tile).zip(&self.bodies).skip(1)
    }

    #[inline(always)]
    pub(super) fn slot(&self, tile: Tile) -> usize {
        self.slots[self.tiles.index(tile)] as usize
    }

    #[inline(always)]
    pub(super) fn get(&self, state: State) -> Option<u64> {
        self.bodies[self.slot(state.tile())].get(state).finite()
    }

    /// Starts a ride on `state`. No ride through it totals less than `key`.
    #[inline(always)]
    pub(super) fn seed(&mut self, state: State, cost: u64, key: u64) {
        let slot = self.touch(state.tile());
        self.bodies[slot].lower(state, cost);
        self.queue(slot, state.axis, key, 0);
    }

    /// Runs until no tile is queued, or none that could improve on the aim's best ride.
    pub(super) fn search(
        &mut self,
        setting: &Setting<'_, L>,
        aim: Option<&mut Aim<'_>>,
    ) -> Result<(), Stop> {
        vectorize!(setting.isa, |simd| self.run(simd, setting, aim))
    }

    /// The largest cost that is not infinite.
    pub(super) fn largest(&self, isa: Backend) -> u64 {
        vectorize!(isa, |simd| Body::largest(simd, &self.bodies))
    }

    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        setting: &Setting<'_, L>,
        mut aim: Option<&mut Aim<'_>>,
    ) -> Result<(), Stop> {
        let (mut sweeps, mut scratch) = (0, Body::INFINITE.0);
        while let Some(Reverse(entry)) = self.heap.pop() {
            let (key, slot) = (entry >> 32, entry as usize % (1 << SLOT_BITS));
            if aim.as_ref().is_some_and(|aim| key >= aim.best) {
                break;
            }
            let head = &mut self.heads[slot];
            if head.fresh == 0 || u64::from(head.key) != key {
                continue;
            }
            if aim.is_some() && key >= L::INFINITY {
                return Err(Stop::Overflow);
            }
            let (tile, fresh) = (head.tile, std::mem::take(&mut head.fresh));
            let steps = setting.terrain.steps(simd, tile, setting.direction, &mut scratch);
            sweeps += self.bodies[slot].settle(simd, steps, setting.turn_cost, fresh);
            self.visits += 1;
            if sweeps > MOST_SWEEPS_PER_TILE * self.heads.len() {
                return Err(Stop::TooManySweeps);
            }
            if let Some(aim) = &mut aim {
                aim.read(tile, &self.bodies[slot]);
            }
            let [north, east, south, west] = Way::ALL;
            self.cross(simd, setting, aim.as_deref(), slot, north);
            self.cross(simd, setting, aim.as_deref(), slot, east);
            self.cross(simd, setting, aim.as_deref(), slot, south);
            self.cross(simd, setting, aim.as_deref(), slot, west);
        }
        Ok(())
    }

    /// Steps out of a tile, over one of its borders.
    #[cfg_attr(optimised, inline(always))]
    fn cross<S: Simd>(
        &mut self,
        simd: S,
        setting: &Setting<'_, L>,
        aim: Option<&Aim<'_>>,
        from: usize,
        way: Way,
    ) {
        let Some(tile) = setting.region.neighbour(self.heads[from].tile, way) else { return };
        let step = setting.terrain.crossing(simd, tile, way, setting.direction);
        let border = self.bodies[from].0[way.axis][way.last_line()].load(simd);
        let old = self.bodies[self.slot(tile)].0[way.axis][way.first_line()].load(simd);
        let new = old.min(border.saturating_add(step));
        let same = new.simd_eq(old);
        if same.all_true() {
            return;
        }
        let lowered = same.select(L::splat(simd, L::INFINITY), new);
        let (key, tie) = match aim {
            Some(aim) => (aim.least_total::<S, L>(simd, tile, way, lowered), aim.tiles_from(tile)),
            None => (lowered.reduce_min().into(), 0),
        };
        let slot = self.touch(tile);
        self.bodies[slot].0[way.axis][way.first_line()].store(new);
        self.queue(slot, way.axis, key, tie);
    }

    /// The slot of `tile`, which gets one if it has none.
    #[inline(always)]
    fn touch(&mut self, tile: Tile) -> usize {
        let slot = &mut self.slots[self.tiles.index(tile)];
        if *slot == 0 {
            *slot = self.heads.len() as u32;
            self.heads.push(Head { tile, fresh: 0, key: 0 });
            self.bodies.extend(std::iter::once_with(|| Body::INFINITE));
        }
        *slot as usize
    }

    #[inline(always)]
    fn queue(&mut self, slot: usize, axis: usize, key: u64, tie: u64) {
        let (head, key) = (&mut self.heads[slot], key.min(u32::MAX.into()));
        if head.fresh == 0 || key < head.key.into() {
            head.key = key as u32;
            self.heap.push(Reverse(key << 32 | tie.min(LARGEST_TIE) << SLOT_BITS | slot as u64));
        }
        head.fresh |= 1 << axis;
    }
}
