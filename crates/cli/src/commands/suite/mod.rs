//! `turnwise suite`

mod kattis;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use turnwise_formats::Problem;
use turnwise_judge::{Suite, Test};

use crate::failure::Failure;
use crate::{args, file, output};

const EXAMPLES: &str = "\
Examples:
  turnwise suite abbott tests
  oj test -d tests -c ./solution --judge-command 'turnwise check'
  turnwise suite abbott abbott --format kattis --seed 5081723946";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Which problem to test
    #[arg(value_parser = args::problem(), ignore_case = true)]
    problem: Problem,

    /// The folder, which is made if it is missing
    dir: PathBuf,

    /// Make the tests private to whoever knows this number [default: everybody's tests]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Give every Abbott maze one shortest route, for a judge that compares text
    #[arg(long)]
    unique: bool,

    /// How to lay out the folder
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,

    /// Replace files of the same names
    #[arg(short, long, visible_alias = "overwrite")]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// NAME.in and NAME.out
    Plain,
    /// A problem package, with a statement, a sample, validators and solutions
    Kattis,
}

/// A path within the folder, and what the file holds.
type File = (String, Vec<u8>);

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let tests = Suite::new(args.problem).seed(args.seed).unique(args.unique).tests();
    let files = match args.format {
        Format::Plain => tests.iter().flat_map(plain).collect(),
        Format::Kattis => kattis::package(args.problem, &tests, args.unique),
    };
    write(args, &files)?;
    if args.format == Format::Kattis && !is_short_name(&args.dir) {
        output::note(
            "warning: Kattis wants a folder whose name has only the characters a-z and 0-9",
        );
    }
    output::print(|out| {
        writeln!(out, "wrote {} tests to {}", tests.len(), output::shown(&args.dir))
    })
}

fn plain(test: &Test) -> [File; 2] {
    [("in", &test.input), ("out", &test.answer)]
        .map(|(extension, bytes)| (format!("{}.{extension}", test.name), bytes.clone()))
}

fn write(args: &Args, files: &[File]) -> Result<(), Failure> {
    let paths = || files.iter().map(|(name, _)| args.dir.join(name));
    // Looking first means that a refusal leaves the folder as it was.
    if let Some(path) = paths().find(|path| !args.force && path.symlink_metadata().is_ok()) {
        return Err(Failure::new(format!(
            "{} exists, so nothing was written; --force replaces it",
            output::shown(&path)
        )));
    }
    for (path, (_, bytes)) in paths().zip(files) {
        let folder = path.parent().expect("a file is in a folder");
        fs::create_dir_all(folder).map_err(|error| Failure::file("create", folder, &error))?;
        file::write(&path, bytes)?;
    }
    Ok(())
}

/// Kattis takes a problem's short name from its folder.
fn is_short_name(dir: &Path) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    let dir = dir.canonicalize().unwrap_or_default();
    dir.file_name().is_some_and(|name| name.as_encoded_bytes().iter().all(is_plain))
}
