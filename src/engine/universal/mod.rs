//! Safe calls into the kernels of GHASH, POLYVAL and Poly1305, which evaluate a polynomial of 16-byte blocks at a key.

#[cfg(feature = "aead")]
pub(crate) mod ghash;
#[cfg(all(x86_64_kernels, feature = "poly1305"))]
pub(crate) mod lanes;
#[cfg(feature = "aead")]
pub(crate) mod polyval;

use crate::kernel::abi::entry_point;
use crate::kernel::{Choice, Error, Kernel, Kernels, Row, Selection};
use crate::util::blocks::{Block, block};
use crate::util::partial::Pending;
use core::mem::MaybeUninit;

/// What an algorithm does outside its kernels.
pub(crate) trait Universal: Copy + 'static {
    /// The key as the kernels read it.
    type Key: Expansion;
    /// The hash of the blocks so far. The default is that of none.
    type Sum: Copy + Default;

    /// The number that a key stands for.
    fn prepare(key: &Block) -> u128;

    /// The block that ends a message whose header and text have so many bytes, as a little-endian number.
    fn lengths(bytes: [u64; 2]) -> u128;

    /// The block of a hash, as a little-endian number.
    fn value(sum: &Self::Sum) -> u128;
}

/// A table of kernels for `A`.
///
/// # Safety
/// On a CPU with its features, each row's functions keep the contract of their type.
pub(crate) unsafe trait KernelsFor<A: Universal>: Kernels<Functions = Functions<A>> + Sized {}

/// A form of key that kernels read.
pub(crate) trait Expansion: Copy {
    /// What a row needs to make one.
    type Function: Copy;

    /// `key` has been [prepared](Universal::prepare).
    fn expand<A: Universal<Key = Self>>(multiplier: Multiplier<A>, key: u128) -> HashKey<A>;
}

/// The prepared key itself, little-endian, for kernels that compute its powers in each call.
impl Expansion for Block {
    type Function = ();

    #[inline(always)]
    fn expand<A: Universal<Key = Self>>(multiplier: Multiplier<A>, key: u128) -> HashKey<A> {
        HashKey { expanded: block(key), multiplier }
    }
}

/// The same from its low half, for kernels that read it by halves and so need not wait for a vector's store.
impl Expansion for [u64; 2] {
    type Function = ();

    #[inline(always)]
    fn expand<A: Universal<Key = Self>>(multiplier: Multiplier<A>, key: u128) -> HashKey<A> {
        HashKey { expanded: [key as u64, (key >> 64) as u64], multiplier }
    }
}

entry_point! {
    /// Initialises all of `key`, from the two halves of the prepared one.
    #[allow(dead_code, reason = "Poly1305 has none")]
    pub(crate) struct ExpandFn<Key> = fn(key: &mut MaybeUninit<Key>, low: u64, high: u64);
}

entry_point! {
    /// Adds any count of blocks to `sum`.
    pub(crate) struct UpdateFn<Key, Sum> = fn(key: &Key, sum: &mut Sum, text: *const Block, blocks: usize);
}

entry_point! {
    /// Hashes a whole message: its header and its text, each filled up with zeros, and their lengths. `sum` starts as
    /// the default.
    pub(crate) struct MessageFn<Key, Sum> = fn(
        key: &Key, sum: &mut Sum, header: *const u8, header_bytes: usize, text: *const u8, text_bytes: usize,
    );
}

pub(crate) struct Functions<A: Universal> {
    #[allow(dead_code, reason = "Poly1305 has none")]
    pub expand: <A::Key as Expansion>::Function,
    pub update: UpdateFn<A::Key, A::Sum>,
    pub message: Option<MessageFn<A::Key, A::Sum>>,
}

pub(crate) type UniversalRow<A> = Row<Functions<A>>;

