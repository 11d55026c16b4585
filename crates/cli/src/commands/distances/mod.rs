//! `turnwise distances`: the cost between some ends and every square and heading of a map.

mod stack;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ArgGroup;
use turnwise::{Engine, Position, Solver, TableQuery};
use turnwise_formats::write_npy;
use turnwise_render::Picture;

use crate::failure::Failure;
use crate::map::{self, End, Facing, Place, Rules};
use crate::progress::Progress;
use crate::{args, file, picture};

const EXAMPLES: &str = "\
The array has the shape (height, width, 4), with the headings in the order N, E, S, W; with --scen,
(rows, height, width, 4). Its type is uint32, or uint64 when the costs need it, and the type's
largest value means unreachable.

Examples:
  turnwise distances depot.map --to 12,7 -o costs.npy
  turnwise distances depot.map --to 12,7 --to 3,1 --turn-cost 10 --arrive W -o heat.png
  turnwise distances depot.map --from 1,1 --facing E --step-cost aisles.npy -o costs.npy
  turnwise distances depot.map --scen depot.map.scen -o tables.npy";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("ends").args(["to", "from", "scen"]))]
#[command(
    override_usage = "turnwise distances [OPTIONS] <MAP> (--to <X,Y>... | --from <X,Y>... | --scen <FILE>) --output <FILE>"
)]
pub(crate) struct Args {
    /// A MovingAI .map file, a plain grid or a boolean .npy; or - for standard input
    map: PathBuf,

    /// A goal: its column and row, from 0,0 at the top left. Repeat it for the nearest of several
    /// [default: a plain grid's E or T]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<Place>,

    /// A start, for the cost from it to every square. Repeat it for the nearest of several
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Vec<Place>,

    /// A MovingAI .scen file, or - for standard input: one table for each row's goal
    #[arg(long, value_name = "FILE")]
    scen: Option<PathBuf>,

    #[command(flatten)]
    rules: Rules,

    /// The heading at the start, with --from [default: N]
    #[arg(long, value_name = "HEADING", ignore_case = true, value_parser = map::facing())]
    facing: Option<Facing>,

    /// The heading at the goal
    #[arg(long, value_name = "HEADING", default_value = "any", ignore_case = true)]
    #[arg(value_parser = map::facing(), conflicts_with = "from")]
    arrive: Facing,

    /// FILE.npy for a NumPy array; FILE.png or FILE.svg for a heat map
    #[arg(short, long, value_name = "FILE")]
    #[arg(value_parser = picture::path_ending_in(&["npy", "png", "svg"]))]
    output: PathBuf,

    #[command(flatten)]
    processor: args::Processor,

    /// How many threads to use, with --scen [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::count::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,
}

impl Args {
    fn query<'a>(&self, ends: &'a [Position]) -> TableQuery<'a> {
        let query = match self.facing {
            _ if self.from.is_empty() => TableQuery::to_goals(ends).heading(self.arrive.0),
            Some(Facing(facing)) => TableQuery::from_starts(ends).heading(facing),
            None => TableQuery::from_starts(ends),
        };
        query.turn_cost(self.rules.turn_cost)
    }

    fn solver(&self) -> Solver {
        self.processor.solver(Engine::default())
    }
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let is_array = picture::has_extension(&args.output, "npy");
    if args.facing.is_some() && args.from.is_empty() {
        return Err(Failure::new(
            "--facing needs --from: a table to a goal has every first heading",
        ));
    } else if args.scen.is_some() && !is_array {
        return Err(Failure::new("a picture shows one table, so --scen needs -o FILE.npy"));
    }
    let mut map = args.rules.read(&args.map, args.scen.as_deref())?;
    if let Some(scenario) = &args.scen {
        return stack::write(args, &map, scenario);
    }
    let (end, places) =
        if args.from.is_empty() { (End::Goal, &args.to) } else { (End::Start, &args.from) };
    let ends = end.find(places, &mut map)?;
    let grid = map::grid_for(&map, &ends)?;
    let _progress = Progress::new("measuring", None);
    let distances = args.solver().table(&grid, &args.query(&ends))?;
    if is_array {
        return file::write_with(&args.output, |out| write_npy(out, &distances));
    }
    let heat_map = match end {
        End::Start => Picture::heat_map_from(&grid, &ends, &distances),
        End::Goal => Picture::heat_map_to(&grid, &ends, &distances),
    };
    picture::save(&heat_map.titled(&map::title(&args.map)), &args.output)
}
