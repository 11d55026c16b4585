//! An Abbott maze in detail, as streets with traffic on the right. The signs are painted on the
//! lane that leads into each intersection, and the route is a band along the lanes it takes.

use turnwise::{AbbottMaze, Heading, Position, Signs, Turn};

use super::legend::Key;
use super::{Board, Drawn};
use crate::Picture;
use crate::palette;
use crate::scene::{Point, Scene, point};
use crate::subject::End;
use crate::walk::{Walk, listed};

/// A maze with a longer side is drawn as an overview.
pub(super) const MAX_SIDE: u32 = 20;

/// From one intersection to the next, in pixels.
const PITCH: u32 = 132;
const LANE: f32 = 28.0;
const STROKE: f32 = 2.5;

pub(super) fn draw(
    scene: &mut Scene,
    corner: Point,
    picture: &Picture,
    maze: &AbbottMaze,
    route: &[Position],
) -> Drawn {
    let board = Board::new(corner, PITCH, &picture.subject);
    let walk = Walk::new(route);
    board.draw(scene, palette::RULE);
    draw_streets(scene, board, maze);
    for (at, heading) in walk.arrivals() {
        let ends = [0.0, board.pitch].map(|before| lane(board, at, heading, before));
        scene.line(ends.into(), LANE - 2.0, palette::ROUTE_BAND);
    }
    for (at, signs) in maze.intersections() {
        for heading in Heading::ALL {
            draw_sign(scene, board, at, heading, signs, walk.turn_at(at, heading));
        }
    }
    for at in board.positions() {
        draw_intersection(scene, board, picture, at, walk.numbers_at(at));
    }
    let first_step = [-LANE - 5.0, -LANE - 22.0];
    let first_step = first_step.map(|before| lane(board, maze.entrance(), maze.heading(), before));
    scene.arrow(first_step.into(), 1.5 * STROKE, End::Start.colour());

    let notes = [
        "arrows: the turns allowed on arriving along that lane",
        "numbers: the route in order, from S to T",
    ];
    let notes = notes.into_iter().take(if route.is_empty() { 1 } else { 2 });
    Drawn { size: board.size(), keys: notes.map(|note| Key::Note(note.to_owned())).collect() }
}

/// A street leads in from outside the maze only if there is a sign to paint on it.
fn draw_streets(scene: &mut Scene, board: Board, maze: &AbbottMaze) {
    let extent = maze.extent();
    let inside =
        |at: Position| (1..=extent.row).contains(&at.row) && (1..=extent.col).contains(&at.col);
    for at in board.positions() {
        for heading in Heading::ALL {
            let has_sign =
                Turn::ALL.into_iter().any(|turn| maze.signs_at(at).allows(heading, turn));
            if has_sign || at.step(heading.reverse()).is_some_and(inside) {
                let (along, across) = (board.pitch / 2.0, 2.0 * LANE);
                let is_upright = matches!(heading, Heading::North | Heading::South);
                let size = if is_upright { point(across, along) } else { point(along, across) };
                let middle = board.centre(at) - Point::towards(heading) * (along / 2.0);
                scene.rect(middle - size * 0.5, size, palette::PAPER);
            }
        }
    }
}

/// The middle of the lane that enters `at` with `heading`, `before` pixels short of its centre.
fn lane(board: Board, at: Position, heading: Heading, before: f32) -> Point {
    board.centre(at) + Point::towards(heading.right()) * (LANE / 2.0)
        - Point::towards(heading) * before
}

/// A stem with a branch for each turn allowed. The one that the route takes is painted last.
fn draw_sign(
    scene: &mut Scene,
    board: Board,
    at: Position,
    heading: Heading,
    signs: Signs,
    taken: Option<Turn>,
) {
    let place = |before| lane(board, at, heading, LANE + before);
    let mut turns: Vec<_> = Turn::ALL.into_iter().filter(|&t| signs.allows(heading, t)).collect();
    turns.sort_by_key(|&turn| Some(turn) == taken);
    for turn in turns {
        let side = Point::towards(turn.apply(heading));
        let points = match turn {
            Turn::Forward => vec![place(33.0), place(10.0)],
            _ => vec![place(33.0), place(26.0), place(21.0) + side * 4.5, place(21.0) + side * 6.5],
        };
        let colour = if Some(turn) == taken { palette::ROUTE } else { palette::WALL };
        scene.arrow(points, STROKE, colour);
    }
}

fn draw_intersection(
    scene: &mut Scene,
    board: Board,
    picture: &Picture,
    at: Position,
    numbers: &[usize],
) {
    let centre = board.centre(at);
    let end = picture.subject.ends().into_iter().find(|&(position, _)| position == at);
    let (rim, rim_width) = match (end, numbers) {
        (Some((_, end)), _) => (end.colour(), 3.0),
        (None, []) => (palette::RULE, 1.0),
        (None, _) => (palette::ROUTE, 1.0),
    };
    let heat = picture.value_at(at).map(|value| palette::heat(picture.share_of(value)));
    let ground = heat.unwrap_or(palette::FLOOR);
    scene.square(centre, 2.0 * LANE, rim);
    scene.square(centre, 2.0 * (LANE - rim_width), ground);

    let mut lines = vec![picture.subject.letters_at(at)];
    let per_line = if numbers.len() + usize::from(end.is_some()) > 3 { 2 } else { 1 };
    lines.extend(numbers.chunks(per_line).map(listed));
    lines.retain(|line| !line.is_empty());
    let (count, room) = (lines.len() as f32, 2.0 * LANE - 8.0);
    let size = (room / count).min(20.0);
    for (index, line) in lines.into_iter().enumerate() {
        let middle = centre + point(0.0, size * (index as f32 - (count - 1.0) / 2.0));
        scene.fitted_label(middle, 0.95 * size, room, line, ground.contrast());
    }
}
