//! What a hash tells the engine, and safe calls into its kernels.

mod chains;
mod many;
mod padding;
mod pbkdf2;
mod saved;
mod single;
mod state;

pub(crate) use many::digest_many;
pub(crate) use padding::{Padding, pad};
pub use pbkdf2::Pbkdf2Job;
pub(crate) use pbkdf2::{pbkdf2_costs, pbkdf2_many};
pub(crate) use saved::{Saved, restore_words, save_words};
pub(crate) use single::Hasher;
pub(crate) use state::State;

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
    /// Runs `rounds` rounds of PBKDF2, at least one, in each lane. The digest is the whole chaining value.
    /// `chains` is the four fields of `Chain` in turn, each laid out as the states of a [`CompressFn`].
    /// [`Hash::end`] has set the counters of the first two.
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

/// A hash that compresses one block after another into a state.
///
/// The initial state and the digest's length are arguments, so that SHA-224 and SHA-384 need no code of their own.
///
/// # Safety
/// On a CPU with its features, each row's functions keep the contracts of their types for these states and blocks.
pub(crate) unsafe trait Hash: Kernels<Functions = HashFunctions> + Sized {
    type Word: Copy + Default + PartialEq + BitXor<Output = Self::Word> + Into<u64> + TryFrom<u64>;
    /// The chaining value, and then any counters and checksum.
    type State: State<Self::Word>;
    /// An array as long as the widest row, or a little longer, up to 16. Large states must not take more stack.
    type Lanes<T: Copy + Default>: Default + AsMut<[T]>;
    const CHAINING_WORDS: usize = Self::State::WORDS;
    const BLOCK: usize;
    /// Whether a message's last block goes to `end` even if it is whole.
    const HOLDS_LAST_BLOCK: bool = false;

    /// Is given each block that comes before the tail. No kernel reads or changes a checksum.
    #[inline(always)]
    fn add_to_checksum(_: &mut Self::State, _whole_blocks: &[u8]) {}

    /// Writes the last blocks of a message that has `tail` after `blocks` whole ones, and returns their length.
    ///
    /// It needs the whole checksum, and changes only the counters. Unless the hash holds its last block, they must then
    /// also suit any whole blocks that are still to be compressed.
    fn end(state: &mut Self::State, tail: &[u8], blocks: u64, padding: &mut Padding) -> usize;

    /// `digest` has the length of one of the public types.
    fn write_digest(state: &Self::State, digest: &mut [u8]);
}

/// A message's whole blocks, and the tail that goes to [`Hash::end`].
#[inline(always)]
fn body_and_tail<H: Hash>(message: &[u8]) -> (&[u8], &[u8]) {
    message.split_at(message.len().saturating_sub(H::HOLDS_LAST_BLOCK.into()) / H::BLOCK * H::BLOCK)
}

/// Without any, the end of a message depends on its tail and length alone.
const fn has_counters<H: Hash>() -> bool {
    H::State::WORDS > H::CHAINING_WORDS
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
        assert!(blocks > 0 && states.len() == H::State::WORDS * width);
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
    fn compress(self, state: &mut H::State, message: &[u8]) {
        if message.len() < H::BLOCK {
            return;
        }
        if self.kernel().width() > 1 {
            return self.compress_in_every_lane(state, message);
        }
        // SAFETY: the row is supported and has one lane, and the message has this many blocks.
        unsafe {
            self.0.functions.compress.invoke(
                core::ptr::from_mut(state).cast(),
                &message.as_ptr(),
                message.len() / H::BLOCK,
            )
        };
    }

    #[cold]
    fn compress_in_every_lane(self, state: &mut H::State, message: &[u8]) {
        let (width, mut room) = (self.kernel().width(), H::Lanes::<H::State>::default());
        let states = State::flatten(&mut room.as_mut()[..width]);
        (0..width).for_each(|lane| state.put(states, width, lane));
        self.compress_lanes(states, |_| message, message.len() / H::BLOCK);
        *state = State::get(states, width, 0);
        wipe(states);
    }
}

/// The [`HashFunctions`] of one lane from a safe `fn(&mut State, &[u8; BLOCK])`, which takes at most `frames` bytes of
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

/// The [`HashFunctions`] of an assembly kernel that also has the rounds of PBKDF2.
#[cfg(x86_64_kernels)]
macro_rules! with_pbkdf2 {
    ($symbol:ident) => {
        $crate::engine::hash::HashFunctions {
            compress: $crate::kernel::abi::assembly_fn!($symbol),
            iterate: Some($crate::kernel::abi::assembly_fn!($symbol, pbkdf2)),
        }
    };
}

#[cfg(x86_64_kernels)]
pub(crate) use with_pbkdf2;
