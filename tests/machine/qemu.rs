//! A call's footprint on AArch64, from qemu with the plugin `dev/qemu-trace`.

use super::constant_time::{Footprint, traces_agree};
use super::subjects::Subject;
use std::hint::black_box;
use std::io::Read;
use std::os::fd::AsRawFd;
use widecipher::cipher::BlockCipherEncrypt;
use widecipher::{Cast5, KernelSelect};

/// One step, with a digest of all the branches and one of all the addresses.
#[inline(never)]
pub fn footprint(work: &mut dyn FnMut()) -> Result<Footprint, String> {
    const MARK: libc::c_long = 0x7763;
    let (mut reader, writer) = std::io::pipe().unwrap();
    // SAFETY: no system has this call, so only the plugin sees it.
    let mark = || unsafe { libc::syscall(MARK, writer.as_raw_fd()) };
    mark();
    work();
    mark();
    drop(writer);
    let mut answers = [0; 32];
    reader.read_exact(&mut answers).map_err(|_| "qemu's plugin is not loaded")?;
    let digest = |index: usize| u64::from_le_bytes(answers.as_chunks().0[index]);
    Ok(vec![(digest(2), digest(3))])
}

#[test]
#[ignore = "needs qemu with its plugin, as .ci/other-architectures gives it"]
fn timing_faults_by_tracing() {
    let fault = |subject: Subject| traces_agree(&subject).unwrap_err();
    let branching = Subject::new(String::new(), 8, |key| (key[5] & 16 != 0).then(|| black_box(1)));
    assert!(fault(branching).starts_with("set-up: a branch"));

    // Only the rounds leak here.
    let mut indexing = Subject::new(String::new(), 8, |_| Cast5::with_kernel(&[0; 16], "portable").unwrap());
    indexing.add("encrypt", 8, 0, |cipher: &mut Cast5, data| cipher.encrypt_blocks_inout(data.into_chunks().0));
    assert!(fault(indexing).starts_with("encrypt: an address"));

    // A vector's load, at the end of a long call.
    let late = Subject::new(String::new(), 8, |key| {
        black_box(widecipher::Blowfish::new_constant_time(key).unwrap());
        // SAFETY: sixteen bytes within the array.
        black_box(unsafe { std::arch::aarch64::vld1q_u8(black_box(&[0; 272])[usize::from(key[0])..].as_ptr()) });
    });
    assert!(fault(late).starts_with("set-up: an address"));
}
