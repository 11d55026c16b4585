//! An Abbott maze in detail: a table with a box for each intersection.

use anstyle::Style;
use turnwise::{AbbottMaze, Heading, Position, Turn};

use super::{Page, Word, arrow, on, shade};
use crate::subject::End;
use crate::walk::{Walk, listed};
use crate::{Picture, palette};

const MAX_ROWS: u32 = 20;
const BOX_WIDTH: usize = 7;
const ROW_LABEL_WIDTH: usize = 3;

/// One line of a box.
type Line = Vec<Word>;

/// Returns false, having written nothing, if the maze does not fit.
pub(super) fn write(
    page: &mut Page,
    picture: &Picture,
    maze: &AbbottMaze,
    route: &[Position],
) -> bool {
    let (rows, cols) = picture.subject.size();
    let width = ROW_LABEL_WIDTH + 1 + (BOX_WIDTH + 1) * cols as usize;
    if rows > MAX_ROWS || width > page.terminal.width {
        return false;
    }
    let walk = Walk::new(route);
    let rule = |page: &mut Page, left: &str, between: &str, right: &str| {
        let dashes = vec!["─".repeat(BOX_WIDTH); cols as usize].join(between);
        page.plain(&format!("{:ROW_LABEL_WIDTH$}{left}{dashes}{right}", ""));
        page.end_line();
    };

    page.plain(&" ".repeat(ROW_LABEL_WIDTH));
    for col in 1..=cols {
        page.plain(&format!(" {col:^BOX_WIDTH$}"));
    }
    page.end_line();
    rule(page, "┌", "┬", "┐");
    for row in 1..=rows {
        let lines = |col| box_lines(picture, maze, &walk, Position::new(row, col));
        write_row(page, row, &(1..=cols).map(lines).collect::<Vec<_>>());
        if row < rows { rule(page, "├", "┼", "┤") } else { rule(page, "└", "┴", "┘") }
    }

    page.note(
        "N ←↑→ gives the ways out after arriving northward. S↑ is the first step, T the goal.",
    );
    if !route.is_empty() {
        let item = |(index, at): (usize, &Position)| {
            (format!("{}:({},{})", index + 1, at.row, at.col), Style::new())
        };
        page.paragraph(route.iter().enumerate().map(item));
    }
    true
}

fn write_row(page: &mut Page, row: u32, boxes: &[Vec<Line>]) {
    let height = boxes.iter().map(Vec::len).max().unwrap_or(0).max(1);
    for index in 0..height {
        let label = if index == 0 { format!("{row} ") } else { String::new() };
        page.plain(&format!("{label:>ROW_LABEL_WIDTH$}│"));
        for lines in boxes {
            let mut used = 0;
            for (text, style) in lines.get(index).into_iter().flatten() {
                page.put(text, *style);
                used += text.chars().count();
            }
            page.plain(&format!("{}│", " ".repeat(BOX_WIDTH.saturating_sub(used))));
        }
        page.end_line();
    }
}

/// The ends, the shading, the route's numbers, and then a line for each sign.
fn box_lines(picture: &Picture, maze: &AbbottMaze, walk: &Walk, at: Position) -> Vec<Line> {
    let mut lines = Vec::new();
    for (_, end) in picture.subject.ends().into_iter().filter(|&(position, _)| position == at) {
        let text = match end {
            End::Start => format!("[S{}]", arrow(maze.heading())),
            End::Target => "[T]".to_owned(),
        };
        lines.push(vec![(text, on(end.colour()))]);
    }
    if let Some(share) = picture.value_at(at).map(|value| picture.share_of(value)) {
        lines.push(vec![(shade(share).to_string().repeat(BOX_WIDTH), on(palette::heat(share)))]);
    }
    let numbers = walk.numbers_at(at);
    let per_line = if numbers.last().is_some_and(|&last| last > 999) { 1 } else { 2 };
    lines.extend(numbers.chunks(per_line).map(|some| vec![(listed(some), on(palette::ROUTE))]));

    let signs = maze.signs_at(at);
    for heading in Heading::ALL {
        let mut line = vec![(format!("{} ", heading.letter()), Style::new())];
        for turn in [Turn::Left, Turn::Forward, Turn::Right] {
            if signs.allows(heading, turn) {
                let taken = walk.turn_at(at, heading) == Some(turn);
                let style = if taken { on(palette::ROUTE_BAND) } else { Style::new() };
                line.push((arrow(turn.apply(heading)).to_string(), style));
            }
        }
        if line.len() > 1 {
            lines.push(line);
        }
    }
    lines
}
