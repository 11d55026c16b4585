//! The inputs on which a solver is furthest behind a rival.
//!
//! This is MAP-Elites: it keeps the best design for each rival and class of size, and mutates
//! those. A design is timed at growing sizes, and a rival that falls far behind is spared the rest.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::RangeInclusive;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use turnwise::{AbbottMaze, Grid};
use turnwise_generators::Size;
use turnwise_timing::{Comparison, Estimate, Side, Stopwatch};

use super::canvas::Canvas;
use super::design::Design;
use super::{Problem, seconds};
use crate::timed::{self, Timed};
use crate::{Query, SolverUnderTest};

/// Each size at which a design is timed has this many times the squares of the one before.
const GROWTH: u64 = 16;
const LARGEST_FIRST_SIZE: u64 = 64 * 64;
/// A rival that takes this many times as long as the subject is not timed at the next size.
const HOPELESS: f64 = 8.0;
/// Nobody is given an input that is expected to take longer.
const MOST_SECONDS: f64 = 0.4;
/// A longer time is steady enough to be taken once.
const STEADY_SECONDS: f64 = 0.01;

/// A search, before it is run.
pub struct Race {
    /// The solver whose weak inputs are wanted.
    pub subject: SolverUnderTest,
    /// Those that it should keep up with.
    pub rivals: Vec<SolverUnderTest>,
    /// What they solve.
    pub problem: Problem,
    /// The areas to try, from 2 up.
    pub squares: RangeInclusive<u64>,
}

/// The worst input found for one rival and class of size.
pub struct Finding {
    /// The index of the rival.
    pub rival: usize,
    /// The input. It has at least two mazes, so that nobody gains from remembering the last.
    pub queries: Vec<Query>,
    /// The subject's time over the rival's, measured afresh after the search.
    pub ratio: Estimate,
    /// The subject's time for one query.
    pub seconds: f64,
}

struct Elite {
    ratio: f64,
    design: Design,
    squares: u64,
}

/// By rival and class of size.
type Elites = BTreeMap<(usize, u32), Elite>;

/// Sizes in one class differ by less than four times.
fn class(squares: u64) -> u32 {
    squares.ilog(4)
}

impl Race {
    /// Searches for `budget` of processor time, and gives the `count` worst findings, worst first.
    /// The worst for each rival is among them if `count` allows. `progress` hears of each design.
    ///
    /// # Panics
    /// If the subject and a rival disagree, with the shrunk maze.
    pub fn run(
        &self,
        seed: u64,
        budget: Duration,
        count: usize,
        mut progress: impl FnMut(f64),
    ) -> Vec<Finding> {
        let (mut rng, mut elites) = (Pcg32::seed_from_u64(seed), Elites::new());
        let (least, most) = self.squares.clone().into_inner();
        let mut spent: Vec<_> = (class(least)..=class(most)).map(|class| (0.0, class)).collect();
        while spent.iter().map(|(seconds, _)| seconds).sum::<f64>() < budget.as_secs_f64() {
            // Every class of size gets the same time.
            let neglected = spent.iter_mut().min_by(|a, b| a.0.total_cmp(&b.0));
            let (spent, wanted) = neglected.expect("the range has a size");
            let clock = Stopwatch::start();
            let parents: Vec<_> = elites.values().collect();
            let parent = parents.choose_weighted(&mut rng, |elite| elite.ratio.min(2.0).powi(2));
            let parent = parent.ok().filter(|_| rng.random_ratio(3, 4));
            let anew = rng.random_range(1 << (2 * *wanted)..4 << (2 * *wanted));
            let (design, squares) = match parent {
                Some(it) if class(it.squares) == *wanted && rng.random_ratio(3, 4) => {
                    (it.design.mutated(&mut rng), it.squares)
                }
                Some(it) if rng.random() => (it.design.mutated(&mut rng), anew),
                Some(it) => (it.design.clone(), anew),
                None => (Design::random(&mut rng), anew),
            };
            self.try_design(&design, squares.clamp(least, most), &mut elites);
            *spent += clock.seconds();
            progress(elites.values().map(|elite| elite.ratio).fold(0.0, f64::max));
        }
        self.confirm(elites, count)
    }

