//! The marks of a ride, which its grid and its legend both draw.

use crate::palette::{self, Colour};
use crate::scene::{Point, Scene};

pub(super) fn draw_dot(scene: &mut Scene, centre: Point, radius: f32, colour: Colour) {
    scene.disc(centre, radius + 0.6, colour.mix(palette::INK, 0.55));
    scene.disc(centre, radius - 0.4, colour);
}

/// An arrow that sweeps `turns` quarters round `centre`, from `from` quarters right of north.
pub(super) fn draw_turn(
    scene: &mut Scene,
    centre: Point,
    radius: f32,
    width: f32,
    from: f32,
    turns: i32,
) {
    const SEGMENTS_PER_TURN: i32 = 6;
    let head = 2.8 * width / radius / std::f32::consts::FRAC_PI_2;
    let sweep = turns as f32 - head.min(0.5).copysign(turns as f32);
    let segments = SEGMENTS_PER_TURN * turns.abs();
    let angles = (0..=segments).map(|i| from + sweep * i as f32 / segments as f32);
    let points = angles.map(|angle| centre + Point::at_angle(angle) * radius).collect();
    scene.arrow(points, width, palette::TURN);
}
