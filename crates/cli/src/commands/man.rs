//! `turnwise man`

use std::path::PathBuf;

use clap::CommandFactory;
use clap_mangen::Man;

use crate::failure::Failure;
use crate::{Cli, output};

const EXAMPLES: &str = "\
Examples:
  turnwise man | man -l -
  turnwise man solve | man -l -
  turnwise man --dir ~/.local/share/man/man1";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The command whose page to print [default: the main page]
    command: Option<String>,

    /// Write every page to this folder, replacing those that are there
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    dir: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let mut main = Cli::command().disable_help_subcommand(true);
    if let Some(dir) = &args.dir {
        let written =
            std::fs::create_dir_all(dir).and_then(|()| clap_mangen::generate_to(main, dir));
        return written.map_err(|error| Failure::file("write to", dir, &error));
    }
    main.build();
    let page = match &args.command {
        None => &main,
        Some(name) => main.find_subcommand(name).ok_or_else(|| {
            Failure::new(format!("no command is named {name:?}: `turnwise --help` lists them"))
        })?,
    };
    output::print(|out| Man::new(page.clone()).render(out))
}
