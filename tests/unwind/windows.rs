//! Single steps from a vectored exception handler, and unwinding as Windows does it for exceptions and debuggers.

use super::checker::{Frame, TRAP_FLAG, Unwind};
use std::cell::Cell;
use std::ptr::null_mut;
use windows_sys::Win32::Foundation::EXCEPTION_SINGLE_STEP;
use windows_sys::Win32::System::Diagnostics::Debug::{
    AddVectoredExceptionHandler, CONTEXT, EXCEPTION_CONTINUE_EXECUTION, EXCEPTION_CONTINUE_SEARCH, EXCEPTION_POINTERS,
    RemoveVectoredExceptionHandler, RtlLookupFunctionEntry, RtlVirtualUnwind, UNW_FLAG_NHANDLER,
};

type Observer<'a> = &'a mut dyn FnMut(Frame, Unwind<'_>) -> bool;

thread_local! {
    static OBSERVER: Cell<*mut Observer<'static>> = const { Cell::new(null_mut()) };
}

/// Calls `observe` before each instruction of `work`, while it returns true.
pub fn single_step(work: &mut dyn FnMut(), _will_unwind: &dyn Fn(u64) -> bool, mut observe: Observer<'_>) {
    // SAFETY: the handler has the right signature, and its observer outlives the steps.
    unsafe {
        let handler = AddVectoredExceptionHandler(1, Some(on_exception));
        assert!(!handler.is_null());
        OBSERVER.set((&raw mut observe).cast());
        std::arch::asm!("pushfq", "or qword ptr [rsp], {}", "popfq", const TRAP_FLAG);
        work();
        // The handler sets the flag after each step, so it is the one that must stop.
        OBSERVER.set(null_mut());
        std::arch::asm!("nop", "nop");
        RemoveVectoredExceptionHandler(handler);
    }
}

unsafe extern "system" fn on_exception(exception: *mut EXCEPTION_POINTERS) -> i32 {
    // SAFETY: Windows passes valid records, and `single_step` sets an observer only while it lives.
    let (code, context, observer) = unsafe {
        ((*(*exception).ExceptionRecord).ExceptionCode, &mut *(*exception).ContextRecord, OBSERVER.get().as_mut())
    };
    if code != EXCEPTION_SINGLE_STEP {
        return EXCEPTION_CONTINUE_SEARCH;
    }
    let goes_on = observer.is_some_and(|observe| observe(frame(context), &|| caller_of(context)));
    context.EFlags = if goes_on { context.EFlags | TRAP_FLAG } else { context.EFlags & !TRAP_FLAG };
    EXCEPTION_CONTINUE_EXECUTION
}

fn frame(context: &CONTEXT) -> Frame {
    let callee_saved = [context.Rbx, context.Rbp, context.R12, context.R13, context.R14, context.R15];
    Frame { rip: context.Rip, rsp: context.Rsp, callee_saved }
}

fn caller_of(context: &CONTEXT) -> Option<Frame> {
    /// Windows wants this alignment, which the binding does not declare.
    #[repr(align(16))]
    struct Aligned(CONTEXT);

    let (Aligned(copy), rip) = (&mut Aligned(*context), context.Rip);
    let (mut base, mut handler_data, mut establisher) = (0, null_mut(), 0);
    // SAFETY: the context is that of this thread, whose stack is still as it was.
    unsafe {
        let entry = RtlLookupFunctionEntry(rip, &mut base, null_mut()).as_ref()?;
        RtlVirtualUnwind(UNW_FLAG_NHANDLER, base, rip, entry, copy, &mut handler_data, &mut establisher, null_mut());
    }
    Some(frame(copy))
}
