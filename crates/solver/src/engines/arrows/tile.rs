//! 32 x 32 intersections as bit planes, and the step that adds a level to them.
//!
//! One vector holds one colour of one plane: a lane for each row, and in it bit `col / 2`.
//!
//! ```text
//!   cells      colour 0    colour 1
//!   a b c d      a c         b d        A step north or south moves the lanes. A step east
//!   e f g h      f h         e g        or west shifts every other lane by one bit.
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use super::planes::transpose;
use crate::abbott::SignArray;
use crate::{Heading, Position, Turn};

pub(super) const SIDE: u32 = 32;

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Plane([u16; SIDE as usize]);

/// By colour, the rows in which the cells of that colour are in the odd columns.
static ODD_ROWS: [Plane; 2] = {
    let (mut planes, mut row) = ([Plane([0; SIDE as usize]); 2], 0);
    while row < SIDE as usize {
        planes[1 - row % 2].0[row] = u16::MAX;
        row += 1;
    }
    planes
};

impl Plane {
    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> u16x32<S> {
        u16x32::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    fn get(&self, at: Position) -> bool {
        self.0[(at.row % SIDE) as usize] >> (at.col % SIDE / 2) & 1 != 0
    }
}

/// The cells of a tile that have one colour.
#[derive(Clone, Copy, Default)]
pub(super) struct HalfTile {
    /// By heading, the states known to lead to the goal.
    pub(super) reached: [Plane; 4],
    /// By heading and turn, the signs. Once a state is reached, it keeps forward and left only if
    /// they lead one step nearer.
    turns: [[Plane; 3]; 4],
}

/// What a step found.
pub(super) struct Found {
    /// The rows with new states, one bit each.
    pub(super) rows: u32,
    /// By heading, whether a new state is entered from the tile on that side.
    pub(super) entered_from: [bool; 4],
    /// How many new states, if they were to be counted.
    pub(super) states: usize,
}

#[inline(always)]
pub(super) fn colour(at: Position) -> usize {
    (at.row + at.col) as usize % 2
}

/// Fills in the signs of the tile whose top left cell is `corner`.
#[cfg_attr(optimised, inline(always))]
pub(super) fn load_signs<S: Simd>(
    simd: S,
    array: &SignArray,
    corner: Position,
    tile: &mut [HalfTile; 2],
) {
    const ODD_LANES: u64 = 0xffff_0000_ffff_0000;
    let (rows, cols) = (array.frame.rows, array.frame.cols);
    let lanes = u16x32::from_fn(simd, |lane| lane as u16);
    let (inside, none) = (lanes.simd_lt((cols - corner.col) as u16), u16x32::splat(simd, 0));
    for top in (0..SIDE.min(rows - corner.row)).step_by(4) {
        let mut cells = [none; 4];
        for (row, cells) in (corner.row + top..rows).zip(&mut cells) {
            let bits = &array.bits[(row * cols + corner.col) as usize..][..SIDE as usize];
            *cells = inside.select(u16x32::from_slice(simd, bits), none);
        }
        let [even, odd] = transpose(cells);
        for heading in 0..4 {
            for turn in 0..3 {
                let (even, odd) = (even[heading][turn], odd[heading][turn]);
                let swap = (even ^ odd) & ODD_LANES;
                for (half, word) in tile.iter_mut().zip([even ^ swap, odd ^ swap]) {
                    let lanes = [
                        word as u16,
                        (word >> 16) as u16,
                        (word >> 32) as u16,
                        (word >> 48) as u16,
                    ];
                    half.turns[heading][turn].0.as_chunks_mut().0[top as usize / 4 % 8] = lanes;
                }
            }
        }
    }
}

/// For each heading, the cells of `colour` from which a step that way arrives in a reached state.
/// `here` is the other colour of their tile, and `around` that of the tile in each heading.
#[cfg_attr(optimised, inline(always))]
pub(super) fn ahead<S: Simd>(
    simd: S,
    colour: usize,
    here: &HalfTile,
    around: [&HalfTile; 4],
) -> [u16x32<S>; 4] {
    let ([north, east, south, west], odd) = (&here.reached, ODD_ROWS[colour].load(simd));
    let (east, west) = (east.load(simd), west.load(simd));
    [
        around[0].reached[0].load(simd).slide::<31>(north.load(simd)),
        (east >> 1 | around[1].reached[1].load(simd) << 15) & odd | east & !odd,
        south.load(simd).slide::<1>(around[2].reached[2].load(simd)),
        (west << 1 | around[3].reached[3].load(simd) >> 15) & !odd | west & odd,
    ]
}

impl HalfTile {
    /// Adds the states that have a turn into `ahead`.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn step<S: Simd>(
        &mut self,
        simd: S,
        colour: usize,
        ahead: [u16x32<S>; 4],
        count: bool,
    ) -> Found {
        let mut new = [u16x32::splat(simd, 0); 4];
        for heading in 0..4 {
            let ([forward, left, right], reached) =
                (&mut self.turns[heading], &mut self.reached[heading]);
            let (may_go_on, may_go_left) = (forward.load(simd), left.load(simd));
            let (on, to_left) =
                (may_go_on & ahead[heading], may_go_left & ahead[(heading + 3) % 4]);
            let to_right = right.load(simd) & ahead[(heading + 1) % 4];
            new[heading] = (on | to_left | to_right) & !reached.load(simd);
            reached.0 = (reached.load(simd) | new[heading]).to_array();
            forward.0 = (may_go_on & !new[heading] | on).to_array();
            left.0 = (may_go_left & !new[heading] | to_left).to_array();
        }
        let ([north, east, south, west], odd) = (new, ODD_ROWS[colour].load(simd));
        let mut states = 0;
        for new in new.iter().filter(|_| count) {
            states += new.to_array().iter().map(|row| row.count_ones() as usize).sum::<usize>();
        }
        Found {
            rows: occupied_rows(north | east | south | west),
            entered_from: [
                occupied_rows(south) & 1 != 0,
                occupied_rows(west & odd & 0x8000) != 0,
                occupied_rows(north) >> (SIDE - 1) != 0,
                occupied_rows(east & !odd & 1) != 0,
            ],
            states,
        }
    }

    /// Marks every state on `at` as reached.
    pub(super) fn set_goal(&mut self, at: Position) {
        for plane in &mut self.reached {
            plane.0[(at.row % SIDE) as usize] |= 1 << (at.col % SIDE / 2);
        }
    }

    #[inline]
    pub(super) fn is_reached(&self, at: Position, heading: Heading) -> bool {
        self.reached[heading as usize].get(at)
    }

    /// The first turn that leads one step nearer, from a state that has been reached.
    #[inline]
    pub(super) fn best_turn(&self, at: Position, heading: Heading) -> Turn {
        let [forward, left, _] = &self.turns[heading as usize];
        let aside = std::hint::select_unpredictable(left.get(at), Turn::Left, Turn::Right);
        std::hint::select_unpredictable(forward.get(at), Turn::Forward, aside)
    }
}

#[cfg_attr(optimised, inline(always))]
fn occupied_rows<S: Simd>(plane: u16x32<S>) -> u32 {
    !plane.simd_eq(0).to_bitmask() as u32
}
