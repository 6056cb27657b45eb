//! An algorithm's kernels, and a choice among them.

#![allow(unsafe_code)]

use super::ladder::{Ladder, LadderCache};
use super::{Error, Kernel, Row, Rungs};
use crate::cpu::Tuning;
use core::marker::PhantomData;

/// Which kernel a caller asks for.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    Fastest,
    Named(&'a str),
    ConstantTime,
}

const MAX_ROWS: usize = 24;

/// Rows, best first and with one named `portable`, and the ladders that have been made from them on this CPU.
pub(crate) struct Table<F: 'static> {
    rows: &'static [Row<F>],
    /// The one that `new` takes.
    default: LadderCache,
    /// For each row, the one that starts there when a caller asks for it.
    pinned: [LadderCache; MAX_ROWS],
}

impl<F> Table<F> {
    pub const fn new(rows: &'static [Row<F>]) -> Self {
        assert!(rows.len() <= MAX_ROWS);
        let mut index = 1;
        while index < rows.len() {
            let is_alike = rows[index].costs.zen5_batch.is_some() == rows[0].costs.zen5_batch.is_some();
            assert!(is_alike, "costs from different CPUs cannot be compared, so give `zen5` to every row or none");
            index += 1;
        }
        Self { rows, default: LadderCache::new(), pinned: [const { LadderCache::new() }; MAX_ROWS] }
    }

    /// The index of the row for long input, which this CPU supports.
    fn top(&self, choice: Choice<'_>) -> Result<usize, Error> {
        let mut kernels = self.rows.iter().map(|row| row.kernel);
        match choice {
            Choice::Fastest => Ok(kernels.position(|kernel| kernel.is_supported()).expect("`portable` is supported")),
            Choice::ConstantTime => kernels
                .position(|kernel| kernel.is_constant_time() && kernel.is_supported())
                .ok_or(Error::NotConstantTime("every kernel that this CPU can run looks up tables by secret indices")),
            Choice::Named(name) => match kernels.enumerate().find(|(_, kernel)| kernel.name() == name) {
                Some((index, kernel)) if kernel.is_supported() => Ok(index),
                Some((_, kernel)) => Err(Error::UnsupportedKernel(kernel)),
                None => Err(Error::UnknownKernel),
            },
        }
    }

    #[cold]
    fn ladder(&self, index: usize, is_pinned: bool) -> Ladder {
        let top = &self.rows[index];
        let stays_constant_time = top.kernel.is_constant_time() && is_pinned;
        Ladder::new(self.rows, index, Tuning::detect(), |row| {
            row.kernel.is_supported()
                && (row.kernel.is_constant_time() || !stays_constant_time)
                && (top.is_by_name_only || !row.is_by_name_only)
        })
    }

    #[cold]
    fn fastest(&self) -> Ladder {
        self.ladder(self.top(Choice::Fastest).expect("there is always a fastest kernel"), false)
    }

    fn pinned(&self, choice: Choice<'_>) -> Result<Ladder, Error> {
        self.top(choice).map(|index| self.pinned[index].get_or(|| self.ladder(index, true)))
    }
}

/// An algorithm with a table. `kernel_table!` implements this.
///
/// # Safety
/// `table` gives a table of `ROWS`.
pub(crate) unsafe trait Kernels: 'static {
    type Functions: 'static;

    /// The table's rows again, since a constant may not refer to a `static` with a cache in it.
    const ROWS: &'static [Row<Self::Functions>];

    fn table() -> &'static Table<Self::Functions>;

    fn kernels() -> impl Iterator<Item = Kernel> {
        Self::ROWS.iter().map(|row| row.kernel)
    }
}

/// Gives an algorithm its [`Table`]. `rows` names a `static`.
macro_rules! kernel_table {
    (algorithm: $Algorithm:ty, functions: $Functions:ty, rows: $rows:path $(,)?) => {
        #[allow(unsafe_code)]
        // SAFETY: both are made from the same rows.
        unsafe impl $crate::kernel::Kernels for $Algorithm {
            type Functions = $Functions;
            const ROWS: &'static [$crate::kernel::Row<$Functions>] = $rows;

            #[inline(always)]
            fn table() -> &'static $crate::kernel::Table<$Functions> {
                static TABLE: $crate::kernel::Table<$Functions> = $crate::kernel::Table::new($rows);
                &TABLE
            }
        }
    };
}

pub(crate) use kernel_table;

/// A ladder of `A`'s rows, all of which this CPU supports.
pub(crate) struct Selection<A>(Ladder, PhantomData<fn() -> A>);

impl<A> Clone for Selection<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A> Copy for Selection<A> {}

impl<A: Kernels> Selection<A> {
    #[inline(always)]
    pub fn fastest() -> Self {
        Self(A::table().default.get_or(|| A::table().fastest()), PhantomData)
    }

    #[inline(always)]
    pub fn new(choice: Choice<'_>) -> Result<Self, Error> {
        match choice {
            Choice::Fastest => Ok(Self::fastest()),
            _ => Ok(Self(A::table().pinned(choice)?, PhantomData)),
        }
    }

    /// The named kernel, with no narrower one below it.
    pub fn alone(name: &str) -> Result<Self, Error> {
        Ok(Self(Ladder::alone(A::ROWS, A::table().top(Choice::Named(name))?), PhantomData))
    }

    /// The same kernels, for another algorithm with the same rows.
    pub fn cast<B: Kernels<Functions = A::Functions>>(self) -> Selection<B> {
        assert!(core::ptr::eq(A::table().rows, B::table().rows));
        Selection(self.0, PhantomData)
    }

    #[inline(always)]
    pub fn rungs(&self) -> Rungs<'_, A::Functions> {
        // SAFETY: every constructor makes the ladder from these rows.
        unsafe { Rungs::new(A::ROWS, &self.0) }
    }

    /// The kernel for long input.
    pub fn kernel(&self) -> Kernel {
        self.rungs().widest().kernel
    }

    /// The union of the rows' layouts.
    #[inline(always)]
    pub fn layouts(&self) -> u8 {
        self.0.layouts()
    }

    /// Whether every row is constant-time.
    #[inline(always)]
    pub fn is_constant_time(&self) -> bool {
        self.0.is_constant_time()
    }
}
