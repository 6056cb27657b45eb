//! The kernels' calling convention, and how assembly comes into a table.

/// Gives a Rust function, or a function pointer type, the kernels' calling convention: System V on every x86-64 OS.
#[cfg(x86_64_kernels)]
macro_rules! kernel_abi {
    (fn $($signature:tt)*) => { unsafe extern "sysv64" fn $($signature)* };
    ($(#[$meta:meta])* unsafe fn $($rest:tt)*) => { $(#[$meta])* unsafe extern "sysv64" fn $($rest)* };
}

#[cfg(not(x86_64_kernels))]
macro_rules! kernel_abi {
    (fn $($signature:tt)*) => { unsafe fn $($signature)* };
    ($(#[$meta:meta])* unsafe fn $($rest:tt)*) => { $(#[$meta])* unsafe fn $($rest)* };
}

/// Defines a type of pointer to a kernel, with at most six integer arguments. Its field is private, so that every
/// call goes through `invoke`.
macro_rules! entry_point {
    (
        $(#[$meta:meta])*
        $vis:vis struct $Name:ident $(<$($T:ident),+>)? = fn($($argument:ident: $Type:ty),+ $(,)?) $(-> $Result:ty)?;
    ) => {
        $(#[$meta])*
        #[repr(transparent)]
        $vis struct $Name$(<$($T),+>)?($crate::kernel::abi::kernel_abi!(fn($($Type),+) $(-> $Result)?));

        impl$(<$($T),+>)? Copy for $Name$(<$($T),+>)? {}

        impl$(<$($T),+>)? Clone for $Name$(<$($T),+>)? {
            #[inline(always)]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl$(<$($T),+>)? $Name$(<$($T),+>)? {
            #[allow(dead_code, reason = "some have only kernels in assembly")]
            pub const fn new(function: $crate::kernel::abi::kernel_abi!(fn($($Type),+) $(-> $Result)?)) -> Self {
                Self(function)
            }

            /// # Safety
            /// This CPU has the kernel's features, and the arguments keep the contract of this type.
            #[inline(always)]
            pub unsafe fn invoke(self, $($argument: $Type),+) $(-> $Result)? {
                cfg_if::cfg_if! {
                    if #[cfg(all(x86_64_kernels, windows))] {
                        // Under Control Flow Guard, LLVM miscompiles an indirect System V call, but not a direct one.
                        // A call from `asm!` would avoid that too, but lose the `vzeroupper` that LLVM puts before it.
                        #[unsafe(naked)]
                        unsafe extern "sysv64" fn jump$(<$($T),+>)?(
                            function: $Name$(<$($T),+>)?, $($argument: $Type),+
                        ) $(-> $Result)? {
                            core::arch::naked_asm!(
                                "mov rax, rdi", "mov rdi, rsi", "mov rsi, rdx", "mov rdx, rcx", "mov rcx, r8",
                                "mov r8, r9", "mov r9, [rsp + 8]", "jmp rax",
                            )
                        }
                        // SAFETY: the caller's promise. `jump` moves each argument down by one, and goes to the kernel.
                        unsafe { jump(self, $($argument),+) }
                    } else {
                        // SAFETY: the caller's promise.
                        unsafe { (self.0)($($argument),+) }
                    }
                }
            }
        }
    };
}

pub(crate) use {entry_point, kernel_abi};

/// An entry point from a function in intrinsics, which takes at most `frames` bytes of stack when it is optimised. The
/// table that holds it promises the function's features, and that it keeps the entry point's contract.
#[cfg(aarch64_kernels)]
macro_rules! intrinsics_fn {
    ($EntryPoint:ident, $function:expr, ($($argument:ident),+), frames: $frames:expr) => {
        $EntryPoint::new(|$($argument),+| {
            // SAFETY: only `invoke` can call this, and its caller promises the rest.
            $crate::cpu::without_residue::<{ $frames }>(move || unsafe { $function($($argument),+) })
        })
    };
}

#[cfg(aarch64_kernels)]
pub(crate) use intrinsics_fn;

/// Assembles files under `asm/`, which read each operand as `{name}`. Every operand must be used by one of them.
///
/// In an optimised build LLVM parses a `global_asm!` about eight times, to list its symbols for ThinLTO, and an `asm!`
/// once. So the text goes in a function that nothing calls. Only ELF lets unwind data open inside another function's.
#[cfg(x86_64_kernels)]
macro_rules! assembly {
    (files: [$($file:literal),+ $(,)?] $(, operands: { $($operands:tt)+ })? $(,)?) => {
        #[cfg(elf_kernels)]
        #[allow(named_asm_labels, binary_asm_labels, reason = "without a caller there is no second copy")]
        const _: () = {
            #[used]
            static ASSEMBLY_CARRIER: fn() = assembly_carrier;

            fn assembly_carrier() {
                // SAFETY: everything goes to sections of its own, and no instruction into this function.
                unsafe {
                    core::arch::asm!(
                        ".pushsection .text",
                        $(include_str!(concat!(env!("OUT_DIR"), "/asm/", $file)),)+
                        ".popsection",
                        options(att_syntax),
                        $($($operands)+)?
                    );
                }
            }
        };

        #[cfg(not(elf_kernels))]
        core::arch::global_asm!(
            $(include_str!(concat!(env!("OUT_DIR"), "/asm/", $file)),)+
            options(att_syntax),
            $($($operands)+)?
        );
    };
}

/// The assembly function whose name is these parts joined by `_`, as whichever entry point the context wants.
///
/// Use it in a `static` only: a Rust `dylib` does not export the symbol, so inlined code could not reach it.
#[cfg(x86_64_kernels)]
macro_rules! assembly_fn {
    ($stem:ident $(, $suffix:ident)?) => {{
        unsafe extern "sysv64" {
            #[link_name = concat!(env!("WIDECIPHER_SYMBOL_PREFIX"), stringify!($stem) $(, "_", stringify!($suffix))?)]
            fn function();
        }
        #[allow(clippy::missing_transmute_annotations)]
        // SAFETY: an entry point is a function pointer, and the table that holds this one promises its signature.
        let pointer = unsafe { core::mem::transmute(function as unsafe extern "sysv64" fn()) };
        pointer
    }};
}

#[cfg(x86_64_kernels)]
pub(crate) use {assembly, assembly_fn};
