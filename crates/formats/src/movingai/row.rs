//! The fields of one row of a scenario.

use turnwise::{Grid, Position};

use crate::Diagnostic;
use crate::text::{Line, Word, is_blank};
use crate::wording::{not_a_number, quote};

const FORM: &str =
    "bucket, map, width, height, start x, start y, goal x, goal y and, if you like, length";
const FIELDS: usize = 9;
const NUMBERS: std::ops::Range<usize> = 2..FIELDS - 1;

/// A row, split into its fields. The length is empty if the row has none.
pub(super) struct Row<'a> {
    line: &'a Line<'a>,
    fields: [Word<'a>; FIELDS],
}

impl<'a> Row<'a> {
    /// A map's name may hold spaces, and may then be given only in part.
    pub(super) fn split(line: &'a Line, map: &Grid) -> Result<Self, Diagnostic> {
        let by_tabs = Self::split_at_tabs(line);
        // Without a length, eight parts could also be nine fields of which two share a part.
        let is_clear = |row: &Self| row.has_numbers() && (row.has_length() || row.has_size_of(map));
        match by_tabs {
            Some(row) if is_clear(&row) => Ok(row),
            // The words would close up over an empty field, and pass for a row with no length.
            Some(row) if row.has_length() && line.words().count() < FIELDS => Ok(row),
            _ => Self::split_at_blanks(line),
        }
    }

    /// Whether `line` has the form of a row, even if it is for another map.
    pub(super) fn is_one(line: &Line, map: &Grid) -> bool {
        Row::split(line, map).is_ok_and(|row| row.fields[0].number().is_some() && row.has_numbers())
    }

    /// Between tabs any name is clear, even one that is empty or ends in a number.
    fn split_at_tabs(line: &'a Line) -> Option<Self> {
        let parts = line.text().split('\t').map(|part| line.word(part.trim_matches(is_blank)));
        let (row, count, mut rest) = Self::from_words(line, parts);
        (count >= FIELDS - 1 && rest.next().is_none()).then_some(row)
    }

    fn split_at_blanks(line: &'a Line) -> Result<Self, Diagnostic> {
        let (mut row, count, rest) = Self::from_words(line, line.words());
        if count < FIELDS - 1 {
            let cause = format!("this row has {count} of its {FIELDS} fields");
            return Err(line.error(line.text().len(), &cause, FORM));
        }
        for word in rest {
            // Once the six numbers are in their places, the name is over.
            if row.has_numbers() {
                let cause = format!("{} is a field too many", quote(word.text));
                return Err(line.error(word.offset, &cause, FORM));
            }
            row.extend_name(word);
        }
        if row.has_length()
            && row.fields[2].number().is_none()
            && row.fields[3..].iter().all(is_number)
        {
            row.extend_name(NO_WORD);
        }
        Ok(row)
    }

    /// The row of the first `words`, how many it took, and the rest.
    fn from_words<I: Iterator<Item = Word<'a>>>(line: &'a Line, mut words: I) -> (Self, usize, I) {
        let mut fields = [NO_WORD; FIELDS];
        let count = fields.iter_mut().zip(&mut words).map(|(field, word)| *field = word).count();
        (Self { line, fields }, count, words)
    }

    /// Takes the word after the name for a part of it, which leaves room for a `last` one.
    fn extend_name(&mut self, last: Word<'a>) {
        self.fields[2..].rotate_left(1);
        self.fields[FIELDS - 1] = last;
    }

    fn has_numbers(&self) -> bool {
        self.fields[NUMBERS].iter().all(is_number)
    }

    fn has_size_of(&self, map: &Grid) -> bool {
        (self.fields[2].number(), self.fields[3].number()) == (Some(map.cols()), Some(map.rows()))
    }

    pub(super) fn has_length(&self) -> bool {
        !self.fields[FIELDS - 1].text.is_empty()
    }

    /// The start and the goal, if every field is right for `map`.
    pub(super) fn ends(&self, map: &Grid) -> Result<(Position, Position), Diagnostic> {
        let [bucket, _, width, height, start_x, start_y, goal_x, goal_y, length] = self.fields;
        self.number("the bucket", bucket)?;
        let (cols, rows) = (map.cols(), map.rows());
        if (self.number("the width", width)?, self.number("the height", height)?) != (cols, rows) {
            let size = format!("width {} and height {}", quote(width.text), quote(height.text));
            let cause = format!("this scenario is for another map, of {size}");
            let expected = format!("width {cols} and height {rows}");
            return Err(self.line.error(width.offset, &cause, &expected));
        }
        let x = self.coordinate("start x", start_x, cols)?;
        let start = Position::new(self.coordinate("start y", start_y, rows)?, x);
        let x = self.coordinate("goal x", goal_x, cols)?;
        let goal = Position::new(self.coordinate("goal y", goal_y, rows)?, x);
        if self.has_length() && length.text.replace(',', ".").parse::<f64>().is_err() {
            let cause = format!("the length is {}, which is not a number", quote(length.text));
            return Err(self.line.error(length.offset, &cause, FORM));
        }
        Ok((start, goal))
    }

    fn number(&self, what: &str, word: Word) -> Result<u32, Diagnostic> {
        let cause = match word.number() {
            _ if word.text.is_empty() => format!("{what} is missing"),
            Some(number) => return Ok(number),
            None => not_a_number(what, word.text, "a whole number"),
        };
        Err(self.line.error(word.offset, &cause, FORM))
    }

    fn coordinate(&self, what: &str, word: Word, side: u32) -> Result<u32, Diagnostic> {
        let value = self.number(what, word)?;
        if value >= side {
            let cause = format!("{what} is {}, which is off the map", quote(word.text));
            let expected = format!("a number from 0 to {}", side - 1);
            return Err(self.line.error(word.offset, &cause, &expected));
        }
        Ok(value)
    }

    /// Says so if the ends alone show that there is no route.
    pub(super) fn warning(
        &self,
        start: Position,
        goal: Position,
        land: &Grid,
        water: Option<&Grid>,
    ) -> Option<Diagnostic> {
        let is_water = |at| water.is_some_and(|water| water.is_open(at));
        let ends = [("start", start, self.fields[4]), ("goal", goal, self.fields[6])];
        let blocked = ends.iter().find(|&&(_, at, _)| !land.is_open(at) && !is_water(at));
        let (&(end, at, x), ground) = match blocked {
            Some(end) => (end, "a blocked square"),
            None if is_water(start) == is_water(goal) => return None,
            None => (
                &ends[usize::from(is_water(goal))],
                "water, which does not join the land at the other end",
            ),
        };
        Some(
            self.line.warning(x.offset, &format!("the {end} {},{} is on {ground}", at.col, at.row)),
        )
    }
}

const NO_WORD: Word = Word { text: "", offset: 0 };

fn is_number(word: &Word) -> bool {
    !word.text.is_empty() && word.number().is_some()
}
