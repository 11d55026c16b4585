//! Which file is which, in testlib's convention and in Kattis's.

use std::path::Path;

use super::report::{self, Report};
use super::{Args, USAGE};
use crate::failure::Failure;
use crate::{input, output};

pub(super) struct Files<'a> {
    pub(super) input: &'a Path,
    pub(super) output: &'a Path,
    pub(super) answer: Option<&'a Path>,
    pub(super) report: Option<Report>,
}

impl<'a> Files<'a> {
    pub(super) fn of(args: &'a Args) -> Result<Self, Failure> {
        let (input, second, third) = (&*args.input, &*args.output, args.answer.as_deref());
        let files = if args.kattis {
            let report =
                third.map(|dir| Report { path: dir.join("judgemessage.txt"), as_xml: false });
            Self { input, output: Path::new("-"), answer: Some(second), report }
        } else {
            Self { input, output: second, answer: third, report: testlib_report(args)? }
        };
        files.distinct()
    }

    /// Refuses a call that would blame the output for a slip, or destroy somebody's test.
    fn distinct(self) -> Result<Self, Failure> {
        let judged = || [self.input, self.output].into_iter().chain(self.answer);
        if judged().filter(|path| input::is_standard(path)).count() > 1 {
            return Err(Failure::new("only one of the files can be on standard input"));
        }
        let Some(report) = self.report.as_ref().map(|it| &it.path).filter(|path| path.is_file())
        else {
            return Ok(self);
        };
        let is_report = |path: &Path| path.canonicalize().ok() == report.canonicalize().ok();
        if judged().any(is_report) {
            return Err(Failure::new("the report would overwrite a file that is being judged"));
        }
        // As in `check a.in *.out`, which could be judged.
        let first_line = |path| Some(report::opening(path)?.lines().next()?.to_owned());
        if !report::may_be_replaced(report)
            && first_line(report)
                .is_some_and(|line| judged().any(|it| first_line(it).as_ref() == Some(&line)))
        {
            let name = output::shown(report);
            return Err(Failure::new(format!(
                "the report would overwrite {name}, which looks like a test\nUsage: {USAGE}"
            )));
        }
        Ok(self)
    }
}

/// The arguments after ANSWER. testlib takes its two options anywhere, even among these.
fn testlib_report(args: &Args) -> Result<Option<Report>, Failure> {
    let (mut report, mut words) = (None, args.rest.iter());
    while let Some(word) = words.next() {
        match (word.to_str(), &mut report) {
            (Some("--testset" | "--group"), _) if words.next().is_some() => {}
            (Some("-appes" | "-APPES"), Some(Report { as_xml, .. })) => *as_xml = true,
            (_, None) if !word.as_encoded_bytes().starts_with(b"-") => {
                report = Some(Report { path: word.into(), as_xml: false });
            }
            _ => return Err(Failure::new(format!("unexpected argument {word:?}\nUsage: {USAGE}"))),
        }
    }
    Ok(report)
}
