//! The colours of every picture.

use crate::subject::End;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub(crate) [u8; 3]);

const fn hex(rgb: u32) -> Colour {
    Colour([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
}

pub(crate) const PAPER: Colour = hex(0xffffff);
pub(crate) const FLOOR: Colour = hex(0xf6f5f1);
pub(crate) const RULE: Colour = hex(0xdddbd3);
pub(crate) const WALL: Colour = hex(0x3a4352);
pub(crate) const INK: Colour = hex(0x1c212b);
pub(crate) const FAINT_INK: Colour = hex(0x687182);
pub(crate) const TURN: Colour = hex(0xe8590c);
pub(crate) const ROUTE: Colour = hex(0xc2185b);
pub(crate) const ROUTE_BAND: Colour = hex(0xffd3e2);

/// The wheel, green first. These also tell several routes apart.
pub(crate) const WHEEL: [Colour; 8] = [
    hex(0x1f8f46),
    hex(0xffd23f),
    hex(0xd6336c),
    hex(0x2569d0),
    hex(0xd9c2ff),
    hex(0x8a5a2b),
    hex(0x5fd8e0),
    hex(0xff9f5a),
];

impl Colour {
    /// This colour with `share` of `other` mixed in.
    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|i| {
            (f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share).round() as u8
        }))
    }

    /// Ink or paper, whichever can be read on this colour.
    pub(crate) fn contrast(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 3 * red + 6 * green + blue > 1300 { INK } else { PAPER }
    }
}

impl End {
    pub(crate) fn colour(self) -> Colour {
        match self {
            Self::Start => hex(0x1f8f46),
            Self::Target => hex(0xd92d20),
        }
    }
}

/// Shading, from early or near (0) to late or far (1). It darkens steadily, so it reads in grey.
pub(crate) fn heat(share: f32) -> Colour {
    along(&[hex(0xfff3a6), hex(0xb5e39a), hex(0x62c9b8), hex(0x4a9fdc), hex(0x6a6fdb)], share)
}

/// A route in an overview, from its start (0) to its end (1).
pub(crate) fn progress(share: f32) -> Colour {
    along(&[hex(0xff8a00), hex(0xf0263c), hex(0xc000c8)], share)
}

/// The colour of route number `index` of `count`, at `share` of its length.
pub(crate) fn track(index: usize, count: usize, share: f32) -> Colour {
    if count == 1 { progress(share) } else { WHEEL[index % WHEEL.len()].mix(INK, 0.1) }
}

fn along(stops: &[Colour], share: f32) -> Colour {
    let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let index = (place as usize).min(stops.len() - 2);
    stops[index].mix(stops[index + 1], place - index as f32)
}