    fn try_design(&self, design: &Design, squares: u64, elites: &mut Elites) {
        let smaller = |&squares: &u64| (squares > LARGEST_FIRST_SIZE).then_some(squares / GROWTH);
        let sizes: Vec<_> = std::iter::successors(Some(squares), smaller).collect();
        // The times at the size before. A rival that declined has none.
        let (mut own, mut last_effort) = (0.0, 1);
        let mut theirs = vec![Some(0.0); self.rivals.len()];
        for squares in sizes.into_iter().rev() {
            let (queries, effort) = self.build(design, squares);
            let growth = (effort as f64 / last_effort as f64).max(GROWTH as f64);
            for time in &mut theirs {
                time.take_if(|time| *time > HOPELESS * own || *time * growth > MOST_SECONDS);
            }
            if own * growth > MOST_SECONDS || theirs.iter().all(Option::is_none) {
                return;
            }
            let Some(mut subject) = Timed::warmed_up(&self.subject, &queries) else { return };
            (own, last_effort) = (seconds(&mut subject), effort);
            for (rival, time) in theirs.iter_mut().enumerate().filter(|(_, time)| time.is_some()) {
                let timed = self.warm_up_rival(rival, &queries, &subject);
                *time = timed.map(|mut timed| {
                    let (key, mut time) = ((rival, class(squares)), seconds(&mut timed));
                    let to_beat = elites.get(&key).map_or(0.0, |elite| elite.ratio);
                    // Noise only adds time, so a winner must win again.
                    let wins = self.squares.contains(&squares)
                        && own / time > to_beat
                        && (0..if own < STEADY_SECONDS { 2 } else { 0 }).all(|_| {
                            own = own.min(seconds(&mut subject));
                            time = time.min(seconds(&mut timed));
                            own / time > to_beat
                        });
                    if wins {
                        let (ratio, design) = (own / time, design.clone());
                        elites.insert(key, Elite { ratio, design, squares });
                    }
                    time
                });
            }
        }
    }

    fn warm_up_rival(&self, rival: usize, queries: &[Query], subject: &Timed) -> Option<Timed> {
        let timed = Timed::warmed_up(&self.rivals[rival], queries)?;
        if timed.answers != subject.answers {
            timed::blame([&self.subject, &self.rivals[rival]], queries);
        }
        Some(timed)
    }

    /// The queries, and a measure of the work that a plain search of the first has.
    fn build(&self, design: &Design, squares: u64) -> (Vec<Query>, usize) {
        let arrows = self.problem == Problem::Abbott;
        let longest = u64::from(if arrows { AbbottMaze::MAX_COORDINATE } else { Grid::MAX_SIDE });
        let rows = (squares as f64 * design.aspect.exp2()).sqrt().round() as u64;
        let rows = rows.clamp(squares.div_ceil(longest), squares.min(longest));
        let size = Size::new(rows as u32, squares.div_ceil(rows) as u32);
        // Many small mazes keep the branch predictor from learning one.
        let variants = (8_192 / squares / design.trips as u64).clamp(2, 16);
        let (mut queries, mut effort) = (Vec::new(), 1);
        for variant in 0..variants {
            let canvas = Canvas::new(design, size, arrows, variant);
            effort = effort.max(canvas.effort());
            queries.extend(self.problem.queries(canvas, design, design.trips));
        }
        (queries, effort)
    }

    /// The best of many noisy ratios is too high, so the worst are timed again.
    fn confirm(&self, elites: Elites, count: usize) -> Vec<Finding> {
        let mut elites: Vec<_> = elites.into_iter().collect();
        elites.sort_by(|a, b| b.1.ratio.total_cmp(&a.1.ratio));
        let mut seen = vec![false; self.rivals.len()];
        let (firsts, rest): (Vec<_>, Vec<_>) = elites
            .into_iter()
            .partition(|&((rival, _), _)| !std::mem::replace(&mut seen[rival], true));
        let measure = |((rival, _), elite): ((usize, u32), Elite)| {
            let (queries, _) = self.build(&elite.design, elite.squares);
            let mut subject = Timed::warmed_up(&self.subject, &queries)?;
            let mut other = self.warm_up_rival(rival, &queries, &subject)?;
            let mut comparison = Comparison::default();
            while comparison.pairs() < 12 {
                let Ok(()) = comparison.add_pair(|side| {
                    let timed = if side == Side::New { &mut subject } else { &mut other };
                    Ok::<_, Infallible>(seconds(timed))
                });
            }
            let seconds = Estimate::quartiles(comparison.times(Side::New))?.median;
            let seconds = seconds / queries.len() as f64;
            Some(Finding { rival, queries, ratio: comparison.ratio()?, seconds })
        };
        let mut findings: Vec<_> =
            firsts.into_iter().chain(rest).take(count).filter_map(measure).collect();
        findings.sort_by(|a, b| b.ratio.median.total_cmp(&a.ratio.median));
        findings
    }
}
