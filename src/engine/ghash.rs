//! GHASH's key, and safe calls into its kernels.
//!
//! The kernels work in POLYVAL's field (RFC 8452, appendix A). A key or a hash is there the little-endian form of the
//! number that its block is in big-endian, and the key has one more factor x.

use crate::kernel::abi::entry_point;
use crate::kernel::{Error, Kernel, Kernels, Row, Selection};
use crate::util::blocks::{Block, block, number};
use crate::util::partial::Pending;
use crate::util::zeroed;
use core::mem::MaybeUninit;

/// The powers of the key for the widest batch, and the blocks that a kernel derives from those.
///
/// It is aligned only as `malloc` aligns, like `aes-gcm`'s types. A binding such as PyO3 gives its objects no more.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(crate) struct Powers(pub [Block; POWERS]);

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

const POWERS: usize = if cfg!(x86_64_kernels) {
    48
} else if cfg!(aarch64_kernels) {
    16
} else {
    1
};

entry_point! {
    /// Initialises all of `powers`, from the two halves of the key.
    pub(crate) struct ExpandFn = fn(powers: &mut MaybeUninit<Powers>, low: u64, high: u64);
}

entry_point! {
    /// Adds any count of blocks to `hash`.
    pub(crate) struct UpdateFn = fn(powers: &Powers, hash: &mut Block, text: *const Block, blocks: usize);
}

entry_point! {
    /// Writes the hash of a whole message: its header and its text, each filled up with zeros, and their lengths.
    pub(crate) struct MessageFn = fn(
        powers: &Powers, hash: &mut Block, header: *const u8, header_bytes: usize, text: *const u8, text_bytes: usize,
    );
}

/// Kernels of one width lay out their powers alike.
pub(crate) struct GhashFunctions {
    pub expand: ExpandFn,
    pub update: UpdateFn,
    pub message: Option<MessageFn>,
}

pub(crate) type GhashRow = Row<GhashFunctions>;

/// # Safety
/// On a CPU with its features, each row's functions keep the contract of their type.
pub(crate) unsafe trait Ghash: Kernels<Functions = GhashFunctions> + Sized {}

/// A row that this CPU supports.
#[derive(Clone, Copy)]
pub(crate) struct Multiplier(&'static GhashRow);

impl Multiplier {
    #[inline]
    pub fn fastest<G: Ghash>() -> Self {
        Self(Selection::<G>::by_default().rungs().widest())
    }

    pub fn named<G: Ghash>(name: &str) -> Result<Self, Error> {
        Ok(Self(Selection::<G>::alone(name)?.rungs().widest()))
    }

    /// The widest that uses no wider vectors than `cipher` does.
    #[inline]
    pub fn within_level_of<G: Ghash>(cipher: Kernel) -> Self {
        let suits = |kernel: Kernel| kernel.features.level() <= cipher.features.level() && kernel.is_supported();
        Self(G::ROWS.iter().find(|row| suits(row.kernel)).expect("the portable kernel always suits"))
    }
}

/// Whatever holds one wipes it.
#[derive(Clone, Copy)]
pub(crate) struct HashKey {
    pub(super) powers: Powers,
    multiplier: Multiplier,
}

impl HashKey {
    #[inline(always)]
    pub fn new(multiplier: Multiplier, key: &Block) -> Self {
        let mut place = MaybeUninit::uninit();
        Self::fill(&mut place, multiplier, key);
        // SAFETY: `fill` initialises it.
        unsafe { place.assume_init() }
    }

    /// If one call that cannot unwind writes all of a value, the optimiser gives it the final place, and saves a copy.
    #[inline(never)]
    #[allow(improper_ctypes_definitions, reason = "only Rust calls it")]
    extern "C" fn fill(place: &mut MaybeUninit<Self>, multiplier: Multiplier, key: &Block) {
        const MODULUS: u128 = 0xc2 << 120 | 1;
        let (place, key) = (place.as_mut_ptr(), number(key).swap_bytes());
        let key = key << 1 ^ (key.cast_signed() >> 127).cast_unsigned() & MODULUS;
        // SAFETY: both fields are within the place, and the row is supported.
        unsafe {
            (&raw mut (*place).multiplier).write(multiplier);
            let powers = &mut *(&raw mut (*place).powers).cast();
            multiplier.0.functions.expand.invoke(powers, key as u64, (key >> 64) as u64);
        }
    }

    #[inline(always)]
    pub fn kernel(&self) -> Kernel {
        self.multiplier.0.kernel
    }

    #[inline(always)]
    pub fn update(&self, hash: &mut Hash, blocks: &[Block]) {
        // SAFETY: the row is supported, and made these powers.
        unsafe { self.multiplier.0.functions.update.invoke(&self.powers, &mut hash.0, blocks.as_ptr(), blocks.len()) };
    }

    /// Adds what is pending, and then two lengths in bits. Gives the hash's [`value`](Hash::value).
    #[inline(always)]
    pub fn end(&self, hash: &mut Hash, pending: Pending, bytes: [u64; 2]) -> u128 {
        let lengths = u128::from(8 * bytes[0]) << 64 | u128::from(8 * bytes[1]);
        // In two calls, since a load of both blocks would wait for their stores.
        if pending.length > 0 {
            self.update(hash, &[block(pending.value)]);
        }
        self.update(hash, &[block(lengths.swap_bytes())]);
        hash.value()
    }

    /// The [`value`](Hash::value) of a whole message's hash.
    #[inline(always)]
    pub fn of_message(&self, header: &[u8], text: &[u8]) -> u128 {
        let Some(function) = self.multiplier.0.functions.message else { return self.of_message_in_steps(header, text) };
        let mut hash = Hash::default();
        // SAFETY: the row is supported, and made these powers.
        unsafe { function.invoke(&self.powers, &mut hash.0, header.as_ptr(), header.len(), text.as_ptr(), text.len()) };
        hash.value()
    }

    #[inline(never)]
    fn of_message_in_steps(&self, header: &[u8], text: &[u8]) -> u128 {
        let (mut hash, mut pending) = (Hash::default(), Pending::default());
        for part in [header, text] {
            if pending.length > 0 {
                self.update(&mut hash, &[block(core::mem::take(&mut pending).value)]);
            }
            pending.absorb(part, |blocks| self.update(&mut hash, blocks));
        }
        self.end(&mut hash, pending, [header.len() as u64, text.len() as u64])
    }
}

/// The hash of the blocks so far.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub(crate) struct Hash(pub Block);

impl Hash {
    /// Its block, as a little-endian number.
    #[inline(always)]
    pub fn value(&self) -> u128 {
        number(&self.0).swap_bytes()
    }
}
