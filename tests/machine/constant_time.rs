//! Whatever claims to be constant-time takes the same branches and addresses for any key and data.

use super::memory::Guarded;
#[cfg(aarch64_kernels)]
use super::qemu::footprint;
use super::subjects::{KEY_BYTES, Subject, all, check_each, defaults};
use crate::common::{is_quick, random_bytes};
#[cfg(x86_64_kernels)]
use {super::footprint::footprint, super::valgrind};

/// Each step's address, and a digest of what else about it could show in its timing.
pub type Footprint = Vec<(u64, u64)>;

/// Calls `visit(what, work)` for the set-up and each operation, with secrets from `fill`, always at the same addresses.
fn scenario(
    subject: &Subject,
    memory: &mut [Guarded; 3],
    fill: &dyn Fn(&mut [u8]),
    visit: &mut dyn FnMut(&'static str, &mut dyn FnMut()),
) {
    let [instance, key, data] = memory;
    let (place, key) = (instance.bytes(subject.size, false).as_mut_ptr(), key.bytes(KEY_BYTES, false));
    fill(key);
    visit("set-up", &mut || (subject.set_up)(key, place));
    for operation in &subject.operations {
        for length in subject.lengths(operation) {
            let data = data.bytes(length, false);
            fill(data);
            visit(operation.name, &mut || (operation.run)(place, (&mut *data).into()));
        }
    }
}

/// Secrets come in pairs that differ in every bit, and the first is zeros, which catches a shortcut for those. So a
/// branch on a bit of the input always shows, and one on a bit that is computed from it escapes once in 2^(count - 1).
fn fill_with_secret(number: u64, secret: &mut [u8]) {
    let pair = if number < 2 { vec![0; secret.len()] } else { random_bytes(number / 2, secret.len()) };
    secret.iter_mut().zip(pair).for_each(|(byte, value)| *byte = if number % 2 == 1 { !value } else { value });
}

/// A call with more instructions than this, such as Blowfish's set-up, is traced with only the first two secrets.
const LONG_CALL: usize = 1_000_000;

pub fn traces_agree(subject: &Subject) -> Result<(), String> {
    let mut memory = [(); 3].map(|()| Guarded::new());
    // The first run fills caches, which later ones only read.
    scenario(subject, &mut memory, &|_| (), &mut |_, work| work());
    let (mut references, mut result) = (Vec::<Footprint>::new(), Ok(()));
    for number in std::hint::black_box(0..if is_quick() { 4 } else { 8 }) {
        let mut calls = 0..;
        scenario(subject, &mut memory, &|secret| fill_with_secret(number, secret), &mut |what, work| {
            let reference = references.get(calls.next().unwrap());
            if result.is_err() || (number >= 2 && reference.is_some_and(|steps| steps.len() > LONG_CALL)) {
                return work();
            }
            result = match (footprint(work), reference) {
                (Ok(steps), Some(reference)) => compare(&steps, reference).map_err(|fault| format!("{what}: {fault}")),
                (first, _) => first.map(|steps| references.push(steps)),
            };
        });
    }
    result
}

fn compare(first: &Footprint, second: &Footprint) -> Result<(), String> {
    let Some(at) = (0..first.len().max(second.len())).find(|&at| first.get(at) != second.get(at)) else {
        return Ok(());
    };
    let is_same_instruction = first.get(at).map(|step| step.0) == second.get(at).map(|step| step.0);
    Err(format!("{} depends on a secret, at step {at}", if is_same_instruction { "an address" } else { "a branch" }))
}

fn check_claims(mut subjects: Vec<Subject>, check: fn(&Subject) -> Result<(), String>) {
    subjects.retain(|subject| subject.is_constant_time);
    assert!(!subjects.is_empty());
    check_each(subjects, check);
}

#[test]
#[cfg_attr(aarch64_kernels, ignore = "needs qemu with its plugin, as .ci/other-architectures gives it")]
fn kernels_by_tracing() {
    check_claims(all(), traces_agree);
}

#[test]
#[cfg_attr(aarch64_kernels, ignore = "needs qemu with its plugin, as .ci/other-architectures gives it")]
fn defaults_by_tracing() {
    check_claims(defaults(), traces_agree);
}

/// Memcheck follows the secrets through every instruction, and complains when one decides a branch or an address.
#[cfg(x86_64_kernels)]
pub fn valgrind_is_silent(subject: &Subject) -> Result<(), String> {
    let mut result = Ok(());
    scenario(subject, &mut [(); 3].map(|()| Guarded::new()), &valgrind::mark_secret, &mut |what, work| {
        if !super::authenticated::VERDICTS.contains(&what) && valgrind::complains_of(work) {
            result = Err(format!("{what}: a secret decides a branch or an address"));
        }
    });
    result
}

#[cfg(x86_64_kernels)]
#[test]
#[ignore = "needs valgrind and a release build, as .ci/run gives it"]
fn kernels_under_valgrind() {
    check_claims(all(), valgrind_is_silent);
}

#[cfg(x86_64_kernels)]
#[test]
#[ignore = "needs valgrind and a release build, as .ci/run gives it"]
fn defaults_under_valgrind() {
    check_claims(defaults(), valgrind_is_silent);
}
