//! POLYVAL and GHASH for their stand-ins. Each is only a key, a sum and a row, so it is cheap to make, move and clone.

use super::{BareGhash, BareGhashAlgorithm, Polyval, PolyvalAlgorithm};
use crate::cpu::copy_secret;
use crate::engine::universal::{HashKey, Multiplier, Universal};
use crate::kernel::Error;
use crate::util::Secret;
use crate::util::blocks::{Block, block};

macro_rules! raw_hash {
    ($(#[$meta:meta])* $Name:ident, $Algorithm:ty, $Table:ty) => {
        $(#[$meta])*
        pub struct $Name(Secret<(HashKey<$Algorithm>, Block)>);

        impl $Name {
            /// The hash of no blocks.
            #[inline(always)]
            pub fn new(key: &Block) -> Self {
                Self::on(Multiplier::fastest::<$Table>(), key)
            }

            /// The same on one of GHASH's kernels.
            pub fn with_kernel(key: &Block, name: &str) -> Result<Self, Error> {
                let multiplier = Multiplier::named::<$Table>(name)?;
                copy_secret(|| Ok(Self::on(multiplier, key)))
            }

            #[inline(always)]
            fn on(multiplier: Multiplier<$Algorithm>, key: &Block) -> Self {
                copy_secret(#[inline(always)] || Self(Secret::new((HashKey::new(multiplier, key), Block::default()))))
            }

            /// Replaces the hash so far with this element of POLYVAL's field.
            #[inline(always)]
            pub fn restart_from(&mut self, sum: u128) {
                self.0.1 = block(sum);
            }

            /// Adds bytes, with zeros to fill their last block.
            #[inline(always)]
            pub fn update_padded(&mut self, bytes: &[u8]) {
                let (key, sum) = &mut *self.0;
                key.update_padded(sum, bytes);
            }

            /// The hash so far.
            #[inline(always)]
            pub fn value(&self) -> Block {
                block(<$Algorithm>::value(&self.0.1))
            }
        }

        impl Clone for $Name {
            #[inline(always)]
            fn clone(&self) -> Self {
                copy_secret(#[inline(always)] || Self(self.0.clone()))
            }
        }
    };
}

raw_hash! {
    /// POLYVAL in progress.
    RawPolyval, Polyval, PolyvalAlgorithm
}

raw_hash! {
    /// GHASH in progress.
    RawGhash, BareGhash, BareGhashAlgorithm
}
