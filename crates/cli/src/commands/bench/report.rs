//! The results as text, Markdown or JSON.

use std::io::{self, Write};

use serde_json::{Value, json};
use tabled::builder::Builder;
use tabled::settings::object::Columns;
use tabled::settings::{Alignment, Style};
use turnwise_timing::{Estimate, Verdict};

use super::Format;
use super::results::{Change, Contender, Results, Row, Timing, in_units, rounded};

pub(super) fn write(out: &mut impl Write, results: &Results, format: Format) -> io::Result<()> {
    if format == Format::Json {
        return writeln!(out, "{}", to_json(results));
    }
    let is_markdown = format == Format::Markdown;
    let code = |text: &str| if is_markdown { code_span(text) } else { text.to_owned() };
    let against = results.baseline.as_ref().map(|it| format!(" against {}", code(&it.name)));
    let program = code(&results.program.name);
    writeln!(out, "{}: {program}{}\n", results.title(), against.unwrap_or_default())?;

    let mut table = Builder::from_iter(cells(results)).build();
    table.modify(Columns::new(1..), Alignment::right());
    if is_markdown {
        table.with(Style::markdown())
    } else {
        table.with(Style::blank())
    };
    for line in table.to_string().lines() {
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out)?;
    for sentence in summary(results) {
        writeln!(out, "{}{sentence}", if is_markdown { "- " } else { "" })?;
    }
    writeln!(out, "  {}", code(&results.worst().generate))
}

fn cells(results: &Results) -> impl Iterator<Item = Vec<String>> {
    let against = results.baseline.iter().flat_map(|_| ["baseline", "change", "verdict"]);
    let header = ["family", "program"].into_iter().chain(against);
    let header = header.chain(["turnwise", "ratio", "peak memory"]).map(str::to_owned).collect();
    [header].into_iter().chain(results.rows.iter().map(|row| {
        let mut cells = vec![row.family.to_owned(), with_spread(row.program.seconds)];
        if let Some((baseline, Change { ratio, verdict })) = row.baseline.as_ref().zip(row.change) {
            let [low, median, high] = [ratio.low, ratio.median, ratio.high].map(percent);
            let change = format!("{median} ({low} to {high})");
            cells.extend([with_spread(baseline.seconds), change, verdict.to_string()]);
        }
        cells.push(with_spread(row.turnwise.seconds));
        cells.push(format!("{}×", rounded(row.ratio())));
        cells.push(format!("{} MB", rounded(row.program.peak_bytes as f64 / 1e6)));
        cells
    }))
}

/// The last sentence leads up to a command.
fn summary(results: &Results) -> Vec<String> {
    let start_up = |it: &Contender| time(it.start_up.median);
    let baseline = results.baseline.as_ref().map(|it| format!("the baseline {}, ", start_up(it)));
    let mut sentences = vec![
        format!(
            "Start-up, which is left out above, takes {} ({}turnwise {}).",
            start_up(&results.program),
            baseline.unwrap_or_default(),
            start_up(&results.turnwise),
        ),
        format!(
            "The program takes {} times as long as turnwise, as a geometric mean.",
            rounded(results.ratio())
        ),
    ];
    sentences.extend(results.verdict().map(|verdict| {
        let rows =
            results.rows.iter().filter(|row| row.change.is_some_and(|it| it.verdict == verdict));
        let families = rows.map(|row| row.family).collect::<Vec<_>>().join(", ");
        let slower = format!("more than {}% slower than the baseline", results.limit);
        match verdict {
            Verdict::Pass => format!("On no family is it {slower}."),
            Verdict::Fail => format!("It is surely {slower} on {families}."),
            Verdict::TooNoisy => format!(
                "The times are too noisy to say whether it is {slower} on {families}; a longer \
                 --time may tell."
            ),
        }
    }));
    let Row { family, program, .. } = results.worst();
    let each = time(program.seconds.median);
    sentences.push(format!("Its worst family is {family}, at {each} a maze. To generate it:"));
    sentences
}

fn time(seconds: f64) -> String {
    let (number, unit) = in_units(seconds);
    format!("{} {unit}", rounded(number))
}

fn with_spread(seconds: Estimate) -> String {
    format!("{} ± {:>2.0}%", time(seconds.median), 100.0 * seconds.spread())
}

fn percent(ratio: f64) -> String {
    format!("{:+}%", (100.0 * (ratio - 1.0)).round() as i64)
}

/// Markdown that shows `text` as it is, whatever it holds.
fn code_span(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, gap) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{gap}{}{gap}{fence}", text.replace('\n', " "))
}

fn to_json(results: &Results) -> Value {
    let estimate = |it: Estimate| json!({ "low": it.low, "median": it.median, "high": it.high });
    let contender =
        |it: &Contender| json!({ "command": it.name, "start_up_seconds": estimate(it.start_up) });
    let timing = |it: &Timing| {
        json!({
            "seconds_per_maze": estimate(it.seconds),
            "peak_memory_bytes": it.peak_bytes,
            "mazes": it.mazes,
            "runs": it.runs,
        })
    };
    let row = |row: &Row| {
        json!({
            "family": row.family,
            "generate": row.generate,
            "program": timing(&row.program),
            "baseline": row.baseline.as_ref().map(timing),
            "turnwise": timing(&row.turnwise),
            "ratio": row.ratio(),
            "baseline_ratio": row.change.map(|it| estimate(it.ratio)),
            "verdict": row.change.map(|it| it.verdict.to_string()),
        })
    };
    json!({
        "problem": results.problem.name(),
        "size": results.size.to_string(),
        "program": contender(&results.program),
        "baseline": results.baseline.as_ref().map(contender),
        "turnwise": contender(&results.turnwise),
        "families": results.rows.iter().map(row).collect::<Value>(),
        "ratio": results.ratio(),
        "worst_family": results.worst().family,
        "limit_percent": results.baseline.as_ref().map(|_| results.limit),
        "verdict": results.verdict().map(|verdict| verdict.to_string()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_has_three_figures_in_the_nearest_unit() {
        let times = [12.34, 0.99996, 0.001234, 9.9996e-5, 4.2e-7].map(time);
        assert_eq!(times, ["12.3 s", "1.00 s", "1.23 ms", "100 µs", "420 ns"]);
    }

    #[test]
    fn a_command_cannot_leave_its_code_span() {
        assert_eq!(code_span("./a <b>"), "`./a <b>`");
        assert_eq!(code_span("sh '``\n# x`'"), "``` sh '`` # x`' ```");
    }
}
