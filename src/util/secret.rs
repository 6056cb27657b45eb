//! Memory that holds a secret: making it without copies, and wiping it. Only the `zeroize` feature wipes anything.

#![allow(unsafe_code)]

use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

/// Clears a temporary that held key material or keystream.
#[inline(always)]
pub(crate) fn wipe<T: Copy + Default>(_secret: &mut [T]) {
    #[cfg(feature = "zeroize")]
    {
        _secret.fill(T::default());
        zeroize::optimization_barrier(_secret);
    }
}

/// Clears the first `_bytes` bytes of a place, written or not.
#[inline(always)]
pub(crate) fn wipe_bytes<T>(_place: &mut MaybeUninit<T>, _bytes: usize) {
    #[cfg(feature = "zeroize")]
    {
        // SAFETY: within the place, which may hold any bytes.
        unsafe { _place.as_mut_ptr().cast::<u8>().write_bytes(0, _bytes.min(size_of::<T>())) };
        zeroize::optimization_barrier(_place);
    }
}

/// Starts a large schedule in place, since a debug build gives every move its own room on the stack.
///
/// # Safety
/// Zeros are a valid `T`.
#[inline(always)]
pub(crate) unsafe fn zeroed<T>(place: &mut MaybeUninit<T>) -> &mut T {
    // SAFETY: the caller's promise.
    unsafe {
        place.as_mut_ptr().write_bytes(0, 1);
        place.assume_init_mut()
    }
}

/// A value that is wiped on drop, with its padding, which a move may have filled with secrets from the stack.
///
/// It has the layout of `T`. Zeros need not be a valid `T`, so the value may hold enums.
#[repr(transparent)]
pub(crate) struct Secret<T>(MaybeUninit<T>);

impl<T> Secret<T> {
    #[inline(always)]
    pub fn new(value: T) -> Self {
        const { assert!(cfg!(feature = "zeroize") || !core::mem::needs_drop::<T>(), "only wiping drops the value") };
        Self(MaybeUninit::new(value))
    }
}

impl<T> Deref for Secret<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: it starts initialised, and only `drop` ends that.
        unsafe { self.0.assume_init_ref() }
    }
}

impl<T> DerefMut for Secret<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as above.
        unsafe { self.0.assume_init_mut() }
    }
}

impl<T: Clone> Clone for Secret<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self::new(T::clone(self))
    }
}

#[cfg(feature = "zeroize")]
impl<T> Drop for Secret<T> {
    fn drop(&mut self) {
        // SAFETY: it is initialised, and nothing reads it after this.
        unsafe { self.0.assume_init_drop() };
        wipe_bytes(&mut self.0, size_of::<T>());
    }
}
