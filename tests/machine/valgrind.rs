//! Has valgrind's memcheck follow secrets, by telling it that they are undefined.

/// A client request, from valgrind's documented protocol. It gives 0 outside valgrind.
fn request(arguments: [usize; 6]) -> usize {
    let mut result = 0;
    // SAFETY: the rotations add up to nothing, and the exchange is with itself.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") &arguments, inout("rdx") result, inout("rdi") 0 => _,
        );
    }
    result
}

pub fn mark_secret(secret: &mut [u8]) {
    const MAKE_UNDEFINED: usize = 0x4d43_0001;
    request([MAKE_UNDEFINED, secret.as_mut_ptr() as usize, secret.len(), 0, 0, 0]);
}

/// Whether a secret decides a branch or an address in `work`.
pub fn complains_of(work: &mut dyn FnMut()) -> bool {
    const RUNNING: usize = 0x1001;
    const COUNT_ERRORS: usize = 0x1201;
    assert!(request([RUNNING, 0, 0, 0, 0, 0]) > 0, "run this under valgrind");
    let before = request([COUNT_ERRORS, 0, 0, 0, 0, 0]);
    work();
    request([COUNT_ERRORS, 0, 0, 0, 0, 0]) != before
}
