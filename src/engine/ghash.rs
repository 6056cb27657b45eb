//! GHASH's key, and safe calls into its kernels.
//!
//! The kernels work in POLYVAL's field (RFC 8452, appendix A). A key or a hash is there the little-endian form of the
//! number that its block is in big-endian, and the key has one more factor x.

use crate::kernel::abi::entry_point;
use crate::kernel::{Error, Kernel, Kernels, Row, Selection};
use crate::util::blocks::{Block, block, number};

/// The powers of the key for the widest batch, and the blocks that a kernel derives from those.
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

entry_point! {
    /// Fills as much of `powers` as the kernel reads, from the key in the first block.
    pub(crate) struct ExpandFn = fn(powers: &mut Powers);
}

entry_point! {
    /// Adds any count of blocks to `hash`.
    pub(crate) struct UpdateFn = fn(powers: &Powers, hash: &mut Block, text: *const Block, blocks: usize);
}

/// Kernels of one width lay out their powers alike.
pub(crate) struct GhashFunctions {
    pub expand: ExpandFn,
    pub update: UpdateFn,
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
        const MODULUS: u128 = 0xc2 << 120 | 1;
        let (key, mut powers) = (number(key).swap_bytes(), Powers([Block::default(); POWERS]));
        powers.0[0] = block(key << 1 ^ (key.cast_signed() >> 127).cast_unsigned() & MODULUS);
        // SAFETY: the row is supported.
        unsafe { multiplier.0.functions.expand.invoke(&mut powers) };
        Self { powers, multiplier }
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
