//! CFB in pieces that may end within a block.

use super::Encrypts;
use crate::adapter::keying::{Held, Parts};
use crate::adapter::{feedback_mode, holding};
use crate::engine::block::CipherRef;
use crate::util::blocks::{BlockLength, xor};
use cipher::{Array, Block};

/// CFB encryption in pieces of any size.
///
/// **Is it constant-time?** When its cipher is, as it is by default.
///
/// It needs no feature. `zeroize` wipes it on drop.
///
/// ```
/// use widecipher::{Twofish, cipher::KeyIvInit, modes::cfb};
///
/// let mut encryptor = cfb::BufEncryptor::<Twofish>::new(&[1; 32].into(), &[2; 16].into());
/// let mut message = [0; 100];
/// message.chunks_mut(7).for_each(|piece| encryptor.encrypt(piece));
/// assert_eq!(encryptor.get_state().1, 100 % 16);
/// ```
pub struct BufEncryptor<C: Encrypts> {
    /// The current block and the position in it. Ciphertext lies before that, and keystream from there on.
    held: Held<Parts<C, (Block<C>, usize)>>,
}

feedback_mode!(mode: BufEncryptor, name: "cfb::BufEncryptor", bound: Encrypts);

impl<C: Encrypts> cipher::InnerIvInit for BufEncryptor<C> {
    fn inner_iv_init(cipher: C, iv: &Block<C>) -> Self {
        holding!(Self { held: Held::new(&cipher, |cipher| (keystream_after(cipher, iv), 0)) })
    }
}

impl<C: Encrypts> BufEncryptor<C> {
    /// Encrypts the next piece, of any size.
    pub fn encrypt(&mut self, data: &mut [u8]) {
        let Parts { cipher, state: (state, position) } = &mut *self.held;
        process::<_, false>(cipher.cipher_ref(), state, position, data);
    }

    /// The current block and the position in it, as `cfb-mode` gives them. The block holds keystream.
    pub fn get_state(&self) -> (&Block<C>, usize) {
        let (state, position) = &self.held.state;
        (state, *position)
    }

    /// Resumes from what `get_state` gave.
    ///
    /// # Panics
    /// If `pos` lies beyond the block.
    pub fn from_state(cipher: C, iv: &Block<C>, pos: usize) -> Self {
        holding!(Self { held: Held::new(&cipher, |_| (*iv, within(iv, pos))) })
    }
}

/// CFB decryption in pieces of any size. The whole blocks within each piece go through the wide kernel.
///
/// **Is it constant-time?** When its cipher is, as it is by default.
///
/// It needs no feature. `zeroize` wipes it on drop.
///
/// ```
/// use widecipher::{Twofish, cipher::KeyIvInit, modes::cfb};
///
/// let (key, iv, mut message) = ([1; 32].into(), [2; 16].into(), [0; 5000]);
/// cfb::Encryptor::<Twofish>::new(&key, &iv).encrypt(&mut message);
/// let mut decryptor = cfb::BufDecryptor::<Twofish>::new(&key, &iv);
/// message.chunks_mut(1001).for_each(|piece| decryptor.decrypt(piece));
/// assert_eq!(message, [0; 5000]);
/// ```
pub struct BufDecryptor<C: Encrypts> {
    /// The current block and the position in it. Ciphertext lies before that, and keystream from there on.
    held: Held<Parts<C, (Block<C>, usize)>>,
}

feedback_mode!(mode: BufDecryptor, name: "cfb::BufDecryptor", bound: Encrypts);

impl<C: Encrypts> cipher::InnerIvInit for BufDecryptor<C> {
    fn inner_iv_init(cipher: C, iv: &Block<C>) -> Self {
        holding!(Self { held: Held::new(&cipher, |cipher| (keystream_after(cipher, iv), 0)) })
    }
}

impl<C: Encrypts> BufDecryptor<C> {
    /// Decrypts the next piece, of any size.
    pub fn decrypt(&mut self, data: &mut [u8]) {
        let Parts { cipher, state: (state, position) } = &mut *self.held;
        process::<_, true>(cipher.cipher_ref(), state, position, data);
    }

    /// The current block and the position in it, as `cfb-mode` gives them. The block holds keystream.
    pub fn get_state(&self) -> (&Block<C>, usize) {
        let (state, position) = &self.held.state;
        (state, *position)
    }

    /// Resumes from what `get_state` gave.
    ///
    /// # Panics
    /// If `pos` lies beyond the block.
    pub fn from_state(cipher: C, iv: &Block<C>, pos: usize) -> Self {
        holding!(Self { held: Held::new(&cipher, |_| (*iv, within(iv, pos))) })
    }
}

fn keystream_after<C: Encrypts>(cipher: &C, previous: &Block<C>) -> Block<C> {
    let mut keystream = *previous;
    cipher.cipher_ref().process_block::<false>((&mut keystream).into());
    keystream
}

#[track_caller]
fn within(block: &[u8], position: usize) -> usize {
    assert!(position <= block.len(), "position {position} lies beyond the block");
    position
}

fn process<N: BlockLength, const DECRYPT: bool>(
    cipher: CipherRef<'_, N>,
    state: &mut Array<u8, N>,
    position: &mut usize,
    data: &mut [u8],
) {
    let (head, rest) = data.split_at_mut(data.len().min(state.len() - *position));
    if let ([block], _) = Array::slice_as_chunks_mut(head) {
        // Stored a byte at a time, a block would stall the cipher's first load.
        let output = xor(block, state);
        (*state, *block, *position) = (if DECRYPT { *block } else { output }, output, N::USIZE);
    } else {
        *position += continue_block::<DECRYPT>(&mut state[*position..], head);
    }
    if *position == state.len() {
        let (blocks, tail) = Array::slice_as_chunks_mut(rest);
        cipher.cfb_ahead::<DECRYPT>(blocks.into(), state);
        *position = continue_block::<DECRYPT>(state, tail);
    }
}

/// Replaces each byte of keystream that it uses with its ciphertext. Returns how many that is.
fn continue_block<const DECRYPT: bool>(keystream: &mut [u8], data: &mut [u8]) -> usize {
    for (byte, keystream) in data.iter_mut().zip(keystream) {
        let result = *byte ^ *keystream;
        (*byte, *keystream) = (result, if DECRYPT { *byte } else { result });
    }
    data.len()
}
