//! Sizes buffers so that they cost only the memory that a search touches.

use crate::Error;

/// `vec![value; len]`, for a length that may be more than the machine has.
pub(crate) fn try_filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    list.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    list.resize(len, value);
    Ok(list)
}

/// Replaces `table` with zeros if it is shorter than `len`.
///
/// A large zeroed allocation costs only the pages that get touched, which growing in place would
/// spoil. Rounding up keeps a run of ever larger mazes from allocating each time.
#[inline]
pub(crate) fn grow_zeroed<T: Clone + Default>(table: &mut Vec<T>, len: usize) {
    if table.len() < len {
        *table = Vec::new();
        *table = vec![T::default(); len + len / 4];
    }
}

/// Lengthens `table` to at least `len`, for a table of which most will be read and then written.
/// Left untouched, each of its pages would cost two faults.
#[inline]
pub(crate) fn grow_filled<T: Clone + Default>(table: &mut Vec<T>, len: usize) {
    table.resize(len.max(table.len()), T::default());
}

/// Empties `list` and gives it room for `len`. Growing by itself, a list of aligned items is copied
/// each time, which touches twice the memory.
#[inline]
pub(crate) fn clear_with_room<T>(list: &mut Vec<T>, len: usize) {
    list.clear();
    if list.capacity() < len {
        *list = Vec::new();
        list.reserve_exact(len + len / 4);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_grows_ahead_of_need_and_never_shrinks() {
        let mut table = vec![7u8; 4];
        grow_zeroed(&mut table, 4);
        assert_eq!(table, [7; 4]);
        grow_zeroed(&mut table, 40);
        assert_eq!(table, [0; 50]);
    }
}
