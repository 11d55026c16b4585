//! The verdict, and the table behind it.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::{Result, ensure};

use crate::counts::Counts;

/// One benchmark, which either side may lack.
struct Row<'a> {
    name: &'a str,
    base: Option<u64>,
    current: Option<u64>,
}

impl Row<'_> {
    /// The growth in instructions, in percent.
    fn change(&self) -> Option<f64> {
        let (base, current) = (self.base? as f64, self.current? as f64);
        Some((current - base) * 100.0 / base)
    }
}

pub(crate) struct Comparison<'a> {
    rows: Vec<Row<'a>>,
    limit: f64,
}

impl<'a> Comparison<'a> {
    /// `limit` is the growth that still passes, in percent.
    pub(crate) fn new(base: &'a Counts, current: &'a Counts, limit: f64) -> Result<Self> {
        let names: BTreeSet<_> = base.0.keys().chain(current.0.keys()).collect();
        let row = |name: &'a String| Row {
            name,
            base: base.0.get(name).copied(),
            current: current.0.get(name).copied(),
        };
        let rows: Vec<_> = names.into_iter().map(row).collect();
        ensure!(rows.iter().any(|row| row.change().is_some()), "the two sides share no benchmark");
        Ok(Self { rows, limit })
    }

    pub(crate) fn passes(&self) -> bool {
        !self.rows.iter().any(|row| self.is_worse(row))
    }

    fn is_worse(&self, row: &Row<'_>) -> bool {
        row.change().is_some_and(|change| change > self.limit)
    }
}

impl fmt::Display for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
        writeln!(
            f,
            "{:width$} {:>12} {:>12} {:>9}",
            "instructions", "base", "working tree", "change"
        )?;
        for row in &self.rows {
            let [base, current] =
                [row.base, row.current].map(|count| count.map_or("-".into(), |n| n.to_string()));
            let change = match row.change() {
                Some(change) => format!("{change:+.2}%"),
                None if row.base.is_none() => "new".into(),
                None => "gone".into(),
            };
            let mark = if self.is_worse(row) { "  WORSE" } else { "" };
            writeln!(f, "{:width$} {base:>12} {current:>12} {change:>9}{mark}", row.name)?;
        }
        let worse = self.rows.iter().filter(|row| self.is_worse(row)).count();
        let compared = self.rows.iter().filter_map(Row::change).count();
        let verdict = if self.passes() { "passed" } else { "FAILED" };
        writeln!(
            f,
            "\n{verdict}: {worse} of {compared} benchmarks are more than {}% worse",
            self.limit
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(pairs: &[(&str, u64)]) -> Counts {
        Counts(pairs.iter().map(|&(name, count)| (name.to_owned(), count)).collect())
    }

    #[test]
    fn one_benchmark_past_the_limit_fails_whatever_the_others_gain() {
        let base = counts(&[("a", 1000), ("b", 1000)]);
        for (count, passes) in [(1000, true), (1030, true), (1031, false), (1100, false)] {
            let current = counts(&[("a", count), ("b", 10)]);
            let comparison = Comparison::new(&base, &current, 3.0).unwrap();
            assert_eq!(comparison.passes(), passes, "{count}");
            assert_eq!(comparison.to_string().contains("WORSE"), !passes, "{count}");
        }
    }

    #[test]
    fn benchmarks_on_one_side_are_shown_but_cannot_pass_alone() {
        let (base, current) = (counts(&[("a", 5), ("b", 5)]), counts(&[("b", 5), ("c", 5)]));
        let table = Comparison::new(&base, &current, 3.0).unwrap().to_string();
        assert!(
            ["gone", "new", "passed: 0 of 1"].iter().all(|words| table.contains(words)),
            "{table}"
        );
        assert!(Comparison::new(&base, &counts(&[("c", 5)]), 3.0).is_err());
    }
}
