//! Getting ciphers into a mode with few copies on the stack, which the caller clears.
//!
//! In a debug build every move takes its own room, so these build their value in place, and take ciphers by reference.

#![allow(unsafe_code)]

use super::bounds::sealed::{Cipher, Keying};
use crate::cpu::make_secret;
use crate::engine::keystream::{Buffered, Generator};
use crate::kernel::Choice;
use crate::util::Secret;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

/// # Safety
/// `fill` initialises the value.
#[inline(always)]
pub(crate) unsafe fn in_place<T>(fill: impl FnOnce(*mut T)) -> T {
    let mut place = MaybeUninit::uninit();
    fill(place.as_mut_ptr());
    // SAFETY: the caller's promise.
    unsafe { place.as_ptr().read() }
}

/// Panics where `check_keying` fails.
#[inline(always)]
pub(crate) fn keyed<C: Keying>(key: &[u8], choice: Choice<'_>) -> C {
    // SAFETY: the promise of `Keying`.
    unsafe { in_place(|cipher: *mut C| C::key_in_place(&mut *cipher.cast(), key, choice)) }
}

/// Runs `work` on the kernels of `cipher` under another key, whose schedule is never moved. Panics unless the cipher
/// `takes_key`.
#[inline(always)]
pub(crate) fn under_key<C: Keying, R>(cipher: &C, key: &[u8], work: impl FnOnce(&C) -> R) -> R {
    let mut place = MaybeUninit::uninit();
    make_secret(|| cipher.rekey_in_place(&mut place, key));
    // SAFETY: the promise of `Keying`, and nothing reads the place after the drop.
    unsafe {
        let result = work(place.assume_init_ref());
        place.assume_init_drop();
        result
    }
}

/// A mode's cipher and the rest of it.
pub(crate) struct Parts<C, S> {
    pub cipher: C,
    pub state: S,
}

/// All that a mode holds, wiped as one with its padding. Only a [`Cipher`] or what is `Copy` can get in.
#[repr(transparent)]
pub(crate) struct Held<T>(Secret<T>);

impl<T> Held<T> {
    /// # Safety
    /// `fill` initialises the value, with parts that a copy of their bytes clones.
    #[inline(always)]
    unsafe fn filled_by(fill: impl FnOnce(*mut T)) -> Self {
        // SAFETY: the caller's promise. Both wrappers are transparent.
        unsafe { in_place(|held: *mut Self| fill(held.cast())) }
    }
}

impl<T> Clone for Held<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        // SAFETY: the promise of `filled_by`.
        unsafe { core::ptr::read(self) }
    }
}

impl<T> Deref for Held<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Held<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

/// A state may be derived from the cipher.
impl<C: Cipher, S: Copy> Held<Parts<C, S>> {
    #[inline(always)]
    pub fn new(cipher: &C, derive: impl FnOnce(&C) -> S) -> Self {
        Self::new_then(cipher, derive, |_| ())
    }

    /// `finish` works on the state in its place, for one so large that a copy would lie too deep in the stack to clear.
    #[inline(always)]
    pub fn new_then(cipher: &C, derive: impl FnOnce(&C) -> S, finish: impl FnOnce(&mut S)) -> Self {
        // SAFETY: both fields are written before they are read, the first with a clone by the promise of `Cipher`.
        unsafe {
            Self::filled_by(|parts| {
                (&raw mut (*parts).cipher).copy_from_nonoverlapping(cipher, 1);
                (&raw mut (*parts).state).write(derive(cipher));
                finish(&mut (*parts).state);
            })
        }
    }

    /// Panics where `check_keying` fails.
    #[inline(always)]
    pub fn keyed(key: &[u8], choice: Choice<'_>, derive: impl FnOnce(&C) -> S) -> Self
    where
        C: Keying,
    {
        Self::keyed_then(key, choice, derive, |_| ())
    }

    /// `keyed`, with `finish` as in `new_then`.
    #[inline(always)]
    pub fn keyed_then(key: &[u8], choice: Choice<'_>, derive: impl FnOnce(&C) -> S, finish: impl FnOnce(&mut S)) -> Self
    where
        C: Keying,
    {
        // SAFETY: both fields are written before they are read, the first by the promise of `Keying`.
        unsafe {
            Self::filled_by(|parts| {
                C::key_in_place(&mut *(&raw mut (*parts).cipher).cast(), key, choice);
                (&raw mut (*parts).state).write(derive(&(*parts).cipher));
                finish(&mut (*parts).state);
            })
        }
    }
}

impl<C: Cipher, S: Copy> Held<Buffered<Parts<C, S>>>
where
    Parts<C, S>: Generator,
{
    #[inline(always)]
    pub fn buffered(cipher: &C, state: &S) -> Self {
        // SAFETY: the buffer and both parts are written, the cipher with a clone by the promise of `Cipher`.
        unsafe {
            Self::filled_by(|buffered| {
                let parts = Buffered::start_at(buffered);
                (&raw mut (*parts).cipher).copy_from_nonoverlapping(cipher, 1);
                (&raw mut (*parts).state).copy_from_nonoverlapping(state, 1);
            })
        }
    }
}

/// The two ciphers of a sector mode, which wipe themselves and have no padding between them.
///
/// It is not [`Held`], whose drop would make a borrowed cipher stay borrowed to the end of its mode's scope.
pub(crate) struct SectorCiphers<D, N> {
    pub data: D,
    /// It encrypts sector numbers.
    pub numbers: N,
    /// So that only a [`Cipher`] can get in.
    _private: (),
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
    pub fn new(data: &D, numbers: &N) -> Self {
        // SAFETY: both fields are written, with clones by the promise of `Cipher`.
        unsafe {
            in_place(|both: *mut Self| {
                (&raw mut (*both).data).copy_from_nonoverlapping(data, 1);
                (&raw mut (*both).numbers).copy_from_nonoverlapping(numbers, 1);
            })
        }
    }

    /// Panics where `check_keying` fails.
    #[inline(always)]
    pub fn keyed(data_key: &[u8], numbers_key: &[u8], choice: Choice<'_>) -> Self
    where
        D: Keying,
        N: Keying,
    {
        // SAFETY: both fields are written, by the promise of `Keying`.
        unsafe {
            in_place(|both: *mut Self| {
                D::key_in_place(&mut *(&raw mut (*both).data).cast(), data_key, choice);
                N::key_in_place(&mut *(&raw mut (*both).numbers).cast(), numbers_key, choice);
            })
        }
    }
}
