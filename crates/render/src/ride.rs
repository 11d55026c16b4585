//! A route across a grid, replayed as the stops that a picture marks.

use std::collections::BTreeMap;
use std::iter;

use turnwise::{Grid, Heading, Move, Position, Rider, Route, Trip};

use crate::track::Track;
use crate::wording::counted;

#[derive(Clone, Copy)]
pub(crate) struct Ride<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) trip: Trip,
    pub(crate) route: Option<&'a Route>,
}

/// One stay on a square, from the step in to the step out.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub(crate) position: Position,
    /// The cost so far, on arrival.
    pub(crate) time: u64,
    /// The wheel's colour on the ground, from 0.
    pub(crate) colour: u32,
    pub(crate) arriving: Heading,
    pub(crate) leaving: Heading,
    /// Quarter turns made here, positive to the right.
    pub(crate) turns: i32,
}

impl<'a> Ride<'a> {
    /// Every stop in order; none if there is no route.
    pub(crate) fn stops(&self) -> impl Iterator<Item = Stop> + use<'a> {
        let (grid, rider) = (self.grid, self.trip.rider);
        self.route.into_iter().flat_map(move |route| {
            let mut next = Some((route.start(), route.heading(), 0));
            let stays = route.moves().split(|&step| step == Move::Forward);
            iter::zip((0..rider.wheel()).cycle(), stays).map_while(move |(colour, moves)| {
                let (position, arriving, time) = next?;
                let turns = moves.iter().map(|&turn| if turn == Move::Left { -1 } else { 1 }).sum();
                let leaving = Heading::ALL[i32::rem_euclid(arriving as i32 + turns, 4) as usize];
                let step = u64::from(grid.step_cost(position, leaving).unwrap_or(1));
                let later = time + moves.len() as u64 * u64::from(rider.turn_cost()) + step;
                next = position.step(leaving).map(|ahead| (ahead, leaving, later));
                Some(Stop { position, time, colour, arriving, leaving, turns })
            })
        })
    }

    /// The stops on each square, earliest first.
    pub(crate) fn stops_by_square(&self) -> BTreeMap<Position, Vec<Stop>> {
        let mut squares = BTreeMap::<_, Vec<_>>::new();
        for stop in self.stops() {
            squares.entry(stop.position).or_default().push(stop);
        }
        squares
    }

    pub(crate) fn track(&self) -> Option<Track<'a>> {
        let length = steps(self.route?);
        Some(Track { squares: Box::new(self.stops().map(|stop| stop.position)), length })
    }

    pub(crate) fn summary(&self) -> String {
        let Some(route) = self.route else {
            return "destination not reachable".to_owned();
        };
        let cost = match self.trip.rider {
            Rider::MONOCYCLE => format!("{} sec", route.cost()),
            _ => format!("cost {}", route.cost()),
        };
        let steps = steps(route);
        let turns = route.moves().len() - steps;
        format!("{cost} ({}, {})", counted(steps, "step"), counted(turns, "turn"))
    }
}

fn steps(route: &Route) -> usize {
    route.moves().iter().filter(|&&step| step == Move::Forward).count()
}
