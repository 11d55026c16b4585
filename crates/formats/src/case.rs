//! The judge's two problems, and one case of either.

use std::borrow::Cow;
use std::fmt;

use turnwise::{AbbottMaze, MonocycleMaze};

use crate::text;

/// One of the judge's problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Problem {
    /// The Monocycle, UVa 10047.
    Monocycle,
    /// Abbott's Revenge, UVa 816.
    Abbott,
}

impl Problem {
    /// Both problems.
    pub const ALL: [Self; 2] = [Self::Monocycle, Self::Abbott];

    /// `monocycle` or `abbott`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Monocycle => "monocycle",
            Self::Abbott => "abbott",
        }
    }

    /// The problem's title and number at the judge.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Monocycle => "The Monocycle (UVa 10047)",
            Self::Abbott => "Abbott's Revenge (UVa 816)",
        }
    }

    /// The line that ends an input: `0 0` or `END`.
    // Not part of the supported API: it serves the strict validator.
    #[doc(hidden)]
    pub const fn terminator(self) -> &'static str {
        match self {
            Self::Monocycle => "0 0",
            Self::Abbott => "END",
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One maze of a judge's input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Case {
    /// A grid with its start and target.
    Monocycle(MonocycleMaze),
    /// A named arrow maze.
    Abbott {
        /// The line above the maze.
        name: Name,
        /// The entrance, the goal and the signs.
        maze: AbbottMaze,
    },
}

impl Case {
    /// The problem that this is a case of.
    pub const fn problem(&self) -> Problem {
        match self {
            Self::Monocycle(_) => Problem::Monocycle,
            Self::Abbott { .. } => Problem::Abbott,
        }
    }
}

/// The name of an Abbott maze. It keeps its bytes, so a name in a legacy encoding is printed as
/// it was given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub(crate) Vec<u8>);

impl Name {
    /// The name as it was given.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The name as text. One that is not UTF-8 is taken for Latin-1.
    pub fn to_text(&self) -> Cow<'_, str> {
        text::from_utf8_or_latin1(&self.0)
    }
}

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl From<String> for Name {
    fn from(name: String) -> Self {
        Self(name.into())
    }
}

/// Shows the name with its control codes escaped.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&crate::printable(&self.to_text()))
    }
}
