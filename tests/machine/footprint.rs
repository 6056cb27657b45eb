//! A call's footprint on x86-64, from the trap flag.

use super::constant_time::Footprint;
use super::trace::trace;
use crate::common::is_quick;
use crate::timing_list::depends_on_mxcsr;
use iced_x86::Mnemonic;

pub fn footprint(work: &mut dyn FnMut()) -> Result<Footprint, String> {
    let limit = if is_quick() || cfg!(debug_assertions) { 8_000 } else { usize::MAX };
    let (mut steps, mut gathers, mut multiplies, mut is_in_assembly) = (Vec::new(), false, false, false);
    trace(work, |mut step| {
        let mut digest = 0_u64;
        for memory in step.memory {
            let address = step.address(memory);
            gathers |= address.is_none();
            digest = digest.rotate_left(21) ^ address.unwrap_or(0);
        }
        if matches!(step.instruction.mnemonic(), Mnemonic::Div | Mnemonic::Idiv) {
            digest ^= step.register(libc::REG_RAX).cast_unsigned() ^ step.first_operand().rotate_left(32);
        }
        if step.instruction.is_string_instruction() && step.instruction.has_rep_prefix() {
            digest ^= step.register(libc::REG_RCX).cast_unsigned();
        }
        digest ^= step.moved().unwrap_or(0);
        // Assembly starts with `endbr64`, and `symbols.rs` checks it. Compiled code never sets MXCSR.
        match step.instruction.mnemonic() {
            Mnemonic::Endbr64 => is_in_assembly = true,
            Mnemonic::Ret => is_in_assembly = false,
            _ => multiplies |= !is_in_assembly && depends_on_mxcsr(step.instruction),
        }
        steps.push((step.instruction.ip(), digest));
        steps.len() < limit
    });
    match (gathers, multiplies) {
        (true, _) => Err("it has a gather".into()),
        (_, true) => Err("compiled code multiplies vectors, whose time may depend on MXCSR".into()),
        _ => Ok(steps),
    }
}
