//! A distance table in NumPy's `.npy` format, version 1.0.

use std::io::{self, Write};

use turnwise::{Costs, Distances};

const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";

/// The header is padded to this, a multiple of the 64 bytes that NumPy aligns its data to.
const DATA_OFFSET: usize = 128;

const COSTS_PER_WRITE: usize = 16 << 10;

/// Writes `distances` as an array that `numpy.load` reads: little-endian `uint32` or `uint64`, of
/// shape (rows, columns, 4). It makes large writes, so `out` needs no buffer.
///
/// # Errors
/// If `out` fails.
pub fn write_npy(out: &mut impl Write, distances: &Distances) -> io::Result<()> {
    let shape = [distances.rows().into(), distances.cols().into(), 4];
    match distances.costs() {
        Costs::U32(costs) => {
            write_npy_header(out, &shape, 4)?;
            write_npy_entries(out, costs, u32::to_le_bytes)
        }
        Costs::U64(costs) => {
            write_npy_header(out, &shape, 8)?;
            write_npy_entries(out, costs, u64::to_le_bytes)
        }
    }
}

/// Begins an array of two or more dimensions, whose entries are unsigned and of so many `bytes`.
pub fn write_npy_header(out: &mut impl Write, shape: &[u64], bytes: usize) -> io::Result<()> {
    let shape = Vec::from_iter(shape.iter().map(u64::to_string)).join(", ");
    let header = format!("{{'descr': '<u{bytes}', 'fortran_order': False, 'shape': ({shape}), }}");
    let length = DATA_OFFSET - MAGIC_AND_VERSION.len() - size_of::<u16>();
    let header = format!("{header:0$}\n", length - 1);
    out.write_all(&[MAGIC_AND_VERSION, &(length as u16).to_le_bytes(), header.as_bytes()].concat())
}

/// Writes the next entries of that array.
pub fn write_npy_entries<T: Copy, const BYTES: usize>(
    out: &mut impl Write,
    costs: &[T],
    to_bytes: impl Fn(T) -> [u8; BYTES],
) -> io::Result<()> {
    let mut bytes = Vec::new();
    for chunk in costs.chunks(COSTS_PER_WRITE) {
        bytes.clear();
        bytes.extend(chunk.iter().map(|&cost| to_bytes(cost)));
        out.write_all(bytes.as_flattened())?;
    }
    Ok(())
}
