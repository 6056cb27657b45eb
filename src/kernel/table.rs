//! An algorithm's kernels, and a choice among them.

#![allow(unsafe_code)]

use super::costs::{self, ByClass, Listing};
use super::ladder::{Ladder, LadderCache, MAX_ROWS};
use super::plan::{self, Candidate, Plan};
use super::{Error, Kernel, Row, Rungs};
use crate::cpu::{Features, Identity};
use core::marker::PhantomData;

/// Which kernel a caller asks for.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    /// What `new` takes: see [`Selection::by_default`].
    Default,
    ConstantTime,
    /// The quickest, tables included.
    VariableTime,
    Named(&'a str),
}

/// What a table keeps for each of its rows.
pub(crate) struct RowState {
    costs: ByClass,
    /// The ladder that starts at the row when a caller names it.
    pinned: LadderCache,
}

impl RowState {
    pub const fn of_each<F, const COUNT: usize>(rows: &[Row<F>], listing: Listing) -> [Self; COUNT] {
        assert!(COUNT <= MAX_ROWS);
        let mut states = [const { Self { costs: [[0; 2]; _], pinned: LadderCache::new() } }; COUNT];
        let mut index = 0;
        while index < COUNT {
            states[index].costs = costs::listed(listing, rows[index].kernel.name());
            index += 1;
        }
        states
    }
}

/// Rows, with one named `portable`, their costs, and the ladders that have been made from them on this CPU.
pub(crate) struct Table<F: 'static> {
    rows: &'static [Row<F>],
    states: &'static [RowState],
    constant_time: LadderCache,
    variable_time: LadderCache,
}

impl<F> Table<F> {
    pub const fn new(rows: &'static [Row<F>], states: &'static [RowState]) -> Self {
        Self { rows, states, constant_time: LadderCache::new(), variable_time: LadderCache::new() }
    }

    /// The index of the named row, which this CPU supports.
    fn named(&self, name: &str) -> Result<usize, Error> {
        match self.rows.iter().map(|row| row.kernel).enumerate().find(|(_, kernel)| kernel.name() == name) {
            Some((index, kernel)) if kernel.is_supported() => Ok(index),
            Some((_, kernel)) => Err(Error::UnsupportedKernel(kernel)),
            None => Err(Error::UnknownKernel),
        }
    }

    /// The rows that `is_allowed` passes, with their costs on `cpu`, at the start of `room`.
    fn candidates<'a>(
        &self,
        cpu: Identity,
        room: &'a mut [Candidate; MAX_ROWS],
        is_allowed: &dyn Fn(&Row<F>) -> bool,
    ) -> &'a [Candidate] {
        let mut count = 0;
        for (index, row) in self.rows.iter().enumerate() {
            if is_allowed(row) {
                let (width, cost) =
                    (row.kernel.width() as u32, costs::on(cpu, &self.states[index].costs, row.uses_zmm));
                room[count] = Candidate { index: index as u8, width, cost, takes_any_count: row.takes_any_count };
                count += 1;
            }
        }
        &room[..count]
    }

    /// The ladder for a CPU with these `features`, among which there is a row that suits `choice`.
    #[cold]
    fn ladder_on(&self, cpu: Identity, features: Features, choice: Choice<'_>) -> Ladder {
        Ladder::new(self.rows, &self.plan_on(cpu, features, choice))
    }

    fn plan_on(&self, cpu: Identity, features: Features, choice: Choice<'_>) -> Plan {
        let mut room = [Candidate::default(); MAX_ROWS];
        let has_better = self.rows.iter().any(|row| !row.is_last_resort && features.contains(row.kernel.features));
        let suited = self.candidates(cpu, &mut room, &|row| match choice {
            Choice::Named(name) => row.kernel.name() == name,
            _ if (row.is_last_resort && has_better) || !features.contains(row.kernel.features) => false,
            Choice::VariableTime => true,
            Choice::Default | Choice::ConstantTime => row.kernel.is_constant_time(),
        });
        let first = *plan::for_long_input(suited).expect("a row suits the choice");
        let top = &self.rows[usize::from(first.index)];
        let stays_constant_time = top.kernel.is_constant_time() && !matches!(choice, Choice::VariableTime);
        // A caller who names a kernel may be avoiding wider vectors.
        let level = if let Choice::Named(_) = choice { top.kernel.features } else { features }.level();
        let may_go_below = |row: &Row<F>| {
            features.contains(row.kernel.features)
                && row.kernel.features.level() <= level
                && !(top.has_own_tails || row.has_own_tails)
                && (row.kernel.is_constant_time() || !stays_constant_time)
                && (top.is_last_resort || !row.is_last_resort)
        };
        // The rows below must not clash with each other either, so the first that needs the room decides.
        let mut rows = [top].into_iter().chain(self.rows.iter().filter(|row| may_go_below(row)));
        let displaced = rows.find(|row| row.displaced_layouts != 0).map_or(0, |row| row.displaced_layouts);
        let lower = self.candidates(cpu, &mut room, &|row| may_go_below(row) && row.layouts & displaced == 0);
        plan::below(&first, lower)
    }

    /// The names on the ladder that a CPU would get, from the top.
    #[cfg(all(test, x86_64_kernels))]
    pub fn names_on(&self, cpu: Identity, features: Features, choice: Choice<'_>) -> [&'static str; super::RUNGS] {
        let ladder = self.ladder_on(cpu, features, choice);
        core::array::from_fn(|rung| self.rows[ladder.index(rung)].kernel.name())
    }

    #[cold]
    pub(super) fn ladder(&self, choice: Choice<'_>) -> Ladder {
        self.ladder_on(Identity::detect(), Features::available(), choice)
    }

    fn pinned(&self, name: &str) -> Result<Ladder, Error> {
        Ok(self.states[self.named(name)?].pinned.get_or(|| self.ladder(Choice::Named(name))))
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

    /// Whether a constant-time row needs no CPU feature.
    const IS_CONSTANT_TIME_EVERYWHERE: bool = {
        let (mut rows, mut is_found) = (Self::ROWS, false);
        while let [row, rest @ ..] = rows {
            is_found |= row.kernel.is_constant_time() && Features::NONE.contains(row.kernel.features);
            rows = rest;
        }
        is_found
    };

    fn table() -> &'static Table<Self::Functions>;
}

