//! Vector instructions, chosen at run time.

/// The instructions that a solver uses.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Isa {
    #[default]
    Portable,
}
