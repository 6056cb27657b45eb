//! Compares what the unwinder says with what the caller had when it made the call.

use super::system::single_step;
use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

pub const TRAP_FLAG: u32 = 0x100;

/// Every assembly function that Rust calls begins with it, and Rust does not emit it.
const ENDBR64: [u8; 4] = [0xf3, 0x0f, 0x1e, 0xfa];

/// The opcode of `call_function`.
const CALL: u8 = 0xe8;

/// The registers that an unwinder must recover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub rip: u64,
    pub rsp: u64,
    /// rbx, rbp, and r12 to r15.
    pub callee_saved: [u64; 6],
}

/// Unwinds one frame, from the instruction that is about to run. `None` means that it has no unwind data.
pub type Unwind<'a> = &'a dyn Fn() -> Option<Frame>;

#[derive(Default)]
pub struct Checker {
    /// The addresses of the instructions that have been unwound from.
    pub checked: HashSet<u64>,
    /// How often Rust has called assembly.
    pub calls: usize,
}

impl Checker {
    /// Unwinds from each instruction of assembly that `work` runs.
    ///
    /// Single steps are slow, so a function that this checker has been through runs at full speed.
    pub fn check(&mut self, work: &mut dyn FnMut()) -> Result<(), String> {
        let _only_user_of_return_address = TRACING.lock().unwrap_or_else(PoisonError::into_inner);
        let (calls, checked) = (RefCell::new(Vec::<(u64, Frame)>::new()), RefCell::new(&mut self.checked));
        let is_new_assembly =
            |address| (!calls.borrow().is_empty() || starts_assembly(address)) && !checked.borrow().contains(&address);
        let (mut previous, mut fault) = (0, None);
        single_step(work, &is_new_assembly, &mut |here, unwind| {
            let (mut calls, mut checked) = (calls.borrow_mut(), checked.borrow_mut());
            calls.retain(|(_, caller)| here.rsp < caller.rsp);
            // SAFETY: the instruction that has just run, in assembly.
            let is_inner_call = !calls.is_empty() && unsafe { *(previous as *const u8) } == CALL;
            previous = here.rip;
            if is_inner_call || (calls.is_empty() && starts_assembly(here.rip)) {
                self.calls += usize::from(!is_inner_call);
                // SAFETY: at a function's first instruction, the stack pointer points at the return address.
                let return_address = unsafe { &mut *(here.rsp as *mut u64) };
                if checked.contains(&here.rip) {
                    RETURN_ADDRESS
                        .store(std::mem::replace(return_address, resume_stepping as *const () as u64), Relaxed);
                    return false;
                }
                calls.push((here.rip, Frame { rip: *return_address, rsp: here.rsp + 8, ..here }));
            }
            if let Some(&(entry, caller)) = calls.last()
                && checked.insert(here.rip)
            {
                let offset = here.rip.wrapping_sub(entry).cast_signed();
                fault = compare(unwind(), caller).err().map(|fault| format!("{offset} bytes from the entry, {fault}"));
            }
            fault.is_none()
        });
        fault.map_or(Ok(()), Err)
    }
}

fn compare(unwound: Option<Frame>, caller: Frame) -> Result<(), String> {
    match unwound {
        None => Err("there is no unwind data".into()),
        Some(frame) if frame == caller => Ok(()),
        Some(frame) => {
            let lost = if (frame.rip, frame.rsp) == (caller.rip, caller.rsp) { "a register" } else { "the caller" };
            Err(format!("the unwinder loses {lost}: it finds {frame:x?}, not {caller:x?}"))
        }
    }
}

fn starts_assembly(address: u64) -> bool {
    // The system's functions may begin with `endbr64` too, but lie far from this program.
    let is_ours = address.abs_diff(starts_assembly as *const () as u64) < 1 << 27;
    // SAFETY: the code that is about to run, which more of the program follows.
    is_ours && unsafe { *(address as *const [u8; 4]) } == ENDBR64
}

static TRACING: Mutex<()> = Mutex::new(());
static RETURN_ADDRESS: AtomicU64 = AtomicU64::new(0);

/// A function that ran at full speed returns here, and this goes on to its caller with the trap flag set.
#[unsafe(naked)]
unsafe extern "sysv64" fn resume_stepping() {
    std::arch::naked_asm!(
        "push qword ptr [rip + {}]",
        "pushfq",
        "or qword ptr [rsp], {}",
        "popfq",
        "ret",
        sym RETURN_ADDRESS,
        const TRAP_FLAG,
    )
}
