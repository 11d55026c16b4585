//! Pictures as text. Everything can be read without colour, which only adds emphasis.

mod abbott;
mod grid;
mod overview;

use std::fmt::Write;

use anstyle::{Ansi256Color, Color, Style};
use turnwise::Heading;

use crate::Picture;
use crate::palette::{self, Colour};
use crate::subject::Subject;

/// The marks for shading without colour, from early to late.
const SHADES: [char; 8] = ['.', ',', ':', ';', '=', '+', '%', '@'];

/// A list of a route's moves or intersections is cut after this many.
const MAX_LISTED: usize = 1000;

/// What the place that shows a text picture can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terminal {
    width: usize,
    colour: bool,
}

impl Terminal {
    /// 132 columns and no colour: for a file or a pipe.
    pub const fn new() -> Self {
        Self { width: 132, colour: false }
    }

    /// Sets the columns that a maze may take, from 20 to 1,000.
    #[must_use]
    pub fn with_width(self, width: usize) -> Self {
        Self { width: width.clamp(20, 1000), ..self }
    }

    /// Sets whether to use ANSI colours.
    #[must_use]
    pub const fn with_colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }
}

impl Default for Terminal {
    fn default() -> Self {
        Self::new()
    }
}

pub(crate) fn render(picture: &Picture, terminal: Terminal) -> String {
    let mut page = Page { terminal, text: String::new() };
    page.put(&picture.caption(), Style::new().bold());
    page.end_line();
    let drawn_in_detail = match &picture.subject {
        Subject::Ride { ride, .. } => grid::write(&mut page, picture, ride),
        Subject::Abbott { maze, route, .. } => {
            abbott::write(&mut page, picture, maze, route.unwrap_or_default())
        }
        Subject::Rides { .. } | Subject::HeatMap { .. } => false,
    };
    if !drawn_in_detail {
        overview::write(&mut page, picture);
    }
    if let Some(shading) = &picture.shading {
        page.plain(&format!("{} 0 ", shading.meaning));
        for step in 0..SHADES.len() {
            let share = step as f32 / (SHADES.len() - 1) as f32;
            page.put(&shade(share).to_string(), on(palette::heat(share)));
        }
        page.plain(&format!(" {}", shading.max));
        page.end_line();
    }
    page.text
}

/// A word of a list, and how it is coloured.
type Word = (String, Style);

struct Page {
    terminal: Terminal,
    text: String,
}

impl Page {
    fn plain(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn put(&mut self, text: &str, style: Style) {
        let style = if self.terminal.colour { style } else { Style::new() };
        write!(self.text, "{style}{text}{style:#}").expect("writing to a string cannot fail");
    }

    fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }

    /// Words with spaces between them, wrapped to the terminal.
    fn paragraph(&mut self, words: impl Iterator<Item = Word>) {
        let mut column = 0;
        for (index, (word, style)) in words.take(MAX_LISTED + 1).enumerate() {
            let word = if index == MAX_LISTED { "…" } else { &word };
            let width = word.chars().count();
            if column > 0 && column + width > self.terminal.width.min(100) {
                self.end_line();
                column = 0;
            }
            self.put(word, style);
            self.plain(" ");
            column += width + 1;
        }
        self.end_line();
    }

    fn note(&mut self, text: &str) {
        self.paragraph(text.split(' ').map(|word| (word.to_owned(), Style::new())));
    }

    /// The top or the bottom of a frame round `width` columns.
    fn rule(&mut self, left: char, width: usize, right: char) {
        self.plain(&format!("{left}{}{right}", "─".repeat(width)));
        self.end_line();
    }
}

fn arrow(heading: Heading) -> char {
    ['↑', '→', '↓', '←'][heading as usize]
}

fn shade(share: f32) -> char {
    SHADES[((share * SHADES.len() as f32) as usize).min(SHADES.len() - 1)]
}

/// Legible text on a ground of `colour`, whatever the terminal's own colours are.
fn on(colour: Colour) -> Style {
    Style::new().bg_color(Some(nearest(colour))).fg_color(Some(nearest(colour.contrast())))
}

/// The nearest in the 6 x 6 x 6 cube of the 256 colours that nearly every terminal has.
fn nearest(Colour(rgb): Colour) -> Color {
    // The cube's levels are 0, 95, 135, 175, 215 and 255.
    let [red, green, blue] =
        rgb.map(|value| if value < 48 { 0 } else { (value.max(75) - 35) / 40 });
    Ansi256Color(16 + 36 * red + 6 * green + blue).into()
}
