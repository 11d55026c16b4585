//! One sweep across many tiles, in which only those at the front are awake.
//!
//! A square that is reached at time `t` sends out its last step, after a half turn, at `t + 3`. So
//! a tile stays awake for three seconds after its last news, and news on its edge wakes its
//! neighbour for as long. By then both phases of a tile hold all it has, so it can sleep unchanged.

use super::Phase;
use super::layer::{Layer, Sources, first_arrivals};
use super::plane::{Plane, SIDE};
use crate::geometry::Headings;
use crate::simd::{Block, Kernel, Simd, Vector};
use crate::stats::Tally;
use crate::{Grid, Position};

const LINGER: u32 = 3;

/// The first row, last column, last row and first column of a quarter.
const EDGES: [Block; 4] = [
    Block([0xffff, 0, 0, 0]),
    Block([0x8000_8000_8000_8000; 4]),
    Block([0, 0, 0, 0xffff << 48]),
    Block([0x0001_0001_0001_0001; 4]),
];

#[derive(Clone, Copy)]
pub(super) struct Tile {
    /// Where its planes are stored. Slot 0 is empty, and stands for every tile not yet woken.
    slot: u32,
    /// The first second that it sleeps through.
    sleeps_from: u32,
    /// From this second on, it is never awake.
    pub(super) closes_at: u32,
    /// The second before it was first awake.
    pub(super) woken_at: Option<u32>,
}

impl Tile {
    pub(super) const fn closing_at(closes_at: u32) -> Self {
        Self { slot: 0, sleeps_from: 0, closes_at, woken_at: None }
    }
}

#[derive(Default)]
pub(super) struct Wave {
    /// In reading order, inside a border of closed tiles.
    pub(super) tiles: Vec<Tile>,
    stride: usize,
    wheel: usize,
    /// The open squares, by slot.
    open: Vec<Plane>,
    /// The states, by phase, slot and colour.
    layers: [Vec<Layer>; 2],
    /// For routes: the first arrivals, likewise.
    trail: [Vec<Layer>; 2],
    awake: Vec<u32>,
    awake_next: Vec<u32>,
}

impl Wave {
    /// The most memory that a sweep without a trail can take.
    pub(super) fn bytes_needed(grid: &Grid, wheel: u32) -> usize {
        let tiles = grid.rows().div_ceil(SIDE) as usize * grid.cols().div_ceil(SIDE) as usize;
        tiles * (size_of::<Plane>() + 2 * wheel as usize * size_of::<Layer>())
    }

    /// Lays tiles that never close over `grid`.
    pub(super) fn cover(&mut self, grid: &Grid) {
        let (down, across) = (grid.rows().div_ceil(SIDE), grid.cols().div_ceil(SIDE));
        self.stride = across as usize + 1;
        self.tiles.clear();
        self.tiles.resize((down as usize + 2) * self.stride, Tile::closing_at(0));
        for row in self.tiles.chunks_mut(self.stride).skip(1).take(down as usize) {
            row[..across as usize].fill(Tile::closing_at(u32::MAX));
        }
    }

    pub(super) fn first_arrivals(&self, position: Position, colour: u32) -> Headings {
        let layer = self.first_layer(self.tile_of(position)) + colour as usize;
        first_arrivals(self.trail.each_ref().map(|layers| &layers[layer]), position)
    }

    #[inline(always)]
    fn tile_of(&self, position: Position) -> usize {
        (position.row / SIDE + 1) as usize * self.stride + (position.col / SIDE) as usize
    }

    #[inline(always)]
    fn first_layer(&self, tile: usize) -> usize {
        self.tiles[tile].slot as usize * self.wheel
    }

    /// Adds a slot with no riders.
    #[inline(always)]
    fn push_slot(&mut self, open: Plane, keep_trail: bool) -> u32 {
        self.open.push(open);
        for layers in self.layers.iter_mut().chain(self.trail.iter_mut().filter(|_| keep_trail)) {
            layers.resize(self.open.len() * self.wheel, Layer::EMPTY);
        }
        self.open.len() as u32 - 1
    }

    /// Keeps `index` awake for the seconds after `time` in which news of that time can reach it.
    #[inline(always)]
    fn wake(&mut self, index: usize, time: u32) {
        let tile = &mut self.tiles[index];
        let was_asleep = tile.sleeps_from <= time;
        tile.sleeps_from = (time + 1 + LINGER).min(tile.closes_at);
        if was_asleep && tile.sleeps_from > time + 1 {
            self.awake_next.push(index as u32);
        }
    }

    /// Drops the tiles that sleep through the second after `time`, and adds those just woken.
    #[inline(always)]
    fn roll_call(&mut self, grid: &Grid, time: u32, keep_trail: bool) {
        let mut kept = 0;
        for at in 0..self.awake.len() {
            let index = self.awake[at];
            self.awake[kept] = index;
            kept += usize::from(self.tiles[index as usize].sleeps_from > time + 1);
        }
        self.awake.truncate(kept);
        while let Some(index) = self.awake_next.pop() {
            self.awake.push(index);
            let index = index as usize;
            if self.tiles[index].woken_at.is_none() {
                let (row, col) = ((index / self.stride - 1) as u32, (index % self.stride) as u32);
                let open = Plane::of_open_squares(grid, Position::new(row * SIDE, col * SIDE));
                self.tiles[index].slot = self.push_slot(open, keep_trail);
                self.tiles[index].woken_at = Some(time);
            }
        }
    }

