//! Two programs that take turns.

use std::fmt;

use crate::Estimate;

/// One of the two programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The one to compare with.
    Base,
    /// The one that may have become slower.
    New,
}

/// Whether the new program is slower by more than a limit. The worst of several is their `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The whole confidence interval is within the limit.
    Pass,
    /// The interval straddles the limit, or there are too few samples for one.
    TooNoisy,
    /// The whole interval is past the limit.
    Fail,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::TooNoisy => "too noisy",
            Self::Fail => "fail",
        })
    }
}

/// The times of two programs, in pairs that were taken one straight after the other.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    times: [Vec<f64>; 2],
}

impl Comparison {
    /// Times one turn of each side with `time`, which gives a time above zero in any unit.
    ///
    /// The order follows the Thue-Morse sequence, so neither going first nor a steady drift
    /// favours a side.
    ///
    /// # Errors
    /// The first error of `time`. Half a pair is not kept.
    pub fn add_pair<E>(&mut self, mut time: impl FnMut(Side) -> Result<f64, E>) -> Result<(), E> {
        let mut order = [Side::Base, Side::New];
        order.rotate_left(self.pairs().count_ones() as usize % 2);
        let times = [time(order[0])?, time(order[1])?];
        for (side, time) in order.into_iter().zip(times) {
            self.times[side as usize].push(time);
        }
        Ok(())
    }

    /// Adds pairs until the [`verdict`](Self::verdict) is clear, or there are `most_pairs` in all.
    ///
    /// Every look at the interval is one more chance of a false verdict, so it looks only each
    /// time that the pairs have doubled.
    ///
    /// # Errors
    /// The first error of `time`.
    pub fn settle<E>(
        &mut self,
        limit_percent: f64,
        most_pairs: usize,
        mut time: impl FnMut(Side) -> Result<f64, E>,
    ) -> Result<Verdict, E> {
        while self.pairs() < most_pairs {
            self.add_pair(&mut time)?;
            if self.pairs().is_power_of_two() && self.verdict(limit_percent) != Verdict::TooNoisy {
                break;
            }
        }
        Ok(self.verdict(limit_percent))
    }

    /// How many pairs have been taken.
    pub fn pairs(&self) -> usize {
        self.times[0].len()
    }

    /// The times of one side, in the order taken.
    pub fn times(&self, side: Side) -> &[f64] {
        &self.times[side as usize]
    }

    /// The new time over the base's, with its 99% confidence interval. `None` for fewer pairs than
    /// [`Estimate::FEWEST_SAMPLES`].
    pub fn ratio(&self) -> Option<Estimate> {
        let [base, new] = &self.times;
        let ratios: Vec<_> = new.iter().zip(base).map(|(new, base)| new / base).collect();
        Estimate::confidence_interval(&ratios)
    }

    /// Whether the new side is slower by more than `limit_percent`.
    pub fn verdict(&self, limit_percent: f64) -> Verdict {
        let limit = 1.0 + limit_percent / 100.0;
        match self.ratio() {
            Some(ratio) if ratio.high <= limit => Verdict::Pass,
            Some(ratio) if ratio.low > limit => Verdict::Fail,
            _ => Verdict::TooNoisy,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The verdicts of 1,000 comparisons on a made-up machine that drifts, jitters by up to
    /// `jitter`, and stalls one turn in ten.
    fn verdicts(slowdown: f64, jitter: f64) -> [usize; 3] {
        let mut state = 1u64;
        let mut chance = move || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 40) as f64 / f64::from(1 << 24)
        };
        let mut counts = [0; 3];
        for _ in 0..1_000 {
            let mut drift = 1.0;
            let time = |side| {
                drift *= 1.01;
                let work = if side == Side::New { slowdown } else { 1.0 };
                let stall = if chance() < 0.1 { 3.0 } else { 1.0 };
                Ok::<_, ()>(work * drift * stall * (1.0 + jitter * chance()))
            };
            counts[Comparison::default().settle(10.0, 128, time).unwrap() as usize] += 1;
        }
        counts
    }

    #[test]
    fn equal_programs_pass_and_a_fifth_more_fails() {
        assert_eq!(verdicts(1.0, 0.1), [1_000, 0, 0]);
        assert_eq!(verdicts(1.2, 0.1), [0, 0, 1_000]);
    }

    #[test]
    fn heavy_noise_is_called_noise_and_hardly_ever_a_failure() {
        let [_, noisy, failed] = verdicts(1.0, 5.0);
        assert!(noisy > 500 && failed < 5, "{noisy} too noisy, {failed} failed");
    }

    #[test]
    fn the_sides_take_turns_to_go_first() {
        let (mut comparison, mut order) = (Comparison::default(), String::new());
        let note = |side| {
            order.push(if side == Side::Base { 'b' } else { 'n' });
            Ok::<_, ()>(f64::from(side as u8 + 1))
        };
        assert_eq!(comparison.settle(10.0, 4, note), Ok(Verdict::TooNoisy));
        assert_eq!(order, "bnnbnbbn");
        assert_eq!(comparison.times(Side::New), [2.0; 4]);
    }
}
