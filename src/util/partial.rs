//! Fewer bytes than a block, as a little-endian number. That needs no `memcpy`, and no load that waits for one.

use super::blocks::{Block, block, number};

/// Up to 16 bytes, followed by zeros.
#[inline(always)]
pub(crate) fn read(bytes: &[u8]) -> u128 {
    let overlapping = |size: usize| {
        let second = bytes.len() - size;
        number(&bytes[..size]) | number(&bytes[second..][..size]) << (8 * second)
    };
    match bytes.len() {
        8.. => overlapping(8),
        4.. => overlapping(4),
        2.. => overlapping(2),
        1 => bytes[0].into(),
        0 => 0,
    }
}

/// Fills up to 15 bytes from the low ones of `value`.
#[inline(always)]
pub(crate) fn write(bytes: &mut [u8], value: u128) {
    let length = bytes.len();
    let mut overlapping = |size: usize| {
        let second = length - size;
        bytes[second..][..size].copy_from_slice(&(value >> (8 * second)).to_le_bytes()[..size]);
        bytes[..size].copy_from_slice(&value.to_le_bytes()[..size]);
    };
    match length {
        8.. => overlapping(8),
        4.. => overlapping(4),
        2.. => overlapping(2),
        1 => bytes[0] = value as u8,
        0 => {}
    }
}

/// The low `length` bytes of `value`, up to 15.
#[inline(always)]
pub(crate) fn truncated(value: u128, length: usize) -> u128 {
    value & !(u128::MAX << (8 * length))
}

/// The start of a block whose other bytes have not come yet.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pending {
    /// Zeros follow the bytes.
    pub value: u128,
    pub length: usize,
}

impl Pending {
    /// How many of `available` more bytes belong to a block that has begun.
    #[inline(always)]
    pub fn wanted(&self, available: usize) -> usize {
        (self.length.wrapping_neg() % 16).min(available)
    }

    /// Appends the `length` bytes of `value`, which fit. Gives up the block if they complete it.
    #[inline(always)]
    pub fn push(&mut self, value: u128, length: usize) -> Option<Block> {
        self.value |= value << (8 * self.length);
        self.length += length;
        (self.length == 16).then(|| block(core::mem::take(self).value))
    }

    /// Passes on every block that `bytes` completes, and keeps the rest.
    #[inline(always)]
    pub fn absorb(&mut self, mut bytes: &[u8], mut consume: impl FnMut(&[Block])) {
        if self.length > 0 {
            let head;
            (head, bytes) = bytes.split_at(self.wanted(bytes.len()));
            let Some(whole) = self.push(read(head), head.len()) else { return };
            consume(&[whole]);
        }
        let (blocks, tail) = Block::slice_as_chunks(bytes);
        if !blocks.is_empty() {
            consume(blocks);
        }
        *self = Self { value: read(tail), length: tail.len() };
    }
}
