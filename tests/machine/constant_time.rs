//! Whatever claims to be constant-time takes the same branches and addresses for any key and data.

use super::memory::Guarded;
use super::subjects::{KEY_BYTES, Subject, check_all};
use super::trace::trace;
use crate::common::{is_quick, random_bytes};
use iced_x86::{Mnemonic, Register};

/// Each instruction's address, and a digest of what else about it could show in its timing.
fn footprint(what: &str, work: &mut dyn FnMut()) -> Result<Vec<(u64, u64)>, String> {
    // Every set-up ends within its limit but Blowfish's, which has a million instructions.
    let limit = match what {
        _ if is_quick() => 8_000,
        "set-up" => 150_000,
        _ if cfg!(debug_assertions) => 8_000,
        _ => 25_000,
    };
    let (mut steps, mut gathers) = (Vec::new(), false);
    trace(work, |mut step| {
        let mut digest = 0_u64;
        for memory in step.memory {
            let address = step.address(memory);
            gathers |= address.is_none();
            digest = digest.rotate_left(21) ^ address.unwrap_or(0);
        }
        if matches!(step.instruction.mnemonic(), Mnemonic::Div | Mnemonic::Idiv) {
            digest ^= step.register(libc::REG_RAX).cast_unsigned();
        }
        // A mask decides which bytes a move touches. Only the C library's copies have one, made from a length.
        let is_move = format!("{:?}", step.instruction.mnemonic()).starts_with("Vmov");
        gathers |= is_move
            && step.instruction.op_mask() != Register::None
            && !step.memory.is_empty()
            && step.instruction.ip().abs_diff(footprint as *const () as u64) < 1 << 30;
        steps.push((step.instruction.ip(), digest));
        steps.len() < limit
    });
    if gathers { Err("it has a gather or a masked move".into()) } else { Ok(steps) }
}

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

pub fn traces_agree(subject: &Subject) -> Result<(), String> {
    let mut memory = [(); 3].map(|()| Guarded::new());
    // The first run fills caches, which later ones only read.
    scenario(subject, &mut memory, &|_| (), &mut |_, work| work());
    let mut runs = Vec::new();
    for seed in std::hint::black_box(0..2) {
        let mut footprints = Vec::new();
        // Zeros against random bytes also catches a shortcut for zero.
        let fill = |secret: &mut [u8]| {
            secret.copy_from_slice(&if seed == 0 { vec![0; secret.len()] } else { random_bytes(seed, secret.len()) })
        };
        scenario(subject, &mut memory, &fill, &mut |what, work| footprints.push((what, footprint(what, work))));
        runs.push(footprints);
    }
    for ((what, first), (_, second)) in runs[0].iter().zip(&runs[1]) {
        let (first, second) = (first.clone()?, second.clone()?);
        if let Some(at) = (0..first.len().max(second.len())).find(|&at| first.get(at) != second.get(at)) {
            let kind = if first.get(at).map(|step| step.0) == second.get(at).map(|step| step.0) {
                "an address"
            } else {
                "a branch"
            };
            return Err(format!("{what}: {kind} depends on a secret, at step {at}"));
        }
    }
    Ok(())
}

#[test]
fn by_single_stepping() {
    check_all(|subject| if subject.is_constant_time { traces_agree(subject) } else { Ok(()) });
}

/// A client request, from valgrind's documented protocol. It gives 0 outside valgrind.
fn valgrind(request: [usize; 6]) -> usize {
    let mut result = 0;
    // SAFETY: the rotations add up to nothing, and the exchange is with itself.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") &request, inout("rdx") result, inout("rdi") 0 => _,
        );
    }
    result
}

/// Memcheck follows the secrets through every instruction, and complains when one decides a branch or an address.
pub fn valgrind_is_silent(subject: &Subject) -> Result<(), String> {
    const RUNNING: usize = 0x1001;
    const COUNT_ERRORS: usize = 0x1201;
    const MAKE_UNDEFINED: usize = 0x4d43_0001;
    assert!(valgrind([RUNNING, 0, 0, 0, 0, 0]) > 0, "run this under valgrind");
    let fill = |secret: &mut [u8]| _ = valgrind([MAKE_UNDEFINED, secret.as_mut_ptr() as usize, secret.len(), 0, 0, 0]);
    let mut result = Ok(());
    scenario(subject, &mut [(); 3].map(|()| Guarded::new()), &fill, &mut |what, work| {
        let before = valgrind([COUNT_ERRORS, 0, 0, 0, 0, 0]);
        work();
        if valgrind([COUNT_ERRORS, 0, 0, 0, 0, 0]) != before {
            result = Err(format!("{what}: a secret decides a branch or an address"));
        }
    });
    result
}

#[test]
#[ignore = "needs valgrind and a release build, as .ci/run gives it"]
fn under_valgrind() {
    check_all(|subject| if subject.is_constant_time { valgrind_is_silent(subject) } else { Ok(()) });
}
