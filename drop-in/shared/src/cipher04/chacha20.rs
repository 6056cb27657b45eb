//! `chacha20` 0.9, in which every counter has 32 bits.

#[allow(clippy::duplicate_mod, reason = "one source serves both versions")]
#[path = "../common/chacha20.rs"]
mod ciphers;

use super::common::{self, matrix::matrix_core};
use super::traits::{self, cipher::typenum};
use ChaChaCore as IetfCore;
pub use ciphers::*;
use core::marker::PhantomData;
use typenum::{U4 as R8, U6 as R12, U10 as R20, Unsigned as Rounds};
use widecipher::stand_in::{ChaCha, RawStream};

const fn double_rounds<R: Rounds>() -> usize {
    R::USIZE
}

/// The ChaCha of RFC 8439 on whole blocks, with `R` double rounds: at least one.
pub struct ChaChaCore<R: Rounds>(RawStream<ChaCha>, PhantomData<R>);

/// [`ChaCha20Legacy`] on whole blocks.
pub struct ChaCha20LegacyCore(RawStream<ChaCha>, ());

matrix_core!(impl[R: Rounds] ChaChaCore<R>, counter: u32);
matrix_core!(impl[] ChaCha20LegacyCore, counter: u32);
