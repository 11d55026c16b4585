//! A run as Markdown. A section with no timings is left out.

use turnwise_benches::HEADLINE_SHAPES;

use crate::ratio::{
    self, AUTO_OVER_BEST, FLAT_OVER_AUTO, FLAT_OVER_QUEUE, PATHFINDING_OVER_AUTO, Ratio,
};
use crate::run::{Row, Run, distinct};
use crate::table::{Table, duration, number};

const RATIOS: [Ratio; 4] = [AUTO_OVER_BEST, FLAT_OVER_AUTO, FLAT_OVER_QUEUE, PATHFINDING_OVER_AUTO];

/// `docs/figures.md`.
pub(crate) fn whole(run: &Run) -> String {
    format!(
        "# Figures\n\n\
         `cargo figures --docs` writes this page; [benchmarks.md](benchmarks.md) gives the method.\n\
         Measured in process, on one core of {}.\n\n\
         ![Speed relative to a flat-array BFS, by family](figures.svg)\n\n\
         A time is for one maze, query or table. `a ÷ b` is a's time over b's, `best` is the fastest\n\
         forced engine, `flat` is the flat-array BFS, and `pathfinding` is the better of that crate's\n\
         searches. An empty cell was declined or not run.\n{}",
        run.machine,
        tables(run)
    )
}

pub(crate) fn tables(run: &Run) -> String {
    let mut sections = vec![("Summary".to_owned(), summary(run))];
    for (size, rows) in by_variant(run, "solve") {
        sections.push((format!("The Monocycle, {size}"), timings(&rows, &RATIOS)));
    }
    let mut add = |title: &str, table| sections.push((title.to_owned(), table));
    add("Growth: `auto`'s time for ten times the squares", growth(run));
    add("The Monocycle, with the route", timings(&run.task("route"), &[]));
    add("Abbott's Revenge", timings(&run.task("abbott"), &[FLAT_OVER_AUTO, PATHFINDING_OVER_AUTO]));
    add("Distance from merely reading the input", stages(run));
    let on_maps = [AUTO_OVER_BEST, FLAT_OVER_AUTO, PATHFINDING_OVER_AUTO];
    add("Queries on maps", timings(&run.task("map"), &on_maps));
    add("Distance tables", timings(&run.task("table"), &[FLAT_OVER_AUTO]));

    let filled = sections.iter().filter(|(_, table)| !table.is_empty());
    filled.map(|(title, table)| format!("\n## {title}\n\n{table}")).collect()
}

fn by_variant<'a>(run: &'a Run, task: &str) -> Vec<(&'a str, Vec<&'a Row>)> {
    let rows = run.task(task);
    let with = |variant| rows.iter().copied().filter(|row| row.id.variant == variant).collect();
    let variants = distinct(rows.iter().map(|row| &row.id.variant));
    variants.into_iter().map(|variant| (variant, with(variant))).collect()
}

/// Each ratio over the shapes of one size: its geometric mean, and the shape where we do worst.
fn summary(run: &Run) -> Table {
    let mut table =
        Table::new(&["ratio", "task", "on", "worst shape"], ["worst", "geometric mean"]);
    let comparisons = RATIOS.map(|ratio| ("solve", ratio)).into_iter().chain([
        ("abbott", FLAT_OVER_AUTO),
        ("map", FLAT_OVER_AUTO),
        ("map", PATHFINDING_OVER_AUTO),
        ("table", FLAT_OVER_AUTO),
    ]);
    for (task, ratio) in comparisons {
        // Large sizes run `pathfinding` on the headline shapes alone, so all sizes report those.
        let headline_only = task == "solve" && ratio.title == PATHFINDING_OVER_AUTO.title;
        for (variant, rows) in by_variant(run, task) {
            let mut values: Vec<_> = rows
                .iter()
                .filter(|row| !headline_only || HEADLINE_SHAPES.contains(&row.id.shape.as_str()))
                .filter_map(|row| Some((ratio.of(row)?, row.id.shape.as_str())))
                .collect();
            values.sort_by(|a, b| a.0.total_cmp(&b.0));
            let worst =
                if ratio.title == AUTO_OVER_BEST.title { values.last() } else { values.first() };
            let Some(&(worst, shape)) = worst else { continue };
            let mean = ratio::geometric_mean(values.iter().map(|&(value, _)| value));
            table.push(&[ratio.title, task, variant, shape], [Some(worst), mean].map(number));
        }
    }
    table
}

