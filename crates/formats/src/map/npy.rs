//! Grids and step costs from NumPy's `.npy` files.

use std::fmt::Display;
use std::io::{self, BufReader, ErrorKind, Read};

use npyz::{DType, Deserialize, NpyFile, Order, TypeChar};
use turnwise::{Grid, Heading, StepCosts};

use crate::ReadError;

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

/// The header of an array of numbers has about 128 bytes and two pairs of brackets. The library's
/// parser recurses, and trusts the stated length.
const LONGEST_HEADER: u32 = 4096;
const MOST_BRACKETS: usize = 8;
/// With more, the product of the shape might not fit in 64 bits.
const MOST_DIGITS: usize = 19;

/// The magic string, the version and the header's length, or as much as there is.
pub(super) fn opening(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut opening = Vec::new();
    source.take(12).read_to_end(&mut opening)?;
    Ok(opening)
}

pub(super) fn read_grid(source: impl Read) -> Result<Grid, ReadError> {
    let array = open(source)?;
    let &[rows, cols] = array.shape() else {
        return Err(fault(format!(
            "a map has the shape (height, width), not {}",
            shape(array.shape())
        )));
    };
    if kind(&array) != Some((TypeChar::Bool, 1)) {
        let found = array.dtype().descr();
        return Err(fault(format!(
            "a map is an array of booleans in which true is open, not of {found}"
        )));
    }
    let [height, width] = [rows, cols].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    Grid::builder(height, width).map_err(fault)?;
    let mut bits = vec![0u64; (rows * cols).div_ceil(64) as usize];
    for_each(array, |index, open: bool| {
        bits[index / 64] |= u64::from(open) << (index % 64);
        Ok(())
    })?;
    let is_open = |index: u32| bits[index as usize / 64] >> (index % 64) & 1 == 1;
    Grid::from_fn(height, width, |at| is_open(at.row * width + at.col)).map_err(fault)
}

/// Reads the step costs for `grid` from a NumPy array, in either order and of any type of integer,
/// boolean or float.
///
/// Its shape is (height, width) for the cost of entering each square, or (height, width, 4) for
/// that of leaving it to the north, east, south and west.
///
/// # Errors
/// If the source fails, or the array is cut off, has another shape, or holds anything but whole
/// numbers from 0 to `u32::MAX`.
pub fn read_step_costs(source: impl Read, grid: &Grid) -> Result<StepCosts, ReadError> {
    let array = open(source)?;
    let (rows, cols) = (u64::from(grid.rows()), u64::from(grid.cols()));
    let by_heading = array.shape() == [rows, cols, 4];
    if !by_heading && array.shape() != [rows, cols] {
        let found = shape(array.shape());
        return Err(fault(format!(
            "the step costs have the shape {found}, but this map needs ({rows}, {cols}) or ({rows}, {cols}, 4): height, width and heading"
        )));
    }
    let (len, mut costs) = (array.len() as usize, Vec::new());
    costs.try_reserve_exact(len).map_err(io::Error::from)?;
    costs.resize(len, 0);
    let mut store = |index: usize, value: f64| {
        costs[index] = value as u32;
        if f64::from(costs[index]) == value {
            return Ok(());
        }
        let square = if by_heading { index / 4 } else { index } as u64;
        let way = by_heading.then(|| format!(" to the {}", Heading::ALL[index % 4]));
        let what = match value {
            ..0.0 => "negative",
            ..4_294_967_295.0 => "fractional",
            _ if value.is_finite() => "too large",
            _ => "not finite",
        };
        Err(fault(format!(
            "the step cost {value} at {},{}{} is {what}: costs are whole numbers up to {}, and 0 forbids the step",
            square % cols,
            square / cols,
            way.unwrap_or_default(),
            u32::MAX
        )))
    };
    macro_rules! read_as {
        ($($kind:ident $size:literal $type:ty,)*) => {
            match kind(&array) {
                $(Some((TypeChar::$kind, $size)) => for_each(array, |i, value: $type| store(i, value as f64)),)*
                Some((TypeChar::Bool, 1)) => for_each(array, |i, value: bool| store(i, value.into())),
                _ => Err(fault(format!("step costs are whole numbers, not {}", array.dtype().descr()))),
            }
        };
    }
    read_as! {
        Uint 1 u8, Uint 2 u16, Uint 4 u32, Uint 8 u64,
        Int 1 i8, Int 2 i16, Int 4 i32, Int 8 i64,
        Float 4 f32, Float 8 f64,
    }?;
    Ok(if by_heading { StepCosts::Leaving(costs) } else { StepCosts::Entering(costs) })
}

fn open(mut source: impl Read) -> Result<NpyFile<impl Read>, ReadError> {
    let mut header = opening(&mut source)?;
    let (length, start) =
        match *header.strip_prefix(MAGIC).ok_or_else(|| fault("this is not a NumPy .npy file"))? {
            [1, _, a, b, _, _] => (u16::from_le_bytes([a, b]).into(), 10),
            [_, _, a, b, c, d] => (u32::from_le_bytes([a, b, c, d]), 12),
            _ => return Err(fault("this array is cut off in its header")),
        };
    let rest = (start + length.min(LONGEST_HEADER)).saturating_sub(12);
    source.by_ref().take(rest.into()).read_to_end(&mut header)?;
    let count =
        |of: &[u8]| header[start as usize..].iter().filter(|byte| of.contains(byte)).count();
    if length > LONGEST_HEADER || count(b"([{") > MOST_BRACKETS {
        return Err(fault("this is not the header of a plain array of numbers"));
    } else if count(b"0123456789") > MOST_DIGITS {
        return Err(fault("this array's shape is past the limits of a map"));
    }
    let whole = io::Cursor::new(header).chain(BufReader::with_capacity(64 << 10, source));
    NpyFile::new(whole).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => fault("this array is cut off in its header"),
        _ => fault("this array's header is faulty"),
    })
}

fn kind(array: &NpyFile<impl Read>) -> Option<(TypeChar, u64)> {
    let DType::Plain(plain) = array.dtype() else { return None };
    Some((plain.type_char(), plain.size_field()))
}

/// Calls `visit` with each value and its index in reading order. The shape has two or three sides.
fn for_each<T: Deserialize>(
    array: NpyFile<impl Read>,
    mut visit: impl FnMut(usize, T) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let side = |axis: usize| array.shape().get(axis).map_or(1, |&side| side as usize);
    let (rows, cols, depth, order) = (side(0), side(1), side(2), array.order());
    for (stored, value) in array.data().map_err(fault)?.enumerate() {
        let value = value.map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => {
                let all = rows * cols * depth;
                fault(format!("this array is cut off: it has {stored} of its {all} values"))
            }
            ErrorKind::InvalidData => fault(error),
            _ => error.into(),
        })?;
        let index = match order {
            Order::C => stored,
            Order::Fortran => {
                (stored % rows * cols + stored / rows % cols) * depth + stored / rows / cols
            }
        };
        visit(index, value)?;
    }
    Ok(())
}

/// As Python prints it.
fn shape(sides: &[u64]) -> String {
    let list = Vec::from_iter(sides.iter().map(u64::to_string)).join(", ");
    format!("({list}{})", if sides.len() == 1 { "," } else { "" })
}

fn fault(cause: impl Display) -> ReadError {
    ReadError::Array(crate::printable(&cause.to_string()).into_owned())
}
