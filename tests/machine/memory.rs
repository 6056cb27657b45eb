//! No access outside a buffer or an instance, and nothing secret left in a dropped one.

use super::subjects::{KEY_BYTES, Subject, check_all};
use crate::common::algorithms::{each_block_cipher, entries};
use crate::common::{is_quick, random_bytes};
use widecipher::cipher::{Array, BlockModeDecrypt, BlockModeEncrypt, InOutBuf, KeyIvInit, StreamCipher};
use widecipher::modes::{BlockCipher, Ctr64BE, cbc, cfb};

const PAGE: usize = 4096;
const ROOM: usize = 8 * PAGE;

/// Zeroed memory between two unmapped pages.
pub struct Guarded(*mut u8);

impl Guarded {
    pub fn new() -> Self {
        // SAFETY: a fresh mapping, of which all but the ends is made accessible.
        unsafe {
            let start = libc::mmap(
                std::ptr::null_mut(),
                ROOM + 2 * PAGE,
                libc::PROT_NONE,
                libc::MAP_PRIVATE | libc::MAP_ANONYMOUS,
                -1,
                0,
            );
            assert_ne!(start, libc::MAP_FAILED);
            assert_eq!(libc::mprotect(start.add(PAGE), ROOM, libc::PROT_READ | libc::PROT_WRITE), 0);
            Self(start.add(PAGE).cast())
        }
    }

    /// `length` bytes that touch the first guard, or the last.
    pub fn bytes(&mut self, length: usize, at_end: bool) -> &mut [u8] {
        // SAFETY: the accessible part of the mapping.
        let room = unsafe { std::slice::from_raw_parts_mut(self.0, ROOM) };
        if at_end { &mut room[ROOM - length..] } else { &mut room[..length] }
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        // SAFETY: the mapping that `new` made.
        unsafe { libc::munmap(self.0.sub(PAGE).cast(), ROOM + 2 * PAGE) };
    }
}

/// Runs the subject against the guards in a child process, so that a fault is a result.
pub fn stays_in_bounds(subject: &Subject) -> Result<(), String> {
    let (key, [mut instance, mut input, mut output]) = (random_bytes(1, KEY_BYTES), [(); 3].map(|()| Guarded::new()));
    let mut status = 0;
    // SAFETY: the child takes no lock, since no subject allocates, and leaves by `_exit`.
    unsafe {
        let child = libc::fork();
        if child != 0 {
            assert_eq!(libc::waitpid(child, &mut status, 0), child);
            return if status == 0 { Ok(()) } else { Err(format!("it ended with wait status {status}")) };
        }
        libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
    }
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        for at_end in [false, true] {
            let place = instance.bytes(subject.size, at_end).as_mut_ptr();
            (subject.set_up)(&key, place);
            for operation in &subject.operations {
                let stride = operation.unit.max(if is_quick() { 53 } else { 7 }).next_multiple_of(operation.unit);
                for length in (operation.minimum.max(operation.unit)..2 * subject.batch_bytes + 150).step_by(stride) {
                    (operation.run)(place, input.bytes(length, at_end).into());
                    (operation.run)(
                        place,
                        InOutBuf::new(input.bytes(length, at_end), output.bytes(length, at_end)).unwrap(),
                    );
                }
            }
        }
    }));
    // SAFETY: this ends only the child.
    unsafe { libc::_exit(result.is_err().into()) }
}

/// After use and drop, two sets of secrets that differ in every bit must leave the same bytes.
pub fn wipes_on_drop(subject: &Subject) -> Result<(), String> {
    let (mut instance, operation) = (Guarded::new(), &subject.operations[0]);
    let instance = instance.bytes(subject.size, false);
    let (mut secrets, mut runs) =
        (vec![0; KEY_BYTES + operation.minimum.max(37).next_multiple_of(operation.unit)], Vec::new());
    // Padding holds whatever was on the stack, so the first run is there to make that the same for the other two.
    for flip in std::hint::black_box([0, 0, 0xff]) {
        fastrand::Rng::with_seed(1).fill(&mut secrets);
        secrets.iter_mut().for_each(|byte| *byte ^= flip);
        let (key, data) = secrets.split_at_mut(KEY_BYTES);
        (subject.set_up)(key, instance.as_mut_ptr());
        (operation.run)(instance.as_mut_ptr(), data.into());
        let alive = instance.to_vec();
        // SAFETY: `set_up` made it.
        unsafe { (subject.drop)(instance.as_mut_ptr()) };
        runs.push((alive, instance.to_vec()));
    }
    assert_ne!(runs[1].0, runs[2].0, "{} holds no secret", subject.name);
    match runs[1].1.iter().zip(&runs[2].1).position(|(first, second)| first != second) {
        Some(at) => Err(format!("byte {at} of {} still depends on the key", subject.size)),
        None => Ok(()),
    }
}

/// CTR, CBC and CFB with a cipher of their own, which the other subjects only borrow.
fn owning_modes<C: BlockCipher>() -> [Subject; 7] {
    fn mode<M: KeyIvInit + 'static>(unit: usize, run: fn(&mut M, &mut [u8])) -> Subject {
        let make = |key: &[u8]| M::new(key[..M::key_size()].try_into().unwrap(), &Default::default());
        let mut subject = Subject::new(std::any::type_name::<M>().into(), 0, make);
        subject.add("run", unit, 0, move |mode: &mut M, data| run(mode, data.into_out()));
        subject
    }
    fn encrypt<M: BlockModeEncrypt>(mode: &mut M, data: &mut [u8]) {
        mode.encrypt_blocks(Array::slice_as_chunks_mut(data).0);
    }
    fn decrypt<M: BlockModeDecrypt>(mode: &mut M, data: &mut [u8]) {
        mode.decrypt_blocks(Array::slice_as_chunks_mut(data).0);
    }
    [
        mode(1, Ctr64BE::<C>::apply_keystream),
        mode::<cbc::Encryptor<C>>(16, encrypt),
        mode::<cbc::Decryptor<C>>(16, decrypt),
        mode::<cfb::Encryptor<C>>(16, encrypt),
        mode::<cfb::Decryptor<C>>(16, decrypt),
        mode(1, cfb::BufEncryptor::<C>::encrypt),
        mode(1, cfb::BufDecryptor::<C>::decrypt),
    ]
}

#[test]
fn guard_pages() {
    check_all(stays_in_bounds);
}

#[test]
#[cfg_attr(not(feature = "zeroize"), ignore = "needs the zeroize feature")]
fn dropping_wipes() {
    check_all(wipes_on_drop);
    macro_rules! check {
        (id: $id:ident, type: $Type:ty, role: Lead, $($rest:tt)*) => {
            owning_modes::<$Type>().iter().for_each(|mode| assert_eq!(wipes_on_drop(mode), Ok(()), "{}", mode.name));
        };
        ($($other:tt)*) => {};
    }
    each_block_cipher!(check);
}

#[test]
fn no_instance_exceeds_16_kib() {
    entries().iter().for_each(|entry| assert!(entry.size <= 16 << 10, "{}", entry.id));
}
