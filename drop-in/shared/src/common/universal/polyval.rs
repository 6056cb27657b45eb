//! POLYVAL, RFC 8452.

use super::*;
use widecipher::stand_in::RawPolyval;

/// The bytes in a block.
pub const BLOCK_SIZE: usize = 16;

/// The bytes in a key.
pub const KEY_SIZE: usize = 16;

/// A key of 16 bytes.
pub type Key = universal_hash::Key<Polyval>;

/// A block of 16 bytes.
pub type Block = universal_hash::Block<Polyval>;

/// A finished hash.
pub type Tag = Block;

/// The universal hash of GCM-SIV. It is a MAC only if its result is masked or encrypted.
#[derive(Clone)]
pub struct Polyval(RawPolyval);

constructors!(Polyval);

impl universal_hash::Reset for Polyval {
    #[inline]
    fn reset(&mut self) {
        self.0.restart_from(0);
    }
}

if_04! {
    universal_traits!(Polyval(RawPolyval), key_size: U16, debug: "Polyval { ... }");

    /// Multiplies an element of POLYVAL's field by x, in constant time.
    #[inline]
    pub fn mulx(block: &Block) -> Block {
        widecipher::stand_in::times_x(u128::from_le_bytes((*block).into())).to_le_bytes().into()
    }
}

if_05! {
    universal_traits!(Polyval(RawPolyval), key_size: U16, debug: "Polyval { .. }");

    /// Four blocks.
    pub type ParBlocks = universal_hash::ParBlocks<Polyval>;

    impl common::ParBlocksSizeUser for Polyval {
        type ParBlocksSize = universal_hash::consts::U4;
    }

    impl UhfBackend for Polyval {
        #[inline(always)]
        fn proc_block(&mut self, block: &Block) {
            self.update(core::slice::from_ref(block));
        }

        #[inline(always)]
        fn proc_par_blocks(&mut self, blocks: &ParBlocks) {
            self.update(blocks);
        }
    }
}
