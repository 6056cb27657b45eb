//! Between bytes and 32-bit words. There must be four bytes for each word.

use core::array::from_fn;

#[inline(always)]
pub(crate) fn from_le<const WORDS: usize>(bytes: &[u8]) -> [u32; WORDS] {
    from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index]))
}

#[inline(always)]
pub(crate) fn from_be<const WORDS: usize>(bytes: &[u8]) -> [u32; WORDS] {
    from_fn(|index| u32::from_be_bytes(bytes.as_chunks().0[index]))
}

#[inline(always)]
pub(crate) fn to_le<const WORDS: usize, const BYTES: usize>(words: [u32; WORDS]) -> [u8; BYTES] {
    const { assert!(BYTES == 4 * WORDS) };
    let mut bytes = [0; BYTES];
    for (chunk, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
        *chunk = word.to_le_bytes();
    }
    bytes
}

#[inline(always)]
pub(crate) fn to_be<const WORDS: usize, const BYTES: usize>(words: [u32; WORDS]) -> [u8; BYTES] {
    to_le::<WORDS, BYTES>(from_fn(|index| words[index].swap_bytes()))
}

#[inline(always)]
pub(crate) fn xor<const WORDS: usize>(a: [u32; WORDS], b: [u32; WORDS]) -> [u32; WORDS] {
    from_fn(|index| a[index] ^ b[index])
}

/// `bytes`, followed by zeros.
#[inline(always)]
pub(crate) fn padded<const BYTES: usize>(bytes: &[u8]) -> [u8; BYTES] {
    let mut padded = [0; BYTES];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}
