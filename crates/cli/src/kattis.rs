//! The exit statuses of Kattis's validators. Any other means a fault of the judge's own.

pub(crate) const ACCEPTED: u8 = 42;
pub(crate) const REJECTED: u8 = 43;
