//! Layer 3: describing kernels and choosing among them. Nothing here calls one.

pub(crate) mod abi;
pub(crate) mod costs;
mod error;
mod ladder;
mod plan;
mod row;
mod table;

use crate::cpu::Features;
pub use error::Error;
pub(crate) use ladder::{RUNGS, Rungs};
#[cfg(x86_64_kernels)]
pub(crate) use row::lent_function;
pub(crate) use row::{Row, Timing, row};
pub use table::Choice;
pub(crate) use table::{Kernels, RowState, Selection, Table, kernel_table};

/// One implementation of an algorithm. It describes that implementation, and holds no key.
///
/// ```
/// use widecipher::{Camellia128, KernelSelect};
///
/// for kernel in Camellia128::kernels().filter(|kernel| kernel.is_supported()) {
///     println!("{} takes {} blocks at once", kernel.name(), kernel.width());
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kernel {
    name: &'static str,
    width: u16,
    pub(crate) features: Features,
    constant_time: bool,
}

impl Kernel {
    pub(crate) const fn new(name: &'static str, width: u16, features: Features, timing: Timing) -> Self {
        Self { name, width, features, constant_time: matches!(timing, Timing::Constant) }
    }

    /// `portable`, or `<instruction set>-<technique>-<width>`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// How many blocks, or for a hash how many messages, it processes at once.
    pub const fn width(&self) -> usize {
        self.width as usize
    }

    /// Whether this CPU and operating system can run it.
    #[inline]
    pub fn is_supported(&self) -> bool {
        self.features.are_available()
    }

    /// Whether its branches and memory addresses are independent of key and data.
    ///
    /// This speaks of the kernel alone; [`KernelSelect::is_constant_time`] also covers key set-up and tails.
    pub const fn is_constant_time(&self) -> bool {
        self.constant_time
    }

    /// The names of the CPU features that it needs beyond the target's baseline.
    pub fn cpu_features(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.features.labels()
    }
}

/// Lists a block cipher's kernels, and makes instances that use a chosen one.
///
/// ```
/// use widecipher::{KernelSelect, Serpent};
///
/// let cipher = Serpent::new_constant_time(&[7; 32])?;
/// assert!(cipher.is_constant_time());
/// assert_eq!(Serpent::with_kernel(&[7; 32], "portable")?.kernel().name(), "portable");
/// # Ok::<(), widecipher::Error>(())
/// ```
pub trait KernelSelect: Sized {
    /// Every kernel built for this target, whether or not this CPU can run it. The first is the one that `new` takes
    /// with a 128-bit key.
    fn kernels() -> impl Iterator<Item = Kernel>;

    /// The kernel that this instance uses for long input.
    fn kernel(&self) -> Kernel;

    /// Uses the named kernel for long input, and narrower ones for the rest. If it is constant-time, so are they.
    ///
    /// Fails, naming the cause, on an unknown name, a missing CPU feature or a bad key length.
    /// [`ConstantTime`](crate::ConstantTime) also refuses a kernel with tables.
    fn with_kernel(key: &[u8], name: &str) -> Result<Self, Error>;

    /// Key set-up, single blocks, tails and long input are all constant-time. On any CPU, only a bad key length fails.
    ///
    /// `new` gives the same, unless the program is built with `--cfg widecipher_variable_time`. This ignores that cfg.
    fn new_constant_time(key: &[u8]) -> Result<Self, Error>;

    /// Uses the quickest kernels, even if they look up tables by secret indices. Only a bad key length fails.
    ///
    /// **Such lookups leak the key and the data through the cache.** They are quicker mostly for single blocks and key
    /// set-up. AES, Serpent and a cipher in [`ConstantTime`](crate::ConstantTime) stay constant-time.
    fn new_variable_time(key: &[u8]) -> Result<Self, Error>;

    /// Whether key set-up, single blocks, tails and long input are all constant-time for this instance.
    fn is_constant_time(&self) -> bool;
}
