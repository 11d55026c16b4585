//! What a picture shows, and the questions that can be asked of any maze.

use turnwise::{AbbottMaze, Grid, Heading, Position};

use crate::ride::Ride;
use crate::track::Track;
use crate::wording::counted;

pub(crate) enum Subject<'a> {
    Ride { grid: &'a Grid, ride: Ride<'a>, ends: Vec<(Position, End)> },
    Rides { grid: &'a Grid, rides: Vec<Ride<'a>> },
    HeatMap { grid: &'a Grid, ends: Vec<Position>, end: End },
    Abbott { maze: &'a AbbottMaze, route: Option<&'a [Position]>, signed: Signed },
}

impl Subject<'_> {
    /// The square at the top left: Abbott mazes count from 1.
    pub(crate) fn origin(&self) -> Position {
        match self {
            Self::Abbott { .. } => Position::new(1, 1),
            _ => Position::new(0, 0),
        }
    }

    /// Rows and columns.
    pub(crate) fn size(&self) -> (u32, u32) {
        match self {
            Self::Ride { grid, .. } | Self::Rides { grid, .. } | Self::HeatMap { grid, .. } => {
                (grid.rows(), grid.cols())
            }
            Self::Abbott { maze, .. } => (maze.extent().row, maze.extent().col),
        }
    }

    /// Whether a step between two open squares is forbidden.
    pub(crate) fn forbids(&self, from: Position, heading: Heading) -> bool {
        let (Self::Ride { grid, .. } | Self::HeatMap { grid, .. }) = self else { return false };
        let open = grid.is_open(from) && from.step(heading).is_some_and(|to| grid.is_open(to));
        open && grid.step_cost(from, heading).is_none()
    }

    /// An intersection with no sign counts as a wall: nothing leads on from it.
    pub(crate) fn is_open(&self, position: Position) -> bool {
        match self {
            Self::Ride { grid, .. } | Self::Rides { grid, .. } | Self::HeatMap { grid, .. } => {
                grid.is_open(position)
            }
            Self::Abbott { signed, .. } => signed.contains(position),
        }
    }

    /// The lettered squares. Several trips have too many to letter.
    pub(crate) fn ends(&self) -> Vec<(Position, End)> {
        match self {
            Self::Ride { ends, .. } => ends.clone(),
            Self::Rides { .. } => Vec::new(),
            Self::HeatMap { ends, end, .. } => ends.iter().map(|&at| (at, *end)).collect(),
            Self::Abbott { maze, .. } => {
                vec![(maze.entrance(), End::Start), (maze.goal(), End::Target)]
            }
        }
    }

    /// The letters of the ends that lie on `position`.
    pub(crate) fn letters_at(&self, position: Position) -> String {
        let here = self.ends().into_iter().filter(|&(at, _)| at == position);
        here.map(|(_, end)| end.letter()).collect()
    }

    pub(crate) fn tracks(&self) -> Vec<Track<'_>> {
        match self {
            Self::Ride { ride, .. } => ride.track().into_iter().collect(),
            Self::Rides { rides, .. } => rides.iter().filter_map(Ride::track).collect(),
            Self::Abbott { route: Some(route), .. } => {
                vec![Track { squares: Box::new(route.iter().copied()), length: route.len() }]
            }
            Self::Abbott { route: None, .. } | Self::HeatMap { .. } => Vec::new(),
        }
    }

    /// The size and the answer in words.
    pub(crate) fn summary(&self) -> String {
        let answer = match self {
            Self::Ride { ride, .. } => ride.summary(),
            Self::Rides { rides, .. } => {
                let found = rides.iter().filter(|ride| ride.route.is_some()).count();
                format!("{}, {} unreachable", counted(found, "route"), rides.len() - found)
            }
            Self::HeatMap { ends, end, .. } => {
                let way = if *end == End::Start { "from" } else { "to" };
                let nearest = if ends.len() > 1 { " the nearest" } else { "" };
                format!("cost {way}{nearest} {}, facing the best way", end.letter())
            }
            Self::Abbott { route: Some(route), .. } => {
                format!("a route of {}", counted(route.len(), "intersection"))
            }
            Self::Abbott { route: None, .. } => "no solution possible".to_owned(),
        };
        let (rows, cols) = self.size();
        format!("{rows} x {cols}, {answer}")
    }
}

/// The intersections that have a sign, a bit each. The maze itself would search for every one.
pub(crate) struct Signed {
    cols: usize,
    bits: Vec<u64>,
}

impl Signed {
    pub(crate) fn of(maze: &AbbottMaze) -> Self {
        let (rows, cols) = (maze.extent().row as usize + 1, maze.extent().col as usize + 1);
        let mut bits = vec![0; (rows * cols).div_ceil(64)];
        for (at, _) in maze.intersections() {
            let index = at.row as usize * cols + at.col as usize;
            bits[index / 64] |= 1 << (index % 64);
        }
        Self { cols, bits }
    }

    /// `at` must be within the maze's extent.
    fn contains(&self, at: Position) -> bool {
        let index = at.row as usize * self.cols + at.col as usize;
        self.bits[index / 64] >> (index % 64) & 1 == 1
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Start,
    Target,
}

impl End {
    pub(crate) fn letter(self) -> char {
        match self {
            Self::Start => 'S',
            Self::Target => 'T',
        }
    }
}
