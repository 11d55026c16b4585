//! The timings of one run, and their form in a file.

use std::fmt;
use std::str::FromStr;

use anyhow::Context;
use turnwise_benches::Id;

/// The timings of one workload.
#[derive(Debug, PartialEq)]
pub(crate) struct Row {
    pub(crate) id: Id,
    pub(crate) squares: u64,
    /// Each contender's time for one item.
    pub(crate) seconds: Vec<(String, f64)>,
}

impl Row {
    pub(crate) fn time(&self, contender: &str) -> Option<f64> {
        self.best_of(|name| name == contender)
    }

    pub(crate) fn best_of(&self, counts: impl Fn(&str) -> bool) -> Option<f64> {
        self.seconds.iter().filter(|(name, _)| counts(name)).map(|&(_, time)| time).reduce(f64::min)
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) machine: String,
    pub(crate) rows: Vec<Row>,
}

impl Run {
    pub(crate) fn task(&self, task: &str) -> Vec<&Row> {
        self.rows.iter().filter(|row| row.id.task == task).collect()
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

/// The machine, then for each row its id, its squares, and pairs of contender and seconds.
impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.machine)?;
        for Row { id, squares, seconds } in &self.rows {
            write!(f, "{}\t{}\t{}\t{squares}", id.task, id.shape, id.variant)?;
            seconds.iter().try_for_each(|(name, time)| write!(f, "\t{name}\t{time:e}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}

impl FromStr for Run {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let mut lines = text.lines();
        let machine = lines.next().context("the file is empty")?.to_owned();
        let rows = lines.zip(2..).map(|(line, number)| {
            parse_row(line).with_context(|| format!("line {number} is not a row of timings"))
        });
        Ok(Self { machine, rows: rows.collect::<Result<_, _>>()? })
    }
}

fn parse_row(line: &str) -> Option<Row> {
    let fields: Vec<_> = line.split('\t').collect();
    let [task, shape, variant, squares, timings @ ..] = &fields[..] else { return None };
    let seconds =
        timings.chunks(2).map(|pair| Some((pair[0].to_owned(), pair.get(1)?.parse().ok()?)));
    let (id, squares) = (Id::new(task, shape, variant), squares.parse().ok()?);
    Some(Row { id, squares, seconds: seconds.collect::<Option<_>>()? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_survives_its_file() {
        let text = "a machine\nsolve\topen\t25x25\t625\tauto\t1.5e-6\tqueue\t2e-5\n";
        assert_eq!(text.parse::<Run>().unwrap().to_string(), text);
    }

    #[test]
    fn a_cut_off_row_is_refused() {
        let error = "a machine\nsolve\topen\t25x25\t625\tauto".parse::<Run>().unwrap_err();
        assert_eq!(error.to_string(), "line 2 is not a row of timings");
    }
}
