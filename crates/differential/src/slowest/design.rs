//! A recipe for an input, which can be mutated, and built at any size.

use rand::RngExt;
use rand::seq::{IndexedMutRandom, IndexedRandom};
use rand_pcg::Pcg32;

use super::pattern::Pattern;

/// How far down and across, each from 0 to 1.
pub(super) type Spot = [f64; 2];

#[derive(Clone, Debug)]
pub(super) struct Design {
    pub(super) seed: u64,
    /// The logarithm of rows over columns, to base 2.
    pub(super) aspect: f64,
    /// The first covers the whole maze, and each later one lies on top.
    pub(super) patches: Vec<Patch>,
    /// Single squares that are turned from wall to open, or back.
    pub(super) flips: Vec<Spot>,
    pub(super) ends: [End; 2],
    /// How many trips share each grid.
    pub(super) trips: usize,
    pub(super) turn_cost: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    pub(super) corners: [Spot; 2],
    pub(super) pattern: Pattern,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct End {
    pub(super) spot: Spot,
    /// A square wall stands this many squares away, all round.
    pub(super) pen: Option<u32>,
    /// Each trip moves it by up to this many squares.
    pub(super) scatter: u32,
}

const MOST_PATCHES: usize = 6;

impl Design {
    pub(super) fn random(rng: &mut Pcg32) -> Self {
        let mut design = Self {
            seed: rng.random(),
            aspect: 0.0,
            patches: vec![Patch { corners: [[0.0; 2], [1.0; 2]], pattern: Pattern::random(rng) }],
            flips: Vec::new(),
            ends: [(); 2].map(|()| End { spot: spot(rng), pen: None, scatter: 0 }),
            trips: 1,
            turn_cost: 1,
        };
        (0..rng.random_range(0..4)).for_each(|_| design.change(rng));
        design
    }

    pub(super) fn mutated(&self, rng: &mut Pcg32) -> Self {
        let mut design = self.clone();
        (0..rng.random_range(1..=3)).for_each(|_| design.change(rng));
        design
    }

    fn change(&mut self, rng: &mut Pcg32) {
        let (end, patch) = (rng.random_range(0..2), rng.random_range(0..self.patches.len()));
        match rng.random_range(0..16) {
            0 => self.seed = rng.random(),
            1 => self.aspect = pick(rng, &[0.0, 1.0, 1.0]) * rng.random_range(-14.0..14.0),
            2 | 3 => self.patches[patch].pattern = Pattern::random(rng),
            4 if self.patches.len() < MOST_PATCHES => {
                let corners = [spot(rng), spot(rng)];
                self.patches.push(Patch { corners, pattern: Pattern::random(rng) });
            }
            5 if patch > 0 => _ = self.patches.remove(patch),
            6 if patch > 0 => nudge(&mut self.patches[patch].corners[end], rng),
            7 => self.ends[end].spot = spot(rng),
            8 => nudge(&mut self.ends[end].spot, rng),
            9 => {
                self.ends[end].pen = pick(rng, &[None, None, Some(1), Some(3), Some(12), Some(50)])
            }
            10 => self.ends[end].scatter = pick(rng, &[0, 2, 10, 100, u32::MAX]),
            11 => self.trips = pick(rng, &[1, 1, 8, 200]),
            12 => self.turn_cost = pick(rng, &[1, 1, 0, 2, 10, 1_000]),
            13 => self.ends.reverse(),
            14 => self.flips.choose_mut(rng).into_iter().for_each(|flip| nudge(flip, rng)),
            _ => self.flips.push(rng.random()),
        }
    }
}

fn pick<T: Copy>(rng: &mut Pcg32, choices: &[T]) -> T {
    *choices.choose(rng).expect("there are some")
}

/// Often on an edge or in a corner.
fn spot(rng: &mut Pcg32) -> Spot {
    [(); 2].map(|()| rng.random_range(-0.3..1.3f64).clamp(0.0, 1.0))
}

fn nudge(spot: &mut Spot, rng: &mut Pcg32) {
    *spot = spot.map(|share| (share + rng.random_range(-0.1..0.1)).clamp(0.0, 1.0));
}
