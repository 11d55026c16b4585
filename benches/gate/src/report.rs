//! The verdict, and the rows behind it.

use std::collections::HashSet;
use std::fmt::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;
use tabled::builder::Builder;
use tabled::settings::object::Columns;
use tabled::settings::{Alignment, Style};
use turnwise_timing::Verdict;

use crate::row::{Cause, Metric, Row};

/// Only the worst failures are explained in words. The rest mostly have the same cause.
const MOST_CAUSES: usize = 5;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Format {
    /// A table for a terminal
    Text,
    /// The same for a pull request
    Markdown,
    /// One object for each row and a last for the verdict, one to a line
    Json,
}

pub(crate) struct Report {
    rows: Vec<Row>,
    limit: f64,
    show_all: bool,
}

impl Report {
    pub(crate) fn new(rows: Vec<Row>, limit: f64, show_all: bool) -> Result<Self> {
        ensure!(rows.iter().any(|row| row.change.is_some()), "the two sides share no benchmark");
        Ok(Self { rows, limit, show_all })
    }

    pub(crate) fn passes(&self) -> bool {
        self.verdict() != Verdict::Fail
    }

    fn verdict(&self) -> Verdict {
        self.rows.iter().map(|row| row.verdict).max().unwrap_or(Verdict::Pass)
    }

    /// How many benchmarks have such a row.
    fn count(&self, is_such: impl Fn(&Row) -> bool) -> usize {
        self.rows
            .iter()
            .filter(|row| is_such(row))
            .map(|row| &row.name)
            .collect::<HashSet<_>>()
            .len()
    }

    pub(crate) fn print(&self, format: Format) -> String {
        let shown = self.rows.iter().filter(|row| self.show_all || row.has_changed(self.limit));
        let compared = self.count(|row| row.change.is_some());
        let [worse, noisy] = [Verdict::Fail, Verdict::TooNoisy]
            .map(|verdict| self.count(|row| row.verdict == verdict));
        let limit = self.limit;
        if format == Format::Json {
            let verdict = json!({
                "verdict": self.verdict().to_string(), "limit_percent": limit,
                "compared": compared, "worse": worse, "too_noisy": noisy,
            });
            return shown.map(object).chain([verdict]).map(|line| format!("{line}\n")).collect();
        }
        let mut text = table(shown.collect(), format) + &self.causes(format);
        let word = if self.passes() { "passed" } else { "FAILED" };
        _ = writeln!(text, "{word}: {worse} of {compared} benchmarks are more than {limit}% worse");
        if noisy > 0 {
            _ = writeln!(text, "\nThe machine is too noisy to tell for {noisy} of them.");
        }
        text
    }

    fn causes(&self, format: Format) -> String {
        let mut failed: Vec<_> =
            self.rows.iter().filter_map(|row| Some((row, row.cause.as_ref()?))).collect();
        failed.sort_by(|a, b| b.0.change.unwrap_or(0.0).total_cmp(&a.0.change.unwrap_or(0.0)));
        let mut text = String::new();
        for (row, Cause { functions, files }) in failed.into_iter().take(MOST_CAUSES) {
            _ = writeln!(text, "{}, {}:", row.name, row.metric.name());
            for (function, growth) in functions {
                _ = writeln!(text, "  {:>14}  {function:.120}", format!("+{growth}"));
            }
            _ = writeln!(text, "  base: {}\n  new:  {}\n", files[0].display(), files[1].display());
        }
        match format {
            Format::Markdown if !text.is_empty() => {
                format!("```text\n{}\n```\n\n", text.trim_end())
            }
            _ => text,
        }
    }
}

fn table(rows: Vec<&Row>, format: Format) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let mut builder = Builder::new();
    builder.push_record(["benchmark", "measure", "base", "new", "change", ""]);
    for row in rows {
        let [base, new] = row.values.map(|value| match value {
            Some(seconds) if row.metric == Metric::Time => {
                format!("{:.2?}", Duration::from_secs_f64(seconds))
            }
            Some(count) => count.to_string(),
            None => "-".to_owned(),
        });
        let change = match (row.change, row.interval) {
            (Some(change), Some([low, high])) => format!("{change:+.1}% ({low:+.1} to {high:+.1})"),
            (Some(change), None) => format!("{change:+.2}%"),
            (None, _) => (if row.values[0].is_none() { "new" } else { "gone" }).to_owned(),
        };
        let mark = match row.verdict {
            Verdict::Pass => "",
            Verdict::TooNoisy => "too noisy",
            Verdict::Fail => "WORSE",
        };
        let measure = if row.metric == Metric::Time { "time" } else { row.metric.name() };
        builder.push_record([&row.name, measure, &base, &new, &change, mark]);
    }
    let mut table = builder.build();
    table.modify(Columns::new(2..5), Alignment::right());
    match format {
        Format::Markdown => table.with(Style::markdown()),
        _ => table.with(Style::empty()),
    };
    table.to_string().lines().map(|line| format!("{}\n", line.trim())).collect::<String>() + "\n"
}

