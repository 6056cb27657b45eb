//! Single steps from a vectored exception handler, and unwinding as Windows does it for exceptions and debuggers.

#[path = "../machine/stretch.rs"]
mod stretch;

use super::checker::{Frame, TRAP_FLAG, Unwind};
use std::cell::Cell;
use std::collections::HashMap;
use std::ptr::null_mut;
use stretch::Stretch;
use windows_sys::Win32::Foundation::{EXCEPTION_BREAKPOINT, EXCEPTION_SINGLE_STEP};
use windows_sys::Win32::System::Diagnostics::Debug::{
    AddVectoredExceptionHandler, CONTEXT, EXCEPTION_CONTINUE_EXECUTION, EXCEPTION_CONTINUE_SEARCH, EXCEPTION_POINTERS,
    RemoveVectoredExceptionHandler, RtlLookupFunctionEntry, RtlVirtualUnwind, UNW_FLAG_NHANDLER,
};

type Observer<'a> = &'a mut dyn FnMut(&mut CONTEXT);

thread_local! {
    static OBSERVER: Cell<*mut Observer<'static>> = const { Cell::new(null_mut()) };
    /// While the copy of a stretch runs, where the original goes on.
    static END_OF_COPY: Cell<Option<u64>> = const { Cell::new(None) };
    static STRETCHES: Cell<HashMap<u64, Stretch>> = Cell::default();
}

/// Calls `observe` while it returns true: before each instruction of `work` that `will_unwind` takes, each branch, and
/// each stretch of straight code between those.
pub fn single_step(
    work: &mut dyn FnMut(),
    will_unwind: &dyn Fn(u64) -> bool,
    observe: &mut dyn FnMut(Frame, Unwind<'_>) -> bool,
) {
    let mut stretches = STRETCHES.take();
    let mut observe: Observer<'_> = &mut |context| {
        let (rip, is_single) = (context.Rip, will_unwind(context.Rip));
        if !observe(frame(context), &|| caller_of(context)) {
            return;
        }
        // SAFETY: the code that is about to run.
        let stretch = (!is_single).then(|| stretches.entry(rip).or_insert_with(|| unsafe { Stretch::at(rip, 1000) }));
        match stretch.and_then(|stretch| Some((stretch.copy?, stretch.end()))) {
            Some((copy, end)) => {
                context.Rip = copy;
                END_OF_COPY.set(Some(end));
            }
            None => context.EFlags |= TRAP_FLAG,
        }
    };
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
    STRETCHES.set(stretches);
}

unsafe extern "system" fn on_exception(exception: *mut EXCEPTION_POINTERS) -> i32 {
    // SAFETY: Windows passes valid records, and `single_step` sets an observer only while it lives.
    let (code, context, observer) = unsafe {
        ((*(*exception).ExceptionRecord).ExceptionCode, &mut *(*exception).ContextRecord, OBSERVER.get().as_mut())
    };
    match (code, END_OF_COPY.take()) {
        (EXCEPTION_SINGLE_STEP, None) => {}
        (EXCEPTION_BREAKPOINT, Some(end)) => context.Rip = end,
        _ => return EXCEPTION_CONTINUE_SEARCH,
    }
    context.EFlags &= !TRAP_FLAG;
    if let Some(observe) = observer {
        observe(context);
    }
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
