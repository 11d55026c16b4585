//! Makes a failing input as small as it can be while it still fails.

mod abbott;
mod grid;
mod query;

use std::ops::Range;

/// Whether an input fails, or `None` to stop shrinking.
type Fails<'a, T> = &'a mut dyn FnMut(&T) -> Option<bool>;

/// An input that [`shrink`] can make smaller: a maze of either problem, or a list of them.
pub trait Shrink: Clone + PartialEq {
    /// The work of [`shrink`].
    #[must_use]
    fn shrink_while(self, fails: Fails<'_, Self>) -> Self;
}

/// The smallest input found for which `fails` holds, or `input` itself, which is taken to fail.
///
/// The result is the last input for which `fails` returned true. It never has a larger side or
/// coordinate than the judge allows unless `input` did, and strictly valid input stays so.
///
/// ```
/// use turnwise::{Grid, MonocycleMaze, Position};
///
/// let grid = Grid::from_fn(25, 25, |at| (at.row + at.col) % 7 != 3)?;
/// let maze = MonocycleMaze::new(grid, Position::new(0, 0), Position::new(24, 24))?;
/// let small = turnwise_differential::shrink(maze, |maze| maze.grid().cols() >= 4);
/// assert_eq!((small.grid().rows(), small.grid().cols()), (1, 4));
/// # Ok::<(), turnwise::Error>(())
/// ```
pub fn shrink<T: Shrink>(input: T, mut fails: impl FnMut(&T) -> bool) -> T {
    shrink_until(input, |input| Some(fails(input)))
}

/// As [`shrink`], but it ends soon after `fails` starts to return `None`.
pub fn shrink_until<T: Shrink>(input: T, mut fails: impl FnMut(&T) -> Option<bool>) -> T {
    input.shrink_while(&mut fails)
}

/// Drops cases, though never all of them, and then shrinks each of those that are left.
impl<T: Shrink> Shrink for Vec<T> {
    fn shrink_while(self, fails: Fails<'_, Self>) -> Self {
        let mut cases = self;
        loop {
            let mut descent = Descent::new(cases, |cases| [cases.len() as u64, 0, 0], fails);
            descent.offer(descent.best[descent.best.len().saturating_sub(1)..].to_vec());
            descent.cut(Vec::len, |cases, range| {
                (range.len() < cases.len()).then(|| without(cases, range))
            });
            cases = descent.best;

            let before = cases.clone();
            for index in 0..cases.len() {
                cases[index] = cases[index].clone().shrink_while(&mut |case| {
                    let mut trial = cases.clone();
                    trial[index] = case.clone();
                    fails(&trial)
                });
            }
            if cases.len() == 1 || cases == before {
                return cases;
            }
        }
    }
}

/// How large an input is, by its most important measure first.
type Size = [u64; 3];

/// The smallest failing input so far. It gives way only to a smaller one, so every descent ends.
struct Descent<'a, T> {
    best: T,
    size: fn(&T) -> Size,
    fails: Fails<'a, T>,
    /// Cutting any one of several equal rows gives the same input, which is worth one try.
    last_refused: Option<T>,
    stopped: bool,
}

impl<'a, T: PartialEq> Descent<'a, T> {
    fn new(best: T, size: fn(&T) -> Size, fails: Fails<'a, T>) -> Self {
        Self { best, size, fails, last_refused: None, stopped: false }
    }

    /// Takes `candidate` if it is smaller and fails.
    fn offer(&mut self, candidate: T) -> bool {
        let smaller = (self.size)(&candidate) < (self.size)(&self.best);
        if self.stopped || !smaller || self.last_refused.as_ref() == Some(&candidate) {
            return false;
        }
        let verdict = (self.fails)(&candidate);
        self.stopped = verdict.is_none();
        let fails = verdict == Some(true);
        if fails {
            self.best = candidate;
        } else {
            self.last_refused = Some(candidate);
        }
        fails
    }

    /// Offers each of `candidates`, until one is taken.
    fn offer_any(&mut self, candidates: impl IntoIterator<Item = T>) -> bool {
        candidates.into_iter().any(|candidate| self.offer(candidate))
    }

    /// Tries the input without each run of its `count` parts: long runs first, then single parts.
    fn cut(&mut self, count: impl Fn(&T) -> usize, cut: impl Fn(&T, Range<usize>) -> Option<T>) {
        let mut width = count(&self.best);
        while width > 0 {
            let mut start = 0;
            while !self.stopped && start < count(&self.best) {
                let range = start..count(&self.best).min(start + width);
                if !self.offer_any(cut(&self.best, range)) {
                    start += width;
                }
            }
            // Five squares leave the wheel's colour as it was, so that width is never skipped.
            width = if (6..12).contains(&width) { 5 } else { width / 2 };
        }
    }

    /// Repeats `round` until it gains nothing.
    fn repeat(mut self, round: impl Fn(&mut Self)) -> T {
        loop {
            let before = (self.size)(&self.best);
            round(&mut self);
            if (self.size)(&self.best) == before {
                return self.best;
            }
        }
    }
}

fn without<T: Clone>(items: &[T], range: Range<usize>) -> Vec<T> {
    [&items[..range.start], &items[range.end..]].concat()
}
