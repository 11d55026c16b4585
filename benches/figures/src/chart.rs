//! The chart of a task: our speed over the best peer's, as dots on a logarithmic axis.

use svg::node::element::{Circle, Line, Rectangle, Text};
use svg::{Document, Node};

use crate::ratio::PEER_OVER_OURS;
use crate::run::{Row, Run, distinct};

/// One for each size or rider: Okabe and Ito's, which the colour-blind can tell apart.
const COLOURS: [&str; 8] =
    ["#000000", "#0072b2", "#56b4e9", "#009e73", "#e69f00", "#d55e00", "#cc79a7", "#999999"];

const LEFT: f64 = 170.0;
const PANEL: f64 = 660.0;
const LINE: f64 = 22.0;
const LEGEND_COLUMNS: usize = 4;

/// `None` if no peer ran.
pub(crate) fn draw(run: &Run, task: &str, title: &str) -> Option<String> {
    let mut series = Vec::new();
    for (variant, rows) in run.variants(task) {
        let dot = |row: &&Row| Some((row.id.shape.clone(), PEER_OVER_OURS.of(row)?.value.log10()));
        series.push((variant, rows.iter().filter_map(dot).collect::<Vec<_>>()));
    }
    series.retain(|(_, dots)| !dots.is_empty());
    let dots = || series.iter().flat_map(|(_, dots)| dots);
    // In powers of ten. A ratio of 1 is always on the axis.
    let low = dots().map(|dot| dot.1).reduce(f64::min)?.floor().min(0.0);
    let high = dots().map(|dot| dot.1).reduce(f64::max)?.ceil().max(1.0);
    let x = |decades: f64| (LEFT + PANEL * (decades - low) / (high - low)).round();

    let shapes = distinct(dots().map(|(shape, _)| shape));
    let top = 48.0 + LINE * series.len().div_ceil(LEGEND_COLUMNS) as f64;
    let y = |line: usize| top + LINE * (line as f64 + 0.5);
    let bottom = top + LINE * shapes.len() as f64;
    let (width, height) = (LEFT + PANEL + 40.0, bottom + 32.0);
    let mut chart = Document::new()
        .set("viewBox", (0.0, 0.0, width, height))
        .set("width", width)
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"));
    let title = format!("{title}: times as fast as the best peer");
    chart.append(text(&title, LEFT, 24.0, "start").set("font-weight", "bold"));
    for (line, shape) in shapes.iter().enumerate() {
        chart.append(rule([LEFT, y(line)], [LEFT + PANEL, y(line)], "#eeeeee"));
        chart.append(text(shape, LEFT - 14.0, y(line) + 4.0, "end"));
    }
    for decade in low as i32..=high as i32 {
        let (x, colour) = (x(decade.into()), if decade == 0 { "#333333" } else { "#dddddd" });
        chart.append(rule([x, top], [x, bottom], colour));
        chart.append(text(&format!("{}×", 10f64.powi(decade)), x, bottom + 18.0, "middle"));
    }
    for ((index, (variant, dots)), colour) in series.iter().enumerate().zip(COLOURS.iter().cycle())
    {
        let left = LEFT + PANEL / LEGEND_COLUMNS as f64 * (index % LEGEND_COLUMNS) as f64;
        let middle = 46.0 + LINE * (index / LEGEND_COLUMNS) as f64;
        chart.append(dot(left + 5.0, middle, colour));
        chart.append(text(variant, left + 16.0, middle + 4.0, "start"));
        for (shape, decades) in dots {
            let line = shapes.iter().position(|name| name == shape)?;
            chart.append(dot(x(*decades), y(line), colour));
        }
    }
    Some(format!("{chart}\n"))
}

fn text(words: &str, x: f64, y: f64, anchor: &str) -> Text {
    Text::new(words).set("x", x.round()).set("y", y).set("text-anchor", anchor)
}

fn dot(x: f64, y: f64, colour: &str) -> Circle {
    Circle::new().set("cx", x.round()).set("cy", y).set("r", 4.5).set("fill", colour)
}

fn rule([x1, y1]: [f64; 2], [x2, y2]: [f64; 2], colour: &str) -> Line {
    Line::new().set("x1", x1).set("y1", y1).set("x2", x2).set("y2", y2).set("stroke", colour)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_loss_lies_left_of_the_line_and_a_win_right() {
        let run = "a machine\nsolve\topen\t25x25\t625\tauto\t1\tflat-bfs\t10\n\
                   solve\ttree\t25x25\t625\tauto\t10\tflat-bfs\t1";
        let chart = super::draw(&run.parse().unwrap(), "solve", "Title").unwrap();
        for mark in
            [r##"stroke="#333333" x1="500""##, r#"cx="830" cy="81""#, r#"cx="170" cy="103""#]
        {
            assert!(chart.contains(mark), "{chart}");
        }
    }
}
