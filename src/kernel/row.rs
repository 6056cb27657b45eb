//! One line of an algorithm's table of kernels.

use super::Kernel;
use crate::cpu::Tuning;

/// A kernel with its entry points `F`, which are those of a block cipher, a stream cipher or a hash.
pub(crate) struct Row<F> {
    pub kernel: Kernel,
    pub costs: Costs,
    pub functions: F,
    /// Whether the functions take a partial batch, so that the engine need not pad it.
    pub takes_any_count: bool,
    /// Whether only `with_kernel` may select it.
    pub is_by_name_only: bool,
    /// What it asks of key set-up, as seven bits that the algorithm defines.
    pub layouts: u8,
}

/// Core cycles. The break-even counts between kernels follow from these.
///
/// They were measured on a Zen 3. Those of AVX-512 and GFNI kernels are estimates, except for the stream ciphers',
/// which are from a Zen 4 unless a row says otherwise.
#[derive(Clone, Copy)]
pub(crate) struct Costs {
    /// For a call with one batch.
    pub batch: u32,
    /// The same, measured on a Zen 5. Either all of an algorithm's rows have this, or none.
    pub zen5_batch: Option<u32>,
    /// What a partial batch takes beyond that.
    pub padding: u32,
}

impl Costs {
    pub fn batch_on(self, tuning: Tuning) -> u32 {
        match tuning {
            Tuning::Generic => self.batch,
            Tuning::Zen5 => self.zen5_batch.unwrap_or(self.batch),
        }
    }
}

pub(crate) enum Timing {
    /// It branches on no secret, and indexes memory by none.
    Constant,
    /// It indexes tables by secrets.
    Variable,
}

/// A [`Row`]. `cycles`, `zen5` and `padding` are its [`Costs`], and `reads` its layouts.
macro_rules! row {
    (
        name: $name:literal, width: $width:literal, features: [$($feature:ident),*], timing: $timing:ident,
        cycles: $cycles:literal, $(zen5: $zen5:literal,)? $(padding: $padding:literal,)?
        $(any_count: $any_count:literal,)? $(by_name_only: $by_name_only:literal,)? $(reads: $layouts:expr,)?
        functions: $functions:expr $(,)?
    ) => {
        $crate::kernel::Row {
            kernel: $crate::kernel::Kernel::new(
                $name,
                $width,
                $crate::cpu::Features::NONE$(.with($crate::cpu::Features::$feature))*,
                $crate::kernel::Timing::$timing,
            ),
            costs: $crate::kernel::Costs {
                batch: $cycles,
                zen5_batch: [$(Some($zen5),)? None][0],
                padding: 0 $(+ $padding)?,
            },
            functions: $functions,
            takes_any_count: matches!($width, 1) $(|| $any_count)?,
            is_by_name_only: false $(|| $by_name_only)?,
            layouts: 0 $(| $layouts)?,
        }
    };
}

pub(crate) use row;
