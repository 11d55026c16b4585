//! `turnwise distances`: the cost to one goal from every square and heading of a map.

use std::path::PathBuf;

use turnwise::Engine;
use turnwise_formats::write_npy;
use turnwise_render::Picture;

use crate::failure::Failure;
use crate::map::{self, Facing, Place};
use crate::progress::Progress;
use crate::{args, file, picture};

const EXAMPLES: &str = "\
The array has the shape (height, width, 4), with the headings in the order N, E, S, W. Its type is
uint32, or uint64 when the costs need it, and the type's largest value means unreachable.

Examples:
  turnwise distances depot.map --to 12,7 -o costs.npy
  turnwise distances depot.map --to 12,7 --turn-cost 10 --arrive W -o heat.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A MovingAI .map file, or - for standard input
    map: PathBuf,

    /// The goal: its column and row, from 0,0 at the top left
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Place,

    /// The cost of a quarter turn; a step costs 1
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    #[arg(value_parser = args::cost(0..=u32::MAX))]
    turn_cost: u32,

    /// The heading at the goal
    #[arg(long, value_name = "HEADING", default_value = "any", ignore_case = true)]
    #[arg(value_parser = map::facing())]
    arrive: Facing,

    /// FILE.npy for a NumPy array; FILE.png or FILE.svg for a heat map
    #[arg(short, long, value_name = "FILE")]
    #[arg(value_parser = picture::path_ending_in(&["npy", "png", "svg"]))]
    output: PathBuf,

    #[command(flatten)]
    processor: args::Processor,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let map = map::read(&args.map)?;
    let goal = args.to.on(&map, "--to")?;
    let grid = map.grid_at(goal);
    let _progress = Progress::new("measuring", None);
    let mut solver = args.processor.solver(Engine::default());
    let distances = solver.distances(grid, goal, args.arrive.0, args.turn_cost)?;
    drop(solver);
    if picture::has_extension(&args.output, "npy") {
        file::write_with(&args.output, |out| write_npy(out, &distances))
    } else {
        let heat_map = Picture::heat_map(grid, goal, &distances).titled(&map::title(&args.map));
        picture::save(&heat_map, &args.output)
    }
}
