//! What a stream cipher tells the engine, and a state that runs on its kernels.

use super::keystream::Generator;
use crate::kernel::abi::entry_point;
use crate::kernel::{Kernels, Row, Selection};
use crate::util::blocks::{Blocks, remainder, take};
use cipher::Array;
use cipher::array::ArraySize;
use core::ptr::null_mut;

entry_point! {
    /// XORs keystream into `blocks` blocks, writes one more block of keystream to `next` unless that is null, and
    /// advances the state past them all. `output` and `input` are initialised, and are the same or do not overlap.
    /// `next` overlaps neither, and none needs alignment.
    ///
    /// `next` lets a message's last, partial block share a batch with the others. So where every row of a cipher is one
    /// block wide, it is null, and there is at least one block.
    pub(crate) struct KeystreamFn = fn(state: *mut u8, output: *mut u8, input: *const u8, blocks: usize, next: *mut u8);
}

entry_point! {
    /// Finishes the set-up of a state.
    pub(crate) struct SetUpFn = fn(state: *mut u8);
}

pub(crate) struct StreamFunctions {
    pub apply: KeystreamFn,
    /// For an algorithm whose set-up is long enough to have kernels.
    pub set_up: Option<SetUpFn>,
    /// Whether `apply` only runs the portable rounds, which a caller may then inline instead.
    pub is_portable: bool,
}

pub(crate) type StreamRow = Row<StreamFunctions>;

/// A stream cipher's state.
///
/// # Safety
/// On a CPU with its features, each row's functions keep the contract of their type, for blocks of `BlockSize` and any
/// value of this type.
pub(crate) unsafe trait State: Kernels<Functions = StreamFunctions> + Clone {
    type BlockSize: ArraySize;
}

/// A state with its kernels.
#[derive(Clone)]
pub(crate) struct Running<S> {
    pub state: S,
    pub selection: Selection<S>,
}

impl<S: State> Running<S> {
    #[inline(always)]
    pub fn set_up(&mut self) {
        let function = self.selection.rungs().widest().functions.set_up.expect("every row of this cipher has a set-up");
        // SAFETY: a supported row of `S`.
        unsafe { function.invoke(core::ptr::from_mut(&mut self.state).cast()) };
    }

    /// Whether the last batch of `blocks` blocks has room for one more.
    #[cfg(feature = "stand-in")]
    #[inline]
    pub fn has_spare_lane(&self, blocks: usize) -> bool {
        self.selection.rungs().shares(blocks).any(|share| remainder(share.count, share.row.kernel.width()) > 0)
    }

    #[inline(never)]
    fn apply_by_ladder(&mut self, mut blocks: Blocks<'_, '_, S::BlockSize>, mut next: Option<&mut BlockOf<S>>) {
        let (state, total) = (&mut self.state, blocks.len() + usize::from(next.is_some()));
        for share in self.selection.rungs().shares(total) {
            let (row, blocks) = (share.row, take(&mut blocks, share.count));
            let next = next.take_if(|_| blocks.len() < share.count);
            // SAFETY: a supported row of `S`.
            unsafe { apply_row(row, state, blocks, next) };
        }
    }
}

/// The most blocks in a batch of any of these rows.
const fn greatest_width<F>(rows: &[Row<F>]) -> usize {
    let [first, rest @ ..] = rows else { return 0 };
    let later = greatest_width(rest);
    if first.kernel.width() > later { first.kernel.width() } else { later }
}

type BlockOf<S> = Array<u8, <S as State>::BlockSize>;

/// # Safety
/// `row` is a supported row of `S`.
#[inline(always)]
unsafe fn apply_row<S: State>(
    row: &StreamRow,
    state: &mut S,
    blocks: Blocks<'_, '_, S::BlockSize>,
    next: Option<&mut BlockOf<S>>,
) {
    let (count, state) = (blocks.len(), core::ptr::from_mut(state).cast());
    let ((input, output), function) = (blocks.into_raw(), row.functions.apply);
    // SAFETY: the caller's promise, `InOutBuf`'s, and a pointer to the state that allows writes.
    unsafe {
        if const { greatest_width(S::ROWS) > 1 } {
            if count > 0 || next.is_some() {
                let next = next.map_or(null_mut(), |next| next.as_mut_ptr());
                function.invoke(state, output.cast(), input.cast(), count, next);
            }
            return;
        }
        if count > 0 {
            function.invoke(state, output.cast(), input.cast(), count, null_mut());
        }
        if let Some(next) = next {
            next.fill(0);
            let next = next.as_mut_ptr();
            function.invoke(state, next, next, 1, null_mut());
        }
    }
}

