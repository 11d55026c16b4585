//! What a picture shows, and the questions that can be asked of any maze.

use turnwise::{AbbottMaze, Grid, Position, Signs};

use crate::ride::Ride;

pub(crate) enum Subject<'a> {
    Ride { grid: &'a Grid, ride: Ride<'a> },
    Rides { grid: &'a Grid, rides: Vec<Ride<'a>> },
    HeatMap { grid: &'a Grid, goal: Position },
    Abbott { maze: &'a AbbottMaze, route: Option<&'a [Position]> },
}

/// A route as the squares that it passes, the start among them.
pub(crate) struct Track<'a> {
    pub(crate) squares: Box<dyn Iterator<Item = Position> + 'a>,
    /// At least the number of squares, less one. It paces the colour along the route.
    pub(crate) length: usize,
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

    /// An intersection with no sign counts as a wall: nothing leads on from it.
    pub(crate) fn is_open(&self, position: Position) -> bool {
        match self {
            Self::Ride { grid, .. } | Self::Rides { grid, .. } | Self::HeatMap { grid, .. } => {
                grid.is_open(position)
            }
            Self::Abbott { maze, .. } => maze.signs_at(position) != Signs::NONE,
        }
    }

    /// The lettered squares. Several trips have too many to letter.
    pub(crate) fn ends(&self) -> Vec<(Position, End)> {
        match self {
            Self::Ride { ride, .. } => {
                vec![(ride.trip.start, End::Start), (ride.trip.goal, End::Target)]
            }
            Self::Rides { .. } => Vec::new(),
            Self::HeatMap { goal, .. } => vec![(*goal, End::Target)],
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
            Self::HeatMap { .. } => "cost to T, facing the best way".to_owned(),
            Self::Abbott { route: Some(route), .. } => {
                format!("a route of {}", counted(route.len(), "intersection"))
            }
            Self::Abbott { route: None, .. } => "no solution possible".to_owned(),
        };
        let (rows, cols) = self.size();
        format!("{rows} x {cols}, {answer}")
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

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
