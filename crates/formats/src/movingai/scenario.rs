//! A `.scen` file: a version, and then a query on each line.

use std::io::Read;

use turnwise::{Grid, Position};

use super::starts_with;
use crate::text::{Line, Lines, Word, is_blank};
use crate::wording::quote;
use crate::{Diagnostic, ReadError};

const VERSION_FORM: &str = "`version 1`";
const ROW_FORM: &str =
    "nine fields: bucket, map, width, height, start x, start y, goal x, goal y, length";
const FIELDS: usize = 9;

/// One row of a scenario. Both of its ends are on the map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// The row's line in the file, from 1.
    pub line: u64,
    /// Where the route begins.
    pub start: Position,
    /// Where it ends.
    pub goal: Position,
    /// Says so if an end is on a blocked square.
    pub warning: Option<Diagnostic>,
}

/// An iterator over the queries of a scenario, checked against their map. It ends after the first
/// error, and never waits for anything past the row that it is reading.
///
/// The map's name is not compared, since real files hold strangers' paths. Nor is the length
/// used: it is for eight-way movement with free turns.
pub struct Scenario<'a, R> {
    lines: Lines<R>,
    map: &'a Grid,
    stage: Stage,
    warnings: Vec<Diagnostic>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Start,
    Rows,
    Ended,
}

impl<'a, R: Read> Scenario<'a, R> {
    /// A reader of queries on `map`.
    pub fn new(source: R, map: &'a Grid) -> Self {
        Self { lines: Lines::new(source), map, stage: Stage::Start, warnings: Vec::new() }
    }

    /// How many bytes of text have been read, after decoding.
    pub fn bytes_read(&self) -> u64 {
        self.lines.bytes_read()
    }

    /// The warnings about the file as a whole since the last call.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    fn read_query(&mut self) -> Result<Option<Query>, ReadError> {
        match self.stage {
            Stage::Start => self.read_version()?,
            Stage::Rows => {}
            Stage::Ended => return Ok(None),
        }
        self.stage = Stage::Rows;
        Ok(self.lines.next_line()?.map(|line| query(&line, self.map)).transpose()?)
    }

    fn read_version(&mut self) -> Result<(), ReadError> {
        let Some(mut first) = self.lines.peek(0)?.cloned() else {
            return Err(Diagnostic::error(1, "", 0, "the scenario is empty", VERSION_FORM).into());
        };
        if is_row(&first) {
            self.warnings.push(first.warning(0, "the line `version 1` is missing"));
            return Ok(());
        }
        if !is_version(&first)
            && let Some(second) = self.lines.peek(1)?.filter(|line| starts_with(line, "version"))
        {
            self.warnings.push(first.warning(0, "this line is taken for a title, and ignored"));
            first = second.clone();
            self.lines.next_line()?;
        }
        let cause = if is_version(&first) {
            return self.lines.next_line().map(drop);
        } else if starts_with(&first, "version") {
            "this version of the format is unknown"
        } else if starts_with(&first, "type") {
            "this is a MovingAI map, not a scenario"
        } else if first.text().contains('\0') {
            "this is not text in UTF-8 or UTF-16"
        } else {
            "this is not the first line of a MovingAI scenario"
        };
        Err(first.error(0, cause, VERSION_FORM).into())
    }
}

impl<R: Read> Iterator for Scenario<'_, R> {
    type Item = Result<Query, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.read_query().transpose();
        if !matches!(next, Some(Ok(_))) {
            self.stage = Stage::Ended;
        }
        next
    }
}

fn is_version(line: &Line) -> bool {
    let mut rest = line.words().skip(1).map(|word| word.text);
    starts_with(line, "version") && matches!((rest.next(), rest.next()), (Some("1" | "1.0"), None))
}

/// Whether `line` has the form of a row, whichever map it is for.
fn is_row(line: &Line) -> bool {
    split(line).is_ok_and(|[bucket, _, numbers @ .., _]| {
        numbers.iter().chain([&bucket]).all(|word| word.number().is_some())
    })
}

fn query(line: &Line, map: &Grid) -> Result<Query, Diagnostic> {
    let [bucket, _, width, height, start_x, start_y, goal_x, goal_y, length] = split(line)?;
    let number = |what: &str, word: Word| {
        let cause = || format!("{what} is {}, which is not a whole number", quote(word.text));
        word.number().ok_or_else(|| line.error(word.offset, &cause(), ROW_FORM))
    };
    number("the bucket", bucket)?;
    let (cols, rows) = (map.cols(), map.rows());
    if (number("the width", width)?, number("the height", height)?) != (cols, rows) {
        let size = format!("width {} and height {}", quote(width.text), quote(height.text));
        let cause = format!("this scenario is for another map, of {size}");
        return Err(line.error(width.offset, &cause, &format!("width {cols} and height {rows}")));
    }

    let coordinate = |what: &str, word: Word, side: u32| match number(what, word)? {
        value if value < side => Ok(value),
        _ => {
            let cause = format!("{what} is {}, which is off the map", quote(word.text));
            Err(line.error(word.offset, &cause, &format!("a number from 0 to {}", side - 1)))
        }
    };
    let (x, y) = (coordinate("start x", start_x, cols)?, coordinate("start y", start_y, rows)?);
    let start = Position::new(y, x);
    let (x, y) = (coordinate("goal x", goal_x, cols)?, coordinate("goal y", goal_y, rows)?);
    let goal = Position::new(y, x);
    if length.text.replace(',', ".").parse::<f64>().is_err() {
        let cause = format!("the length is {}, which is not a number", quote(length.text));
        return Err(line.error(length.offset, &cause, ROW_FORM));
    }

    let ends = [("start", start, start_x), ("goal", goal, goal_x)];
    let warning = ends.into_iter().find(|&(_, at, _)| !map.is_open(at)).map(|(end, at, x)| {
        line.warning(x.offset, &format!("the {end} {},{} is on a blocked square", at.col, at.row))
    });
    Ok(Query { line: line.number(), start, goal, warning })
}

/// The nine fields. A map's name may hold spaces, and may then be given only in part.
fn split<'a>(line: &'a Line) -> Result<[Word<'a>; FIELDS], Diagnostic> {
    if let Some(fields) = split_at_tabs(line) {
        return Ok(fields);
    }
    let mut words = line.words();
    let mut fields = [Word { text: "", offset: 0 }; FIELDS];
    for (count, field) in fields.iter_mut().enumerate() {
        *field = words.next().ok_or_else(|| {
            let cause = format!("this row has {count} of its {FIELDS} fields");
            line.error(line.text().len(), &cause, ROW_FORM)
        })?;
    }
    for word in words {
        // Once the six numbers are in their places, the name is over.
        if fields[2..FIELDS - 1].iter().all(|field| field.number().is_some()) {
            let cause = format!("{} is a field too many", quote(word.text));
            return Err(line.error(word.offset, &cause, ROW_FORM));
        }
        fields[2..].rotate_left(1);
        fields[FIELDS - 1] = word;
    }
    Ok(fields)
}

/// Between tabs any name is clear, even one that is empty or ends in a number.
fn split_at_tabs<'a>(line: &'a Line) -> Option<[Word<'a>; FIELDS]> {
    let mut parts = line.text().split('\t').map(|part| line.word(part.trim_matches(is_blank)));
    let mut fields = [Word { text: "", offset: 0 }; FIELDS];
    for field in &mut fields {
        *field = parts.next()?;
    }
    let has_numbers = fields[2..FIELDS - 1].iter().all(|field| field.number().is_some());
    (has_numbers && parts.next().is_none()).then_some(fields)
}
