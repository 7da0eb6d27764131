//! The words that flags take for the other folders' enums, which know nothing of clap.

use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::{PossibleValue, Resettable, StyledStr};
use strum::{EnumMessage, IntoEnumIterator, VariantArray};

use super::sequence::Derivation;
use crate::picture::{Backend, Draw, GpuLimits};
use crate::sequences::Derived;
use crate::survey::VaryAvoid;

/// Implements `ValueEnum` with each variant's name as its word, and its doc comment as its help.
macro_rules! value_enums {
    ($($kind:ty),+) => {$(
        impl ValueEnum for $kind {
            fn value_variants<'a>() -> &'a [$kind] {
                Self::VARIANTS
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                let help = self.get_documentation().map(|doc| StyledStr::from(doc.trim_end_matches('.')));
                Some(PossibleValue::new(<&str>::from(self)).help(Resettable::from(help)))
            }
        }
    )+};
}

value_enums!(Draw, Backend, GpuLimits, VaryAvoid);

impl ValueEnum for Derivation {
    fn value_variants<'a>() -> &'a [Derivation] {
        static ALL: LazyLock<Vec<Derivation>> =
            LazyLock::new(|| Derived::iter().map(Derivation::Listing).chain([Derivation::FirstDifferences]).collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Derivation::Listing(derived) => PossibleValue::new(derived.name()).help(derived.get_documentation()?),
            Derivation::FirstDifferences => PossibleValue::new("first-differences")
                .help("Term n + 1 minus term n of the sequence that you name with it, or else of player 1's cells"),
        })
    }
}
