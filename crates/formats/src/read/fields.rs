//! The words of a line, taken one by one as what they should be.

use crate::Diagnostic;
use crate::text::{Line, Word};
use crate::wording::{not_a_number, quote};

pub(crate) struct Fields<'a, Words> {
    line: &'a Line<'a>,
    words: Words,
    /// The form of the whole line, to follow the word "expected".
    form: &'static str,
}

pub(crate) fn fields<'a>(
    line: &'a Line,
    form: &'static str,
) -> Fields<'a, impl Iterator<Item = Word<'a>>> {
    Fields { line, words: line.words(), form }
}

impl<'a, Words: Iterator<Item = Word<'a>>> Fields<'a, Words> {
    /// The next word, which messages call `what`.
    pub(crate) fn word(&mut self, what: &str) -> Result<Word<'a>, Diagnostic> {
        self.words.next().ok_or_else(|| {
            self.line.error(self.line.text().len(), &format!("{what} is missing"), self.form)
        })
    }

    /// The next word, as a number from 1 to `max`.
    pub(crate) fn number(&mut self, what: &str, max: u32) -> Result<u32, Diagnostic> {
        let word = self.word(what)?;
        match word.number() {
            Some(number) if (1..=max).contains(&number) => Ok(number),
            Some(_) => {
                let expected = format!("a number from 1 to {max}");
                let cause = format!("{what} is {}, which is out of range", quote(word.text));
                Err(self.line.error(word.offset, &cause, &expected))
            }
            None => {
                let cause = not_a_number(what, word.text, "a positive integer");
                Err(self.line.error(word.offset, &cause, self.form))
            }
        }
    }

    /// Checks that no word is left.
    pub(crate) fn end(mut self) -> Result<(), Diagnostic> {
        self.words.next().map_or(Ok(()), |word| {
            let cause = format!("{} is a word too many", quote(word.text));
            Err(self.line.error(word.offset, &cause, self.form))
        })
    }

    /// Where the next word starts, or the end of the line.
    pub(crate) fn rest(mut self) -> usize {
        self.words.next().map_or(self.line.text().len(), |word| word.offset)
    }
}
