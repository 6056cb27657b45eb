//! CMAC, NIST SP 800-38B.

use super::Encrypts;
use crate::adapter::keyed_mode;
use crate::adapter::keying::{Held, Parts};
use crate::cpu::step_without_residue;
use crate::engine::block::CipherRef;
use crate::kernel::Choice;
use crate::util::blocks::{BlockLength, block, in_byte_order, number};
use crate::util::{gf128, partial};
use cipher::{Array, Block};
use digest::{FixedOutput, FixedOutputReset, MacMarker, OutputSizeUser, Reset, Update};

/// The MAC of NIST SP 800-38B and RFC 4493, also called OMAC1, for any cipher of this crate. It is byte for byte as in
/// `cmac`, and is used through [`digest::Mac`].
///
/// The tag is one block. Check it with one of the `verify` methods, which take constant time. With blocks of 8 bytes,
/// NIST advises at most 16 MiB under one key.
///
/// It takes one block at a time, so it is about as slow as CBC encryption.
///
/// **Is it constant-time?** When its cipher is, as it is by default.
///
/// It needs the feature `cmac`. `zeroize` wipes it on drop.
///
/// ```
/// use widecipher::digest::{KeyInit, Mac};
/// use widecipher::{Aes128, modes::Cmac};
///
/// let mut cmac = Cmac::<Aes128>::new(&[1; 16].into());
/// cmac.update(b"a message ");
/// cmac.update(b"in pieces");
/// let tag = cmac.finalize_reset().into_bytes();
/// assert!(cmac.clone().chain_update(b"another").verify(&tag).is_err());
/// cmac.chain_update(b"a message in pieces").verify(&tag)?;
/// # Ok::<(), widecipher::digest::MacError>(())
/// ```
pub struct Cmac<C> {
    held: Held<Parts<C, State>>,
}

keyed_mode!(mode: Cmac, name: "Cmac", bounds: [Encrypts]);

impl<C: Encrypts> Cmac<C> {
    #[inline(always)]
    fn derive(cipher: &C, _: Choice<'_>) -> State {
        State::new(cipher.cipher_ref())
    }
}

/// Its numbers are little-endian blocks of the cipher's size.
#[derive(Clone, Copy)]
struct State {
    /// For a last block that is whole, and for one that is padded.
    subkeys: [u128; 2],
    message: Message,
}

#[derive(Clone, Copy, Default)]
struct Message {
    /// It has room for either size of block.
    chain: [u8; 16],
    /// The latest block, with zeros after its `length` bytes. Even a whole one waits here, since it may be the last.
    latest: u128,
    length: usize,
}

impl State {
    #[inline(always)]
    fn new<N: BlockLength>(cipher: CipherRef<'_, N>) -> Self {
        let mut zeros = Array::default();
        cipher.process_block::<false>((&mut zeros).into());
        let whole = doubled::<N>(number(&zeros));
        Self { subkeys: [whole, doubled::<N>(whole)], message: Message::default() }
    }

    #[inline]
    fn finish<N: BlockLength>(&mut self, cipher: CipherRef<'_, N>, tag: &mut Array<u8, N>) {
        let Message { latest, length, .. } = self.message;
        let mask = if length == N::USIZE { self.subkeys[0] } else { self.subkeys[1] ^ 0x80 << (8 * length) };
        *tag = *self.message.chain();
        cipher.cbc_mac(&[block(latest ^ mask)], tag);
    }
}

impl Message {
    #[inline(always)]
    fn chain<N: BlockLength>(&mut self) -> &mut Array<u8, N> {
        &mut Array::slice_as_chunks_mut(&mut self.chain).0[0]
    }

    #[inline]
    fn update<N: BlockLength>(&mut self, cipher: CipherRef<'_, N>, mut data: &[u8]) {
        if (1..N::USIZE).contains(&self.length) {
            let head;
            (head, data) = data.split_at(data.len().min(N::USIZE - self.length));
            self.latest |= partial::read(head) << (8 * self.length);
            self.length += head.len();
        }
        if data.is_empty() {
            return;
        }
        if self.length > 0 {
            cipher.cbc_mac(&[block(self.latest)], self.chain());
        }
        let (blocks, latest) = data.split_at((data.len() - 1) / N::USIZE * N::USIZE);
        cipher.cbc_mac(Array::slice_as_chunks(blocks).0, self.chain());
        (self.latest, self.length) = (partial::read(latest), latest.len());
    }
}

/// A block times x, in the big-endian field of its size.
#[inline(always)]
fn doubled<N: BlockLength>(block: u128) -> u128 {
    let x = in_byte_order::<N, true>(block);
    let product = match N::USIZE {
        8 => ((x as u64) << 1 ^ (x as i64 >> 63 & 0x1b) as u64).into(),
        _ => gf128::double(x),
    };
    in_byte_order::<N, true>(product)
}

impl<C: Encrypts> MacMarker for Cmac<C> {}

impl<C: Encrypts> cipher::BlockSizeUser for Cmac<C> {
    type BlockSize = C::BlockSize;
}

impl<C: Encrypts> OutputSizeUser for Cmac<C> {
    type OutputSize = C::BlockSize;
}

impl<C: Encrypts> Update for Cmac<C> {
    #[inline]
    fn update(&mut self, data: &[u8]) {
        let Parts { cipher, state } = &mut *self.held;
        step_without_residue(|| state.message.update(cipher.cipher_ref(), data));
    }
}

impl<C: Encrypts> Reset for Cmac<C> {
    #[inline]
    fn reset(&mut self) {
        self.held.state.message = Message::default();
    }
}

impl<C: Encrypts> FixedOutput for Cmac<C> {
    #[inline]
    fn finalize_into(mut self, tag: &mut Block<C>) {
        self.finalize_into_reset(tag);
    }
}

impl<C: Encrypts> FixedOutputReset for Cmac<C> {
    #[inline]
    fn finalize_into_reset(&mut self, tag: &mut Block<C>) {
        let Parts { cipher, state } = &mut *self.held;
        step_without_residue(|| state.finish(cipher.cipher_ref(), tag));
        Reset::reset(self);
    }
}
