//! A grid in detail. A square of the route shows the way out of it, then the wheel's colour at
//! each visit.

use std::iter;

use anstyle::Style;
use turnwise::{Heading, Position};

use super::{Page, Word, arrow, on, shade};
use crate::Picture;
use crate::palette;
use crate::ride::{Ride, Stop};

const MAX_ROWS: u32 = 100;

/// Returns false, having written nothing, if the grid does not fit.
pub(super) fn write(page: &mut Page, picture: &Picture, ride: &Ride) -> bool {
    let (rows, cols) = picture.subject.size();
    let room = (page.terminal.width - 2) / cols as usize;
    if rows > MAX_ROWS || room < 2 {
        return false;
    }
    let squares = ride.stops_by_square();
    let coloured = ride.trip.rider.wheel() > 1;
    let label = |at: Position| {
        let stops = squares.get(&at).map_or(&[][..], Vec::as_slice);
        label(picture.subject.letters_at(at), stops, coloured)
    };
    let longest = squares.keys().map(|&at| label(at).len()).max().unwrap_or(1);
    let width = (longest + 1).min(room);

    page.rule('┌', width * cols as usize, '┐');
    for row in 0..rows {
        page.plain("│");
        for at in (0..cols).map(|col| Position::new(row, col)) {
            write_square(page, picture, at, label(at), width);
        }
        page.plain("│");
        page.end_line();
    }
    page.rule('└', width * cols as usize, '┘');

    if let Some(route) = ride.route {
        let facing = ["north", "east", "south", "west"][route.heading() as usize];
        let mut note = format!("From S facing {facing}. L and R are quarter turns, arrows steps");
        if coloured {
            note += ", and digits the wheel's colour after each step (0 is green)";
        }
        if longest > width {
            note += "; * is a square with more visits than fit";
        }
        page.note(&(note + ":"));
        page.paragraph(moves(ride, coloured));
    }
    true
}

fn label(letters: String, stops: &[Stop], coloured: bool) -> Vec<(char, Style)> {
    let mut marks: Vec<_> = letters.chars().map(|letter| (letter, Style::new().bold())).collect();
    if let (true, Some(last)) = (marks.is_empty(), stops.last()) {
        marks.push((arrow(last.leaving), Style::new()));
    }
    marks.extend(stops.iter().filter(|_| coloured).map(wheel_digit));
    marks
}

fn wheel_digit(stop: &Stop) -> (char, Style) {
    (char::from(b'0' + stop.colour as u8), on(palette::WHEEL[stop.colour as usize]))
}

fn write_square(
    page: &mut Page,
    picture: &Picture,
    at: Position,
    mut marks: Vec<(char, Style)>,
    width: usize,
) {
    let open = picture.subject.is_open(at);
    let share = picture.value_at(at).map(|value| picture.share_of(value));
    let ground = share.map_or(Style::new(), |share| on(palette::heat(share)));
    if marks.len() > width {
        marks.truncate(width - 1);
        marks.push(('*', Style::new().bold()));
    }
    if marks.is_empty() && open {
        let unshaded = if picture.shading.is_some() { ' ' } else { '·' };
        marks.push((share.map_or(unshaded, shade), ground));
    }
    for &(mark, style) in &marks {
        let style =
            if style.get_bg_color().is_some() { style } else { ground | style.get_effects() };
        page.put(&mark.to_string(), style);
    }
    page.put(&if open { " " } else { "█" }.repeat(width - marks.len()), ground);
}

/// Every move in order: the one place where nothing hides a route that doubles back.
fn moves(ride: &Ride, coloured: bool) -> impl Iterator<Item = Word> {
    let step = move |heading: Heading, stop: &Stop| match wheel_digit(stop) {
        (digit, style) if coloured => (format!("{}{digit}", arrow(heading)), style),
        _ => (arrow(heading).to_string(), Style::new()),
    };
    ride.stops().enumerate().flat_map(move |(index, stop)| {
        let turn = (if stop.turns < 0 { "L" } else { "R" }.to_owned(), Style::new());
        let turns = iter::repeat_n(turn, stop.turns.unsigned_abs() as usize);
        (index > 0).then(|| step(stop.arriving, &stop)).into_iter().chain(turns)
    })
}
