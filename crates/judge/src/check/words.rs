//! An output as words, with its white space set aside.

use turnwise_formats::is_binary;

/// How much of a line a message quotes.
const QUOTED_BYTES: usize = 60;

/// A cursor over words. A word is a run of letters and digits, or one mark of punctuation. So
/// `(1, 2)` has the words of `(1,2)`, while `1 4` does not have those of `14`.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    text: &'a [u8],
    /// Where the next word starts, or the length of the text.
    next: usize,
    /// Where the last word that was taken ends.
    taken: usize,
}

impl<'a> Words<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self::resuming(text, 0)
    }

    /// The words of `text` after those that end at `taken`.
    pub(super) fn resuming(text: &'a [u8], taken: usize) -> Self {
        Self { text, next: taken + blanks(&text[taken..]), taken }
    }

    pub(super) fn taken(&self) -> usize {
        self.taken
    }

    pub(super) fn bytes_left(&self) -> usize {
        self.text.len() - self.next
    }

    pub(super) fn is_empty(&self) -> bool {
        self.next == self.text.len()
    }

    /// Takes the words of `phrase` if all of them come next, and otherwise nothing.
    pub(super) fn eat(&mut self, phrase: impl AsRef<[u8]>) -> bool {
        let wanted = Words::new(phrase.as_ref());
        self.attempt(|ahead| { wanted }.all(|word| ahead.next() == Some(word)).then_some(()))
            .is_some()
    }

    /// Takes a number that is written as the judge would write it.
    pub(super) fn number<T: TryFrom<u64>>(&mut self) -> Option<T> {
        let word = self.next().filter(|word| !matches!(word, [b'0', _, ..]))?;
        let number = word.iter().try_fold(0_u64, |number, &byte| {
            number.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?.into())
        });
        number?.try_into().ok()
    }

    /// Takes a `mark` of punctuation if it comes next.
    pub(super) fn mark(&mut self, mark: u8) -> bool {
        let found = self.text.get(self.next) == Some(&mark);
        if found {
            *self = Self::resuming(self.text, self.next + 1);
        }
        found
    }

    /// Takes what `read` takes if it succeeds, and otherwise nothing.
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(&mut ahead)?;
        *self = ahead;
        Some(value)
    }

    /// Blames the words that were last taken.
    pub(super) fn wrong(&self, reason: impl Into<String>) -> Mistake {
        Mistake { offset: self.taken, reason: reason.into() }
    }

    /// Blames the words that come next.
    pub(super) fn wrong_ahead(&self, reason: String) -> Mistake {
        Mistake { offset: self.next, reason }
    }

    /// Quotes the words that come next, in place of what was `expected`.
    pub(super) fn unexpected(&self, expected: &str) -> Mistake {
        if self.is_empty() {
            return self.wrong(format!("the output ends before {expected}"));
        }
        let rest = &self.text[self.next..];
        let is_binary = is_binary(&rest[..rest.len().min(QUOTED_BYTES)]);
        let found = if is_binary { "binary data".to_owned() } else { quote(rest) };
        self.wrong_ahead(format!("expected {expected}, but found {found}"))
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let rest = &self.text[self.next..];
        let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
        let word = rest.get(..rest.iter().take_while(in_word).count().max(1))?;
        self.taken = self.next + word.len();
        self.next = self.taken + blanks(&self.text[self.taken..]);
        Some(word)
    }
}

/// Something wrong at a place in the output.
pub(super) struct Mistake {
    pub(super) offset: usize,
    pub(super) reason: String,
}

/// The length of the white space with which `text` starts.
pub(super) fn blanks(text: &[u8]) -> usize {
    text.iter().take_while(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).count()
}

/// The first line of `text`, for a message.
pub(super) fn quote(text: &[u8]) -> String {
    let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii_end();
    let shown = String::from_utf8_lossy(&line[..line.len().min(QUOTED_BYTES)]);
    format!("`{shown}{}`", if line.len() > QUOTED_BYTES { "..." } else { "" })
}
