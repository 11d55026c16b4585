//! Fills the labels: one search from each hub, within its region. Threads share out the blocks.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::sync::Mutex;
use std::thread;

use fearless_simd::prelude::*;

use super::plan::{Block, Plan, border};
use super::{Labels, Side, ones};
use crate::buffers::try_filled;
use crate::engines::minplus::field::{Field, Setting, Stop};
use crate::engines::minplus::lanes::{Lane, Line, Plane, SIDE};
use crate::engines::minplus::terrain::Terrain;
use crate::engines::minplus::tiling::Way;
use crate::prepared::Preparation;
use crate::simd::{Backend, vectorize};
use crate::{Error, Grid, Heading};

/// Why there are no labels.
pub(crate) enum Unbuilt {
    /// A search gave up, or a block has more patterns than 16 bits can number.
    Unsuited,
    Failed(Error),
}

impl From<Error> for Unbuilt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// What the threads share.
struct Progress {
    sides: Vec<Side>,
    /// Counts through the blocks, and the sides of each.
    next_task: usize,
    largest: u64,
    bytes: usize,
    failure: Option<Unbuilt>,
}

impl Plan {
    pub(crate) fn build(
        self,
        grid: &Grid,
        turn_cost: u32,
        (threads, limit): (usize, usize),
        isa: Backend,
    ) -> Result<Labels, Unbuilt> {
        let too_large = || Unbuilt::Failed(Error::IndexTooLarge { limit });
        if self.least_bytes() > limit {
            return Err(too_large());
        }
        let mut terrain = Terrain::default();
        terrain.prepare(grid, isa);
        if terrain.failed {
            return Err(Error::OutOfMemory.into());
        }
        let sides = self.directions.iter().map(|_| self.empty_side()).collect::<Result<_, _>>()?;
        let bytes = self.least_bytes() + terrain.bytes() + size_of_val(&*self.tiles);
        let progress =
            Mutex::new(Progress { sides, next_task: 0, largest: 0, bytes, failure: None });
        let lock = || progress.lock().expect("no thread panics");
        let turn_cost = u64::from(turn_cost);

        let work = || {
            let mut worker = Worker::default();
            loop {
                let Some(task) = lock().take_task(&self) else { return };
                let (id, side) = (task / self.directions.len(), task % self.directions.len());
                let (region, direction) = (self.blocks[id].region, self.directions[side]);
                let setting = Setting { terrain: &terrain, region, direction, turn_cost, isa };
                let labelled = worker.label(&self, &self.blocks[id], &setting);
                let mut progress = lock();
                match labelled {
                    Ok(largest) => progress.record(&self, &setting, (id, side), &worker, largest),
                    Err(failure) => progress.failure = Some(failure),
                }
                if progress.bytes > limit {
                    progress.failure = Some(too_large());
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads.min(self.blocks.len()) {
                // If the system has no more threads, the others do this one's share.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });

        let Progress { sides, largest, failure, .. } =
            progress.into_inner().expect("no thread panics");
        failure.map_or(Ok(()), Err)?;
        let ceiling = largest + turn_cost.max(grid.most_step().into());
        Ok(Labels {
            terrain,
            turn_cost,
            blocks: self.block_lists()?,
            tiles: self.tiles,
            sides,
            ceiling,
        })
    }

    fn empty_side(&self) -> Result<Side, Error> {
        Ok(Side {
            bases: try_filled(Line::INFINITE, self.end.first_base)?,
            patterns: try_filled(0, self.end.first_pattern)?,
            dictionaries: try_filled(Box::default(), self.blocks.len())?,
        })
    }

    fn block_lists(&self) -> Result<Vec<u32>, Error> {
        let mut lists = try_filled(0, self.end.first_block)?;
        for (tile, &innermost) in self.tiles.iter().zip(&self.innermost) {
            let outwards = std::iter::successors(innermost, |&id| self.blocks[id as usize].outer);
            let list = &mut lists[tile.first_block..][..tile.blocks];
            list.iter_mut().rev().zip(outwards).for_each(|(entry, id)| *entry = id);
        }
        Ok(lists)
    }
}

impl Progress {
    fn take_task(&mut self, plan: &Plan) -> Option<usize> {
        let task = self.next_task;
        self.next_task += 1;
        (task < plan.blocks.len() * self.sides.len() && self.failure.is_none()).then_some(task)
    }

    fn record(
        &mut self,
        plan: &Plan,
        setting: &Setting<'_, u16>,
        (id, side): (usize, usize),
        worker: &Worker,
        largest: u64,
    ) {
        let (side, number) = (&mut self.sides[side], plan.blocks[id].number);
        let mut labels = worker.labels.iter();
        for tile in setting.region.tiles() {
            let tile = &plan.tiles[setting.terrain.tiles.index(tile)];
            let bases = &mut side.bases[tile.bases_of(number)..][..tile.portal_count()];
            let patterns = &mut side.patterns[tile.patterns_of(number)..][..tile.portal_count()];
            for ((bases, pattern), label) in bases.iter_mut().zip(patterns).zip(&mut labels) {
                (bases.0[number % SIDE], *pattern) = *label;
            }
        }
        match try_filled(Line::INFINITE, worker.numbers.len()) {
            Ok(mut dictionary) => {
                for (&Pattern(line), &number) in &worker.numbers {
                    dictionary[usize::from(number)] = line;
                }
                self.bytes += size_of_val(&*dictionary);
                side.dictionaries[id] = dictionary.into();
            }
            Err(error) => self.failure = Some(error.into()),
        }
        self.largest = self.largest.max(largest);
    }
}

#[derive(Default)]
struct Worker {
    field: Field<u16>,
    /// By tile of the region, border and hub.
    borders: Vec<[Plane<u16>; 4]>,
    /// The base and the pattern of each portal of the region.
    labels: Vec<(u16, u16)>,
    numbers: HashMap<Pattern, u16, BuildHasherDefault<PatternHasher>>,
}

impl Worker {
    /// Labels the portals for one block, and gives the largest cost that it met.
    fn label(
        &mut self,
        plan: &Plan,
        block: &Block,
        setting: &Setting<'_, u16>,
    ) -> Result<u64, Unbuilt> {
        self.borders.clear();
        self.borders.try_reserve(block.region.len()).map_err(|_| Error::OutOfMemory)?;
        self.borders.resize(block.region.len(), [[Line::INFINITE; SIDE]; 4]);
        let mut largest = 0;
        for (lane, &hub) in block.hubs.iter().enumerate() {
            self.field.reset(setting.terrain.tiles);
            self.field.reserve(block.region.len()).map_err(|_: Stop| Error::OutOfMemory)?;
            self.field.seed(hub, 0, 0);
            self.field.search(setting, None).map_err(|_| Unbuilt::Unsuited)?;
            largest = largest.max(self.field.largest(setting.isa));
            for (tile, body) in self.field.touched() {
                for (border, way) in self.borders[block.region.index(tile)].iter_mut().zip(Way::ALL)
                {
                    border[lane] = body.0[way.axis][way.last_line()];
                }
            }
        }
        vectorize!(setting.isa, up to avx2, |simd| self.compress(simd, plan, setting))?;
        Ok(largest)
    }

    #[inline(always)]
    fn compress<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        setting: &Setting<'_, u16>,
    ) -> Result<(), Unbuilt> {
        self.labels.clear();
        self.numbers.clear();
        // Neighbouring portals often have the same pattern.
        let mut last = (Line::INFINITE, 0);
        self.numbers.insert(Pattern(last.0), last.1);
        for (tile, borders) in setting.region.tiles().zip(&self.borders) {
            let portals = plan.tiles[setting.terrain.tiles.index(tile)].portals;
            for (heading, by_hub) in Heading::ALL.into_iter().zip(borders) {
                let by_portal = u16::transpose(simd, by_hub);
                for lane in ones(border(portals, heading)) {
                    let (costs, mut pattern) = (by_portal[lane], Line::INFINITE);
                    let base = costs.reduce_min();
                    pattern.store::<S>(costs.simd_eq(u16::MAX).select(costs, costs - base));
                    if pattern != last.0 {
                        let next =
                            u16::try_from(self.numbers.len()).map_err(|_| Unbuilt::Unsuited)?;
                        last = (pattern, *self.numbers.entry(Pattern(pattern)).or_insert(next));
                    }
                    self.labels.push((base, last.1));
                }
            }
        }
        Ok(())
    }
}

#[derive(PartialEq, Eq)]
struct Pattern(Line<u16>);

impl Hash for Pattern {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for four in self.0.0.as_chunks::<4>().0 {
            hasher.write_u64(four.iter().fold(0, |word, &lane| word << 16 | u64::from(lane)));
        }
    }
}

/// Multiplicative hashing. With the standard hasher, a quarter of the build would go on hashing.
#[derive(Default)]
struct PatternHasher(u64);

impl Hasher for PatternHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}
