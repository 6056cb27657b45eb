//! The construction for the stand-in of `chacha20poly1305`, which takes any stream cipher.

use super::Kernels;
use super::message::Message;
use crate::engine::keystream::Generator;
use crate::kernel::Error;
use crate::stream::matrix::Rounds;
use crate::util::blocks::{Block, Blocks};
use cipher::consts::U64;
use cipher::{Array, InOutBuf};

/// The keystream for one message.
pub enum AnyStream<'a> {
    /// A key, a nonce of 12 or 24 bytes, and an even number of rounds.
    ChaCha(&'a [u8; 32], &'a [u8], u32),
    /// A function that applies the next bytes of another crate's cipher.
    Foreign(&'a mut dyn FnMut(&mut [u8])),
}

impl AnyStream<'_> {
    /// Gives the tag.
    #[inline(always)]
    pub fn seal(self, associated: &[u8], text: &mut InOutBuf<'_, '_, u8>) -> Result<Block, Error> {
        match self {
            Self::ChaCha(key, nonce, rounds) => {
                Message::seal(|| Kernels::fastest().message(key, nonce, Rounds::of(rounds)), associated, text)
            }
            Self::Foreign(apply) => Message::seal(|| Foreign(apply).message(), associated, text),
        }
    }

    /// Writes nothing unless the tag is right.
    #[inline(always)]
    pub fn open(self, associated: &[u8], text: &mut InOutBuf<'_, '_, u8>, tag: &[u8]) -> Result<(), Error> {
        match self {
            Self::ChaCha(key, nonce, rounds) => {
                Message::open(|| Kernels::fastest().message(key, nonce, Rounds::of(rounds)), associated, text, tag)
            }
            Self::Foreign(apply) => Message::open(|| Foreign(apply).message(), associated, text, tag),
        }
    }
}

struct Foreign<'a>(&'a mut dyn FnMut(&mut [u8]));

impl Foreign<'_> {
    #[inline]
    fn message(self) -> Message<Self> {
        Message { keystream: self, width: 1, multiplier: Kernels::fastest().multiplier }
    }
}

impl Generator for Foreign<'_> {
    type BlockSize = U64;

    #[inline]
    fn apply(&mut self, blocks: Blocks<'_, '_, U64>, next: Option<&mut Array<u8, U64>>) {
        self.0(Array::slice_as_flattened_mut(blocks.into_out_with_copied_in()));
        if let Some(next) = next {
            next.fill(0);
            self.0(next);
        }
    }
}
