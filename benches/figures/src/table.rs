//! Markdown tables that also line up in a terminal, and the numbers in them.

use std::fmt;

use tabled::builder::Builder;
use tabled::settings::object::Columns;
use tabled::settings::{Alignment, Style};

use crate::ratio::Figure;
use crate::run::Timing;

/// A header and rows. The first `labels` columns hold words, and the rest hold numbers.
pub(crate) struct Table {
    labels: usize,
    lines: Vec<Vec<String>>,
}

impl Table {
    pub(crate) fn new<'a>(labels: &[&'a str], numbers: impl IntoIterator<Item = &'a str>) -> Self {
        let header = labels.iter().copied().chain(numbers).map(str::to_owned).collect();
        Self { labels: labels.len(), lines: vec![header] }
    }

    /// Adds a row, unless it has no numbers.
    pub(crate) fn push(&mut self, labels: &[&str], numbers: impl IntoIterator<Item = String>) {
        let cells = labels.iter().map(|&label| label.to_owned()).chain(numbers);
        let line: Vec<_> = cells.map(|cell| cell.replace('|', "\\|")).collect();
        if line[self.labels..].iter().any(|cell| !cell.is_empty()) {
            self.lines.push(line);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lines.len() == 1
    }
}

/// Leaves out the columns that are empty.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_used = |&column: &usize| self.lines[1..].iter().any(|line| !line[column].is_empty());
        let columns: Vec<_> = (0..self.lines[0].len()).filter(is_used).collect();
        let labels = columns.iter().filter(|&&column| column < self.labels).count();
        let lines = self.lines.iter().map(|line| columns.iter().map(|&column| &line[column]));
        let mut table = Builder::from_iter(lines).build();
        table.with(Style::markdown()).modify(Columns::new(labels..), Alignment::right());
        writeln!(f, "{table}")
    }
}

/// To about three figures.
fn rounded(value: f64) -> String {
    match value {
        ..9.995 => format!("{value:.2}"),
        ..99.95 => format!("{value:.1}"),
        _ => format!("{value:.0}"),
    }
}

/// A ratio, with a question mark if it cannot be trusted.
pub(crate) fn number(figure: Option<Figure>) -> String {
    figure.map_or(String::new(), |it| rounded(it.value) + if it.is_trusted { "" } else { "?" })
}

/// A time in the unit that suits it.
pub(crate) fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| seconds >= scale).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", rounded(seconds / scale))
}

/// A time with its spread, and a question mark if it cannot be trusted.
pub(crate) fn time(timing: Option<&Timing>) -> String {
    let Some(timing) = timing else { return String::new() };
    let spread = timing.spread.map_or(String::new(), |spread| format!(" ±{:.0}%", 100.0 * spread));
    format!("{}{spread}{}", duration(timing.seconds), if timing.is_trusted() { "" } else { "?" })
}
