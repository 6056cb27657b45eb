//! Kernels with one fault each, which the checks must find.

use super::abi::keeps_the_abi;
use super::constant_time::{traces_agree, valgrind_is_silent};
use super::subjects::Subject;
use std::hint::black_box;
use widecipher::{Blowfish, KernelSelect};

/// A subject whose kernel runs these instructions, with its 16-byte key at rdi, and rdx bytes of data at rsi.
macro_rules! kernel {
    ($($instruction:literal),*) => {{
        #[unsafe(naked)]
        unsafe extern "sysv64" fn kernel(key: &[u8; 16], data: *mut u8, length: usize) {
            std::arch::naked_asm!("endbr64", $($instruction,)* "ret")
        }
        let mut subject = Subject::new(String::new(), 16, |key| *key.first_chunk::<16>().unwrap());
        subject.add("run", 256, 0, |key: &mut [u8; 16], data| {
            let data = data.into_out();
            // SAFETY: none. The check that gets this kernel contains its fault.
            unsafe { kernel(key, data.as_mut_ptr(), data.len()) }
        });
        subject.batch_bytes = 256;
        subject
    }};
}

#[track_caller]
fn finds(result: Result<(), String>, fault: &str) {
    assert!(result.as_ref().is_err_and(|message| message.contains(fault)), "{result:?}");
}

#[test]
fn a_sound_kernel_passes() {
    let sound = kernel!("mov al, [rdi + 15]", "xor [rsi + rdx - 1], al");
    assert_eq!([keeps_the_abi(&sound, true), traces_agree(&sound)], [Ok(()), Ok(())]);
}

#[test]
fn abi_faults() {
    finds(keeps_the_abi(&kernel!("xor r14d, r14d"), false), "callee-saved");
    finds(keeps_the_abi(&kernel!("sub rsp, 4200", "mov [rsp], rdx", "add rsp, 4200"), false), "skips a page");
    finds(
        keeps_the_abi(&kernel!("sub rsp, 4000", "push rax", "sub rsp, 4000", "add rsp, 8008"), false),
        "too much stack",
    );
    finds(keeps_the_abi(&kernel!("mov [rsp - 64], rdx"), false), "below the stack pointer");
    finds(keeps_the_abi(&kernel!("movdqu xmm9, [rdi]"), true), "vector register");
    finds(keeps_the_abi(&kernel!("push qword ptr [rdi]", "pop rax"), true), "on the stack");
    if !is_x86_feature_detected!("avx") {
        return crate::common::report_skip("the faulty AVX kernels", "this CPU lacks AVX");
    }
    finds(keeps_the_abi(&kernel!("vmovdqu ymm3, [rsi]"), false), "vzeroupper");
    if !is_x86_feature_detected!("avx512f") {
        return crate::common::report_skip("the faulty kernel that leaves a mask", "this CPU lacks AVX-512");
    }
    finds(keeps_the_abi(&kernel!("kmovw k5, [rdi]"), true), "mask register");
}

fn leaky_kernels() -> [(Subject, &'static str); 6] {
    [
        (kernel!("movzx eax, byte ptr [rdi]", "mov al, [rsi + rax]", "mov [rsi], al"), "an address"),
        (kernel!("cmp qword ptr [rsi], 0", "je 2f", "inc rax", "mov [rsi], al", "2:"), "a branch"),
        // One bit of the key, and then one that is the same in a key and its complement.
        (kernel!("test byte ptr [rdi + 5], 16", "jz 2f", "nop", "2:"), "a branch"),
        (kernel!("mov al, [rdi]", "xor al, [rdi + 9]", "test al, 4", "jz 2f", "nop", "2:"), "a branch"),
        (kernel!("movzx ecx, byte ptr [rdi]", "mov rdi, rsi", "rep stosb"), "an address"),
        // The address comes in the middle of straight code.
        (
            kernel!("nop", "movzx eax, byte ptr [rdi]", "add rax, rsi", "nop", "mov al, [rax]", "mov [rsi], al"),
            "an address",
        ),
    ]
}

#[test]
fn timing_faults() {
    leaky_kernels().iter().for_each(|(kernel, fault)| finds(traces_agree(kernel), fault));
    let dividing = kernel!("movzx ecx, byte ptr [rdi]", "inc ecx", "mov eax, 1000", "xor edx, edx", "div ecx");
    finds(traces_agree(&dividing), "depends on a secret");
    // SAFETY: it changes only that register.
    let square = |_: &[u8]| unsafe { std::arch::asm!("pmuludq xmm0, xmm0", out("xmm0") _) };
    finds(traces_agree(&Subject::new(String::new(), 8, square)), "MXCSR");
    if !is_x86_feature_detected!("avx2") {
        return crate::common::report_skip("the faulty kernel that gathers", "this CPU lacks AVX2");
    }
    let gathering =
        kernel!("vpxor xmm0, xmm0, xmm0", "vpcmpeqd xmm1, xmm1, xmm1", "vpgatherdd xmm2, [rsi + xmm0], xmm1");
    finds(traces_agree(&gathering), "gather");
    if !is_x86_feature_detected!("avx512bw") {
        return crate::common::report_skip("the kernels with masked moves", "this CPU lacks AVX-512");
    }
    assert_eq!(traces_agree(&kernel!("kmovw k1, edx", "vmovdqu8 xmm0 {{k1}}, [rsi]")), Ok(()));
    finds(traces_agree(&kernel!("kmovw k1, [rdi]", "vmovdqu8 xmm0 {{k1}}, [rsi]")), "an address");
    let storing = kernel!("vmovdqu xmm0, [rdi]", "vpmovb2m k3, xmm0", "vmovdqu8 [rsi] {{k3}}, xmm0");
    finds(traces_agree(&storing), "an address");
}

#[test]
fn a_timing_fault_at_the_end_of_a_long_set_up() {
    if crate::common::is_quick() || cfg!(debug_assertions) {
        return crate::common::report_skip(
            "tracing calls to their end",
            "it needs a release build, and no WIDECIPHER_QUICK",
        );
    }
    let late = Subject::new(String::new(), 8, |key| {
        let cipher = Blowfish::new_constant_time(key).unwrap();
        (black_box(&cipher).kernel(), black_box(&[0_u8; 256])[usize::from(key[0])])
    });
    finds(traces_agree(&late), "set-up: an address");
}

#[test]
#[ignore = "needs valgrind, as .ci/run gives it"]
fn under_valgrind() {
    leaky_kernels().iter().for_each(|(kernel, fault)| finds(valgrind_is_silent(kernel), fault));
}
