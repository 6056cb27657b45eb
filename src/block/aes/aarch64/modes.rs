//! The modes that `armv8-aes-8` fuses. Each function keeps the contract of the entry point that it is named after, and
//! needs that of its caller.

use super::rounds::Rounds;
use crate::cpu::proof::Armv8Aes;
use crate::util::gf128::double;
use crate::util::neon::{Bytes, vectors};
use crate::util::short_loop;

pub(super) const WIDTH: usize = 8;

/// A kernel's blocks. They are read before they are written, so the two may be the same.
pub(super) struct Run<'a, const DECRYPT: bool> {
    pub rounds: Rounds<'a, DECRYPT>,
    pub output: *mut [u8; 16],
    pub input: *const [u8; 16],
}

impl<const DECRYPT: bool> Run<'_, DECRYPT> {
    /// # Safety
    /// These are the arguments of an entry point of AES.
    #[inline(always)]
    pub unsafe fn new(aes: Armv8Aes, schedule: *const u8, output: *mut u8, input: *const u8) -> Self {
        // SAFETY: the caller's promise.
        Self { rounds: Rounds::new(aes, unsafe { &*schedule.cast() }), output: output.cast(), input: input.cast() }
    }

    /// Takes the next `COUNT` blocks through a parallel mode. From each block, `before` makes the cipher's input and a
    /// mask for its output. `after` sees the result.
    ///
    /// # Safety
    /// That many are left.
    #[inline(always)]
    pub unsafe fn step<const COUNT: usize>(
        &mut self,
        before: &mut impl FnMut(Bytes) -> [Bytes; 2],
        after: &mut impl FnMut(Bytes),
    ) {
        // SAFETY: the caller's promise.
        unsafe {
            let pairs: [_; COUNT] = vectors!(|index| before(Bytes::new(self.input.add(index).read())), at most 8);
            let results = self.rounds.run::<COUNT>(vectors!(|index| pairs[index][0], at most 8), self.rounds.first_key);
            short_loop!(index < COUNT, at most 8 => {
                let result = results[index] ^ self.rounds.last_key() ^ pairs[index][1];
                after(result);
                self.output.add(index).write(result.to_array());
            });
            (self.output, self.input) = (self.output.add(COUNT), self.input.add(COUNT));
        }
    }

    /// `step` for any count. The core overlaps the single blocks at the end.
    ///
    /// # Safety
    /// That many are left.
    #[inline(always)]
    pub unsafe fn parallel(
        &mut self,
        blocks: usize,
        mut before: impl FnMut(Bytes) -> [Bytes; 2],
        mut after: impl FnMut(Bytes),
    ) {
        // SAFETY: the caller's promise.
        unsafe {
            for _ in 0..blocks / WIDTH {
                self.step::<WIDTH>(&mut before, &mut after);
            }
            for _ in 0..blocks % WIDTH {
                self.step::<1>(&mut before, &mut after);
            }
        }
    }
}

/// CTR, as `Run::step` takes it. The last 32 bits count, without a branch, so it serves GCM too.
#[inline(always)]
pub(super) fn counting<const BIG_ENDIAN: bool>(first: [u8; 16]) -> impl FnMut(Bytes) -> [Bytes; 2] {
    let in_order = |words: Bytes| if BIG_ENDIAN { words.reverse_each_word() } else { words };
    let mut counter = in_order(Bytes::new(first));
    move |text| {
        let current = counter;
        counter = counter.add_words(const { Bytes::new((1_u128 << if BIG_ENDIAN { 96 } else { 0 }).to_le_bytes()) });
        [in_order(current), text]
    }
}

#[target_feature(enable = "aes")]
pub(super) unsafe fn ecb<const DECRYPT: bool>(schedule: *const u8, output: *mut u8, input: *const u8, blocks: usize) {
    // SAFETY: the contract of `BlocksFn`.
    unsafe {
        Run::<DECRYPT>::new(Armv8Aes::enabled(), schedule, output, input).parallel(blocks, |x| [x, Bytes::ZERO], drop);
    }
}

