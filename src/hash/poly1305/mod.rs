//! Poly1305, from RFC 8439. Every kernel is constant-time.

mod portable;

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
use crate::cpu::{copy_secret, step_without_residue};
use crate::engine::universal::{Functions, HashKey, KernelsFor, Multiplier, Universal, UniversalRow};
use crate::kernel::{Error, Kernel, Selection, kernel_table};
use crate::util::blocks::{Block, block, number};
use crate::util::{Secret, partial};
use cipher::consts::{U16, U32, U64};
pub(crate) use portable::Poly1305Algorithm;
use portable::Sum;
use universal_hash::{Key, KeyInit, UhfBackend, UhfClosure, UniversalHash};

type Poly1305Row = UniversalRow<Poly1305Algorithm>;

kernel_table!(algorithm: Poly1305Algorithm, functions: Functions<Poly1305Algorithm>, rows: ROWS, costs: POLY1305);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features.
unsafe impl KernelsFor<Poly1305Algorithm> for Poly1305Algorithm {}

/// One message in progress. Whatever holds one wipes it.
#[derive(Clone, Copy)]
pub(crate) struct Authenticator {
    key: HashKey<Poly1305Algorithm>,
    sum: Sum,
    /// The second half of the key.
    mask: [u64; 2],
}

impl Authenticator {
    /// The key is the first 32 bytes.
    #[inline(always)]
    pub fn new(multiplier: Multiplier<Poly1305Algorithm>, key: &[u8]) -> Self {
        let [first, second, ..] = Block::slice_as_chunks(key).0 else { panic!("the key has 32 bytes") };
        Self { key: HashKey::new(multiplier, first), sum: Sum::default(), mask: Sum::new(number(second), 0).words }
    }

    #[inline(always)]
    pub fn update_padded(&mut self, bytes: &[u8]) {
        self.key.update_padded(&mut self.sum, bytes);
    }

    /// The tag, after a last block with the lengths of a header and a text.
    #[cfg(feature = "aead")]
    #[inline(always)]
    pub fn finish_message(&mut self, bytes: [u64; 2]) -> Block {
        let value = self.key.end(&mut self.sum, Default::default(), bytes);
        self.masked(value)
    }

    #[inline(always)]
    fn finish(&self) -> Block {
        self.masked(Poly1305Algorithm::value(&self.sum))
    }

    #[inline(always)]
    fn masked(&self, value: u128) -> Block {
        block(value.wrapping_add(Sum { words: self.mask, top: 0 }.low()))
    }
}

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
pub struct Poly1305(Secret<Authenticator>);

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
        self.0.key.kernel()
    }

    /// Uses the named kernel. Fails, naming the cause, on an unknown name, a missing CPU feature or a bad key length.
    #[inline]
    pub fn with_kernel(key: &[u8], name: &str) -> Result<Self, Error> {
        if key.len() != 32 {
            return Err(Error::KeyLength { length: key.len(), expected: "32" });
        }
        let multiplier = Multiplier::named::<Poly1305Algorithm>(name)?;
        copy_secret(|| Ok(Self(Secret::new(Authenticator::new(multiplier, key)))))
    }

    /// Adds the end of the message, which may have any length, and gives the tag.
    #[inline]
    pub fn compute_unpadded(mut self, data: &[u8]) -> Block {
        let (blocks, tail) = Block::slice_as_chunks(data);
        self.update(blocks);
        step_without_residue(|| {
            let state = &mut *self.0;
            if !tail.is_empty() {
                let last = partial::read(tail) | 1 << (8 * tail.len());
                state.sum = state.sum.plus(last, 0).times(number(state.key.expanded()));
            }
            state.finish()
        })
    }
}

impl cipher::KeySizeUser for Poly1305 {
    type KeySize = U32;
}

impl KeyInit for Poly1305 {
    #[inline]
    fn new(key: &Key<Self>) -> Self {
        copy_secret(|| Self(Secret::new(Authenticator::new(Multiplier::fastest::<Poly1305Algorithm>(), key))))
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
        let state = &mut *self.0;
        state.key.update(&mut state.sum, blocks);
    }

    #[inline]
    fn update_padded(&mut self, data: &[u8]) {
        self.0.update_padded(data);
    }

    #[inline]
    fn finalize(self) -> Block {
        self.compute_unpadded(&[])
    }
}

struct Backend<'a>(&'a mut Poly1305);

impl cipher::BlockSizeUser for Backend<'_> {
    type BlockSize = U16;
}

impl cipher::ParBlocksSizeUser for Backend<'_> {
    type ParBlocksSize = U64;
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
