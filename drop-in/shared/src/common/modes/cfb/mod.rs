//! Cipher feedback with whole blocks.

mod buffered;

use super::blocks::{self, Block, Blocks, Bytes, Wiped, as_bytes, as_run, block_methods, xor};
use super::driver::{self, DirectMode, Mode};
use super::mode_type::{block_mode, mode_traits};
use super::traits::{self, Encrypts, Length, cipher, common, if_04, if_05};
pub use buffered::{BufDecryptor, BufEncryptor};
use widecipher::stand_in::Direct;

block_mode! {
    /// CFB encryption of whole blocks, or of one whole message. It is serial by nature.
    pub struct Encryptor<C: Encrypts>;
    name: "cfb::Encryptor", direction: encrypt, cipher_decrypts: false, steps: Feedback::<false>,
}

block_mode! {
    /// CFB decryption of whole blocks, or of one whole message.
    pub struct Decryptor<C: Encrypts>;
    name: "cfb::Decryptor", direction: decrypt, cipher_decrypts: false, steps: Feedback::<true>,
}

/// Its state is the last ciphertext block.
struct Feedback<const DECRYPT: bool>;

impl<N: Length, const DECRYPT: bool> Mode<N, Block<N>, false> for Feedback<DECRYPT> {
    const IS_SERIAL: bool = !DECRYPT;

    #[inline(always)]
    fn before(last: &mut Block<N>, input: &Block<N>) -> Block<N> {
        if DECRYPT { core::mem::replace(last, input.clone()) } else { last.clone() }
    }

    #[inline(always)]
    fn after(last: &mut Block<N>, input: &Block<N>, keystream: &Block<N>) -> Block<N> {
        let output = xor(input, keystream);
        if !DECRYPT {
            *last = output.clone();
        }
        output
    }
}

impl<N: Length, const DECRYPT: bool> DirectMode<N, Block<N>, false> for Feedback<DECRYPT> {
    #[inline(always)]
    fn direct(last: &mut Block<N>, cipher: Direct<'_, false>, data: Bytes<'_, '_>) {
        cipher.cfb::<DECRYPT>(data, last);
    }
}

/// Processes `blocks`, and then turns `last` into the keystream for the next.
#[inline(always)]
fn process_ahead<C: Encrypts, const DECRYPT: bool>(
    cipher: &mut C,
    last: &mut Block<C::BlockSize>,
    mut blocks: Blocks<'_, '_, C::BlockSize>,
) {
    let is_done = DECRYPT
        && !blocks.is_empty()
        && driver::may_be_ours(cipher)
        && driver::if_ours::<false>(cipher, |direct| direct.cfb_ahead::<DECRYPT>(as_bytes(blocks.reborrow()), last));
    if !is_done {
        driver::process::<false, _, _, _>(cipher, Feedback::<DECRYPT>, last, blocks);
        driver::process_block::<false, _>(cipher, last);
    }
}

if_04! {
    impl<C: Encrypts> cipher::AsyncStreamCipher for Encryptor<C> {}
    impl<C: Encrypts> cipher::AsyncStreamCipher for Decryptor<C> {}
}

if_05! {
    use cipher::inout::{InOutBuf, NotEqualError};

    macro_rules! whole_message {
        ($Mode:ident, $decrypt:literal, $inout:ident, $in_place:ident, $b2b:ident) => {
            impl<C: Encrypts> $Mode<C> {
                /// Processes a whole message, whose last block may be partial.
                #[inline]
                pub fn $inout(mut self, data: InOutBuf<'_, '_, u8>) {
                    let (blocks, mut tail) = data.into_chunks();
                    if tail.is_empty() {
                        self.process(blocks);
                    } else {
                        process_ahead::<_, $decrypt>(&mut self.cipher, &mut self.previous.0, blocks);
                        tail.xor_in2out(&self.previous.0[..tail.len()]);
                    }
                }

                /// The same in place.
                #[inline]
                pub fn $in_place(self, buf: &mut [u8]) {
                    self.$inout(buf.into());
                }

                /// The same into another buffer. Fails if their lengths differ.
                #[inline]
                pub fn $b2b(self, in_buf: &[u8], out_buf: &mut [u8]) -> Result<(), NotEqualError> {
                    InOutBuf::new(in_buf, out_buf).map(|data| self.$inout(data))
                }
            }
        };
    }

    whole_message!(Encryptor, false, encrypt_inout, encrypt, encrypt_b2b);
    whole_message!(Decryptor, true, decrypt_inout, decrypt, decrypt_b2b);
}
