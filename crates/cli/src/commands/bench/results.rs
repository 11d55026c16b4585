//! What `bench` has measured.

use turnwise_formats::Problem;
use turnwise_generators::Size;
use turnwise_timing::{Estimate, Verdict};

pub(super) struct Results {
    pub(super) problem: Problem,
    pub(super) size: Size,
    /// By how many percent the program may be slower than the baseline.
    pub(super) limit: f64,
    pub(super) program: Contender,
    pub(super) baseline: Option<Contender>,
    pub(super) turnwise: Contender,
    /// Never empty.
    pub(super) rows: Vec<Row>,
}

pub(super) struct Contender {
    /// Its command, safe to print.
    pub(super) name: String,
    /// The CPU time of a run on a trivial maze, in seconds.
    pub(super) start_up: Estimate,
}

/// One family.
pub(super) struct Row {
    pub(super) family: &'static str,
    /// The command that writes its mazes.
    pub(super) generate: String,
    pub(super) program: Timing,
    pub(super) baseline: Option<Timing>,
    pub(super) turnwise: Timing,
    pub(super) change: Option<Change>,
}

/// One contender on one family.
pub(super) struct Timing {
    /// The CPU time for each maze, with its quartiles.
    pub(super) seconds: Estimate,
    pub(super) peak_bytes: u64,
    /// How many mazes a run had.
    pub(super) mazes: usize,
    pub(super) runs: usize,
}

/// The program against the baseline.
#[derive(Clone, Copy)]
pub(super) struct Change {
    /// Its time over the baseline's, with the confidence interval.
    pub(super) ratio: Estimate,
    pub(super) verdict: Verdict,
}

impl Results {
    pub(super) fn title(&self) -> String {
        format!("CPU time for each maze of {}, at {}", self.problem.title(), self.size)
    }

    /// The family on which the program takes longest.
    pub(super) fn worst(&self) -> &Row {
        let seconds = |row: &Row| row.program.seconds.median;
        self.rows.iter().max_by(|a, b| seconds(a).total_cmp(&seconds(b))).expect("there is a row")
    }

    /// The geometric mean of the rows' ratios.
    pub(super) fn ratio(&self) -> f64 {
        (self.rows.iter().map(|row| row.ratio().ln()).sum::<f64>() / self.rows.len() as f64).exp()
    }

    /// The worst of the rows' verdicts, if there is a baseline.
    pub(super) fn verdict(&self) -> Option<Verdict> {
        self.rows.iter().filter_map(|row| Some(row.change?.verdict)).max()
    }
}

impl Row {
    /// The program's time over turnwise's.
    pub(super) fn ratio(&self) -> f64 {
        self.program.seconds.median / self.turnwise.seconds.median
    }
}

/// `number` to about three figures.
pub(super) fn rounded(number: f64) -> String {
    let decimals = usize::from(number < 99.95) + usize::from(number < 9.995);
    format!("{number:.decimals$}")
}

/// `seconds` as a number from 1 to 999, where that can be done, and its unit.
pub(super) fn in_units(seconds: f64) -> (f64, &'static str) {
    let units = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")].map(|(scale, unit)| (seconds * scale, unit));
    units.into_iter().find(|&(number, _)| number >= 0.9995).unwrap_or((seconds * 1e9, "ns"))
}
