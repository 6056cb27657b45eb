//! Keys of the odd lengths that other libraries take.

use super::bounds::FromKey;
use super::keying::keyed;
use crate::cpu::make_secret;
use crate::kernel::{Choice, Error};

/// Room for the longest key of any cipher.
pub(crate) type KeyRoom = [u8; 72];

pub(crate) mod sealed {
    pub trait Regularise {
        /// Writes the regular key that `key` stands for over the zeros in `room`, and returns its length.
        /// `key` is not empty. The error has the lengths that work, in words.
        fn regularise(key: &[u8], room: &mut super::KeyRoom) -> Result<usize, &'static str>;
    }
}

/// A cipher that other libraries let take keys of more lengths than `new_from_slice` does.
///
/// Use it to read what they wrote. A short key is a weak one, so do not choose one for new data.
///
/// | Cipher | Key bytes | An odd key is | As in |
/// | --- | --- | --- | --- |
/// | `Twofish` | 1 to 32 | Padded with zeros to 16, 24 or 32 bytes | Its specification, Nettle, libmcrypt |
/// | `Serpent` | 1 to 32 | Padded with a one bit and zeros | Its specification, Nettle |
/// | `Blowfish`, `BlowfishLE` | 1 or more | Repeated, or cut, to 72 bytes | OpenSSL |
///
/// ```
/// use widecipher::cipher::{BlockCipherEncrypt, KeyInit};
/// use widecipher::{LenientKey, Twofish};
///
/// let (mut short, mut padded) = ([0; 16].into(), [0; 16].into());
/// Twofish::new_lenient(b"7 bytes")?.encrypt_block(&mut short);
/// Twofish::new_from_slice(b"7 bytes\0\0\0\0\0\0\0\0\0").unwrap().encrypt_block(&mut padded);
/// assert_eq!(short, padded);
/// # Ok::<(), widecipher::Error>(())
/// ```
pub trait LenientKey: FromKey + sealed::Regularise {
    /// As `new_from_slice` for the lengths that it takes, and as in the table for the others. An empty key is an error.
    fn new_lenient(key: &[u8]) -> Result<Self, Error> {
        make_secret(|| {
            let mut room = [0; size_of::<KeyRoom>()];
            let length = if key.is_empty() { Err("at least 1") } else { Self::regularise(key, &mut room) };
            let length = length.map_err(|expected| Error::KeyLength { length: key.len(), expected })?;
            Ok(keyed(&room[..length], Choice::Default))
        })
    }
}

impl<C: FromKey + sealed::Regularise> LenientKey for C {}
