//! A plugin for qemu's user mode, which digests the branches and addresses of a call for `tests/machine/qemu.rs`.
//!
//! A thread makes the unknown system call `MARK` before and after the call. Each time, the plugin writes that thread's
//! two digests to the descriptor in the first argument, and starts them anew.

use std::cell::Cell;
use std::ffi::{c_int, c_uint, c_void};

const MARK: i64 = 0x7763;

type Opaque = *mut c_void;
type OnSystemCall = extern "C" fn(u64, c_uint, i64, u64, u64, u64, u64, u64, u64, u64, u64);

const NO_REGISTERS: c_int = 0;
const READS_AND_WRITES: c_int = 3;

unsafe extern "C" {
    safe fn qemu_plugin_register_vcpu_tb_trans_cb(id: u64, callback: extern "C" fn(u64, Opaque));
    safe fn qemu_plugin_register_vcpu_syscall_cb(id: u64, callback: OnSystemCall);
    fn qemu_plugin_register_vcpu_tb_exec_cb(
        block: Opaque,
        callback: extern "C" fn(c_uint, u64),
        flags: c_int,
        data: u64,
    );
    fn qemu_plugin_register_vcpu_mem_cb(
        instruction: Opaque,
        callback: extern "C" fn(c_uint, u32, u64, u64),
        flags: c_int,
        accesses: c_int,
        data: u64,
    );
    fn qemu_plugin_tb_vaddr(block: Opaque) -> u64;
    fn qemu_plugin_tb_n_insns(block: Opaque) -> usize;
    fn qemu_plugin_tb_get_insn(block: Opaque, index: usize) -> Opaque;
    fn write(descriptor: c_int, bytes: *const [u64; 2], count: usize) -> isize;
}

thread_local! {
    static BRANCHES: Cell<u64> = const { Cell::new(0) };
    static ADDRESSES: Cell<u64> = const { Cell::new(0) };
}

fn absorb(digest: &Cell<u64>, value: u64) {
    digest.set((digest.get() ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29));
}

extern "C" fn on_block(_cpu: c_uint, start: u64) {
    BRANCHES.with(|digest| absorb(digest, start));
}

extern "C" fn on_access(_cpu: c_uint, _kind: u32, address: u64, _data: u64) {
    ADDRESSES.with(|digest| absorb(digest, address));
}

extern "C" fn on_translation(_id: u64, block: Opaque) {
    // SAFETY: qemu's own block, during its translation.
    unsafe {
        qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, NO_REGISTERS, qemu_plugin_tb_vaddr(block));
        for index in 0..qemu_plugin_tb_n_insns(block) {
            let instruction = qemu_plugin_tb_get_insn(block, index);
            qemu_plugin_register_vcpu_mem_cb(instruction, on_access, NO_REGISTERS, READS_AND_WRITES, 0);
        }
    }
}

extern "C" fn on_system_call(
    _: u64,
    _: c_uint,
    number: i64,
    first: u64,
    _: u64,
    _: u64,
    _: u64,
    _: u64,
    _: u64,
    _: u64,
    _: u64,
) {
    if number == MARK {
        // SAFETY: sixteen bytes. If the write fails, the test finds no answer.
        unsafe { write(first as c_int, &[BRANCHES.take(), ADDRESSES.take()], 16) };
    }
}

/// The version of the interface, as qemu 6 to 8 have it.
#[unsafe(no_mangle)]
#[allow(non_upper_case_globals, reason = "qemu looks for this name")]
static qemu_plugin_version: c_int = 1;

#[unsafe(no_mangle)]
extern "C" fn qemu_plugin_install(id: u64, _system: Opaque, _count: c_int, _arguments: Opaque) -> c_int {
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_system_call);
    0
}
