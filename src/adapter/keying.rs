//! Getting ciphers into a mode with few copies on the stack. The caller clears the stack.

#![allow(unsafe_code)]

use super::bounds::sealed::{Cipher, Keying};
use crate::kernel::Choice;
use core::mem::MaybeUninit;

/// Panics where `check_keying` fails.
#[inline(always)]
pub(crate) fn keyed<C: Keying>(key: &[u8], choice: Choice<'_>) -> C {
    let mut place = MaybeUninit::uninit();
    C::key_in_place(&mut place, key, choice);
    // SAFETY: the promise of `Keying`.
    unsafe { place.as_ptr().read() }
}

/// A clone that takes no stack of its own.
#[inline(always)]
pub(crate) fn duplicate<C: Cipher>(cipher: &C) -> C {
    // SAFETY: the promise of `Cipher`.
    unsafe { core::ptr::read(cipher) }
}

/// The two ciphers of a sector mode. Only a [`Cipher`] can get in.
pub(crate) struct SectorCiphers<D, N> {
    data: D,
    numbers: N,
}

impl<D, N> Clone for SectorCiphers<D, N> {
    #[inline(always)]
    fn clone(&self) -> Self {
        // SAFETY: the promise of `Cipher`, for both fields.
        unsafe { core::ptr::read(self) }
    }
}

impl<D: Cipher, N: Cipher> SectorCiphers<D, N> {
    #[inline(always)]
    pub fn new(data: D, numbers: N) -> Self {
        Self { data, numbers }
    }

    #[inline(always)]
    pub fn data(&self) -> &D {
        &self.data
    }

    /// The cipher that encrypts sector numbers.
    #[inline(always)]
    pub fn numbers(&self) -> &N {
        &self.numbers
    }
}

impl<D: Cipher + Keying, N: Cipher + Keying> SectorCiphers<D, N> {
    /// Panics where `check_keying` fails. Keying each apart and then moving it here would take twice the stack.
    #[inline(always)]
    pub fn keyed(data_key: &[u8], numbers_key: &[u8], choice: Choice<'_>) -> Self {
        let mut place = MaybeUninit::<Self>::uninit();
        let both = place.as_mut_ptr();
        // SAFETY: each field is treated as uninitialised until `Keying` has kept its promise.
        unsafe {
            D::key_in_place(&mut *(&raw mut (*both).data).cast(), data_key, choice);
            N::key_in_place(&mut *(&raw mut (*both).numbers).cast(), numbers_key, choice);
            both.read()
        }
    }
}
