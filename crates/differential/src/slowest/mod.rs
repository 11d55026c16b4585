//! Searches for the inputs on which a solver is slowest, alone or beside its rivals.
//!
//! Both searches mutate a design and keep what is slower. Every input is valid by construction.

mod canvas;
mod design;
mod pattern;
mod rivals;

use std::fmt;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use turnwise::{Engine, Isa, Rider};
use turnwise_generators::Size;
use turnwise_timing::Stopwatch;

use self::canvas::Canvas;
use self::design::Design;
pub use self::rivals::{Finding, Race};
use crate::timed::{self, Timed};
use crate::under_test::Kind;
use crate::{Query, SolverUnderTest, transcript};

/// What kind of input to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// The Monocycle.
    Monocycle,
    /// Abbott's Revenge.
    Abbott,
    /// Trips with a wheel of 1, at any turn cost.
    Routing,
}

impl Problem {
    fn queries(self, canvas: Canvas, design: &Design, trips: usize) -> Vec<Query> {
        let robot = Rider::new(1, design.turn_cost).expect("a wheel may have one colour");
        match self {
            Self::Monocycle => canvas.rides(design, Rider::MONOCYCLE, trips),
            Self::Routing => canvas.rides(design, robot, trips),
            Self::Abbott => vec![canvas.arrow_maze()],
        }
    }
}

/// What [`SolverUnderTest::slowest`] found. It prints as the maze, in the form that
/// [`SolverUnderTest::replay`] reads, which for the two judges' problems is their input.
#[derive(Clone, Debug)]
pub struct SlowInput {
    query: Query,
    time: Duration,
}

impl SlowInput {
    /// The processor time that the solver takes on it.
    pub fn time(&self) -> Duration {
        self.time
    }
}

impl fmt::Display for SlowInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&transcript::write(std::slice::from_ref(&self.query)))
    }
}

/// The search keeps this many designs, so that it does not settle on the first hill.
const POPULATION: usize = 8;

impl SolverUnderTest {
    /// Searches for the valid maze of `rows` by `cols` on which the solver takes longest, for about
    /// `budget` of processor time. Run it in a release build, with no other thread at work.
    ///
    /// # Panics
    /// If an answer is wrong, with the shrunk maze. Also for fewer than two squares, for more than
    /// turnwise takes, or if the solver's limits keep such mazes out.
    pub fn slowest(&self, rows: u32, cols: u32, budget: Duration) -> SlowInput {
        let size = Size::new(rows, cols);
        assert!(size.squares() >= 2, "a maze of {size} has no room for a start and a goal");
        let problem = match self.kind {
            Kind::Abbott => Problem::Abbott,
            Kind::Router => Problem::Routing,
            _ => Problem::Monocycle,
        };
        let judge = Self::engine(Engine::Auto, Isa::default()).expect("the processor has it");
        let (mut rng, clock) = (Pcg32::seed_from_u64(1), Stopwatch::start());
        let mut kept: Vec<(f64, Design, Query)> = Vec::new();
        for round in 0.. {
            if round >= 4 * POPULATION && clock.seconds() > budget.as_secs_f64() {
                break;
            }
            // A child competes with its parent, and a newcomer with the least slow.
            let parent = rng.random_range(0..POPULATION + 2);
            let design = match kept.get(parent) {
                Some((_, design, _)) => design.mutated(&mut rng),
                None => Design::random(&mut rng),
            };
            let canvas = Canvas::new(&design, size, problem == Problem::Abbott, 0);
            let queries = problem.queries(canvas, &design, 1);
            let Some(mut timed) = Timed::warmed_up(self, &queries) else { continue };
            if Timed::warmed_up(&judge, &queries)
                .is_some_and(|right| right.answers != timed.answers)
            {
                timed::blame([self, &judge], &queries);
            }
            let slot = if parent < kept.len() { parent } else { POPULATION - 1 };
            let to_beat = kept.get(slot).map_or(0.0, |&(seconds, ..)| seconds);
            // Noise only adds time, so a winner must win every time.
            let times = (0..5).map(|_| Some(seconds(&mut timed)).filter(|&time| time > to_beat));
            if let Some(times) = times.collect::<Option<Vec<_>>>() {
                kept.splice(slot.min(kept.len())..kept.len().min(slot + 1), []);
                kept.push((times.into_iter().fold(f64::MAX, f64::min), design, queries[0].clone()));
                kept.sort_by(|a, b| b.0.total_cmp(&a.0));
            }
        }
        let slowest = kept.into_iter().next();
        let (seconds, _, query) =
            slowest.unwrap_or_else(|| panic!("{self} takes no maze of {size}"));
        SlowInput { query, time: Duration::from_secs_f64(seconds) }
    }
}

/// The time of one pass, over enough of them to outweigh the reading of the clock.
fn seconds(timed: &mut Timed) -> f64 {
    Stopwatch::repeat(100e-6, || timed.pass())
}
