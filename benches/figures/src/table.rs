//! Markdown tables that also line up in a terminal.

use std::fmt;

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
        let labels = labels.iter().map(|label| label.replace('|', "\\|"));
        let line: Vec<_> = labels.chain(numbers).collect();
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
        let used = |&column: &usize| self.lines[1..].iter().any(|line| !line[column].is_empty());
        let width = |column: usize| {
            self.lines.iter().map(|line| line[column].chars().count()).fold(3, usize::max)
        };
        let columns: Vec<_> =
            (0..self.lines[0].len()).filter(used).map(|column| (column, width(column))).collect();
        for (index, line) in self.lines.iter().enumerate() {
            for &(column, width) in &columns {
                if column < self.labels {
                    write!(f, "| {:<width$} ", line[column])?;
                } else {
                    write!(f, "| {:>width$} ", line[column])?;
                }
            }
            writeln!(f, "|")?;
            if index == 0 {
                for &(column, width) in &columns {
                    write!(f, "| {:->width$} ", if column < self.labels { '-' } else { ':' })?;
                }
                writeln!(f, "|")?;
            }
        }
        Ok(())
    }
}

/// A ratio, to about three figures.
pub(crate) fn number(value: Option<f64>) -> String {
    match value {
        None => String::new(),
        Some(value @ ..9.995) => format!("{value:.2}"),
        Some(value @ ..99.95) => format!("{value:.1}"),
        Some(value) => format!("{value:.0}"),
    }
}

/// A time in the unit that suits it.
pub(crate) fn duration(seconds: Option<f64>) -> String {
    let Some(seconds) = seconds else { return String::new() };
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| seconds >= scale).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", number(Some(seconds / scale)))
}
