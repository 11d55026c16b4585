//! The judge's formats, written. Each function makes many small writes, so give it a buffer.

pub(crate) mod input;
pub(crate) mod npy;
pub(crate) mod output;

use std::io::{self, Write};

#[inline]
fn write_number(out: &mut impl Write, number: impl itoa::Integer) -> io::Result<()> {
    out.write_all(itoa::Buffer::new().format(number).as_bytes())
}
