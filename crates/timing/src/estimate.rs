//! The median of some samples, and an interval round it.

/// The chance that a confidence interval misses the true median.
const RISK: f64 = 0.01;

/// The median of some samples, and an interval round it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The lower end of the interval.
    pub low: f64,
    /// The median.
    pub median: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Estimate {
    /// The fewest samples that give a [`confidence_interval`](Self::confidence_interval).
    pub const FEWEST_SAMPLES: usize = 8;

    /// The median with its 99% confidence interval, which narrows as samples are added. `None`
    /// for fewer than [`Self::FEWEST_SAMPLES`].
    pub fn confidence_interval(samples: &[f64]) -> Option<Self> {
        Self::trimmed(samples, beyond_confidence(samples.len())?)
    }

    /// The median with the middle half of the samples, which shows how much they vary. Up to
    /// three samples are all inside. `None` for no samples.
    pub fn quartiles(samples: &[f64]) -> Option<Self> {
        Self::trimmed(samples, samples.len() / 4)
    }

    /// Half the interval's width as a share of the median: 0.03 reads "± 3%".
    pub fn spread(&self) -> f64 {
        if self.high == self.low { 0.0 } else { (self.high - self.low) / 2.0 / self.median }
    }

    /// Leaves `outside` samples beyond each end of the interval.
    fn trimmed(samples: &[f64], outside: usize) -> Option<Self> {
        let last = samples.len().checked_sub(1)?;
        let mut sorted = samples.to_vec();
        sorted.sort_by(f64::total_cmp);
        let median = sorted[last / 2].midpoint(sorted[last.div_ceil(2)]);
        Some(Self { low: sorted[outside], median, high: sorted[last - outside] })
    }
}

/// The sign test. Each sample falls below the true median as a coin falls heads, so this is the
/// largest `k` for which at most `k` heads in `count` tosses has a chance within half the risk.
fn beyond_confidence(count: usize) -> Option<usize> {
    // In logarithms, since 2 to the power of `count` soon overflows.
    let (mut log_chance, mut tail) = (count as f64 * 0.5f64.ln(), 0.0);
    let is_unlikely = |&heads: &usize| {
        tail += log_chance.exp();
        log_chance += ((count - heads) as f64 / (heads + 1) as f64).ln();
        tail <= RISK / 2.0
    };
    (0..count).take_while(is_unlikely).last()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_follows_the_sign_tests_critical_values() {
        let counts = [0, Estimate::FEWEST_SAMPLES - 1, 8, 11, 12, 20, 50, 100];
        let critical = [None, None, Some(0), Some(0), Some(1), Some(3), Some(15), Some(36)];
        assert_eq!(counts.map(beyond_confidence), critical);
        // The normal approximation: 5,000 less 2.576 deviations of 50.
        assert_eq!(beyond_confidence(10_000), Some(4_870));
    }

    #[test]
    fn outliers_move_neither_the_median_nor_the_quartiles() {
        let estimate = Estimate::quartiles(&[900.0, 9.0, 11.0, 0.0]).unwrap();
        assert_eq!(estimate, Estimate { low: 9.0, median: 10.0, high: 11.0 });
        assert_eq!(estimate.spread(), 0.1);
        assert_eq!(Estimate::quartiles(&[]), None);
    }
}
