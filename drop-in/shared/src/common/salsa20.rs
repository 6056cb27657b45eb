//! Salsa20, its reduced forms, and XSalsa.

use super::super::common;
use super::matrix::{keyed_core, matrix_core};
use super::traits::cipher::consts::{U4, U6, U8, U10, U16, U24, U32};
use super::traits::cipher::{StreamCipherCoreWrapper, typenum::Unsigned};
use super::traits::{self, Array};
use core::marker::PhantomData;
use widecipher::stand_in::{RawStream, Rounds, Salsa};

/// Salsa20/8, whose margin of security is thin.
pub type Salsa8 = StreamCipherCoreWrapper<SalsaCore<U4>>;
/// Salsa20/12.
pub type Salsa12 = StreamCipherCoreWrapper<SalsaCore<U6>>;
/// Salsa20/20.
pub type Salsa20 = StreamCipherCoreWrapper<SalsaCore<U10>>;
/// [`Salsa8`] with a nonce of 24 bytes.
pub type XSalsa8 = StreamCipherCoreWrapper<XSalsaCore<U4>>;
/// [`Salsa12`] with a nonce of 24 bytes.
pub type XSalsa12 = StreamCipherCoreWrapper<XSalsaCore<U6>>;
/// [`Salsa20`] with a nonce of 24 bytes.
pub type XSalsa20 = StreamCipherCoreWrapper<XSalsaCore<U10>>;

/// The key of every form.
pub type Key = Array<u8, U32>;
/// The nonce of Salsa.
pub type Nonce = Array<u8, U8>;
/// The nonce of XSalsa.
pub type XNonce = Array<u8, U24>;

/// HSalsa with `R` double rounds, by which XSalsa derives its key.
pub fn hsalsa<R: Unsigned>(key: &Key, input: &Array<u8, U16>) -> Array<u8, U32> {
    RawStream::<Salsa>::derive_key(key.as_ref(), input.as_ref(), const { Rounds::double(R::USIZE) }).into()
}

/// Salsa on whole blocks, with `R` double rounds: at least one.
pub struct SalsaCore<R: Unsigned>(RawStream<Salsa>, PhantomData<R>);

/// XSalsa on whole blocks, with `R` double rounds: at least one.
pub struct XSalsaCore<R: Unsigned>(RawStream<Salsa>, PhantomData<R>);

matrix_core!(impl[R: Unsigned] SalsaCore<R>, counter: u64);
matrix_core!(impl[R: Unsigned] XSalsaCore<R>, counter: u64);
keyed_core!(impl[R: Unsigned] SalsaCore<R>, nonce_size: U8, double_rounds: R::USIZE);
keyed_core!(impl[R: Unsigned] XSalsaCore<R>, nonce_size: U24, double_rounds: R::USIZE);

impl<R: Unsigned> SalsaCore<R> {
    /// From the sixteen words of any matrix, as scrypt needs.
    #[inline]
    pub fn from_raw_state(state: [u32; 16]) -> Self {
        Self(RawStream::from_words(state, const { Rounds::double(R::USIZE) }), PhantomData)
    }
}
