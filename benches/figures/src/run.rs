//! The timings of one run, and their form in a file.

use std::fmt;
use std::str::FromStr;

use anyhow::Context;
use turnwise_benches::Id;

/// A figure whose turns vary by more than this share of it, either way, cannot be trusted.
pub(crate) const MOST_SPREAD: f64 = 0.1;

/// Begins the line that holds the spreads of the row above. A reader that knows only the times
/// takes that line for a task of no interest.
const SPREADS: &str = "spread:";

#[derive(Debug, PartialEq)]
pub(crate) struct Timing {
    pub(crate) contender: String,
    /// For one item.
    pub(crate) seconds: f64,
    /// Half the width of the middle half of its turns, as a share. The oldest files have none.
    pub(crate) spread: Option<f64>,
}

impl Timing {
    pub(crate) fn is_trusted(&self) -> bool {
        self.spread.is_none_or(|spread| spread <= MOST_SPREAD)
    }
}

/// The timings of one workload.
#[derive(Debug, PartialEq)]
pub(crate) struct Row {
    pub(crate) id: Id,
    pub(crate) squares: u64,
    pub(crate) timings: Vec<Timing>,
}

impl Row {
    pub(crate) fn timing(&self, contender: &str) -> Option<&Timing> {
        self.best_of(|name| name == contender)
    }

    pub(crate) fn best_of(&self, counts: impl Fn(&str) -> bool) -> Option<&Timing> {
        let timings = self.timings.iter().filter(|timing| counts(&timing.contender));
        timings.min_by(|a, b| a.seconds.total_cmp(&b.seconds))
    }

    pub(crate) fn is_trusted(&self) -> bool {
        self.timings.iter().all(Timing::is_trusted)
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) machine: String,
    pub(crate) rows: Vec<Row>,
}

impl Run {
    pub(crate) fn tasks(&self) -> Vec<&str> {
        distinct(self.rows.iter().map(|row| &row.id.task))
    }

    pub(crate) fn task(&self, task: &str) -> Vec<&Row> {
        self.rows.iter().filter(|row| row.id.task == task).collect()
    }

    /// The rows of `task`, by size or rider.
    pub(crate) fn variants(&self, task: &str) -> Vec<(&str, Vec<&Row>)> {
        let rows = self.task(task);
        let with = |variant| rows.iter().copied().filter(|row| row.id.variant == variant).collect();
        let variants = distinct(rows.iter().map(|row| &row.id.variant));
        variants.into_iter().map(|variant| (variant, with(variant))).collect()
    }

    pub(crate) fn find(&self, task: &str, shape: &str, variant: &str) -> Option<&Row> {
        let id = Id::new(task, shape, variant);
        self.rows.iter().find(|row| row.id == id)
    }
}

/// `items` without repeats, in order of first appearance.
pub(crate) fn distinct<'a>(items: impl IntoIterator<Item = &'a String>) -> Vec<&'a str> {
    let mut seen = std::collections::HashSet::new();
    items.into_iter().map(String::as_str).filter(|&item| seen.insert(item)).collect()
}

/// The machine, then for each row its id, its squares, and pairs of contender and seconds. A
/// second line of the same form has the spreads.
impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.machine)?;
        for Row { id, squares, timings } in &self.rows {
            let head = format!("{}\t{}\t{}\t{squares}", id.task, id.shape, id.variant);
            let times = timings.iter().map(|it| format!("\t{}\t{:.3e}", it.contender, it.seconds));
            writeln!(f, "{head}{}", times.collect::<String>())?;
            let spreads =
                timings.iter().map(|it| Some(format!("\t{}\t{:.4}", it.contender, it.spread?)));
            if let Some(spreads) = spreads.collect::<Option<String>>() {
                writeln!(f, "{SPREADS}{head}{spreads}")?;
            }
        }
        Ok(())
    }
}

impl FromStr for Run {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let mut lines = text.lines();
        let machine = lines.next().context("the file is empty")?.to_owned();
        let mut rows = Vec::new();
        for (line, number) in lines.zip(2..) {
            add_line(&mut rows, line)
                .with_context(|| format!("line {number} is not a row of timings"))?;
        }
        Ok(Self { machine, rows })
    }
}

fn add_line(rows: &mut Vec<Row>, line: &str) -> Option<()> {
    let Some(line) = line.strip_prefix(SPREADS) else {
        rows.push(parse_row(line)?);
        return Some(());
    };
    let spreads = parse_row(line)?;
    for timing in &mut rows.last_mut().filter(|row| row.id == spreads.id)?.timings {
        timing.spread = Some(spreads.timing(&timing.contender)?.seconds);
    }
    Some(())
}

fn parse_row(line: &str) -> Option<Row> {
    let fields: Vec<_> = line.split('\t').collect();
    let [task, shape, variant, squares, pairs @ ..] = &fields[..] else { return None };
    let timings = pairs.chunks(2).map(|pair| {
        Some(Timing {
            contender: pair[0].to_owned(),
            seconds: pair.get(1)?.parse().ok()?,
            spread: None,
        })
    });
    let (id, squares) = (Id::new(task, shape, variant), squares.parse().ok()?);
    Some(Row { id, squares, timings: timings.collect::<Option<_>>()? })
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIMES: &str = "a machine\nsolve\topen\t25x25\t625\tauto\t1.500e-6\tqueue\t2.000e-5\n";

    #[test]
    fn a_run_survives_its_file_with_or_without_spreads() {
        let spreads =
            format!("{TIMES}spread:solve\topen\t25x25\t625\tauto\t0.0100\tqueue\t0.2000\n");
        for (text, is_trusted) in [(TIMES, true), (&spreads, false)] {
            let run: Run = text.parse().unwrap();
            assert_eq!((run.to_string().as_str(), run.rows[0].is_trusted()), (text, is_trusted));
        }
    }

    #[test]
    fn a_cut_off_row_is_refused() {
        let error = "a machine\nsolve\topen\t25x25\t625\tauto".parse::<Run>().unwrap_err();
        assert_eq!(error.to_string(), "line 2 is not a row of timings");
    }
}