fn object(row: &Row) -> serde_json::Value {
    let [base, new] = row.values.map(|value| match row.metric {
        Metric::Time => json!(value),
        _ => json!(value.map(|count| count as u64)),
    });
    let mut object = json!({
        "benchmark": row.name, "measure": row.metric.name(), "base": base, "new": new,
        "change_percent": row.change, "verdict": row.verdict.to_string(),
    });
    if let Some(interval) = row.interval {
        object["interval_percent"] = json!(interval);
    }
    if let Some(Cause { functions, files }) = &row.cause {
        let function = |(name, growth): &(_, _)| json!({"name": name, "growth": growth});
        object["functions"] = functions.iter().map(function).collect();
        object["files"] = files.iter().map(|file| file.display().to_string()).collect();
    }
    object
}

#[cfg(test)]
mod tests {
    use turnwise_timing::{Comparison, Side};

    use super::*;

    fn counted(name: &str, base: Option<u64>, new: Option<u64>) -> Row {
        Row::counted(name, Metric::Instructions, [base, new], 3.0)
    }

    #[test]
    fn one_benchmark_past_the_limit_fails_whatever_the_others_gain() {
        for (count, passes) in [(1000, true), (1030, true), (1031, false)] {
            let rows =
                vec![counted("a", Some(1000), Some(count)), counted("b", Some(1000), Some(10))];
            let report = Report::new(rows, 3.0, false).unwrap();
            assert_eq!(report.passes(), passes, "{count}");
            let text = report.print(Format::Text);
            assert_eq!(
                (text.contains("WORSE"), text.contains("\na ")),
                (!passes, count > 1000),
                "{text}"
            );
        }
    }

    #[test]
    fn benchmarks_on_one_side_are_shown_but_cannot_pass_alone() {
        let lone = vec![counted("a", Some(5), None), counted("c", None, Some(5))];
        assert!(Report::new(lone.clone(), 3.0, false).is_err());
        let rows = [lone, vec![counted("b", Some(5), Some(5))]].concat();
        let text = Report::new(rows, 3.0, false).unwrap().print(Format::Markdown);
        assert!(["gone |", "| c ", "passed: 0 of 1"].iter().all(|it| text.contains(it)), "{text}");
    }

    #[test]
    fn a_failure_names_its_functions_and_files_in_every_format() {
        let mut row = counted("a", Some(100), Some(200));
        row.blame(Cause { functions: vec![("slow".into(), 90)], files: ["x".into(), "y".into()] });
        let report = Report::new(vec![row], 3.0, false).unwrap();
        assert!(report.print(Format::Text).contains("+90  slow\n  base: x\n  new:  y\n"));
        let json = report.print(Format::Json);
        let lines: Vec<serde_json::Value> =
            json.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(lines[0]["functions"], json!([{"name": "slow", "growth": 90}]));
        assert_eq!((&lines[0]["new"], &lines[1]["verdict"]), (&json!(200), &json!("fail")));
    }

    #[test]
    fn noise_is_named_and_does_not_fail() {
        let (mut comparison, mut times) = (Comparison::default(), [0.5, 2.0].into_iter().cycle());
        let time = |side| Ok::<_, ()>(if side == Side::New { times.next().unwrap() } else { 1.0 });
        comparison.settle(10.0, 16, time).unwrap();
        let report = Report::new(vec![Row::timed("a", &comparison, 10.0)], 10.0, false).unwrap();
        let text = report.print(Format::Text);
        assert!(report.passes() && text.contains("(-50.0 to +100.0)"), "{text}");
        assert!(text.contains("too noisy to tell for 1"), "{text}");
    }
}
