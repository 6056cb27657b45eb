//! Poly1305, from RFC 8439. Every kernel is constant-time.

mod portable;
mod raw;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::ROWS;
    } else if #[cfg(aarch64_kernels)] {
        mod aarch64;
        use aarch64::ROWS;
    } else {
        static ROWS: &[Poly1305Row] = &[portable::ROW];
    }
}

use crate::adapter::keeps_its_secrets;
use crate::cpu::copy_secret;
use crate::engine::universal::{Functions, KernelsFor, Multiplier, UniversalRow};
use crate::kernel::{Error, Kernel, Selection, kernel_table};
use crate::util::blocks::Block;
use cipher::consts::{U16, U32};
pub(crate) use portable::Poly1305Algorithm;
pub use raw::RawPoly1305;
use universal_hash::{Key, KeyInit, UhfBackend, UhfClosure, UniversalHash};

type Poly1305Row = UniversalRow<Poly1305Algorithm>;

kernel_table!(algorithm: Poly1305Algorithm, functions: Functions<Poly1305Algorithm>, rows: ROWS, costs: POLY1305);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features.
unsafe impl KernelsFor<Poly1305Algorithm> for Poly1305Algorithm {}

/// The one-time authenticator of RFC 8439, with the traits and the methods of the `poly1305` crate's type.
///
/// **Never use one key for two messages.** That lets anyone forge tags. `update_padded` fills a last block with zeros,
/// as ChaCha20-Poly1305 does. The standard tag of a message of any length comes from
/// [`compute_unpadded`](Self::compute_unpadded).
///
/// **Is it constant-time?** Yes, with every kernel.
///
/// It needs the feature `poly1305`, and `zeroize` wipes it on drop.
///
/// ```
/// use widecipher::{hash::Poly1305, universal_hash::{KeyInit, UniversalHash}};
///
/// let (key, message) = ([1; 32].into(), [0; 1600]);
/// let tag = Poly1305::new(&key).compute_unpadded(&message);
/// let mut checker = Poly1305::new(&key);
/// checker.update_padded(&message);
/// assert!(checker.verify(&tag).is_ok());
/// ```
pub struct Poly1305(RawPoly1305);

keeps_its_secrets!(name: Poly1305, sweep: copy_secret);

impl Poly1305 {
    /// Every kernel built for this target, whether or not this CPU can run it. `new` takes the first.
    #[inline]
    pub fn kernels() -> impl Iterator<Item = Kernel> {
        Selection::<Poly1305Algorithm>::by_default().kernels()
    }

    /// The kernel that this instance uses for long input.
    #[inline]
    pub fn kernel(&self) -> Kernel {
        self.0.kernel()
    }

    /// Uses the named kernel. Fails, naming the cause, on an unknown name, a missing CPU feature or a bad key length.
    #[inline]
    pub fn with_kernel(key: &[u8], name: &str) -> Result<Self, Error> {
        let key = key.try_into().map_err(|_| Error::KeyLength { length: key.len(), expected: "32" })?;
        let multiplier = Multiplier::named::<Poly1305Algorithm>(name)?;
        copy_secret(|| Ok(Self(RawPoly1305::with_multiplier(multiplier, key))))
    }

    /// Adds the end of the message, which may have any length, and gives the tag.
    #[inline]
    pub fn compute_unpadded(mut self, data: &[u8]) -> Block {
        self.0.finish_unpadded(data)
    }
}

impl cipher::KeySizeUser for Poly1305 {
    type KeySize = U32;
}

impl KeyInit for Poly1305 {
    #[inline]
    fn new(key: &Key<Self>) -> Self {
        copy_secret(|| Self(RawPoly1305::new(key)))
    }
}

impl cipher::BlockSizeUser for Poly1305 {
    type BlockSize = U16;
}

// The provided methods would go through the backend, and so cut a long buffer into batches.
impl UniversalHash for Poly1305 {
    #[inline]
    fn update_with_backend(&mut self, f: impl UhfClosure<BlockSize = U16>) {
        f.call(&mut Backend(self));
    }

    #[inline]
    fn update(&mut self, blocks: &[Block]) {
        self.0.update_padded(Block::slice_as_flattened(blocks));
    }

    #[inline]
    fn update_padded(&mut self, data: &[u8]) {
        self.0.update_padded(data);
    }

    #[inline]
    fn finalize(self) -> Block {
        self.0.value()
    }
}

struct Backend<'a>(&'a mut Poly1305);

impl cipher::BlockSizeUser for Backend<'_> {
    type BlockSize = U16;
}

impl cipher::ParBlocksSizeUser for Backend<'_> {
    type ParBlocksSize = U32;
}

impl UhfBackend for Backend<'_> {
    #[inline]
    fn proc_block(&mut self, block: &Block) {
        self.0.update(core::slice::from_ref(block));
    }

    #[inline]
    fn proc_par_blocks(&mut self, blocks: &cipher::ParBlocks<Self>) {
        self.0.update(blocks);
    }
}
