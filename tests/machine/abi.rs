//! What an assembly function must leave as it found it, and how much stack it may take.
//!
//! Each begins with `endbr64`, which Rust does not emit. There the trace puts canaries in the callee-saved registers
//! and clears the stack, and at the return it looks at what is left.

use super::memory::Guarded;
use super::subjects::{KEY_BYTES, Subject, check_all};
use super::trace::{Step, trace};
use crate::common::random_bytes;
use iced_x86::Mnemonic;
use libc::{REG_R12, REG_R13, REG_R14, REG_R15, REG_RBP, REG_RBX, REG_RSP};

/// The figures that docs/security.md states.
const MAX_KERNEL_STACK: i64 = 4608;
const MAX_CALL_STACK: i64 = if cfg!(feature = "zeroize") { 20 << 10 } else { 12 << 10 };
const MAX_XTS_STACK: i64 = if cfg!(feature = "zeroize") { MAX_CALL_STACK } else { 14 << 10 };

const CALLEE_SAVED: [libc::c_int; 6] = [REG_RBX, REG_RBP, REG_R12, REG_R13, REG_R14, REG_R15];
const CANARY: i64 = 0x5ca1_ab1e_ca4a_4700;
const PAGE: i64 = 4096;

/// The vector registers in a signal frame: xmm, then the parts that AVX and AVX-512 add.
#[derive(Clone, PartialEq)]
struct Vectors {
    low: Vec<u128>,
    upper_halves: Vec<u128>,
    masks: Vec<u128>,
}

impl Vectors {
    fn read(step: &Step<'_>) -> Self {
        Self {
            low: [step.saved_state(160, 16), step.component(7, 64)].concat(),
            upper_halves: [step.component(2, 16), step.component(6, 32)].concat(),
            // One for each register, since a kernel may leave some alone.
            masks: step.masks().map(u128::from).into(),
        }
    }
}

/// One call in progress.
struct Call {
    entry: i64,
    lowest: i64,
    /// The lowest address that it has touched in order.
    probed: i64,
    saved: [i64; 6],
    vectors: Vectors,
}

impl Call {
    fn enter(step: &mut Step<'_>) -> Self {
        let entry = *step.register(REG_RSP);
        // SAFETY: nothing lives below the stack pointer at the start of a function.
        unsafe { ((entry - 2 * MAX_KERNEL_STACK) as *mut u8).write_bytes(0, 2 * MAX_KERNEL_STACK as usize) };
        let saved = CALLEE_SAVED.map(|index| std::mem::replace(step.register(index), CANARY + i64::from(index)));
        Self { entry, lowest: entry, probed: entry, saved, vectors: Vectors::read(step) }
    }

    fn step(&mut self, step: &mut Step<'_>) -> Result<(), String> {
        self.lowest = self.lowest.min(*step.register(REG_RSP));
        let stack = self.entry - 4 * MAX_KERNEL_STACK..self.probed;
        for address in step.memory.iter().filter_map(|memory| step.address(memory)).map(u64::cast_signed) {
            if stack.contains(&address) {
                check(self.probed - address <= PAGE, "it skips a page of stack")?;
                check(address >= self.lowest - 8, "it uses memory below the stack pointer")?;
                self.probed = address;
            }
        }
        Ok(())
    }

    fn leave(&self, step: &mut Step<'_>, wipes: bool) -> Result<(), String> {
        let canaries = CALLEE_SAVED.map(|index| CANARY + i64::from(index));
        let found: [i64; 6] =
            std::array::from_fn(|at| std::mem::replace(step.register(CALLEE_SAVED[at]), self.saved[at]));
        check(found == canaries, "it clobbers a callee-saved register")?;
        check(self.entry - self.lowest <= MAX_KERNEL_STACK, "it takes too much stack")?;
        let is_clean = |after: &[u128], before: &[u128]| {
            after.iter().zip(before).all(|(after, before)| *after == 0 || after == before)
        };
        let vectors = Vectors::read(step);
        check(is_clean(&vectors.upper_halves, &self.vectors.upper_halves), "it lacks a vzeroupper")?;
        if wipes {
            check(is_clean(&vectors.low, &self.vectors.low), "it leaves data in a vector register")?;
            check(is_clean(&vectors.masks, &self.vectors.masks), "it leaves data in a mask register")?;
            // SAFETY: the stack that the call just used.
            let frame = unsafe {
                std::slice::from_raw_parts(self.lowest as *const i64, (self.entry - self.lowest) as usize / 8)
            };
            // A kernel that calls a function of its own leaves the return address.
            let is_harmless = |word: &i64| *word == 0 || canaries.contains(word) || is_ours(word.cast_unsigned());
            check(frame.iter().all(is_harmless), "it leaves data on the stack")?;
        }
        Ok(())
    }
}

/// Whether an address is in this program. The C library's functions may begin with `endbr64` too, but lie far from it.
fn is_ours(address: u64) -> bool {
    address.abs_diff(is_ours as *const () as u64) < 1 << 30
}

fn check(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.into()) }
}

/// Checks each call into assembly among the first `limit` instructions of `work`. Returns the stack that they take.
fn check_calls(work: &mut dyn FnMut(), limit: usize, wipes: bool) -> Result<i64, String> {
    let (mut call, mut result, mut steps, mut span) = (None::<Call>, Ok(()), 0, None::<(i64, i64)>);
    trace(work, |mut step| {
        let pointer = *step.register(REG_RSP);
        span = Some(span.map_or((pointer, pointer), |(top, bottom)| (top, bottom.min(pointer))));
        if call.is_none() && step.instruction.mnemonic() == Mnemonic::Endbr64 && is_ours(step.instruction.ip()) {
            call = Some(Call::enter(&mut step));
        }
        let outcome = match call.take_if(|call| pointer > call.entry) {
            Some(call) => call.leave(&mut step, wipes),
            None => call.as_mut().map_or(Ok(()), |call| call.step(&mut step)),
        };
        if result.is_ok() {
            result = outcome;
        }
        steps += 1;
        call.is_some() || steps < limit
    });
    result.map(|()| span.map_or(0, |(top, bottom)| top - bottom))
}

pub fn keeps_the_abi(subject: &Subject, wipes: bool) -> Result<(), String> {
    let (key, mut instance) = (random_bytes(1, KEY_BYTES), Guarded::new());
    let limit = if crate::common::is_quick() { 1000 } else { 6000 };
    let most_stack = if subject.name.starts_with("XTS") { MAX_XTS_STACK } else { MAX_CALL_STACK };
    let most_stack = most_stack + if subject.name.contains("GCM-SIV") { subject.size as i64 } else { 0 };
    let place = instance.bytes(subject.size, false).as_mut_ptr();
    check_calls(&mut || (subject.set_up)(&key, place), limit, wipes).map_err(|fault| format!("set-up: {fault}"))?;
    for operation in &subject.operations {
        for length in subject.lengths(operation).into_iter().rev().take(2) {
            let mut data = random_bytes(2, length);
            let stack = check_calls(&mut || (operation.run)(place, data.as_mut_slice().into()), limit, wipes);
            let stack = stack.map_err(|fault| format!("{}: {fault}", operation.name))?;
            check(
                cfg!(debug_assertions) || stack <= most_stack,
                &format!("{} takes {stack} bytes of stack", operation.name),
            )?;
        }
    }
    Ok(())
}

#[test]
fn registers_and_stack() {
    if !cfg!(feature = "zeroize") {
        crate::common::report_skip("the search for secrets that kernels leave behind", "it needs the zeroize feature");
    }
    check_all(|subject| keeps_the_abi(subject, cfg!(feature = "zeroize")));
}
