//! What a block cipher tells the engine, and a keyed instance of one.

use super::backend::{Inlined, check_widths};
use super::{CipherRef, EntryPoints};
use crate::cpu::level::BASELINE_VEX;
use crate::kernel::{Choice, Error, Kernel, Kernels, Selection};
use crate::util::Secret;
use crate::util::blocks::BlockLength;
use cipher::{Array, InOut};
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// What the selected kernels ask of key set-up.
#[derive(Clone, Copy)]
pub(crate) struct Needs {
    /// The union of their rows' layouts.
    pub layouts: u8,
    /// Whether they are all constant-time. Key set-up must then be so too.
    pub is_constant_time: bool,
}

/// A block cipher's key schedule and kernels.
///
/// # Safety
/// `expand` initialises the schedule, and the table comes from `block_table!`. Each row names the CPU features that its
/// functions need. Those that are [`promised`](super::BlockFunctions::promised) keep the contract of their type, for
/// blocks of `BlockSize` and any schedule that `expand` made with the row's layouts.
pub(crate) unsafe trait Algorithm: Kernels<Functions = EntryPoints> + Sized {
    type BlockSize: BlockLength;
    type Schedule: Copy;
    type Inlined: Inlined<Self::BlockSize>;

    /// A cipher whose kernels' costs depend on the key's length chooses by that too.
    #[inline(always)]
    fn choose(choice: Choice<'_>, _key_bytes: usize) -> Result<Selection<Self>, Error> {
        Selection::new(choice)
    }

    /// `key` has a length that the public type accepts.
    fn expand(schedule: &mut MaybeUninit<Self::Schedule>, key: &[u8], needs: Needs);
}

/// A key schedule, and kernels that this CPU supports and that can read it.
#[repr(transparent)]
pub(crate) struct Instance<A: Algorithm>(Secret<Parts<A>>);

#[repr(C)]
struct Parts<A: Algorithm> {
    schedule: A::Schedule,
    selection: Selection<A>,
}

impl<A: Algorithm> Clone for Instance<A> {
    #[inline(always)]
    fn clone(&self) -> Self {
        // SAFETY: the parts are `Copy`. Unlike a move through each wrapper, this takes no stack in a debug build.
        unsafe { core::ptr::read(self) }
    }
}

#[inline(always)]
fn needs<A: Algorithm>(selection: Selection<A>) -> Needs {
    Needs { layouts: selection.layouts(), is_constant_time: selection.is_constant_time() }
}

impl<A: Algorithm> Instance<A> {
    /// Only a named kernel can be refused.
    #[inline(always)]
    pub fn select(choice: Choice<'_>, key_bytes: usize) -> Result<Selection<A>, Error> {
        const { assert!(A::IS_CONSTANT_TIME_EVERYWHERE, "a block cipher needs a constant-time row for every CPU") };
        A::choose(choice, key_bytes)
    }

    /// On the kernels that `new` takes.
    #[inline(always)]
    pub fn by_default(key: &[u8]) -> Self {
        Self::new(key, Self::default_selection(key.len()))
    }

    #[inline(always)]
    pub fn default_selection(key_bytes: usize) -> Selection<A> {
        Self::select(Choice::Default, key_bytes).expect("the default is never refused")
    }

    #[inline(always)]
    pub fn new(key: &[u8], selection: Selection<A>) -> Self {
        const { check_widths::<A>() };
        if const { cfg!(any(debug_assertions, feature = "zeroize")) } {
            // Exactly one copy, whatever the optimiser does, so that its stack is small and can be cleared.
            let mut place = MaybeUninit::uninit();
            Self::fill(&mut place, key, selection);
            // SAFETY: `fill` initialises it.
            unsafe { place.as_ptr().read() }
        } else {
            // Several copies as written, but only in this form does the optimiser remove them all.
            let mut schedule = MaybeUninit::uninit();
            A::expand(&mut schedule, key, needs(selection));
            // SAFETY: `expand` initialises it.
            Self(Secret::new(Parts { schedule: unsafe { schedule.assume_init() }, selection }))
        }
    }

    /// Initialises `place`.
    pub fn fill(place: &mut MaybeUninit<Self>, key: &[u8], selection: Selection<A>) {
        const { check_widths::<A>() };
        let parts = place.as_mut_ptr().cast::<Parts<A>>();
        // SAFETY: an instance has the layout of its parts, and each is treated as uninitialised.
        let schedule = unsafe {
            (&raw mut (*parts).selection).write(selection);
            &mut *(&raw mut (*parts).schedule).cast()
        };
        A::expand(schedule, key, needs(selection));
    }

    /// The same kernels, for an algorithm with the same rows.
    ///
    /// # Safety
    /// `schedule` is as `B::expand` makes it for these kernels.
    pub unsafe fn with_schedule<B: Algorithm>(&self, schedule: B::Schedule) -> Instance<B> {
        Instance(Secret::new(Parts { schedule, selection: self.0.selection.cast() }))
    }

    #[inline(always)]
    pub fn schedule(&self) -> &A::Schedule {
        &self.0.schedule
    }

    /// # Safety
    /// The schedule must stay one that the kernels can read.
    #[cfg(feature = "bcrypt")]
    #[inline(always)]
    pub unsafe fn schedule_mut(&mut self) -> &mut A::Schedule {
        &mut self.0.schedule
    }

    #[cfg(feature = "bcrypt")]
    #[inline(always)]
    pub fn needs(&self) -> Needs {
        needs(self.0.selection)
    }

    #[inline(always)]
    pub fn selection(&self) -> Selection<A> {
        self.0.selection
    }

    pub fn kernel(&self) -> Kernel {
        self.0.selection.kernel()
    }

    pub fn is_constant_time(&self) -> bool {
        self.0.selection.is_constant_time()
    }

    #[inline(always)]
    pub fn process_block<const DECRYPT: bool>(&self, block: InOut<'_, '_, Array<u8, A::BlockSize>>) {
        // SAFETY: an instance of `A`, and AVX only where the whole program has it.
        unsafe { A::Inlined::process_block::<DECRYPT, BASELINE_VEX>(self.cipher_ref(), block) }
    }

    #[inline(always)]
    pub fn cipher_ref(&self) -> CipherRef<'_, A::BlockSize> {
        let Parts { schedule, selection } = &*self.0;
        CipherRef { schedule: core::ptr::from_ref(schedule).cast(), rungs: selection.rungs(), block_size: PhantomData }
    }
}