    /// Brings the awake tiles to `time`, which is in `phase`.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        phase: Phase,
        wheel: usize,
        time: u32,
        keep_trail: bool,
    ) {
        for at in 0..self.awake.len() {
            let index = self.awake[at] as usize;
            let neighbours = [index - self.stride, index + 1, index + self.stride, index - 1];
            let [even, odd] = &mut self.layers;
            let (before, after) =
                if phase.even_horizontal { (&even[..], odd) } else { (&odd[..], even) };
            let colours = |tile: usize| {
                let first = self.tiles[tile].slot as usize * wheel;
                first..first + wheel
            };
            let open = &self.open[self.tiles[index].slot as usize];
            let (here, after) = (&before[colours(index)], &mut after[colours(index)]);
            let [north, east, south, west] = neighbours;
            let (north, east) = (&before[colours(north)], &before[colours(east)]);
            let (south, west) = (&before[colours(south)], &before[colours(west)]);
            let mut trail = keep_trail.then(|| &mut self.trail[phase.index()][colours(index)]);

            let mut news = [simd.load(&Block::ZERO); 4];
            let mut last = wheel - 1;
            for colour in 0..wheel {
                let around = [&north[last], &east[last], &south[last], &west[last]];
                let sources =
                    Sources { open, turning: &here[colour], stepping: &here[last], around };
                let trail = trail.as_mut().map(|trail| &mut trail[colour]);
                let [a, b, c, d] = sources.advance(simd, phase, &mut after[colour], trail);
                news = [news[0] | a, news[1] | b, news[2] | c, news[3] | d];
                last = colour;
            }

            let [a, b, c, d] = news;
            let anywhere = a | b | c | d;
            if anywhere.meets(anywhere) {
                self.wake(index, time);
                for (side, quarters) in [a | b, b | d, c | d, a | c].into_iter().enumerate() {
                    if quarters.meets(simd.load(&EDGES[side])) {
                        self.wake(neighbours[side], time);
                    }
                }
            }
        }
    }

    /// The states that the awake tiles hold in `phase`.
    fn count_states(&self, phase: Phase) -> usize {
        let layers =
            |&tile| &self.layers[phase.index()][self.first_layer(tile as usize)..][..self.wheel];
        self.awake.iter().map(layers).map(Layer::count_states).sum()
    }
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
    pub(super) tally: &'a mut Tally,
}

impl Kernel for Sweep<'_> {
    type Output = Option<(u32, Headings)>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self { wave, grid, start, openings, goal, keep_trail, tally, .. } = self;
        let wheel = self.wheel as usize;
        wave.wheel = wheel;
        wave.open.clear();
        wave.layers.iter_mut().chain(&mut wave.trail).for_each(Vec::clear);
        wave.push_slot(Plane::EMPTY, keep_trail);
        wave.awake.clear();
        wave.awake_next.clear();

        let (home, goal_tile) = (wave.tile_of(start), wave.tile_of(goal));
        for tile in [home, home - wave.stride, home + 1, home + wave.stride, home - 1] {
            wave.wake(tile, 0);
        }
        wave.roll_call(grid, 0, keep_trail);
        let (mut phase, layer) = (Phase::holding(start, openings), wave.first_layer(home));
        wave.layers[phase.index()][layer].place(start, openings);
        tally.level(|| wave.count_states(phase));

        let mut time = 0;
        while !wave.awake.is_empty() {
            (time, phase) = (time + 1, phase.next());
            let counted = tally.0.map_or(0, |_| wave.count_states(phase));
            // Each call has constant arguments, and so compiles to straight code.
            match (phase.even_horizontal, wheel, keep_trail) {
                (false, 1, false) => wave.advance(simd, Phase::BOTH[0], 1, time, false),
                (true, 1, false) => wave.advance(simd, Phase::BOTH[1], 1, time, false),
                (false, _, false) => wave.advance(simd, Phase::BOTH[0], wheel, time, false),
                (true, _, false) => wave.advance(simd, Phase::BOTH[1], wheel, time, false),
                (false, _, true) => wave.advance(simd, Phase::BOTH[0], wheel, time, true),
                (true, _, true) => wave.advance(simd, Phase::BOTH[1], wheel, time, true),
            }
            tally.level(|| wave.count_states(phase) - counted);
            let on_goal = &wave.layers[phase.index()][wave.first_layer(goal_tile)];
            if on_goal.holds(goal) {
                return Some((time, on_goal.headings_at(goal, phase)));
            }
            wave.roll_call(grid, time, keep_trail);
        }
        None
    }
}
