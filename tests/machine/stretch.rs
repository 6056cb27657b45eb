//! Straight code that the trace can pass with one trap, where single steps would take one for each instruction.
//!
//! No instruction of a stretch takes an address, the mask of a move, a count, a dividend or the stack pointer from a
//! register that one before it wrote. So the registers at its start tell all that the checks ask of each. A copy of it
//! then runs, and ends in `int3`.

use iced_x86::{
    Decoder, DecoderOptions, FlowControl, Instruction, InstructionInfoFactory, Mnemonic, OpAccess, OpKind, Register,
    UsedMemory,
};
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const INT3: u8 = 0xcc;
const MAX_INSTRUCTION_BYTES: usize = 15;

pub struct Stretch {
    /// At least one.
    pub instructions: Vec<(Instruction, Vec<UsedMemory>)>,
    /// Where its copy starts. A lone instruction needs none, unless it repeats.
    pub copy: Option<u64>,
}

/// Executable room in this program's image, from which a copy can still reach the constants of the original.
fn room_for_copies(bytes: usize) -> *mut u8 {
    const SIZE: usize = 1 << 28;
    #[repr(align(4096))]
    struct Room(#[allow(dead_code, reason = "it is used by address")] [u8; SIZE]);
    static mut ROOM: Room = Room([0; SIZE]);
    static USED: AtomicUsize = AtomicUsize::new(0);
    static PROTECT: Once = Once::new();
    let room = (&raw mut ROOM).cast::<u8>();
    // SAFETY: whole pages, which hold nothing else.
    PROTECT.call_once(|| unsafe {
        #[cfg(unix)]
        assert_eq!(libc::mprotect(room.cast(), SIZE, libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC), 0);
        #[cfg(windows)]
        {
            use windows_sys::Win32::System::Memory::{PAGE_EXECUTE_READWRITE, VirtualProtect};
            assert_ne!(VirtualProtect(room.cast(), SIZE, PAGE_EXECUTE_READWRITE, &mut 0), 0);
        }
    });
    let start = USED.fetch_add(bytes, Relaxed);
    assert!(start + bytes <= SIZE, "there is no more room for copies");
    room.wrapping_add(start)
}

/// Branches, and what a copy would change: the trap flag, or how often a comparison of strings is seen to repeat.
fn must_stay_in_place(instruction: &Instruction) -> bool {
    let is_far = instruction.ip().abs_diff(room_for_copies(0) as u64) > 1 << 30;
    instruction.flow_control() != FlowControl::Next
        || (instruction.is_string_instruction() && instruction.rflags_modified() != 0)
        || matches!(instruction.mnemonic(), Mnemonic::Pushfq | Mnemonic::Popfq | Mnemonic::Div | Mnemonic::Idiv)
        || (instruction.is_ip_rel_memory_operand() && is_far)
}

/// The register that decides which bytes of memory a move touches.
pub fn mask_of_move(instruction: &Instruction) -> Option<Register> {
    let is_move = || format!("{:?}", instruction.mnemonic()).starts_with("Vmov");
    let mask = instruction.op_mask();
    (mask != Register::None && instruction.op_kinds().any(|kind| kind == OpKind::Memory) && is_move()).then_some(mask)
}

impl Stretch {
    /// Of at most `longest` instructions.
    ///
    /// # Safety
    /// `address` is that of code that is about to run.
    pub unsafe fn at(mut address: u64, longest: usize) -> Self {
        let (mut instructions, mut factory) = (Vec::new(), InstructionInfoFactory::new());
        let (mut written, mut code, mut displacements) = (Vec::new(), Vec::new(), Vec::new());
        while instructions.len() < longest && !written.contains(&Register::RSP) {
            // SAFETY: more of the program follows.
            let bytes = unsafe { std::slice::from_raw_parts(address as *const u8, MAX_INSTRUCTION_BYTES) };
            let mut decoder = Decoder::with_ip(64, bytes, address, DecoderOptions::NONE);
            let instruction = decoder.decode();
            let info = factory.info(&instruction);
            let count = instruction.is_string_instruction().then_some(Register::RCX);
            let mut address_parts = info
                .used_memory()
                .iter()
                .flat_map(|memory| [memory.base(), memory.index()])
                .chain(count)
                .chain(mask_of_move(&instruction));
            let stays = must_stay_in_place(&instruction);
            if !instructions.is_empty() && (stays || address_parts.any(|part| written.contains(&part.full_register())))
            {
                break;
            }
            instructions.push((instruction, info.used_memory().to_vec()));
            if stays {
                break;
            }
            let changed = info.used_registers().iter().filter(|used| used.access() != OpAccess::Read);
            written.extend(
                changed
                    .map(|used| used.register().full_register())
                    .filter(|register| register.is_gpr() || register.is_k()),
            );
            if instruction.is_ip_rel_memory_operand() {
                let at = code.len() + decoder.get_constant_offsets(&instruction).displacement_offset();
                displacements.push((at, code.len() + instruction.len(), instruction.ip_rel_memory_address()));
            }
            code.extend(&bytes[..instruction.len()]);
            address = instruction.next_ip();
        }
        let is_lone = instructions.len() == 1 && (code.is_empty() || !instructions[0].0.is_string_instruction());
        let copy = (!is_lone).then(|| {
            code.push(INT3);
            let copy = room_for_copies(code.len());
            for (at, end, target) in displacements {
                let displacement = target.wrapping_sub(copy as u64 + end as u64) as u32;
                code[at..at + 4].copy_from_slice(&displacement.to_le_bytes());
            }
            // SAFETY: the room that was just set aside.
            unsafe { copy.copy_from_nonoverlapping(code.as_ptr(), code.len()) };
            copy as u64
        });
        Self { instructions, copy }
    }

    /// The address after its last instruction.
    pub fn end(&self) -> u64 {
        self.instructions[self.instructions.len() - 1].0.next_ip()
    }
}
