//! What the authenticated modes do with tags, lengths, whole texts and single blocks.

use crate::engine::block::CipherRef;
use crate::engine::keystream::xor_bytes;
use crate::kernel::Error;
use crate::util::blocks::{Block, Blocks, block};
use cipher::array::ArraySize;
use cipher::consts::U16;
use cipher::{Array, InOutBuf};
use ctutils::CtEq;

pub(super) type Text<'i, 'o> = InOutBuf<'i, 'o, u8>;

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
pub(super) fn is_in_place(text: &mut Text<'_, '_>) -> bool {
    core::ptr::eq(text.get_in().as_ptr(), text.get_out().as_ptr())
}

/// Takes back the plaintext of a message whose tag is wrong. `encrypt` restores text in place, and a separate output
/// becomes zeros.
#[cold]
#[inline(never)]
pub(super) fn withdraw(text: &mut Text<'_, '_>, encrypt: impl FnOnce(Text<'_, '_>)) {
    if is_in_place(text) { encrypt(text.reborrow()) } else { text.get_out().fill(0) }
}

/// XORs keystream into the end of a text. `generate` does what `Generator::apply` does.
#[inline(always)]
pub(super) fn xor_to_the_end<N: ArraySize>(
    text: Text<'_, '_>,
    generate: impl FnOnce(Blocks<'_, '_, N>, Option<&mut Array<u8, N>>),
) {
    let ((blocks, tail), mut last) = (text.into_chunks(), Array::default());
    generate(blocks, (!tail.is_empty()).then_some(&mut last));
    xor_bytes(tail, &last);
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
