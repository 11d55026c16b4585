//! `turnwise man`

use std::io::{self, Write};
use std::path::PathBuf;
use std::{fs, iter};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::failure::Failure;
use crate::{file, output};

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

pub(crate) fn run(args: &Args, main: Command) -> Result<(), Failure> {
    let mut main = main.disable_help_subcommand(true);
    main.build();
    if let Some(dir) = &args.dir {
        fs::create_dir_all(dir).map_err(|error| Failure::file("create", dir, &error))?;
        return iter::once(&main).chain(main.get_subcommands()).try_for_each(|command| {
            let name = Man::new(command.clone()).get_filename();
            file::write_with(&dir.join(name), |out| write_page(out, command))
        });
    }
    let command = match &args.command {
        None => &main,
        Some(name) => main.find_subcommand(name).ok_or_else(|| {
            Failure::new(format!("no command is named {name:?}: `turnwise --help` lists them"))
        })?,
    };
    output::print(|out| write_page(out, command))
}

/// The page that `clap_mangen` would write, but with the synopsis and the closing text of `--help`
/// line for line. Its own synopsis knows neither `--` nor a second form, and it fills examples.
fn write_page(out: &mut impl Write, command: &Command) -> io::Result<()> {
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    let usage = command.clone().render_usage().to_string();
    let forms = usage.trim_start_matches("Usage:").lines().map(str::trim);
    write_section(out, "Synopsis", forms)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    if command.has_subcommands() {
        page.render_subcommands_section(out)?;
    }
    let closing = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    for paragraph in closing.split_terminator("\n\n") {
        let (title, body) = paragraph.split_once(":\n  ").unwrap_or(("Notes", paragraph));
        write_section(
            out,
            title,
            body.lines().map(|line| line.strip_prefix("  ").unwrap_or(line)),
        )?;
    }
    page.render_version_section(out)
}

fn write_section<'a>(
    out: &mut impl Write,
    title: &str,
    lines: impl Iterator<Item = &'a str>,
) -> io::Result<()> {
    let mut section = Roff::new();
    section.control("SH", [title.to_uppercase().as_str()]).control("nf", []);
    for line in lines {
        section.text([roman(line)]);
    }
    section.control("fi", []).to_writer(out)
}
