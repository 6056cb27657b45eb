//! One line of an algorithm's table of kernels.

use super::Kernel;

/// A kernel with its entry points `F`, which are those of a block cipher, a stream cipher or a hash.
#[repr(C)]
pub(crate) struct Row<F> {
    pub kernel: Kernel,
    /// Whether the functions take a partial batch, so that the engine need not pad it.
    pub takes_any_count: bool,
    /// Whether a partial batch costs only its share of a whole one. Such a row is the only rung of its ladder.
    pub has_own_tails: bool,
    /// Whether every second batch of a call takes little more than half the time. The width is then a power of two.
    pub pairs_batches: bool,
    /// Whether it computes in 512-bit registers, for which some CPUs lower their clock.
    pub uses_zmm: bool,
    /// Whether it is avoided at any cost, even by `new_variable_time`, if the CPU runs a row without this mark.
    pub is_last_resort: bool,
    /// What it asks of key set-up, as bits that the algorithm defines.
    pub layouts: u8,
    /// Layouts that would need the same room in the schedule as its own. No row that reads one goes below it.
    pub displaced_layouts: u8,
    pub functions: F,
}

/// What the rows lend to key set-up: the first of the `functions` that has its bit in `layouts`, and that this CPU supports.
#[cfg(x86_64_kernels)]
#[inline(always)]
pub(crate) fn lent_function<F>(functions: &[(u8, crate::cpu::Features, F)], layouts: u8) -> Option<&F> {
    let found = functions.iter().find(|(layout, features, _)| layouts & layout != 0 && features.are_available());
    found.map(|(.., function)| function)
}

pub(crate) enum Timing {
    /// It branches on no secret, and indexes memory by none.
    Constant,
    /// It indexes tables by secrets.
    Variable,
}

/// A [`Row`]. `reads` is its layouts. Its costs are in `costs/`, under its name.
macro_rules! row {
    (
        name: $name:literal, width: $width:literal, features: [$($feature:ident),*], timing: $timing:ident,
        $(zmm: $zmm:literal,)? $(pairs: $pairs:literal,)? $(any_count: $any_count:literal,)?
        $(own_tails: $own_tails:literal,)? $(last_resort: $last_resort:literal,)? $(reads: $layouts:expr,)?
        $(displaces: $displaced:expr,)?
        functions: $functions:expr $(,)?
    ) => {
        $crate::kernel::Row {
            kernel: $crate::kernel::Kernel::new(
                $name,
                $width,
                $crate::cpu::Features::NONE$(.with($crate::cpu::Features::$feature))*,
                $crate::kernel::Timing::$timing,
            ),
            functions: $functions,
            takes_any_count: matches!($width, 1) $(|| $any_count)? $(|| $own_tails)?,
            has_own_tails: false $(|| $own_tails)?,
            pairs_batches: false $(|| $pairs)?,
            uses_zmm: false $(|| $zmm)?,
            is_last_resort: false $(|| $last_resort)?,
            layouts: 0 $(| $layouts)?,
            displaced_layouts: 0 $(| $displaced)?,
        }
    };
}

pub(crate) use row;
