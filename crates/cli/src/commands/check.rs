//! `turnwise check`

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};

use turnwise_formats::counted;
use turnwise_judge::{Checker, Fault, Verdict};

use crate::failure::Failure;
use crate::hint::Content;
use crate::input::{self, Input};
use crate::process::memory;
use crate::{file, kattis, output};

const USAGE: &str = "\
turnwise check INPUT OUTPUT [ANSWER [REPORT]]
       turnwise check --kattis INPUT ANSWER FEEDBACK_DIR [ARG...] < OUTPUT";

const AFTER_HELP: &str = "\
Exit status:
  0 right, 1 wrong answer, 2 presentation error, 3 bad usage or a faulty INPUT or ANSWER.
  With --kattis: 42 right, 43 wrong, 3 as above.

Examples:
  turnwise check mazes.in mine.out
  ./solution < mazes.in | turnwise check mazes.in -
  oj test -d tests -c ./solution --judge-command 'turnwise check'";

const WRONG_ANSWER: u8 = 1;
const PRESENTATION_ERROR: u8 = 2;
/// For all that is not the output's fault, bad usage included: the usual 2 would be a verdict.
pub(crate) const CANNOT_JUDGE: u8 = 3;

/// An output that is this much longer than a right one is wrong without being read to its end.
const SURPLUS_READ: usize = 64 << 20;

#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// The judge's input
    input: PathBuf,

    /// The output to judge, or - for standard input
    output: PathBuf,

    /// The judge's own answer, which is checked too
    answer: Option<PathBuf>,

    /// A file that also gets the verdict and its reason
    #[arg(value_name = "REPORT", allow_hyphen_values = true)]
    rest: Vec<OsString>,

    /// Take the arguments of a Kattis output validator, and exit as one does
    #[arg(long, requires = "answer")]
    kattis: bool,
}

/// The files, in either convention.
struct Files<'a> {
    input: &'a Path,
    output: &'a Path,
    answer: Option<&'a Path>,
    report: Option<PathBuf>,
}

impl Files<'_> {
    /// Refuses a call that would blame the output for a slip, or destroy a file that it judges.
    fn distinct(self) -> Result<Self, Failure> {
        let judged = || [self.input, self.output].into_iter().chain(self.answer);
        if judged().filter(|path| input::is_standard(path)).count() > 1 {
            return Err(Failure::new("only one of the files can be on standard input"));
        }
        if let Some(report) = self.report.as_ref().and_then(|path| path.canonicalize().ok())
            && report.is_file()
            && judged().any(|path| path.canonicalize().is_ok_and(|path| path == report))
        {
            return Err(Failure::new("the report would overwrite a file that is being judged"));
        }
        Ok(self)
    }
}

impl Args {
    fn files(&self) -> Result<Files<'_>, Failure> {
        let (input, second, third) = (&*self.input, &*self.output, self.answer.as_deref());
        if self.kattis {
            let report = third.map(|feedback_dir| feedback_dir.join("judgemessage.txt"));
            return Ok(Files { input, output: Path::new("-"), answer: Some(second), report });
        }
        let is_option = |arg: &&OsString| arg.as_encoded_bytes().starts_with(b"-");
        if let Some(stray) = self.rest.first().filter(is_option).or(self.rest.get(1)) {
            return Err(Failure::new(format!("unexpected argument {stray:?}\nUsage: {USAGE}")));
        }
        Ok(Files {
            input,
            output: second,
            answer: third,
            report: self.rest.first().map(Into::into),
        })
    }
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    memory::fail_with(CANNOT_JUDGE);
    let cannot_judge = |failure: Failure| failure.with_status(CANNOT_JUDGE);
    let files = args.files().and_then(Files::distinct).map_err(cannot_judge)?;
    let judged = judge(&files);
    let message = match &judged {
        Ok(Ok(cases)) => format!("ok: {}", counted(*cases as u64, "case")),
        Ok(Err(fault)) => fault.to_string(),
        Err(failure) => failure.message().to_owned(),
    };
    output::note(&message);
    if let Some(path) = &files.report {
        file::write(path, (message + "\n").as_bytes()).map_err(cannot_judge)?;
    }
    Err(Failure::silent(match judged {
        Err(_) => CANNOT_JUDGE,
        Ok(Ok(_)) if args.kattis => kattis::ACCEPTED,
        Ok(Ok(_)) => return Ok(()),
        Ok(Err(_)) if args.kattis => kattis::REJECTED,
        Ok(Err(fault)) if fault.verdict() == Verdict::PresentationError => PRESENTATION_ERROR,
        Ok(Err(_)) => WRONG_ANSWER,
    }))
}

/// The number of cases, or the fault of the output.
fn judge(files: &Files) -> Result<Result<usize, Fault>, Failure> {
    let input = Input::open(Some(files.input))?;
    let name = input.name.clone();
    let mut cases = input.cases(None);
    let checker: Result<Checker, _> = cases.by_ref().collect();
    for warning in cases.take_warnings() {
        output::note(warning.in_file(&name));
    }
    let checker = checker.map_err(|error| Content::Mazes.refused(&name, &error))?;

    let most = checker.answer().len() + SURPLUS_READ;
    // An editor or a checkout may have changed the answer's white space, which does no harm.
    if let Some(path) = files.answer
        && let Err(fault) = checker.check(&read(path, most)?)
        && fault.verdict() != Verdict::PresentationError
    {
        let path = output::shown(path);
        return Err(Failure::new(format!("the answer {path} is itself wrong: {}", fault.reason())));
    }
    Ok(checker.check(&read(files.output, most)?).map(|()| checker.cases()))
}

fn read(path: &Path, most: usize) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let read = Input::open(Some(path))?.take(most as u64).read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|error| Failure::file("read", path, &error))
}
