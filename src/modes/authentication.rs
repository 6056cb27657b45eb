//! What the authenticated modes do with tags, lengths and single blocks.

use crate::engine::block::CipherRef;
use crate::kernel::Error;
use crate::util::blocks::{Block, block};
use cipher::array::ArraySize;
use cipher::consts::U16;
use cipher::{Array, InOutBuf};
use ctutils::CtEq;

/// The first bytes of a whole tag.
#[inline(always)]
pub(super) fn shortened<TagSize: ArraySize>(tag: Block) -> Array<u8, TagSize> {
    let mut short = Array::default();
    short.copy_from_slice(&tag[..TagSize::USIZE]);
    short
}

/// Compares `given` with the start of the whole tag, in constant time.
#[inline(always)]
pub(super) fn verify(computed: &Block, given: &[u8]) -> Result<(), Error> {
    let is_right = !given.is_empty() && computed[..given.len()].ct_eq(given).to_bool();
    if is_right { Ok(()) } else { Err(Error::WrongTag) }
}

#[inline(always)]
pub(super) fn is_in_place(text: &mut InOutBuf<'_, '_, u8>) -> bool {
    core::ptr::eq(text.get_in().as_ptr(), text.get_out().as_ptr())
}

/// Takes back the plaintext of a message whose tag is wrong. `encrypt` restores text in place, and a separate output
/// becomes zeros.
#[cold]
#[inline(never)]
pub(super) fn withdraw(text: &mut InOutBuf<'_, '_, u8>, encrypt: impl FnOnce(InOutBuf<'_, '_, u8>)) {
    if is_in_place(text) { encrypt(text.reborrow()) } else { text.get_out().fill(0) }
}

/// The length after `more` bytes.
#[inline(always)]
pub(super) fn lengthened(length: u64, more: usize, limit: u64) -> Result<u64, Error> {
    length.checked_add(more as u64).filter(|total| *total <= limit).ok_or(Error::TooLong { limit })
}

/// The encryption of a little-endian number.
#[inline(always)]
pub(super) fn encrypted(cipher: CipherRef<'_, U16>, input: u128) -> Block {
    let mut output = block(input);
    cipher.process_block::<false>((&mut output).into());
    output
}

/// `Debug` without secrets, and `ZeroizeOnDrop`, for the types that take a message in pieces.
macro_rules! opaque {
    ($($Type:ident),+) => {$(
        impl<C, TagSize> core::fmt::Debug for $Type<'_, C, TagSize> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(concat!(stringify!($Type), " { .. }"))
            }
        }

        #[cfg(feature = "zeroize")]
        impl<C, TagSize> zeroize::ZeroizeOnDrop for $Type<'_, C, TagSize> {}
    )+};
}

pub(super) use opaque;
