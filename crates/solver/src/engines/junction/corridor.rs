//! What a rider can do in a corridor: cross it, bounce in it, or zigzag on the way across.

/// The most steps that a bounce or a zigzag goes back over. Five leave the colour as it was.
pub(super) const DEPTHS: usize = 4;

/// The cost of a detour of each depth from 1, or [`IMPOSSIBLE`].
pub(super) type Detours = [u8; DEPTHS];

pub(super) const IMPOSSIBLE: u8 = u8::MAX;

/// A corridor, summed up as it is walked.
#[derive(Clone, Copy, Default)]
pub(super) struct Corridor {
    pub(super) steps: u32,
    runs: u32,
    /// Bit `i` is set if a run begins `i` steps after the start, or before the end. Only bits 1
    /// to 3 are read.
    corners_after_start: u32,
    corners_before_end: u32,
    last_run: u32,
    longest_run: u32,
    longest_two_runs: u32,
}

impl Corridor {
    /// Adds a straight run, which follows a corner unless it is the first.
    #[inline(always)]
    pub(super) fn extend(&mut self, run: u32) {
        self.corners_after_start |= 1 << self.steps.min(4);
        self.corners_before_end = (self.corners_before_end | 1) << run.min(4);
        self.steps += run;
        self.runs += 1;
        self.longest_run = self.longest_run.max(run);
        self.longest_two_runs = self.longest_two_runs.max(self.last_run + run);
        self.last_run = run;
    }

    /// The cost of crossing: the steps and the corners.
    #[inline(always)]
    pub(super) fn cost(&self) -> u32 {
        self.steps + self.runs - 1
    }

    /// The corridor as seen from its start, and from its end.
    #[inline(always)]
    pub(super) fn profiles(&self) -> [Profile; 2] {
        let depth = self.steps.min(DEPTHS as u32);
        let straightness = self.longest_run.min(4) + u32::from(self.longest_two_runs >= 4);
        let straightness = if depth < 4 { 0 } else { straightness as u8 };
        let profile = |corners: u32| {
            let mouth = (corners % (1 << depth) + (1 << depth)) >> 1;
            Profile { mouth: mouth as u8, straightness }
        };
        [profile(self.corners_after_start), profile(self.corners_before_end)]
    }
}

/// As much of a corridor's shape as its detours depend on. The default is a wall.
#[derive(Clone, Copy, Default)]
pub(super) struct Profile {
    /// The highest bit is the last square that a bounce can reach. Those below it are corners.
    mouth: u8,
    /// A row of [`CORNERS_WITHIN`], or 0 if the corridor is too short to need zigzags.
    straightness: u8,
}

/// The fewest corners within any 1, 2, 3 and 4 steps, by straightness.
const CORNERS_WITHIN: [[u8; DEPTHS]; 6] = [
    [0; DEPTHS],  // too short
    [0, 1, 2, 3], // a staircase
    [0, 0, 1, 2], // a run of two
    [0, 0, 1, 1], // two runs of two, side by side
    [0, 0, 0, 1], // a run of three
    [0, 0, 0, 0], // a run of four
];

impl Profile {
    /// Go in, turn round, and come back: two passes and a half turn.
    #[inline(always)]
    pub(super) fn bounces(self) -> Detours {
        const BY_MOUTH: [Detours; 16] = {
            let mut table = [[IMPOSSIBLE; DEPTHS]; 16];
            let mut mouth = 1usize;
            while mouth < 16 {
                let mut passed = 0;
                while mouth >> passed != 0 {
                    let corners = (mouth % (1 << passed)).count_ones() as u8;
                    table[mouth][passed] = 2 * (passed as u8 + 1 + corners) + 2;
                    passed += 1;
                }
                mouth += 1;
            }
            table
        };
        BY_MOUTH[usize::from(self.mouth % 16)]
    }

    /// On the way across, back up and go on: two more passes and two half turns.
    #[inline(always)]
    pub(super) fn zigzags(self) -> Detours {
        const BY_STRAIGHTNESS: [Detours; 8] = {
            let mut table = [[IMPOSSIBLE; DEPTHS]; 8];
            let mut entry = DEPTHS;
            while entry < CORNERS_WITHIN.len() * DEPTHS {
                let (row, passed) = (entry / DEPTHS, entry % DEPTHS);
                table[row][passed] = 2 * (passed as u8 + 1 + CORNERS_WITHIN[row][passed]) + 4;
                entry += 1;
            }
            table
        };
        BY_STRAIGHTNESS[usize::from(self.straightness % 8)]
    }
}
