//! `turnwise suite`

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use turnwise_formats::Problem;

use crate::failure::Failure;
use crate::{args, file, output};

const EXAMPLES: &str = "\
Examples:
  turnwise suite abbott tests
  oj test -d tests -c ./solution --judge-command 'turnwise check'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Which problem to test
    #[arg(value_parser = args::problem(), ignore_case = true)]
    problem: Problem,

    /// The folder, which is made if it is missing
    dir: PathBuf,

    /// Replace files of the same names
    #[arg(short, long, visible_alias = "overwrite")]
    force: bool,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let tests = turnwise_judge::suite(args.problem);
    let path = |name: &str, extension| args.dir.join(name).with_extension(extension);
    let files: Vec<_> = (tests.iter())
        .flat_map(|it| [(path(&it.name, "in"), &it.input), (path(&it.name, "out"), &it.answer)])
        .collect();

    // Looking first means that a refusal leaves the folder as it was.
    let taken = files.iter().find(|(path, _)| path.symlink_metadata().is_ok());
    if let Some((path, _)) = taken.filter(|_| !args.force) {
        return Err(Failure::new(format!(
            "{} exists, so nothing was written; --force replaces it",
            output::shown(path)
        )));
    }
    fs::create_dir_all(&args.dir).map_err(|error| Failure::file("create", &args.dir, &error))?;
    for (path, bytes) in &files {
        file::write(path, bytes)?;
    }
    output::print(|out| {
        writeln!(out, "wrote {} tests to {}", tests.len(), output::shown(&args.dir))
    })
}