/// Every contender's time on each of `rows`, and then `ratios`.
fn timings(rows: &[&Row], ratios: &[Ratio]) -> Table {
    let contenders = distinct(rows.iter().flat_map(|row| row.seconds.iter().map(|(name, _)| name)));
    let titles = contenders.iter().copied().chain(ratios.iter().map(|ratio| ratio.title));
    let mut table = Table::new(&["shape", "on"], titles);
    let one_variant = distinct(rows.iter().map(|row| &row.id.variant)).len() == 1;
    for row in rows {
        let variant = if one_variant && row.id.task == "solve" { "" } else { &row.id.variant };
        let times = contenders.iter().map(|contender| duration(row.time(contender)));
        table.push(
            &[&row.id.shape, variant],
            times.chain(ratios.iter().map(|ratio| number(ratio.of(row)))),
        );
    }
    table
}

fn growth(run: &Run) -> Table {
    const STEPS: [[&str; 3]; 3] = [
        ["256 to 1024", "256x256", "1024x1024"],
        ["1024 to 2048", "1024x1024", "2048x2048"],
        ["256 to 2048", "256x256", "2048x2048"],
    ];
    let mut table = Table::new(&["shape"], STEPS.map(|[title, ..]| title));
    for shape in distinct(run.task("solve").iter().map(|row| &row.id.shape)) {
        let at = |size| run.find("solve", shape, size);
        let rates = STEPS.map(|[_, small, large]| ratio::growth(at(small)?, at(large)?));
        table.push(&[shape], rates.map(number));
    }
    table
}

/// The stages of answering on `auto`, beside the time to read the same bytes from a cached file.
fn stages(run: &Run) -> Table {
    let titles = ["read", "parse", "solve", "route recovery", "(parse + solve) ÷ read"];
    let mut table = Table::new(&["problem", "shape", "on"], titles);
    for (problem, parse, solve) in
        [("Monocycle", "parse", "solve"), ("Abbott", "abbott-parse", "abbott")]
    {
        for row in run.task(parse) {
            let (shape, size) = (row.id.shape.as_str(), row.id.variant.as_str());
            let auto = |task| run.find(task, shape, size).and_then(ratio::auto);
            let (read, parse, solve) = (row.time("read"), row.time("parse"), auto(solve));
            // Where recovery costs less than the noise, the difference can be negative.
            let recovery = auto("route").zip(solve).map(|(route, solve)| route - solve);
            let recovery = recovery.filter(|&difference| difference > 0.0);
            let distance =
                parse.zip(solve).zip(read).map(|((parse, solve), read)| (parse + solve) / read);
            let times = [read, parse, solve, recovery].map(duration);
            table.push(&[problem, shape, size], times.into_iter().chain([number(distance)]));
        }
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    const RUN: &str = "a machine
solve\topen\t256x256\t100\tauto\t2e-6\tqueue\t1e-5\ttiles\t1e-6\tflat-bfs\t2e-5
solve\tspiral\t256x256\t100\tauto\t1e-6\tqueue\t1e-6\tflat-bfs\t4e-5
solve\topen\t1024x1024\t10000\tauto\t2.88e-4";

    /// The lines of the page, with the padding squeezed out.
    fn lines() -> Vec<String> {
        let page = tables(&RUN.parse().unwrap());
        page.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }

    #[test]
    fn the_summary_gives_the_worst_shape_and_the_geometric_mean() {
        assert!(lines().contains(&"| flat ÷ auto | solve | 256x256 | open | 10.0 | 20.0 |".into()));
        assert!(lines().contains(&"| auto ÷ best | solve | 256x256 | open | 2.00 | 1.41 |".into()));
    }

    #[test]
    fn growth_is_scaled_to_ten_times_the_squares() {
        assert!(lines().contains(&"| open | 12.0 |".into()));
    }

    #[test]
    fn what_was_not_timed_is_left_out() {
        assert!(
            !lines().iter().any(|line| line.contains("pathfinding") || line.contains("Abbott"))
        );
    }
}
