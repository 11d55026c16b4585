//! The times as dots on a logarithmic axis, with a bar for the middle half of the samples.

use svg::node::element::{Circle, Line, Rectangle, Text};
use svg::{Document, Node};
use turnwise_formats::shorten;

use super::results::{Results, Row, Timing, in_units, rounded};

/// Of the program, the baseline and turnwise. The colour-blind can tell them apart.
const COLOURS: [&str; 3] = ["#d55e00", "#999999", "#00468c"];

const LEFT: f64 = 110.0;
const PLOT: f64 = 520.0;
const RIGHT: f64 = 90.0;
const LINE: f64 = 22.0;

fn timings(row: &Row) -> [Option<&Timing>; 3] {
    [Some(&row.program), row.baseline.as_ref(), Some(&row.turnwise)]
}

pub(super) fn draw(results: &Results) -> Vec<u8> {
    let contenders = [Some(&results.program), results.baseline.as_ref(), Some(&results.turnwise)];
    let legend: Vec<_> =
        contenders.into_iter().zip(COLOURS).filter_map(|(it, c)| Some((it?, c))).collect();
    let top = LINE * (2.5 + legend.len() as f64);
    let bottom = top + LINE * results.rows.len() as f64;
    let (width, height) = (LEFT + PLOT + RIGHT, bottom + 1.5 * LINE);
    let mut chart = Document::new()
        .set("viewBox", (0.0, 0.0, width, height))
        .set("width", width)
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"))
        .add(text(&results.title(), LEFT, LINE, "start").set("font-weight", "bold"))
        .add(text("ratio", width - 20.0, top - LINE / 2.0, "end").set("font-weight", "bold"));
    for (line, (contender, colour)) in (2..).zip(legend) {
        let y = LINE * f64::from(line);
        chart.append(dot(LEFT + 5.0, y, colour));
        chart.append(text(&shorten(&contender.name, 70), LEFT + 16.0, y, "start"));
    }

    let axis = Axis::around(results);
    for decade in axis.low..=axis.high {
        let seconds = 10f64.powi(decade);
        let (x, (number, unit)) = (axis.x(seconds), in_units(seconds));
        chart.append(rule([x, top], [x, bottom], "#dddddd"));
        chart.append(text(&format!("{number:.0} {unit}"), x, bottom + 0.7 * LINE, "middle"));
    }
    for (line, row) in results.rows.iter().enumerate() {
        let y = top + LINE * (line as f64 + 0.5);
        chart.append(text(row.family, LEFT - 14.0, y, "end"));
        chart.append(text(&format!("{}×", rounded(row.ratio())), width - 20.0, y, "end"));
        chart.append(rule([LEFT, y], [LEFT + PLOT, y], "#eeeeee"));
        for (timing, colour) in timings(row).into_iter().zip(COLOURS).rev() {
            let Some(Timing { seconds, .. }) = timing else { continue };
            let bar = rule([axis.x(seconds.low), y], [axis.x(seconds.high), y], colour);
            chart.append(bar.set("stroke-width", 3));
            chart.append(dot(axis.x(seconds.median), y, colour));
        }
    }
    format!("{chart}\n").into_bytes()
}

/// The powers of ten, in seconds, at the ends of the axis.
struct Axis {
    low: i32,
    high: i32,
}

impl Axis {
    fn around(results: &Results) -> Self {
        let timings = results.rows.iter().flat_map(timings).flatten();
        let decades: Vec<_> = timings.map(|it| it.seconds.median.log10().floor() as i32).collect();
        let (low, high) = decades.iter().min().zip(decades.iter().max()).expect("there is a row");
        Self { low: *low, high: high + 1 }
    }

    fn x(&self, seconds: f64) -> f64 {
        let share = (seconds.log10() - f64::from(self.low)) / f64::from(self.high - self.low);
        (LEFT + PLOT * share.clamp(0.0, 1.0)).round()
    }
}

/// Words whose middle is at the height `y`.
fn text(words: &str, x: f64, y: f64, anchor: &str) -> Text {
    // XML cannot hold these two, even as references.
    let words = words.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    Text::new(words).set("x", x).set("y", (y + 4.0).round()).set("text-anchor", anchor)
}

fn dot(x: f64, y: f64, colour: &str) -> Circle {
    Circle::new().set("cx", x).set("cy", y).set("r", 4.5).set("fill", colour)
}

fn rule([x1, y1]: [f64; 2], [x2, y2]: [f64; 2], colour: &str) -> Line {
    Line::new().set("x1", x1).set("y1", y1).set("x2", x2).set("y2", y2).set("stroke", colour)
}
