//! The chart: each contender's speed relative to the flat BFS, as dots on a logarithmic axis.

use svg::node::element::{Circle, Line, Rectangle, Text};
use svg::{Document, Node};
use turnwise::Engine;
use turnwise_benches::peers::REFERENCE;

use crate::ratio;
use crate::run::{Row, Run, distinct};

const SIZES: [&str; 2] = ["25x25", "1024x1024"];

/// A name, a colour that the colour-blind can tell from the others, and a time.
type Series = (&'static str, &'static str, fn(&Row) -> Option<f64>);
const SERIES: [Series; 4] = [
    ("naive reference", "#999999", |row| row.time(REFERENCE)),
    ("pathfinding, better search", "#e69f00", ratio::pathfinding),
    ("turnwise queue", "#56b4e9", |row| row.time(Engine::Queue.name())),
    ("turnwise auto", "#00468c", ratio::auto),
];

/// The powers of ten at the ends of the axis.
const DECADES: [i32; 2] = [-2, 3];
const LEFT: f64 = 110.0;
const TOP: f64 = 96.0;
const PANEL: f64 = 340.0;
const GAP: f64 = 56.0;
const LINE: f64 = 20.0;

pub(crate) fn draw(run: &Run) -> String {
    let shapes = distinct(run.task("solve").iter().map(|row| &row.id.shape));
    let bottom = TOP + LINE * shapes.len() as f64;
    let (width, height) = (LEFT + 2.0 * PANEL + GAP + 30.0, bottom + 32.0);
    let mut chart = Document::new()
        .set("viewBox", (0.0, 0.0, width, height))
        .set("width", width)
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"));
    let title = "The Monocycle: speed relative to a flat-array BFS (further right is faster)";
    chart.append(text(title, LEFT, 24.0, "start").set("font-weight", "bold"));
    let mut x = LEFT;
    for (name, colour, _) in SERIES {
        chart.append(dot(x + 5.0, 46.0, colour));
        chart.append(text(name, x + 16.0, 50.0, "start"));
        x += 44.0 + 6.8 * name.len() as f64;
    }
    let middle = |line: usize| TOP + LINE * (line as f64 + 0.5);
    for (line, shape) in shapes.iter().enumerate() {
        chart.append(text(shape, LEFT - 14.0, middle(line) + 4.0, "end"));
    }
    for (size, left) in SIZES.into_iter().zip([LEFT, LEFT + PANEL + GAP]) {
        draw_axis(&mut chart, size, left, bottom);
        for (line, shape) in shapes.iter().enumerate() {
            let y = middle(line);
            chart.append(rule([left, y], [left + PANEL, y], "#eeeeee"));
            let Some(row) = run.find("solve", shape, size) else { continue };
            for (_, colour, time) in SERIES {
                if let Some((flat, time)) = ratio::flat(row).zip(time(row)) {
                    chart.append(dot(left + along((flat / time).log10()), y, colour));
                }
            }
        }
    }
    format!("{chart}\n")
}

fn draw_axis(chart: &mut Document, size: &str, left: f64, bottom: f64) {
    chart.append(text(size, left + PANEL / 2.0, TOP - 12.0, "middle").set("font-weight", "bold"));
    for decade in DECADES[0]..=DECADES[1] {
        let x = left + along(decade.into());
        chart.append(rule([x, TOP], [x, bottom], if decade == 0 { "#333333" } else { "#dddddd" }));
        chart.append(text(&format!("{}×", 10f64.powi(decade)), x, bottom + 18.0, "middle"));
    }
}

/// How far along a panel a power of ten lies. What is off the scale sits at its end.
fn along(decade: f64) -> f64 {
    let [low, high] = DECADES.map(f64::from);
    (PANEL * (decade.clamp(low, high) - low) / (high - low)).round()
}

fn text(words: &str, x: f64, y: f64, anchor: &str) -> Text {
    Text::new(words).set("x", x.round()).set("y", y).set("text-anchor", anchor)
}

fn dot(x: f64, y: f64, colour: &str) -> Circle {
    Circle::new().set("cx", x.round()).set("cy", y).set("r", 5).set("fill", colour)
}

fn rule([x1, y1]: [f64; 2], [x2, y2]: [f64; 2], colour: &str) -> Line {
    Line::new().set("x1", x1).set("y1", y1).set("x2", x2).set("y2", y2).set("stroke", colour)
}

#[cfg(test)]
mod tests {
    #[test]
    fn ten_times_the_speed_lies_one_decade_right_of_the_flat_bfs() {
        let run = "a machine\nsolve\topen\t25x25\t625\tauto\t1e-6\tflat-bfs\t1e-5".parse().unwrap();
        let chart = super::draw(&run);
        assert!(chart.contains(r##"<line stroke="#333333" x1="246""##), "{chart}");
        assert!(chart.contains(r##"<circle cx="314" cy="106" fill="#00468c""##), "{chart}");
    }
}
