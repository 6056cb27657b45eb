//! GHASH, and the table of its key's powers, which GCM's kernels read too.
//!
//! The kernels work in POLYVAL's field (RFC 8452, appendix A). A key or a hash is there the little-endian form of the
//! number that its block is in big-endian, and the key has one more factor x.

use super::polyval::times_x;
use super::{ExpandFn, Expansion, Universal};
use crate::util::blocks::{Block, block, number};
use crate::util::zeroed;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// The stand-in for `ghash` has a bare [`Block`] for its key, since programs clone and move it for each message.
#[derive(Clone, Copy)]
pub(crate) struct Ghash<Key = Powers>(PhantomData<Key>);

pub(crate) type HashKey = super::HashKey<Ghash>;
pub(crate) type Multiplier = super::Multiplier<Ghash>;

impl<Key: Expansion + 'static> Universal for Ghash<Key> {
    type Key = Key;
    type Sum = Block;

    #[inline(always)]
    fn prepare(key: &Block) -> u128 {
        times_x(number(key).swap_bytes())
    }

    #[inline(always)]
    fn lengths([header, text]: [u64; 2]) -> u128 {
        (u128::from(8 * header) << 64 | u128::from(8 * text)).swap_bytes()
    }

    #[inline(always)]
    fn value(sum: &Block) -> u128 {
        number(sum).swap_bytes()
    }
}

/// The powers of the key for the widest batch, and the blocks that a kernel derives from those. Kernels of one width
/// lay them out alike.
///
/// It is aligned only as `malloc` aligns, like `aes-gcm`'s types. A binding such as PyO3 gives its objects no more.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Powers(pub [Block; POWERS]);

const POWERS: usize = if cfg!(x86_64_kernels) {
    48
} else if cfg!(aarch64_kernels) {
    16
} else {
    1
};

impl Powers {
    /// The key in the first block, and zeros.
    #[inline(always)]
    pub fn start(place: &mut MaybeUninit<Self>, low: u64, high: u64) -> &mut Self {
        // SAFETY: they are only bytes.
        let powers = unsafe { zeroed(place) };
        powers.0[0] = block(u128::from(high) << 64 | u128::from(low));
        powers
    }
}

impl Expansion for Powers {
    type Function = ExpandFn<Self>;

    #[inline(always)]
    fn expand<A: Universal<Key = Self>>(multiplier: super::Multiplier<A>, key: u128) -> super::HashKey<A> {
        let mut place = MaybeUninit::uninit();
        fill(&mut place, multiplier, key);
        // SAFETY: `fill` initialises it.
        unsafe { place.assume_init() }
    }
}

/// If one call that cannot unwind writes all of a value, the optimiser gives it the final place, and saves a copy.
#[inline(never)]
#[allow(improper_ctypes_definitions, reason = "only Rust calls it")]
extern "C" fn fill<A: Universal<Key = Powers>>(
    place: &mut MaybeUninit<super::HashKey<A>>,
    multiplier: super::Multiplier<A>,
    key: u128,
) {
    let place = place.as_mut_ptr();
    // SAFETY: both fields are within the place, and the row is supported.
    unsafe {
        (&raw mut (*place).multiplier).write(multiplier);
        let powers = &mut *(&raw mut (*place).expanded).cast();
        multiplier.0.functions.expand.invoke(powers, key as u64, (key >> 64) as u64);
    }
}
