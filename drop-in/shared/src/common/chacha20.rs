//! ChaCha's stream ciphers. The parent module has the cores that differ between the versions.

use super::common::matrix::{keyed_core, matrix_core};
use super::traits::cipher::StreamCipherCoreWrapper;
use super::traits::cipher::consts::{U8, U12, U16, U24, U32};
use super::traits::{self, Array};
use super::{ChaCha20LegacyCore, IetfCore, R8, R12, R20, Rounds, common, double_rounds};
use core::marker::PhantomData;
use widecipher::stand_in::{self, ChaCha, RawStream};

/// [`ChaCha20`] with 8 rounds. Its margin of security is thin.
pub type ChaCha8 = StreamCipherCoreWrapper<IetfCore<R8>>;
/// [`ChaCha20`] with 12 rounds.
pub type ChaCha12 = StreamCipherCoreWrapper<IetfCore<R12>>;
/// ChaCha20 as in RFC 8439.
pub type ChaCha20 = StreamCipherCoreWrapper<IetfCore<R20>>;
/// ChaCha20 with a nonce of 8 bytes.
pub type ChaCha20Legacy = StreamCipherCoreWrapper<ChaCha20LegacyCore>;
/// [`ChaCha8`] with a nonce of 24 bytes.
pub type XChaCha8 = StreamCipherCoreWrapper<XChaChaCore<R8>>;
/// [`ChaCha12`] with a nonce of 24 bytes.
pub type XChaCha12 = StreamCipherCoreWrapper<XChaChaCore<R12>>;
/// [`ChaCha20`] with a nonce of 24 bytes.
pub type XChaCha20 = StreamCipherCoreWrapper<XChaChaCore<R20>>;

/// The key of every form.
pub type Key = Array<u8, U32>;
/// The nonce of RFC 8439.
pub type Nonce = Array<u8, U12>;
/// The nonce of [`ChaCha20Legacy`].
pub type LegacyNonce = Array<u8, U8>;
/// The nonce of XChaCha.
pub type XNonce = Array<u8, U24>;

/// HChaCha, by which XChaCha derives its key.
#[must_use]
pub fn hchacha<R: Rounds>(key: &Key, input: &Array<u8, U16>) -> Array<u8, U32> {
    let rounds = const { stand_in::Rounds::double(double_rounds::<R>()) };
    RawStream::<ChaCha>::derive_key(key.as_ref(), input.as_ref(), rounds).into()
}

/// XChaCha on whole blocks, with at least one double round.
pub struct XChaChaCore<R: Rounds>(RawStream<ChaCha>, PhantomData<R>);

matrix_core!(impl[R: Rounds] XChaChaCore<R>, counter: u32);
keyed_core!(impl[R: Rounds] XChaChaCore<R>, nonce_size: U24, double_rounds: double_rounds::<R>());
keyed_core!(impl[R: Rounds] IetfCore<R>, nonce_size: U12, double_rounds: double_rounds::<R>());
keyed_core!(impl[] ChaCha20LegacyCore, nonce_size: U8, double_rounds: 10);
