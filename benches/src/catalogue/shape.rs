//! The generators' families as benchmark inputs.

use turnwise_generators::{Family, Options, Size};

const SEED: u64 = 1;

/// A family, at one density if it has any.
pub(super) struct Shape<M: 'static> {
    pub(super) name: String,
    family: &'static Family<M>,
    density: Option<f64>,
}

impl<M> Shape<M> {
    /// Every family of one shape. One that has a density comes once for each of `percents`.
    pub(super) fn all(families: &'static [Family<M>], percents: [u32; 2]) -> Vec<Self> {
        let mut shapes = Vec::new();
        for family in families.iter().filter(|family| family.name() != "mixed") {
            if family.density().is_none() {
                shapes.push(Self { name: family.name().to_owned(), family, density: None });
                continue;
            }
            shapes.extend(percents.map(|percent| Self {
                name: format!("{}{percent}", family.name()),
                family,
                density: Some(f64::from(percent) / 100.0),
            }));
        }
        shapes
    }

    /// The same endless mazes on every call. None is drawn until it is asked for.
    pub(super) fn mazes(&self, size: Size) -> impl Iterator<Item = M> + use<M> {
        let options = Options::default().size(size).density(self.density);
        self.family.mazes(options, SEED).expect("the catalogue's sizes suit every family")
    }
}