impl<S: State> Generator for Running<S> {
    type BlockSize = S::BlockSize;

    #[inline(always)]
    fn apply(&mut self, mut blocks: Blocks<'_, '_, S::BlockSize>, next: Option<&mut BlockOf<S>>) {
        // Whole batches, and then at most one block, are the usual case, and the ladder would give the same shares.
        let (widest, row) = (self.selection.rungs().widest(), self.selection.rungs().narrowest());
        if const { greatest_width(S::ROWS) > 1 } {
            let whole = blocks.len() - remainder(blocks.len(), widest.kernel.width());
            // SAFETY: a supported row of `S`.
            unsafe { apply_row(widest, &mut self.state, take(&mut blocks, whole), None) };
        }
        if const { greatest_width(S::ROWS) == 1 } || blocks.len() + usize::from(next.is_some()) <= 1 {
            // SAFETY: a supported row of `S`.
            unsafe { apply_row(row, &mut self.state, blocks, next) };
        } else {
            self.apply_by_ladder(blocks, next);
        }
    }
}

/// [`StreamFunctions`] from a safe `fn(&mut State) -> [u32; N]`, which gives the next block as little-endian words, and
/// perhaps a safe `fn(&mut State)`.
macro_rules! rust_stream {
    (next_block: $next_block:expr $(, set_up: $set_up:expr)?) => {{
        #[allow(unsafe_code)]
        let functions = {
            use $crate::cpu::without_residue;
            use $crate::kernel::abi::kernel_abi;
            kernel_abi! {
                unsafe fn apply(state: *mut u8, output: *mut u8, input: *const u8, blocks: usize, next: *mut u8) {
                    let (mut output, mut input) = (output.cast::<u32>(), input.cast::<u32>());
                    // SAFETY: the contract of `KeystreamFn`.
                    without_residue::<1024>(move || unsafe {
                        for block in 0..blocks + usize::from(!next.is_null()) {
                            let words = $next_block(&mut *state.cast());
                            if block == blocks {
                                for (index, word) in words.into_iter().enumerate() {
                                    next.cast::<u32>().add(index).write_unaligned(u32::to_le(word));
                                }
                                break;
                            }
                            for word in words {
                                output.write_unaligned(input.read_unaligned() ^ u32::to_le(word));
                                (output, input) = (output.add(1), input.add(1));
                            }
                        }
                    })
                }
            }
            $crate::engine::stream::StreamFunctions {
                apply: $crate::engine::stream::KeystreamFn::new(apply),
                set_up: [$({
                    kernel_abi! {
                        unsafe fn set_up(state: *mut u8) {
                            // SAFETY: the contract of `SetUpFn`.
                            $set_up(unsafe { &mut *state.cast() })
                        }
                    }
                    Some($crate::engine::stream::SetUpFn::new(set_up))
                },)? None][0],
                is_portable: true,
            }
        };
        functions
    }};
}

pub(crate) use rust_stream;

/// [`StreamFunctions`] from the assembly function `symbol`, and perhaps another for set-up.
#[cfg(x86_64_kernels)]
macro_rules! assembly_stream {
    (symbol: $symbol:ident $(, set_up: $set_up:ident)?) => {
        $crate::engine::stream::StreamFunctions {
            apply: $crate::kernel::abi::assembly_fn!($symbol),
            set_up: [$(Some($crate::kernel::abi::assembly_fn!($set_up)),)? None][0],
            is_portable: false,
        }
    };
}

#[cfg(x86_64_kernels)]
pub(crate) use assembly_stream;
