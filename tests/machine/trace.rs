//! Tracing with the trap flag, which sees every instruction on any CPU, emulated ones included.
//!
//! A trap for each would take minutes, so straight code runs in stretches, and the commonest branches are emulated.

#![allow(dead_code, reason = "each program uses a part")]

#[path = "emulate.rs"]
mod emulate;
#[path = "stretch.rs"]
mod stretch;

use emulate::{emulate, slot};
use iced_x86::{Instruction, Register, UsedMemory};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::{Once, OnceLock};
use stretch::{Stretch, mask_of_move};

const TRAP_FLAG: i64 = 0x100;

/// The machine just before an instruction. Within a [`Stretch`], only its addresses, the mask of a move
/// and the stack pointer are current.
pub struct Step<'a> {
    pub instruction: &'a Instruction,
    pub memory: &'a [UsedMemory],
    pub context: &'a mut libc::mcontext_t,
}

impl Step<'_> {
    pub fn register(&mut self, index: libc::c_int) -> &mut i64 {
        &mut self.context.gregs[index as usize]
    }

    /// The value of an operand in a general register or in memory, such as a divisor.
    pub fn first_operand(&self) -> u64 {
        let register = self.instruction.op0_register();
        let (bytes, size) = match self.memory.first() {
            None => ((&raw const self.context.gregs[slot(register.full_register())]).cast::<u8>(), register.size()),
            Some(memory) => (self.address(memory).unwrap_or(0) as *const u8, memory.memory_size().size()),
        };
        let mut value = [0; 8];
        // SAFETY: the instruction is about to read the same.
        unsafe { bytes.copy_to(value.as_mut_ptr(), size.min(8)) };
        u64::from_le_bytes(value)
    }

    /// `count` pieces of the XSAVE area in the signal's frame, from `offset`.
    pub fn saved_state(&self, offset: usize, count: usize) -> Vec<u128> {
        // SAFETY: Linux saves that area when the CPU has AVX, and otherwise its first 512 bytes.
        unsafe { std::slice::from_raw_parts(self.context.fpregs.cast::<u8>().add(offset).cast(), count).to_vec() }
    }

    /// The same for a component that AVX or AVX-512 adds. One that is not in use is zero.
    pub fn component(&self, index: usize, count: usize) -> Vec<u128> {
        static OFFSETS: OnceLock<[usize; 8]> = OnceLock::new();
        #[allow(unused_unsafe, reason = "it is safe in newer versions of Rust")]
        // SAFETY: every x86-64 CPU has CPUID.
        let offset = |index: usize| unsafe { std::arch::x86_64::__cpuid_count(13, index as u32) }.ebx as usize;
        match is_x86_feature_detected!("avx") && self.saved_state(512, 1)[0] >> index & 1 == 1 {
            true => self.saved_state(OFFSETS.get_or_init(|| std::array::from_fn(offset))[index], count),
            false => vec![0; count],
        }
    }

    /// The mask registers.
    pub fn masks(&self) -> [u64; 8] {
        let pairs = self.component(5, 4);
        std::array::from_fn(|number| (pairs[number / 2] >> (number % 2 * 64)) as u64)
    }

    /// The bytes or words of its memory that a masked move touches.
    pub fn moved(&self) -> Option<u64> {
        mask_of_move(self.instruction).map(|mask| self.masks()[mask.number()])
    }

    /// `None` for a gather or a scatter, whose addresses are in a vector.
    pub fn address(&self, memory: &UsedMemory) -> Option<u64> {
        memory.virtual_address(0, |register: Register, _, _| match register.full_register() {
            full if full.is_gpr64() => Some(self.context.gregs[slot(full)] as u64),
            full if full.is_segment_register() => Some(0),
            _ => None,
        })
    }
}

type Handler<'a> = &'a mut dyn FnMut(&mut libc::mcontext_t);

thread_local! {
    static HANDLER: Cell<*mut Handler<'static>> = const { Cell::new(std::ptr::null_mut()) };
    static STRETCHES: RefCell<HashMap<(u64, bool), Stretch>> = RefCell::default();
}

