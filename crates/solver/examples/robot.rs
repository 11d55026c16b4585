//! A warehouse robot, to which a quarter turn is worth three steps, plans its way to a dock.

use turnwise::{Error, Grid, Heading, Position, Rider, Solver, Trip};

fn main() -> Result<(), Error> {
    let is_shelf = |at: Position| at.row % 3 == 1 && at.col % 8 > 1;
    let floor = Grid::from_fn(12, 26, |at| !is_shelf(at))?;
    let (robot, dock) = (Position::new(11, 4), Position::new(0, 20));
    let mut solver = Solver::new();

    let trip = Trip::new(robot, dock).arriving(Some(Heading::East)).ridden_by(Rider::new(1, 3)?);
    if let Some(route) = solver.route(&floor, &trip)? {
        let moves: String = route.moves().iter().map(|next| next.letter()).collect();
        println!("cost {}: {moves}", route.cost());
    }

    // One table serves every robot bound for this dock, as an exact heuristic.
    let table = solver.distances(&floor, dock, trip.arrive, 3)?;
    for heading in Heading::ALL {
        println!("facing {heading:?}: {:?}", table.get(robot, heading));
    }
    Ok(())
}
