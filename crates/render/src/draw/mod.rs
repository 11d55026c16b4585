//! Lays a picture out as a scene: a heading, the maze, and a legend.

mod abbott;
mod grid;
mod legend;
mod marks;
mod overview;

use turnwise::Position;

use crate::Picture;
use crate::palette::{self, Colour};
use crate::scene::{Point, Scene, point};
use crate::subject::Subject;
use legend::Key;

const MARGIN: f32 = 36.0;

pub(crate) fn scene(picture: &Picture) -> Scene {
    let mut scene = Scene { description: picture.caption(), ..Scene::default() };
    let (mut top, mut right) = (10.0, 0.0_f32);
    let summary = picture.subject.summary();
    for (text, size) in [(picture.title(), 20.0), (summary.as_str(), 15.0)] {
        if !text.is_empty() {
            right = right.max(scene.text(point(MARGIN, top + size), size, text, palette::INK).x);
            top += size + 10.0;
        }
    }

    let corner = point(MARGIN, top + 30.0);
    let (rows, cols) = picture.subject.size();
    let side = rows.max(cols);
    let Drawn { size, mut keys } = match &picture.subject {
        Subject::Ride { ride, .. } if side <= grid::MAX_SIDE => {
            grid::draw(&mut scene, corner, picture, Some(ride))
        }
        Subject::HeatMap { .. } if side <= grid::MAX_SIDE => {
            grid::draw(&mut scene, corner, picture, None)
        }
        Subject::Abbott { maze, route, .. } if side <= abbott::MAX_SIDE => {
            abbott::draw(&mut scene, corner, picture, maze, route.unwrap_or_default())
        }
        _ => overview::draw(&mut scene, corner, picture),
    };

    keys.extend(picture.shading.as_ref().map(|shading| Key::Scale {
        colours: palette::heat,
        before: format!("{} 0", shading.meaning),
        after: shading.max.to_string(),
    }));
    let mut bottom = corner.y + size.y + 4.0;
    for key in keys {
        bottom += legend::LINE_HEIGHT;
        right = right.max(key.draw(&mut scene, point(MARGIN, bottom)).x);
    }
    scene.size = point((right.max(corner.x + size.x) + MARGIN).ceil(), bottom + 24.0);
    scene
}

/// What a drawn maze asks of the page around it.
struct Drawn {
    size: Point,
    keys: Vec<Key>,
}

/// Where the squares of a maze drawn in detail lie.
#[derive(Clone, Copy)]
struct Board {
    corner: Point,
    /// The side of a square in pixels.
    pitch: f32,
    origin: Position,
    rows: u32,
    cols: u32,
}

impl Board {
    fn new(corner: Point, pitch: u32, subject: &Subject) -> Self {
        let (rows, cols) = subject.size();
        Self { corner, pitch: pitch as f32, origin: subject.origin(), rows, cols }
    }

    fn size(self) -> Point {
        point(self.cols as f32, self.rows as f32) * self.pitch
    }

    fn centre(self, at: Position) -> Point {
        let col = at.col as f32 - self.origin.col as f32;
        let row = at.row as f32 - self.origin.row as f32;
        self.corner + point(col + 0.5, row + 0.5) * self.pitch
    }

    fn positions(self) -> impl Iterator<Item = Position> {
        let Position { row: top, col: left } = self.origin;
        let row = move |row| (left..left + self.cols).map(move |col| Position::new(row, col));
        (top..top + self.rows).flat_map(row)
    }

    /// Paints the ground, and numbers the rows and columns.
    fn draw(self, scene: &mut Scene, ground: Colour) {
        scene.rect(self.corner - point(1.0, 1.0), self.size() + point(1.0, 1.0), ground);
        for at in self.positions() {
            let centre = self.centre(at);
            if at.row == self.origin.row {
                let above = point(centre.x, self.corner.y - 11.0);
                scene.label(above, 11.0, at.col.to_string(), palette::FAINT_INK);
            }
            if at.col == self.origin.col {
                let beside = point(self.corner.x - 14.0, centre.y);
                scene.label(beside, 11.0, at.row.to_string(), palette::FAINT_INK);
            }
        }
    }
}
