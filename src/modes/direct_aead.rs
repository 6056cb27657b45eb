//! The authenticated modes for the stand-ins, which hold the cipher themselves. It may be another crate's.

use super::{ccm, gcm, gcm_siv, ocb};
use crate::adapter::direct::Direct;
use crate::cpu::make_secret;
use crate::engine::block::CipherRef;
use crate::engine::block::aead::{OcbKeys, foreign::Chaining};
use crate::engine::universal::Multiplier;
use crate::engine::universal::ghash::HashKey;
use crate::hash::ghash::PolyvalAlgorithm;
use crate::kernel::{Choice, Error};
use crate::util::Secret;
use crate::util::blocks::Block;
use cipher::InOutBuf;

impl<'a, const DECRYPT: bool> Direct<'a, DECRYPT> {
    /// This direction of another crate's cipher, on whole blocks of 16 bytes in place.
    #[inline]
    pub fn foreign(cipher: &'a &'a dyn Fn(&mut [u8])) -> Self {
        Self(CipherRef::foreign(cipher).into())
    }
}

/// CCM derives no key. The cipher has blocks of 16 bytes, and the sizes are ones that NIST SP 800-38C allows.
impl<'a> Direct<'a, false> {
    /// Another crate's cipher, with its CBC-MAC.
    #[inline]
    pub fn foreign_chaining(cipher: &'a Chaining<'a>) -> Self {
        Self(CipherRef::foreign_chaining(cipher).into())
    }

    /// Gives the whole tag, of which `tag_length` bytes will be used.
    #[inline(always)]
    pub fn seal_ccm(
        self,
        nonce: &[u8],
        associated: &[u8],
        data: InOutBuf<'_, '_, u8>,
        tag_length: usize,
    ) -> Result<Block, Error> {
        ccm::message::seal(self.wide(), nonce, associated, data, tag_length)
    }

    /// After a wrong tag, the output holds no plaintext.
    #[inline(always)]
    pub fn open_ccm(
        self,
        nonce: &[u8],
        associated: &[u8],
        data: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<(), Error> {
        ccm::message::open(self.wide(), nonce, associated, data, tag)
    }
}

/// What GCM derives from a cipher. Each method takes that cipher again.
#[derive(Clone)]
pub struct GcmKey(Secret<HashKey>);

impl GcmKey {
    /// The cipher has blocks of 16 bytes.
    #[inline]
    pub fn new(cipher: Direct<'_, false>) -> Self {
        let multiplier = gcm::message::multiplier_for(cipher.wide(), Choice::Default);
        make_secret(|| Self(Secret::new(gcm::message::hash_key(cipher.wide(), multiplier))))
    }

    /// Writes the whole tag.
    #[inline(always)]
    pub fn seal(
        &self,
        cipher: Direct<'_, false>,
        nonce: &[u8],
        associated: &[u8],
        data: &mut InOutBuf<'_, '_, u8>,
        tag: &mut Block,
    ) -> Result<(), Error> {
        gcm::message::Keys { cipher: cipher.wide(), hash: &self.0 }.seal(nonce, associated, data, tag)
    }

    /// The tag has at most 16 bytes.
    #[inline(always)]
    pub fn open(
        &self,
        cipher: Direct<'_, false>,
        nonce: &[u8],
        associated: &[u8],
        data: &mut InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<(), Error> {
        gcm::message::Keys { cipher: cipher.wide(), hash: &self.0 }.open(nonce, associated, data, tag)
    }
}

/// What GCM-SIV derives for one message. `K` is the bytes of a key, and `seal` and `open` take a cipher with it.
pub struct GcmSivKeys<K>(gcm_siv::message::Derived<K>);

impl<K: Default + AsMut<[u8]>> GcmSivKeys<K> {
    /// Room for the keys.
    #[inline(always)]
    pub fn blank() -> Self {
        Self(gcm_siv::message::Derived::blank(Multiplier::fastest::<PolyvalAlgorithm>()))
    }

    /// Fills that from the lasting key's cipher, which has blocks of 16 bytes.
    #[inline(always)]
    pub fn derive(&mut self, cipher: Direct<'_, false>, nonce: &[u8; 12]) {
        self.0.derive(cipher.wide(), nonce);
    }

    /// The key for this message's cipher.
    #[inline(always)]
    pub fn cipher_key(&self) -> &K {
        self.0.cipher_key()
    }

    /// Writes the tag.
    #[inline(always)]
    pub fn seal(
        &self,
        cipher: Direct<'_, false>,
        associated: &[u8],
        data: &mut InOutBuf<'_, '_, u8>,
        tag: &mut Block,
    ) -> Result<(), Error> {
        self.0.message().seal(cipher.wide(), associated, data, tag)
    }

    /// If the tag is wrong, an output in place is the ciphertext again, and any other is zeros.
    #[inline(always)]
    pub fn open(
        &self,
        cipher: Direct<'_, false>,
        associated: &[u8],
        data: &mut InOutBuf<'_, '_, u8>,
        tag: &Block,
    ) -> Result<(), Error> {
        self.0.message().open(cipher.wide(), associated, data, tag)
    }
}

/// What OCB derives from a cipher. Each method takes that cipher again, with sizes that RFC 7253 allows.
#[derive(Clone)]
pub struct OcbKey(Secret<OcbKeys>);

impl OcbKey {
    /// The cipher has blocks of 16 bytes.
    #[inline]
    pub fn new(cipher: Direct<'_, false>) -> Self {
        make_secret(|| Self(Secret::new(ocb::message::offset_keys(cipher.wide()))))
    }

    /// Gives the whole tag, of which `tag_length` bytes will be used.
    #[inline]
    pub fn seal(
        &self,
        cipher: Direct<'_, false>,
        nonce: &[u8],
        associated: &[u8],
        data: InOutBuf<'_, '_, u8>,
        tag_length: usize,
    ) -> Result<Block, Error> {
        ocb::message::Keys { cipher: cipher.wide(), offsets: &self.0 }.seal(nonce, associated, data, tag_length)
    }

    /// It needs both directions of the cipher.
    #[inline]
    pub fn open(
        &self,
        (cipher, decryptor): (Direct<'_, false>, Direct<'_, true>),
        nonce: &[u8],
        associated: &[u8],
        data: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<(), Error> {
        let keys = ocb::message::Keys { cipher: cipher.wide(), offsets: &self.0 };
        keys.open(decryptor.wide(), nonce, associated, data, tag)
    }
}