extern "C" fn on_trap(_: libc::c_int, _: *mut libc::siginfo_t, context: *mut libc::c_void) {
    // SAFETY: only `trace` sets the trap flag, and its handler outlives that. The kernel passes a valid context.
    unsafe { (*HANDLER.get())(&mut (*context.cast::<libc::ucontext_t>()).uc_mcontext) };
}

/// Calls `observe` before each instruction of `work`, until it returns false.
///
/// `observe` runs in a signal handler, so it must not panic, and `work` must not allocate.
pub fn trace(work: &mut dyn FnMut(), observe: impl FnMut(Step<'_>) -> bool) {
    trace_closely(work, |_| false, observe);
}

/// Asks `is_single` about the address at which each stretch would start. If it says so, that one instruction is a step
/// with the whole state of the machine, which is far slower.
pub fn trace_closely(
    work: &mut dyn FnMut(),
    is_single: impl Fn(u64) -> bool,
    mut observe: impl FnMut(Step<'_>) -> bool,
) {
    static INSTALL: Once = Once::new();
    // SAFETY: a zeroed `sigaction` is valid, and the handler has the signature that `SA_SIGINFO` needs.
    INSTALL.call_once(|| unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (on_trap as *const () as usize, libc::SA_SIGINFO | libc::SA_ONSTACK);
        assert_eq!(libc::sigaction(libc::SIGTRAP, &action, std::ptr::null_mut()), 0);
    });

    let (mut stretches, mut end_of_copy) = (STRETCHES.take(), None);
    let mut handler = |context: &mut libc::mcontext_t| {
        const RIP: usize = libc::REG_RIP as usize;
        const FLAGS: usize = libc::REG_EFL as usize;
        // The `popfq` that clears the flag traps once more.
        if end_of_copy.is_none() && context.gregs[FLAGS] & TRAP_FLAG == 0 {
            return;
        }
        context.gregs[FLAGS] &= !TRAP_FLAG;
        let mut next = Some(end_of_copy.take().unwrap_or(context.gregs[RIP].cast_unsigned()));
        while let Some(address) = next.take() {
            context.gregs[RIP] = address.cast_signed();
            let is_single = is_single(address);
            // SAFETY: the code that is about to run.
            let stretch = stretches
                .entry((address, is_single))
                .or_insert_with(|| unsafe { Stretch::at(address, if is_single { 1 } else { 1000 }) });
            if !stretch.instructions.iter().all(|(instruction, memory)| observe(Step { instruction, memory, context }))
            {
                return;
            }
            if is_single {
                break;
            }
            if let Some(copy) = stretch.copy {
                (context.gregs[RIP], end_of_copy) = (copy.cast_signed(), Some(stretch.end()));
                return;
            }
            // SAFETY: it is about to run, and this handler has its own stack.
            next = unsafe { emulate(&stretch.instructions[0].0, &mut context.gregs) };
        }
        context.gregs[FLAGS] |= TRAP_FLAG;
    };
    let mut handler: Handler<'_> = &mut handler;
    HANDLER.set((&raw mut handler).cast());

    // The handler gets its own stack, so that the traced one holds only what `work` put there.
    let mut stack = Vec::<u8>::with_capacity(1 << 20);
    let own = libc::stack_t { ss_sp: stack.as_mut_ptr().cast(), ss_flags: 0, ss_size: stack.capacity() };
    let mut previous = own;
    // SAFETY: the stack outlives its use, and the handler is ready for the traps.
    unsafe {
        assert_eq!(libc::sigaltstack(&own, &mut previous), 0);
        std::arch::asm!("pushfq", "or qword ptr [rsp], {}", "popfq", const TRAP_FLAG);
        work();
        std::arch::asm!("pushfq", "and qword ptr [rsp], {}", "popfq", const !TRAP_FLAG);
        libc::sigaltstack(&previous, std::ptr::null_mut());
    }
    STRETCHES.set(stretches);
}

/// The addresses of the instructions that `work` runs.
pub fn instructions(work: &mut dyn FnMut()) -> Vec<u64> {
    let mut addresses = Vec::new();
    trace(work, |step| {
        addresses.push(step.instruction.ip());
        true
    });
    addresses
}
