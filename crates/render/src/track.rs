//! A route of either problem, as an overview paints it.

use turnwise::Position;

/// A route as the squares that it passes, the start among them.
pub(crate) struct Track<'a> {
    pub(crate) squares: Box<dyn Iterator<Item = Position> + 'a>,
    /// At least the number of squares, less one. It paces the colour along the route.
    pub(crate) length: usize,
}
