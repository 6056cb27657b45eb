//! Single steps from a signal handler, and a backtrace from there through the interrupted function.

use super::checker::{Frame, Unwind};
use crate::assembly::SYMBOL_PREFIX;
use crate::checks::trace;
use libc::{REG_R12, REG_R13, REG_R14, REG_R15, REG_RBP, REG_RBX, REG_RSP, c_int, c_void};
use object::{Object, ObjectSymbol, SymbolKind};

/// The callee-saved registers, as a signal's context and as DWARF number them.
const IN_CONTEXT: [c_int; 6] = [REG_RBX, REG_RBP, REG_R12, REG_R13, REG_R14, REG_R15];
const IN_DWARF: [c_int; 6] = [3, 6, 12, 13, 14, 15];

const URC_NO_REASON: c_int = 0;
const URC_NORMAL_STOP: c_int = 4;

unsafe extern "C" {
    fn _Unwind_Backtrace(visit: unsafe extern "C" fn(*mut c_void, *mut c_void) -> c_int, walk: *mut c_void) -> c_int;
    fn _Unwind_GetIP(context: *mut c_void) -> u64;
    fn _Unwind_GetCFA(context: *mut c_void) -> u64;
    fn _Unwind_GetGR(context: *mut c_void, register: c_int) -> u64;
}

/// Calls `observe` before each instruction of `work`, while it returns true.
///
/// It can unwind only from the addresses that `will_unwind` takes, since straight code elsewhere runs with one trap.
pub fn single_step(
    work: &mut dyn FnMut(),
    will_unwind: &dyn Fn(u64) -> bool,
    observe: &mut dyn FnMut(Frame, Unwind<'_>) -> bool,
) {
    trace::trace_closely(work, will_unwind, |mut step| {
        let rip = step.instruction.ip();
        let mut read = |index| step.register(index).cast_unsigned();
        let here = Frame { rip, rsp: read(REG_RSP), callee_saved: IN_CONTEXT.map(read) };
        observe(here, &|| caller_of(here.rip))
    });
}

struct Walk {
    interrupted: u64,
    next_is_caller: bool,
    caller: Option<Frame>,
}

fn caller_of(interrupted: u64) -> Option<Frame> {
    unsafe extern "C" fn visit(context: *mut c_void, walk: *mut c_void) -> c_int {
        // SAFETY: the unwinder passes a valid context, and the `Walk` that it was given. It knows every register of
        // the frames beyond a signal's.
        unsafe {
            let (walk, rip) = (&mut *walk.cast::<Walk>(), _Unwind_GetIP(context));
            if walk.next_is_caller {
                let callee_saved = IN_DWARF.map(|register| _Unwind_GetGR(context, register));
                walk.caller = Some(Frame { rip, rsp: _Unwind_GetCFA(context), callee_saved });
                return URC_NORMAL_STOP;
            }
            walk.next_is_caller = rip == walk.interrupted;
            URC_NO_REASON
        }
    }
    let mut walk = Walk { interrupted, next_is_caller: false, caller: None };
    // SAFETY: `visit` takes a `Walk`.
    unsafe { _Unwind_Backtrace(visit, (&raw mut walk).cast()) };
    walk.caller
}

/// The name, less the prefix, and the address of each assembly function in this program.
pub fn linked_functions() -> Vec<(String, u64)> {
    let bytes = std::fs::read("/proc/self/exe").unwrap();
    let program = object::File::parse(&*bytes).unwrap();
    // SAFETY: this only reads what the kernel passed to the process.
    let load_offset = unsafe { libc::getauxval(libc::AT_ENTRY) } - program.entry();
    program
        .symbols()
        .filter(|symbol| symbol.kind() == SymbolKind::Text)
        .filter_map(|symbol| {
            Some((symbol.name().ok()?.strip_prefix(SYMBOL_PREFIX)?.into(), load_offset + symbol.address()))
        })
        .collect()
}
