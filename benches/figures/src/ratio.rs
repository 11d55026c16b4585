//! The comparisons that the tables report.

use turnwise::Engine;
use turnwise_benches::peers::{FLAT_BFS, PATHFINDING_ASTAR, PATHFINDING_BFS};

use crate::run::Row;

/// One time divided by another, on the same workload.
#[derive(Clone, Copy)]
pub(crate) struct Ratio {
    pub(crate) title: &'static str,
    over: fn(&Row) -> Option<f64>,
    under: fn(&Row) -> Option<f64>,
}

pub(crate) const FLAT_OVER_QUEUE: Ratio =
    Ratio { title: "flat ÷ queue", over: flat, under: |row| row.time(Engine::Queue.name()) };
pub(crate) const FLAT_OVER_AUTO: Ratio = Ratio { title: "flat ÷ auto", over: flat, under: auto };
pub(crate) const PATHFINDING_OVER_AUTO: Ratio =
    Ratio { title: "pathfinding ÷ auto", over: pathfinding, under: auto };
pub(crate) const AUTO_OVER_BEST: Ratio =
    Ratio { title: "auto ÷ best", over: auto, under: best_forced };

impl Ratio {
    pub(crate) fn of(&self, row: &Row) -> Option<f64> {
        Some((self.over)(row)? / (self.under)(row)?)
    }
}

pub(crate) fn auto(row: &Row) -> Option<f64> {
    row.time(Engine::Auto.name())
}

pub(crate) fn flat(row: &Row) -> Option<f64> {
    row.time(FLAT_BFS)
}

/// The better of the crate's searches.
pub(crate) fn pathfinding(row: &Row) -> Option<f64> {
    row.best_of(|name| [PATHFINDING_BFS, PATHFINDING_ASTAR].contains(&name))
}

fn best_forced(row: &Row) -> Option<f64> {
    row.best_of(|name| name.parse().is_ok_and(|engine: Engine| engine != Engine::Auto))
}

/// What ten times the squares multiply `auto`'s time by, at the rate seen from `small` to `large`.
pub(crate) fn growth(small: &Row, large: &Row) -> Option<f64> {
    let decades = (large.squares as f64 / small.squares as f64).log10();
    Some((auto(large)? / auto(small)?).powf(decades.recip()))
}

pub(crate) fn geometric_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let logs: Vec<_> = values.into_iter().map(f64::ln).collect();
    (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
}
