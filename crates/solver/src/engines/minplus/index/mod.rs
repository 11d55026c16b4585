//! Separator labels: an exact index for one grid and one turn cost.
//!
//! It is a hub labelling by nested dissection. `plan` splits the tiles in two, again and again, and
//! the states on each cut are the hubs of its region. `build` stores the cost between each hub and
//! each *portal* in its region: a state on a tile's border with a way across. A best ride either
//! stays in one tile, or crosses the cut of the smallest region that holds it. So `lookup` settles
//! the tiles of the two ends, and takes the least sum over the hubs that they share.
//!
//! Hubs come in *blocks* of 16, one to a lane. A portal's costs for a block are stored as their
//! least, the *base*, and the number of a *pattern*: the costs less the base. Rides from afar merge,
//! so few patterns occur. The bases alone rule out most blocks.

mod build;
mod lookup;
mod plan;

pub(crate) use self::build::Unbuilt;
pub(crate) use self::lookup::Lookup;
pub(crate) use self::plan::Plan;
use super::lanes::{Line, SIDE};
use super::terrain::Terrain;

pub(crate) struct Labels {
    terrain: Terrain<u16>,
    turn_cost: u64,
    /// By tile.
    tiles: Vec<TileLayout>,
    /// Each tile's blocks, outermost first. So two tiles share a prefix.
    blocks: Vec<u32>,
    /// The costs to the hubs, and then those from them if they differ.
    sides: Vec<Side>,
    /// The most that any sum came to while it was built.
    ceiling: u64,
}

/// Where a tile's labels are.
#[derive(Clone, Copy, Default)]
struct TileLayout {
    /// For each heading, one bit for each lane that has a portal on the border that way.
    portals: u64,
    blocks: usize,
    first_block: usize,
    first_base: usize,
    first_pattern: usize,
}

struct Side {
    /// By tile, group of 16 blocks, and portal. A lane is a block.
    bases: Vec<Line<u16>>,
    /// By tile, block and portal.
    patterns: Vec<u16>,
    /// The patterns of each block. A lane is a hub.
    dictionaries: Vec<Box<[Line<u16>]>>,
}

impl TileLayout {
    #[inline(always)]
    fn portal_count(&self) -> usize {
        self.portals.count_ones() as usize
    }

    /// The index of the first portal's base for the tile's block number `block`.
    #[inline(always)]
    fn bases_of(&self, block: usize) -> usize {
        self.first_base + block / SIDE * self.portal_count()
    }

    #[inline(always)]
    fn patterns_of(&self, block: usize) -> usize {
        self.first_pattern + block * self.portal_count()
    }
}

impl Labels {
    pub(crate) fn bytes(&self) -> usize {
        let side = |side: &Side| {
            let patterns: usize = side.dictionaries.iter().map(|lines| size_of_val(&**lines)).sum();
            size_of_val(&*side.bases) + size_of_val(&*side.patterns) + patterns
        };
        let sides: usize = self.sides.iter().map(side).sum();
        self.terrain.bytes() + size_of_val(&*self.tiles) + size_of_val(&*self.blocks) + sides
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