/// A row that this CPU supports.
#[derive(Clone, Copy)]
pub(crate) struct Multiplier<A: Universal>(&'static UniversalRow<A>);

impl<A: Universal> Multiplier<A> {
    #[inline]
    pub fn fastest<T: KernelsFor<A>>() -> Self {
        Self(Selection::<T>::by_default().rungs().widest())
    }

    pub fn named<T: KernelsFor<A>>(name: &str) -> Result<Self, Error> {
        Ok(Self(Selection::<T>::alone(name)?.rungs().widest()))
    }

    /// The first that uses no wider vectors than `cipher` does.
    #[inline]
    pub fn within_level_of<T: KernelsFor<A>>(cipher: Kernel) -> Self {
        let suits = |kernel: Kernel| kernel.features.level() <= cipher.features.level() && kernel.is_supported();
        Self(T::ROWS.iter().find(|row| suits(row.kernel)).expect("the portable kernel always suits"))
    }

    /// For a mode whose cipher has the kernel `cipher` by that `choice`. A caller who names a kernel may be avoiding
    /// wider vectors, or all of them.
    #[inline]
    pub fn beside<T: KernelsFor<A>>(cipher: Kernel, choice: Choice<'_>) -> Self {
        match choice {
            Choice::Named(name @ "portable") => Self::named::<T>(name).expect("every table has one"),
            Choice::Named(_) => Self::within_level_of::<T>(cipher),
            _ => Self::fastest::<T>(),
        }
    }

    #[inline(always)]
    pub fn kernel(self) -> Kernel {
        self.0.kernel
    }
}

/// A key with the row that reads it. Whatever holds one wipes it.
#[derive(Clone, Copy)]
pub(crate) struct HashKey<A: Universal> {
    pub(super) expanded: A::Key,
    multiplier: Multiplier<A>,
}

impl<A: Universal> HashKey<A> {
    #[inline(always)]
    pub fn new(multiplier: Multiplier<A>, key: &Block) -> Self {
        A::Key::expand(multiplier, A::prepare(key))
    }

    #[inline(always)]
    pub fn multiplier(&self) -> Multiplier<A> {
        self.multiplier
    }

    #[inline(always)]
    pub fn kernel(&self) -> Kernel {
        self.multiplier.kernel()
    }

    #[cfg(feature = "poly1305")]
    #[inline(always)]
    pub fn expanded(&self) -> &A::Key {
        &self.expanded
    }

    #[inline(always)]
    pub fn update(&self, sum: &mut A::Sum, blocks: &[Block]) {
        // SAFETY: the row is supported, and reads this key.
        unsafe { self.multiplier.0.functions.update.invoke(&self.expanded, sum, blocks.as_ptr(), blocks.len()) };
    }

    /// Adds bytes, with zeros to fill their last block.
    #[inline(always)]
    pub fn update_padded(&self, sum: &mut A::Sum, bytes: &[u8]) {
        let mut pending = Pending::default();
        pending.absorb(bytes, |blocks| self.update(sum, blocks));
        self.flush(sum, pending);
    }

    #[inline(always)]
    fn flush(&self, sum: &mut A::Sum, pending: Pending) {
        if pending.length > 0 {
            self.update(sum, &[block(pending.value)]);
        }
    }

    /// Adds what is pending, and then the lengths of header and text. Gives the hash's [`value`](Universal::value).
    #[inline(always)]
    pub fn end(&self, sum: &mut A::Sum, pending: Pending, bytes: [u64; 2]) -> u128 {
        // In two calls, since a load of both blocks would wait for their stores.
        self.flush(sum, pending);
        self.update(sum, &[block(A::lengths(bytes))]);
        A::value(sum)
    }

    /// The [`value`](Universal::value) of a whole message's hash.
    #[inline(always)]
    pub fn of_message(&self, header: &[u8], text: &[u8]) -> u128 {
        let Some(function) = self.multiplier.0.functions.message else { return self.of_message_in_steps(header, text) };
        let mut sum = A::Sum::default();
        // SAFETY: the row is supported, and reads this key.
        unsafe { function.invoke(&self.expanded, &mut sum, header.as_ptr(), header.len(), text.as_ptr(), text.len()) };
        A::value(&sum)
    }

    #[inline(never)]
    fn of_message_in_steps(&self, header: &[u8], text: &[u8]) -> u128 {
        let mut sum = A::Sum::default();
        for part in [header, text] {
            self.update_padded(&mut sum, part);
        }
        self.end(&mut sum, Pending::default(), [header.len() as u64, text.len() as u64])
    }
}
