//! The passes in assembly. Each array has an entry for each `Level`.

use super::{CountFn, DoubleFn, SpreadFn, SumFn, XorFn};
use crate::cpu::{Features, Level};
use crate::kernel::abi::{assembly, assembly_fn};

assembly! { files: ["modes/xor.S", "modes/sequences.S"] }

#[inline(always)]
pub(super) fn xor<const BACKWARD: bool>(level: Level) -> XorFn {
    static XOR: [[XorFn; 2]; 3] = [
        [assembly_fn!(xor_forward_sse2), assembly_fn!(xor_backward_sse2)],
        [assembly_fn!(xor_forward_avx2), assembly_fn!(xor_backward_avx2)],
        [assembly_fn!(xor_forward_avx512), assembly_fn!(xor_backward_avx512)],
    ];
    XOR[level as usize][BACKWARD as usize]
}

#[inline(always)]
pub(super) fn sum(level: Level) -> SumFn {
    static SUM: [SumFn; 3] = [assembly_fn!(sum_sse2), assembly_fn!(sum_avx2), assembly_fn!(sum_avx512)];
    SUM[level as usize]
}

#[inline(always)]
pub(in super::super) fn spread(level: Level) -> SpreadFn {
    static SPREAD: [SpreadFn; 3] = [assembly_fn!(spread_sse2), assembly_fn!(spread_avx2), assembly_fn!(spread_avx512)];
    SPREAD[level as usize]
}

#[inline(always)]
pub(in super::super) fn count(level: Level) -> Option<CountFn> {
    static COUNT: [CountFn; 3] = [assembly_fn!(count_sse2), assembly_fn!(count_avx2), assembly_fn!(count_avx512)];
    Some(COUNT[level as usize])
}

#[inline(always)]
pub(in super::super) fn double(level: Level) -> Option<DoubleFn> {
    static DOUBLE: [Option<DoubleFn>; 3] = [None, Some(assembly_fn!(double_avx2)), Some(assembly_fn!(double_avx512))];
    let lacks_multiply = level == Level::Avx512 && !Features::VPCLMULQDQ.are_available();
    DOUBLE[if lacks_multiply { Level::Avx2 } else { level } as usize]
}
