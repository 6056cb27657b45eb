//! GCM-SIV, RFC 8452.

pub(super) mod message;

use super::{Encrypts, FromKey};
use crate::adapter::keying::{Held, Parts, under_key};
use crate::adapter::{aead_traits, keyed_mode};
use crate::cpu::make_secret;
use crate::engine::block::CipherRef;
use crate::engine::universal::Multiplier;
use crate::engine::universal::polyval::Polyval;
use crate::hash::ghash::PolyvalAlgorithm;
use crate::kernel::{Choice, Error, Kernel, Selection};
use crate::util::blocks::Block;
use cipher::consts::{U12, U16};
use cipher::{Array, InOutBuf, Key};
use message::{Derived, Message};

/// Authenticated encryption in GCM-SIV (RFC 8452), byte for byte as in `aes-gcm-siv`.
///
/// **A repeated nonce reveals only whether two messages are equal.** In exchange, encryption reads the whole text
/// before it writes any, so a message cannot come in pieces.
///
/// The RFC defines it for AES. It takes any cipher of this crate with 16-byte blocks whose `KeySize` is 16 or 32, and
/// only keys of that size. Each message has its own key of that size too, even if `from` was given a cipher with a
/// longer one. So it costs a key set-up, which is quickest with [`Aes128Enc`](crate::Aes128Enc) and
/// [`Aes256Enc`](crate::Aes256Enc).
///
/// A nonce has 12 bytes, and a tag 16. The text and the associated data may each have 2<sup>36</sup> bytes. If a tag is
/// wrong, an output in place is the ciphertext again, and any other is zeros.
///
/// **Is it constant-time?** When its cipher is, as it is by default. Every kernel of POLYVAL is.
///
/// It needs the feature `aead`. `alloc` adds the methods of [`aead::Aead`](https://docs.rs/aead/0.6), and `zeroize`
/// wipes it on drop, and the keys of each message after use.
///
/// ```
/// use widecipher::aead::{AeadInOut, KeyInit};
/// use widecipher::{Aes256Enc, modes::GcmSiv};
///
/// let siv = GcmSiv::<Aes256Enc>::new(&[1; 32].into());
/// let (nonce, mut data) = ([2; 12].into(), [0; 1500]);
/// let tag = siv.encrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into())?;
/// assert!(siv.decrypt_inout_detached(&nonce, b"another", data.as_mut_slice().into(), &tag).is_err());
/// siv.decrypt_inout_detached(&nonce, b"header", data.as_mut_slice().into(), &tag)?;
/// assert_eq!(data, [0; 1500]);
/// # Ok::<(), widecipher::aead::Error>(())
/// ```
///
/// Another size of key does not build:
///
/// ```compile_fail
/// use widecipher::aead::KeyInit;
///
/// widecipher::modes::GcmSiv::<widecipher::Aes192>::new(&[1; 24].into());
/// ```
pub struct GcmSiv<C> {
    held: Held<Parts<C, Multiplier<Polyval>>>,
}

keyed_mode!(mode: GcmSiv, name: "GcmSiv", bounds: [Encrypts<BlockSize = U16> + FromKey], only_key_size: true);
aead_traits!(messages: impl[C] GcmSiv<C>, where: [C: Encrypts<BlockSize = U16> + FromKey], nonce: U12, tag: U16);

impl<C: Encrypts<BlockSize = U16> + FromKey> GcmSiv<C> {
    /// Every kernel of POLYVAL that is built for this target, whether or not this CPU can run it. They are those of
    /// GHASH, and the quickest is first.
    pub fn polyval_kernels() -> impl Iterator<Item = Kernel> {
        Selection::<PolyvalAlgorithm>::by_default().kernels()
    }

    /// The kernel of POLYVAL that this instance uses, which is chosen like [GCM's](super::Gcm::ghash_kernel).
    pub fn polyval_kernel(&self) -> Kernel {
        self.held.state.kernel()
    }

    /// Uses the named one of [`polyval_kernels`](Self::polyval_kernels). Fails, naming the cause, on an unknown name or
    /// a missing CPU feature.
    pub fn with_polyval_kernel(cipher: C, name: &str) -> Result<Self, Error> {
        let multiplier = Multiplier::named::<PolyvalAlgorithm>(name)?;
        make_secret(|| Ok(Self { held: Held::new(&cipher, |_| multiplier) }))
    }

    #[inline(always)]
    fn derive(cipher: &C, choice: Choice<'_>) -> Multiplier<Polyval> {
        const { assert!(matches!(size_of::<Key<C>>(), 16 | 32), "a key of GCM-SIV has 16 or 32 bytes") };
        Multiplier::beside::<PolyvalAlgorithm>(cipher.cipher_ref().kernel(), choice)
    }

    /// Runs `work` with the keys for this nonce.
    #[inline(always)]
    fn with_keys<R>(&self, nonce: &Array<u8, U12>, work: impl FnOnce(&Message, CipherRef<'_, U16>) -> R) -> R {
        let Parts { cipher, state } = &*self.held;
        let mut keys = Derived::<Key<C>>::blank(*state);
        keys.derive(cipher.cipher_ref(), &nonce.0);
        under_key(cipher, keys.cipher_key(), |cipher| work(keys.message(), cipher.cipher_ref()))
    }

    #[inline(always)]
    fn seal(&self, nonce: &Array<u8, U12>, associated: &[u8], mut data: InOutBuf<'_, '_, u8>) -> Result<Block, Error> {
        let mut tag = Block::default();
        self.with_keys(nonce, |message, cipher| message.seal(cipher, associated, &mut data, &mut tag))?;
        Ok(tag)
    }

    #[inline(always)]
    fn open(
        &self,
        nonce: &Array<u8, U12>,
        associated: &[u8],
        mut data: InOutBuf<'_, '_, u8>,
        tag: &Block,
    ) -> Result<(), Error> {
        self.with_keys(nonce, |message, cipher| message.open(cipher, associated, &mut data, tag))
    }
}
