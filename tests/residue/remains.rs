//! What a piece of work leaves behind. It runs twice, on secrets that differ in every bit, so whatever else differs
//! afterwards came from them.

use super::arch::{NOT_REGISTERS, copy_stack, watch_registers};
use std::hint::black_box;

const STACK: usize = 160 << 10;
const PAGE: usize = 4096;
const KEY_BYTES: usize = 144;

/// It gets a key, and data to change.
pub type Work<'a> = &'a dyn Fn(&[u8], &mut [u8]);

/// Every vector and mask register.
#[repr(align(64))]
pub struct Registers(pub [u8; 4096]);

#[derive(Debug)]
pub struct Remains {
    /// The most bytes in a row that depend on the secrets.
    pub on_the_stack: usize,
    pub in_registers: usize,
    /// Whether the stack or a register holds eight bytes in a row from the first 32 of the key.
    pub has_the_key: bool,
}

/// Zeroes the stack below the caller's frame, and gives its lowest address.
#[inline(never)]
fn fresh_stack() -> usize {
    black_box(&mut [0_u8; STACK + 8192]).as_ptr().expose_provenance()
}

/// The gap keeps what the work leaves clear of the frames that will copy it. A later call from here would overwrite that.
#[inline(never)]
fn run(work: Work<'_>, key: &[u8], data: &mut [u8], registers: &mut Registers) {
    black_box(&mut [0_u8; 8192 + 512]);
    watch_registers(|| work(key, data), registers);
}

/// A run ends at two equal bytes, since one in 256 is equal by chance.
fn longest_difference(first: &[u8], second: &[u8]) -> usize {
    let (mut longest, mut start, mut last) = (0, 0, None);
    for at in (0..first.len()).filter(|&at| first[at] != second[at]) {
        if last.is_none_or(|last| at > last + 2) {
            start = at;
        }
        (last, longest) = (Some(at), longest.max(at + 1 - start));
    }
    longest
}

/// The stack and the registers.
type Snapshot = (Vec<u8>, Vec<u8>);

/// The last run's secrets, and what each of the last two left.
fn snapshots(length: usize, work: Work<'_>) -> (Vec<u8>, [Snapshot; 2]) {
    let (mut secrets, mut registers) = (vec![0; KEY_BYTES + length], Box::new(Registers([0; 4096])));
    let mut results = Vec::new();
    // The first run fills caches, which the others only read.
    for flip in black_box([0, 0, 0xff]) {
        fastrand::Rng::with_seed(1).fill(&mut secrets);
        secrets.iter_mut().for_each(|byte| *byte ^= flip);
        let ((key, data), mut stack) = (secrets.split_at_mut(KEY_BYTES), vec![0; STACK]);
        registers.0.fill(0);
        let bottom = fresh_stack();
        run(work, key, data, &mut registers);
        // SAFETY: this thread's stack, which nothing uses so far below the stack pointer.
        unsafe { copy_stack(bottom, &mut stack) };
        registers.0[NOT_REGISTERS].fill(0);
        results.push((stack, registers.0.to_vec()));
    }
    // Unoptimised or emulated, searching the stack that no run reached would take most of the time.
    let pages = |stack: &[u8]| stack.chunks(PAGE).take_while(|page| *page == [0; PAGE]).count();
    let unused = results.iter().map(|(stack, _)| pages(stack)).min().unwrap();
    assert!(unused > 0, "the work went deeper than this check looks");
    results.iter_mut().for_each(|(stack, _)| drop(stack.drain(..unused * PAGE)));
    (secrets, results.split_off(1).try_into().unwrap())
}

/// Whether the work leaves these bytes on the stack.
#[cfg(feature = "zeroize")]
pub fn leaves(bytes: &[u8], length: usize, work: Work<'_>) -> bool {
    let (_, [_, (stack, _)]) = snapshots(length, work);
    stack.windows(bytes.len()).any(|window| window == bytes)
}

pub fn remains(length: usize, work: Work<'_>) -> Remains {
    let (secrets, [first, second]) = snapshots(length, work);
    let pieces: std::collections::HashSet<_> = secrets[..32].windows(8).collect();
    Remains {
        has_the_key: second
            .0
            .windows(8)
            .chain(second.1.windows(8))
            .any(|bytes| bytes[0] != 0 && pieces.contains(bytes)),
        on_the_stack: longest_difference(&first.0, &second.0),
        in_registers: longest_difference(&first.1, &second.1),
    }
}

#[test]
fn a_careless_copy_is_found() {
    let silent = remains(0, &|key, _| _ = black_box(key));
    assert_eq!((silent.on_the_stack, silent.in_registers, silent.has_the_key), (0, 0, false));
    let copied = remains(0, &|key, _| _ = black_box(&{ *key.first_chunk::<16>().unwrap() }));
    assert!(copied.on_the_stack >= 16 && copied.has_the_key);
}
