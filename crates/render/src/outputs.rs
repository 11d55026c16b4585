//! The three forms in which a picture leaves the crate.

use crate::{Picture, Terminal, draw, png, svg, text};

impl Picture<'_> {
    /// The picture as lines of text, each ended by a newline.
    pub fn text(&self, terminal: Terminal) -> String {
        text::render(self, terminal)
    }

    /// The picture as a self-contained SVG document.
    pub fn svg(&self) -> String {
        svg::render(&draw::scene(self))
    }

    /// The picture as the bytes of a PNG file. It needs no font on the machine.
    pub fn png(&self) -> Vec<u8> {
        png::render(&draw::scene(self))
    }
}