/// Gives an algorithm its [`Table`]. `rows` come from a `static`, and `costs` names the algorithm in `costs/`, in capitals.
macro_rules! kernel_table {
    (algorithm: $Algorithm:ty, functions: $Functions:ty, rows: $rows:expr, costs: $COSTS:ident $(,)?) => {
        #[allow(unsafe_code)]
        // SAFETY: both are made from the same rows.
        unsafe impl $crate::kernel::Kernels for $Algorithm {
            type Functions = $Functions;
            const ROWS: &'static [$crate::kernel::Row<$Functions>] = $rows;

            #[inline(always)]
            fn table() -> &'static $crate::kernel::Table<$Functions> {
                use $crate::kernel::{RowState, Table};
                static STATES: [RowState; $rows.len()] = RowState::of_each($rows, $crate::kernel::costs::$COSTS);
                static TABLE: Table<$Functions> = Table::new($rows, &STATES);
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
    /// Constant-time, unless the algorithm cannot be or the program is built with `--cfg widecipher_variable_time`.
    #[inline(always)]
    pub fn by_default() -> Self {
        if const { A::IS_CONSTANT_TIME_EVERYWHERE && !cfg!(widecipher_variable_time) } {
            Self::cached(&A::table().constant_time, Choice::ConstantTime)
        } else {
            Self::cached(&A::table().variable_time, Choice::VariableTime)
        }
    }

    #[inline(always)]
    pub fn new(choice: Choice<'_>) -> Result<Self, Error> {
        match choice {
            Choice::Default => Ok(Self::by_default()),
            Choice::ConstantTime if A::IS_CONSTANT_TIME_EVERYWHERE => {
                Ok(Self::cached(&A::table().constant_time, choice))
            }
            Choice::ConstantTime => {
                Err(Error::NotConstantTime("every kernel that this CPU can run looks up tables by secret indices"))
            }
            Choice::VariableTime => Ok(Self::cached(&A::table().variable_time, choice)),
            Choice::Named(name) => Ok(Self(A::table().pinned(name)?, PhantomData)),
        }
    }

    /// `cache` is the table's own for this choice, which a row suits on every CPU.
    #[inline(always)]
    fn cached(cache: &LadderCache, choice: Choice<'_>) -> Self {
        Self(cache.get_or(|| A::table().ladder(choice)), PhantomData)
    }

    /// The named kernel, with no narrower one below it.
    pub fn alone(name: &str) -> Result<Self, Error> {
        Ok(Self(Ladder::alone(A::ROWS, A::table().named(name)?), PhantomData))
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

    /// That kernel, and then the algorithm's others.
    pub fn kernels(&self) -> impl Iterator<Item = Kernel> + use<A> {
        let first = self.kernel();
        [first].into_iter().chain(A::ROWS.iter().map(|row| row.kernel).filter(move |kernel| *kernel != first))
    }

    /// The cycles that this CPU's costs give for 1, 2 and more blocks, up to a batch of the kernel for long input.
    #[cfg(feature = "hash")]
    pub fn cycles(self) -> impl Iterator<Item = u32> {
        let (cpu, table) = (Identity::detect(), A::table());
        let cycles_of = move |share: super::ladder::Share<A::Functions>| {
            let (_, state) = table.rows.iter().zip(table.states).find(|(row, _)| row.kernel == share.row.kernel)?;
            let cost = costs::on(cpu, &state.costs, share.row.uses_zmm);
            Some(cost.fixed + cost.batch * share.count.div_ceil(share.row.kernel.width()) as u32)
        };
        (1..=self.kernel().width()).map(move |count| self.rungs().shares(count).filter_map(cycles_of).sum())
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
