//! One measure of one benchmark, on both sides.

use std::path::PathBuf;

use turnwise_timing::{Comparison, Estimate, Side, Verdict};

/// A heap that grows by no more bytes passes, however small it was.
const HEAP_ALLOWANCE: u64 = 256;
/// A count that moves by fewer percent has not changed.
const LEAST_CHANGE: f64 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Metric {
    Instructions,
    Heap,
    Time,
}

impl Metric {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Instructions => "instructions",
            Self::Heap => "heap-bytes",
            Self::Time => "seconds",
        }
    }
}

#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) metric: Metric,
    /// The base's and the new side's. Either side may lack the benchmark.
    pub(crate) values: [Option<f64>; 2],
    /// The growth in percent, if both have it.
    pub(crate) change: Option<f64>,
    /// The 99% confidence interval of a change in time.
    pub(crate) interval: Option<[f64; 2]>,
    pub(crate) verdict: Verdict,
    pub(crate) cause: Option<Cause>,
}

/// Where to look for the reason of a failure.
#[derive(Clone)]
pub(crate) struct Cause {
    /// Those whose instructions grew most, and by how many.
    pub(crate) functions: Vec<(String, u64)>,
    /// Valgrind's, for the base and for the new side.
    pub(crate) files: [PathBuf; 2],
}

impl Row {
    /// `limit` is the growth that still passes, in percent.
    pub(crate) fn counted(
        name: &str,
        metric: Metric,
        counts: [Option<u64>; 2],
        limit: f64,
    ) -> Self {
        let both = counts[0].zip(counts[1]);
        let change =
            both.map(|(base, new)| (new as f64 - base as f64) * 100.0 / base.max(1) as f64);
        let is_allowed =
            metric == Metric::Heap && both.is_some_and(|(base, new)| new <= base + HEAP_ALLOWANCE);
        let verdict =
            if change > Some(limit) && !is_allowed { Verdict::Fail } else { Verdict::Pass };
        let values = counts.map(|count| count.map(|count| count as f64));
        Self { name: name.to_owned(), metric, values, change, interval: None, verdict, cause: None }
    }

    pub(crate) fn timed(name: &str, comparison: &Comparison, limit: f64) -> Self {
        let median = |side| Some(Estimate::quartiles(comparison.times(side))?.median);
        let (ratio, percent) = (comparison.ratio(), |ratio: f64| (ratio - 1.0) * 100.0);
        Self {
            name: name.to_owned(),
            metric: Metric::Time,
            values: [Side::Base, Side::New].map(median),
            change: ratio.map(|ratio| percent(ratio.median)),
            interval: ratio.map(|ratio| [ratio.low, ratio.high].map(percent)),
            verdict: comparison.verdict(limit),
            cause: None,
        }
    }

    /// Keeps `cause` if the row fails.
    pub(crate) fn blame(&mut self, cause: Cause) {
        self.cause = (self.verdict == Verdict::Fail).then_some(cause);
    }

    /// Whether it is worth a reader's attention. A time must surely have moved by a third of `limit`.
    pub(crate) fn has_changed(&self, limit: f64) -> bool {
        self.verdict != Verdict::Pass
            || match (self.change, self.interval) {
                (_, Some([low, high])) => low > limit / 3.0 || high < -limit / 3.0,
                (Some(change), _) => change.abs() >= LEAST_CHANGE,
                (None, _) => self.metric != Metric::Heap,
            }
    }
}
