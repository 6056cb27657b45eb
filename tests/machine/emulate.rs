//! The branches and stack instructions that the trace carries out itself, since a trap takes microseconds.

use iced_x86::{ConditionCode, Instruction, Mnemonic, OpKind, Register};
use libc::*;

/// The place of a 64-bit general register in a signal's context.
pub fn slot(register: Register) -> usize {
    const ORDER: [c_int; 16] = [
        REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI, REG_R8, REG_R9, REG_R10, REG_R11,
        REG_R12, REG_R13, REG_R14, REG_R15,
    ];
    ORDER[register.number()] as usize
}

fn is_taken(condition: ConditionCode, flags: i64) -> Option<bool> {
    let [carry, zero, sign, overflow] = [0, 6, 7, 11].map(|bit| flags >> bit & 1 == 1);
    Some(match condition {
        ConditionCode::e => zero,
        ConditionCode::ne => !zero,
        ConditionCode::b => carry,
        ConditionCode::ae => !carry,
        ConditionCode::be => carry || zero,
        ConditionCode::a => !carry && !zero,
        ConditionCode::l => sign != overflow,
        ConditionCode::ge => sign == overflow,
        _ => return None,
    })
}

/// Does what `instruction` would, and gives the address of the next. `None` leaves it to the CPU.
///
/// # Safety
/// The instruction is about to run, with these `registers`, and the caller is on another stack.
pub unsafe fn emulate(instruction: &Instruction, registers: &mut [i64; 23]) -> Option<u64> {
    let (next, stack) = (instruction.next_ip(), registers[REG_RSP as usize] as *mut u64);
    let register = Some(instruction.op0_register()).filter(|register| register.is_gpr64()).map(slot);
    let operand = match instruction.op0_kind() {
        OpKind::NearBranch64 => Some(instruction.near_branch64()),
        _ => register.map(|slot| registers[slot].cast_unsigned()),
    };
    let mut push = |value: u64| {
        // SAFETY: the caller's promise; the instruction would write the same.
        unsafe { stack.sub(1).write(value) };
        registers[REG_RSP as usize] -= 8;
    };
    match (instruction.mnemonic(), operand) {
        (Mnemonic::Jmp, target) => target,
        (Mnemonic::Call, Some(target)) => {
            push(next);
            Some(target)
        }
        (Mnemonic::Push, Some(value)) => {
            push(value);
            Some(next)
        }
        (Mnemonic::Pop, Some(_)) | (Mnemonic::Ret, None) => {
            // SAFETY: the instruction would read the same.
            let value = unsafe { stack.read() };
            registers[REG_RSP as usize] += 8;
            let Some(slot) = register else { return Some(value) };
            registers[slot] = value.cast_signed();
            Some(next)
        }
        (_, Some(target)) if instruction.is_jcc_short_or_near() => {
            Some(if is_taken(instruction.condition_code(), registers[REG_EFL as usize])? { target } else { next })
        }
        _ => None,
    }
}
