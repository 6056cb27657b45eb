//! The universal hashes, and the traits of `universal-hash` for them.

#[cfg(feature = "polyval")]
pub mod ghash;
#[cfg(feature = "poly1305")]
pub mod poly1305;
#[cfg(feature = "polyval")]
pub mod polyval;
if_05! {
    #[cfg(feature = "polyval")]
    pub mod field_element;
}

use super::common::blocks::flattened;
use super::traits::cipher::consts::U16;
use super::traits::{Array, common, if_04, if_05, universal_hash};
use universal_hash::{UhfBackend, UniversalHash};

type Block = Array<u8, U16>;

/// What `update_with_backend` gives to a closure. It passes the blocks on to `update`.
struct Backend<'a, H>(&'a mut H);

impl<H> common::BlockSizeUser for Backend<'_, H> {
    type BlockSize = U16;
}

/// Enough to repay the powers of the key, while a closure's tail still comes block by block.
impl<H> common::ParBlocksSizeUser for Backend<'_, H> {
    type ParBlocksSize = U16;
}

impl<H: UniversalHash<BlockSize = U16>> UhfBackend for Backend<'_, H> {
    #[inline(always)]
    fn proc_block(&mut self, block: &Block) {
        self.0.update(core::slice::from_ref(block));
    }

    #[inline(always)]
    fn proc_par_blocks(&mut self, blocks: &universal_hash::ParBlocks<Self>) {
        self.0.update(blocks);
    }
}

/// The traits for `Name(Inner)`. `Inner` has `new(&key)`, `update_padded(bytes)` and `value()`, on widecipher's arrays.
/// `debug` is all that `Debug` prints.
macro_rules! universal_traits {
    ($Name:ident($Inner:ty), key_size: $KeySize:ident, debug: $debug:expr) => {
        impl common::KeySizeUser for $Name {
            type KeySize = universal_hash::consts::$KeySize;
        }

        impl common::BlockSizeUser for $Name {
            type BlockSize = U16;
        }

        impl universal_hash::KeyInit for $Name {
            #[inline(always)]
            fn new(key: &universal_hash::Key<Self>) -> Self {
                Self(<$Inner>::new(key.as_slice().try_into().expect("the sizes are equal")))
            }
        }

        // The provided methods would go through the backend, and so cut a long slice into batches.
        impl UniversalHash for $Name {
            #[inline]
            fn update_with_backend(&mut self, f: impl universal_hash::UhfClosure<BlockSize = U16>) {
                f.call(&mut Backend(self));
            }

            #[inline(always)]
            fn update(&mut self, blocks: &[universal_hash::Block<Self>]) {
                self.0.update_padded(flattened(blocks));
            }

            #[inline]
            fn update_padded(&mut self, data: &[u8]) {
                self.0.update_padded(data);
            }

            #[inline(always)]
            fn finalize(self) -> universal_hash::Block<Self> {
                self.0.value().0.into()
            }
        }

        impl core::fmt::Debug for $Name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str($debug)
            }
        }
    };
}

use universal_traits;

/// `new_with_init_block` of the older versions, or the inherent `new` of the newer.
macro_rules! constructors {
    ($Name:ident) => {
        impl $Name {
            if_04! {
                /// Starts as if the hash so far had been the big-endian bytes of `init_block`, in POLYVAL's order.
                #[inline]
                pub fn new_with_init_block(h: &Key, init_block: u128) -> Self {
                    let mut hash: Self = universal_hash::KeyInit::new(h);
                    hash.0.restart_from(init_block.swap_bytes());
                    hash
                }
            }

            if_05! {
                /// The hash of no blocks under the key `h`.
                #[inline(always)]
                #[must_use]
                pub fn new(h: &Key) -> Self {
                    universal_hash::KeyInit::new(h)
                }
            }
        }
    };
}

use constructors;
