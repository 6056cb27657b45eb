//! What a hash tells the engine, and safe calls into its kernels.

mod chains;
mod many;
mod padding;
mod pbkdf2;
mod saved;
mod single;

pub(crate) use many::digest_many;
pub use pbkdf2::Pbkdf2Job;
pub(crate) use pbkdf2::pbkdf2_many;
pub(crate) use single::Hasher;

use crate::kernel::abi::entry_point;
use crate::kernel::{Kernel, Kernels, Row, Selection};
use crate::util::wipe;
use core::marker::PhantomData;
use core::ops::BitXor;

const MAX_LANES: usize = 16;

entry_point! {
    /// Compresses `blocks` blocks, at least one, of each lane's message. Word `w` of lane `l` is `states[w * width + l]`.
    pub(crate) struct CompressFn = fn(states: *mut u8, messages: *const *const u8, blocks: usize);
}

entry_point! {
    /// Runs `rounds` rounds of PBKDF2, at least one, in each lane. The digest is the whole state.
    /// `chains` is the four fields of `Chain` in turn, each laid out as the states of a [`CompressFn`].
    pub(crate) struct IterateFn = fn(chains: *mut u8, rounds: usize);
}

pub(crate) struct HashFunctions {
    pub compress: CompressFn,
    /// It keeps each digest in the registers, where the next compression needs it.
    pub iterate: Option<IterateFn>,
}

impl HashFunctions {
    pub const fn new(compress: CompressFn) -> Self {
        Self { compress, iterate: None }
    }
}

/// A batch is one block in every lane.
pub(crate) type HashRow = Row<HashFunctions>;

/// A Merkle–Damgård hash with eight words of state.
///
/// The initial state and the digest's length are arguments, so that SHA-224 and SHA-384 need no code of their own.
///
/// # Safety
/// On a CPU with its features, each row's functions keep the contracts of their types for these words and blocks.
pub(crate) unsafe trait Hash: Kernels<Functions = HashFunctions> + Sized {
    type Word: Copy + Default + PartialEq + BitXor<Output = Self::Word> + Into<u64> + TryFrom<u64>;
    const BLOCK: usize;
    /// The size of the length field that ends the padding.
    const LENGTH_BYTES: usize;

    /// `digest` has the length of one of the public types.
    fn write_digest(state: &[Self::Word; 8], digest: &mut [u8]);
}

/// A row of `H` that this CPU supports.
struct Compressor<H>(&'static HashRow, PhantomData<fn() -> H>);

impl<H> Clone for Compressor<H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H> Copy for Compressor<H> {}

impl<H: Hash> Compressor<H> {
    #[inline(always)]
    fn new(selection: Selection<H>, rung: usize) -> Self {
        Self::of(selection.rungs().row(rung))
    }

    /// `row` is a rung of a `Selection<H>`.
    #[inline(always)]
    fn of(row: &'static HashRow) -> Self {
        Self(row, PhantomData)
    }

    #[inline(always)]
    fn kernel(self) -> Kernel {
        self.0.kernel
    }

    /// Compresses `blocks` blocks from the start of each lane's message.
    #[inline(always)]
    fn compress_lanes<'a>(self, states: &mut [H::Word], message: impl Fn(usize) -> &'a [u8], blocks: usize) {
        let width = self.kernel().width();
        assert!(blocks > 0 && states.len() == 8 * width);
        let mut pointers = [core::ptr::null(); MAX_LANES];
        for (lane, pointer) in pointers[..width].iter_mut().enumerate() {
            let message = message(lane);
            assert!(message.len() / H::BLOCK >= blocks);
            *pointer = message.as_ptr();
        }
        // SAFETY: the row is supported, and the sizes were just checked.
        unsafe { self.0.functions.compress.invoke(states.as_mut_ptr().cast(), pointers.as_ptr(), blocks) };
    }

    /// Compresses the whole blocks of one message.
    #[inline(always)]
    fn compress(self, state: &mut [H::Word; 8], message: &[u8]) {
        if message.len() < H::BLOCK {
            return;
        }
        if self.kernel().width() > 1 {
            return self.compress_in_every_lane(state, message);
        }
        // SAFETY: the row is supported and has one lane, and the message has this many blocks.
        unsafe {
            self.0.functions.compress.invoke(state.as_mut_ptr().cast(), &message.as_ptr(), message.len() / H::BLOCK)
        };
    }

    #[cold]
    fn compress_in_every_lane(self, state: &mut [H::Word; 8], message: &[u8]) {
        let (width, mut states) = (self.kernel().width(), [H::Word::default(); 8 * MAX_LANES]);
        states.chunks_mut(width).zip(&*state).for_each(|(lanes, word)| lanes.fill(*word));
        self.compress_lanes(&mut states[..8 * width], |_| message, message.len() / H::BLOCK);
        *state = core::array::from_fn(|word| states[word * width]);
        wipe(&mut states);
    }
}

/// The [`HashFunctions`] of one lane from a safe `fn(&mut [Word; 8], &[u8; BLOCK])`, which takes at most `frames` bytes of
/// stack when it is optimised.
macro_rules! rust_compress {
    ($function:expr) => {
        $crate::engine::hash::rust_compress!($function, frames: 1024)
    };
    ($function:expr, frames: $frames:literal) => {{
        $crate::kernel::abi::kernel_abi! {
            #[allow(unsafe_code)]
            unsafe fn function(state: *mut u8, messages: *const *const u8, blocks: usize) {
                let (state, blocks) =
                    // SAFETY: the contract of `CompressFn`.
                    unsafe { (&mut *state.cast(), core::slice::from_raw_parts((*messages).cast(), blocks)) };
                $crate::cpu::without_residue::<$frames>(|| blocks.iter().for_each(|block| $function(&mut *state, block)));
            }
        }
        $crate::engine::hash::HashFunctions::new($crate::engine::hash::CompressFn::new(function))
    }};
}

pub(crate) use rust_compress;