#[target_feature(enable = "aes")]
pub(super) unsafe fn ctr_any<const BIG_ENDIAN: bool>(
    schedule: *const u8,
    output: *mut u8,
    input: *const u8,
    blocks: usize,
    counter: *const u8,
    next: *mut u8,
) {
    // SAFETY: the contract of `CtrFn`.
    unsafe {
        let (mut run, mut mode) =
            (Run::<false>::new(Armv8Aes::enabled(), schedule, output, input), counting::<BIG_ENDIAN>(*counter.cast()));
        run.parallel(blocks, &mut mode, drop);
        if !next.is_null() {
            (run.output, run.input) = (next.cast(), &[0; 16]);
            run.step::<1>(&mut mode, &mut drop);
        }
    }
}

/// A chain of CBC. It lacks the last key. That and the text go in with the first key, so only rounds wait for rounds.
pub(super) struct Chain<'a> {
    rounds: Rounds<'a, false>,
    pub state: Bytes,
}

impl<'a> Chain<'a> {
    #[inline(always)]
    pub fn new(rounds: Rounds<'a, false>, iv: [u8; 16]) -> Self {
        Self { rounds, state: Bytes::new(iv) ^ rounds.last_key() }
    }

    /// The state after the next block's first round.
    #[inline(always)]
    pub fn start(&self, block: Bytes) -> Bytes {
        let mut state = [self.state];
        self.rounds.round(&mut state, block ^ (self.rounds.first_key ^ self.rounds.last_key()));
        state[0]
    }

    /// The last ciphertext block.
    #[inline(always)]
    pub fn value(&self) -> [u8; 16] {
        (self.state ^ self.rounds.last_key()).to_array()
    }
}

/// CBC encryption if it `STORES`, and else CBC-MAC.
#[target_feature(enable = "aes")]
pub(super) unsafe fn chained_encrypt<const STORES: bool>(
    schedule: *const u8,
    output: *mut u8,
    input: *const u8,
    blocks: usize,
    iv: *mut u8,
) {
    // SAFETY: the contract of `ModeFn`.
    unsafe {
        let Run { rounds, output, input } = Run::<false>::new(Armv8Aes::enabled(), schedule, output, input);
        let mut chain = Chain::new(rounds, *iv.cast());
        for index in 0..blocks {
            [chain.state] = rounds.after_first([chain.start(Bytes::new(input.add(index).read()))]);
            if STORES {
                output.add(index).write(chain.value());
            }
        }
        *iv.cast() = chain.value();
    }
}

/// CBC decrypts each block and masks it with the one before. CFB encrypts the one before, and masks with the block.
#[target_feature(enable = "aes")]
pub(super) unsafe fn chained_decrypt<const IS_CBC: bool>(
    schedule: *const u8,
    output: *mut u8,
    input: *const u8,
    blocks: usize,
    iv: *mut u8,
) {
    // SAFETY: the contract of `ModeFn`.
    unsafe {
        let mut last = Bytes::new(*iv.cast());
        let mode = |block| {
            let before = core::mem::replace(&mut last, block);
            if IS_CBC { [block, before] } else { [before, block] }
        };
        Run::<IS_CBC>::new(Armv8Aes::enabled(), schedule, output, input).parallel(blocks, mode, drop);
        *iv.cast() = last.to_array();
    }
}

#[target_feature(enable = "aes")]
pub(super) unsafe fn xts<const DECRYPT: bool>(
    schedule: *const u8,
    output: *mut u8,
    input: *const u8,
    sector_blocks: usize,
    tweaks: *const u8,
    sectors: usize,
) {
    // SAFETY: the contract of `XtsFn`.
    unsafe {
        let mut run = Run::<DECRYPT>::new(Armv8Aes::enabled(), schedule, output, input);
        for sector in 0..sectors {
            // The general registers are idle, and double in a quarter of the time that vectors would.
            let mut tweak = tweaks.cast::<u128>().add(sector).read_unaligned();
            let mode = |block| {
                let mask = Bytes::new(tweak.to_le_bytes());
                tweak = double(tweak);
                [block ^ mask, mask]
            };
            run.parallel(sector_blocks, mode, drop);
        }
    }
}
