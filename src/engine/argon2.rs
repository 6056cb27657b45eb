//! Safe calls into the kernels of Argon2's compression function.
//!
//! Most of Argon2's time is the wait for a block from anywhere in its memory. The first word of one result says which
//! block comes next, so a kernel stops once it has that word, and then fetches the block while it does the rest.

use crate::cpu::multiplier_depends_on_mxcsr;
use crate::kernel::abi::entry_point;
use crate::kernel::{Kernels, Row, Selection};
use crate::util::Aligned;

pub(crate) type Block = [u8; 1024];

pub(crate) static ZEROS: Aligned<Block> = Aligned([0; 1024]);

#[repr(C, align(64))]
pub(crate) struct Scratch {
    pub blocks: [Block; 2],
    pub saved_mxcsr: u32,
    /// Whether the kernel must keep its multiplications constant-time through MXCSR.
    pub sets_mxcsr: bool,
}

entry_point! {
    /// Starts `output = G(previous, reference) ^ old`, and writes at least its first word. Only `old` may be `output`.
    pub(crate) struct BeginFn = fn(
        scratch: *mut Scratch, output: *mut Block, old: *const Block, previous: *const Block, reference: *const Block,
    );
}

entry_point! {
    /// Writes the rest, given the first three arguments of a [`BeginFn`]. `next` is only a hint for the cache.
    pub(crate) struct FinishFn = fn(scratch: *mut Scratch, output: *mut Block, old: *const Block, next: *const Block);
}

pub(crate) struct Argon2Functions {
    pub begin: BeginFn,
    pub finish: Option<FinishFn>,
}

/// A batch is one block.
pub(crate) type Argon2Row = Row<Argon2Functions>;

/// # Safety
/// On a CPU with its features, each row's functions keep the contracts of their types.
pub(crate) unsafe trait Argon2Kernels: Kernels<Functions = Argon2Functions> + Sized {}

/// A kernel that this CPU supports. It leaves secrets in itself and on the stack, for the caller to clear.
pub(crate) struct Mixer {
    functions: &'static Argon2Functions,
    scratch: Scratch,
}

impl Mixer {
    /// Where the addresses depend on secrets, the multiplications need not take care.
    #[inline(always)]
    pub fn new<A: Argon2Kernels>(selection: Selection<A>, is_constant_time: bool) -> Self {
        let sets_mxcsr = is_constant_time && multiplier_depends_on_mxcsr();
        let scratch = Scratch { blocks: [[0; 1024]; 2], saved_mxcsr: 0, sets_mxcsr };
        Self { functions: &selection.rungs().widest().functions, scratch }
    }

    /// Writes G of the `inputs`, or if it `adds`, XORs that in. `next` gets the first word of the result, and gives a
    /// block that will be wanted soon.
    #[inline(always)]
    pub fn mix<'a>(
        &mut self,
        inputs: [&Block; 2],
        output: &mut Block,
        adds: bool,
        next: impl FnOnce(u64) -> &'a Block,
    ) {
        let (scratch, output) = (&raw mut self.scratch, &raw mut *output);
        let old = if adds { output.cast_const() } else { &ZEROS.0 };
        // SAFETY: the row is supported, and each pointer is to a whole value of its type.
        unsafe {
            self.functions.begin.invoke(scratch, output, old, inputs[0], inputs[1]);
            let next = next(u64::from_le_bytes(output.cast::<[u8; 8]>().read()));
            if let Some(finish) = self.functions.finish {
                finish.invoke(scratch, output, old, next);
            }
        }
    }
}
