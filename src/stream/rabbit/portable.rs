//! Rabbit as RFC 4503 gives it, with the eight counters as one 256-bit number.

use crate::cpu::multiplier_depends_on_mxcsr;
use crate::engine::stream::{StreamRow, rust_stream};
use crate::kernel::row;
use crate::util::{store_whole, words};
use core::array::from_fn;

#[derive(Clone)]
#[repr(C, align(16))]
pub(crate) struct RabbitState {
    x: [u32; 8],
    counter: [u64; 4],
    /// Only the first byte counts. A state is moved 16 bytes at a time, so the kernels write that many.
    carry: [u8; 16],
    /// Whether the kernels in assembly must set MXCSR, and where they keep the caller's meanwhile.
    pub(super) sets_mxcsr: bool,
    pub(super) saved_mxcsr: u32,
}

const INCREMENT: [u64; 4] =
    [0xd34d_34d3_4d34_d34d, 0x4d34_d34d_34d3_4d34, 0x34d3_4d34_d34d_34d3, 0xd34d_34d3_4d34_d34d];

#[inline(always)]
fn pairs(words: [u32; 8]) -> [u64; 4] {
    from_fn(|pair| u64::from(words[2 * pair + 1]) << 32 | u64::from(words[2 * pair]))
}

impl RabbitState {
    #[inline(always)]
    pub(super) fn from_key(key: &[u8]) -> Self {
        let half = |index: usize| u32::from(u16::from_le_bytes(key.as_chunks().0[index % 8]));
        let join = |high: usize, low: usize| half(high) << 16 | half(low);
        let x: [u32; 8] = from_fn(|j| if j % 2 == 0 { join(j + 1, j) } else { join(j + 5, j + 4) });
        let mut whole = [[0; 16]; 2];
        for (bytes, words) in whole.iter_mut().zip(x.as_chunks::<4>().0) {
            store_whole(bytes, u128::from_le_bytes(words::to_le(*words)));
        }
        Self {
            x: words::from_le(whole.as_flattened()),
            counter: pairs(from_fn(|j| if j % 2 == 0 { join(j + 4, j + 5) } else { join(j, j + 1) })),
            carry: [0; 16],
            sets_mxcsr: multiplier_depends_on_mxcsr(),
            saved_mxcsr: 0,
        }
    }

    /// The last step of key set-up, which keeps the counters from revealing the key.
    #[inline(always)]
    pub(super) fn hide_key(&mut self) {
        let x = pairs(self.x);
        self.counter = from_fn(|pair| self.counter[pair] ^ x[(pair + 2) % 4]);
    }

    #[inline(always)]
    pub(super) fn add_iv(&mut self, iv: &[u8]) {
        let [low, high] = words::from_le(iv);
        let spread = [low, high & 0xffff_0000 | low >> 16, high, high << 16 | low & 0xffff];
        let spread = pairs(from_fn(|j| spread[j % 4]));
        self.counter = from_fn(|pair| self.counter[pair] ^ spread[pair]);
    }

    #[inline(always)]
    pub(super) fn next_block(&mut self) -> [u32; 4] {
        for (word, increment) in self.counter.iter_mut().zip(INCREMENT) {
            let sum = u128::from(*word) + u128::from(increment) + u128::from(self.carry[0]);
            (*word, self.carry[0]) = (sum as u64, (sum >> 64) as u8);
        }
        let g: [u32; 8] = from_fn(|j| {
            let sum = u64::from(self.x[j].wrapping_add((self.counter[j / 2] >> (j % 2 * 32)) as u32));
            let square = sum.wrapping_mul(sum);
            (square ^ square >> 32) as u32
        });
        self.x = from_fn(|j| {
            let (first, second) = if j % 2 == 0 { (16, 16) } else { (8, 0) };
            g[j].wrapping_add(g[(j + 7) % 8].rotate_left(first)).wrapping_add(g[(j + 6) % 8].rotate_left(second))
        });
        from_fn(|word| self.x[2 * word] ^ self.x[(2 * word + 5) % 8] >> 16 ^ self.x[(2 * word + 3) % 8] << 16)
    }
}

pub(super) const ROW: StreamRow = row! {
    name: "portable", width: 1, features: [], timing: Constant,
    functions: rust_stream!(next_block: RabbitState::next_block),
};
