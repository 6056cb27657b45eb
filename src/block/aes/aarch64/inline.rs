//! The rounds inside a stock mode's own loop, where a call would pass every block through memory.

use super::rounds::Rounds;
use crate::block::aes::schedule::Schedule;
use crate::cpu::proof::Armv8Aes;
use crate::engine::block::CipherRef;
use crate::engine::block::backend::{Backend, Inlined, Job};
use crate::util::blocks::{Block, Width};
use crate::util::neon::{Bytes, vectors};
use cipher::consts::{U8, U16};
use cipher::{Array, InOut, InOutBuf};

pub(crate) struct InlineArmv8;

impl Inlined<U16> for InlineArmv8 {
    #[inline(always)]
    unsafe fn process_block<const DECRYPT: bool, const VEX: bool>(
        cipher: CipherRef<'_, U16>,
        block: InOut<'_, '_, Block>,
    ) {
        // SAFETY: the caller passes an instance of AES.
        match unsafe { Armv8Backend::<DECRYPT>::new(cipher) } {
            Some(backend) => backend.process_block(block),
            None => cipher.process_block::<DECRYPT>(block),
        }
    }

    #[inline(always)]
    unsafe fn try_job<W: Width, const DECRYPT: bool, J: Job<U16>>(cipher: CipherRef<'_, U16>, job: J) -> Option<J> {
        #[target_feature(enable = "aes")]
        fn run<const DECRYPT: bool>(job: impl Job<U16>, backend: Armv8Backend<'_, DECRYPT>) {
            job.run(backend);
        }
        if const { W::USIZE == 8 } {
            // SAFETY: the caller passes an instance of AES.
            if let Some(backend) = unsafe { Armv8Backend::<DECRYPT>::new(cipher) } {
                // SAFETY: the backend's token proves these instructions.
                unsafe { run(job, backend) };
                return None;
            }
        }
        Some(job)
    }
}

struct Armv8Backend<'a, const DECRYPT: bool> {
    aes: Armv8Aes,
    schedule: &'a Schedule,
}

impl<'a, const DECRYPT: bool> Armv8Backend<'a, DECRYPT> {
    /// With `zeroize` there is none, since the mode's code may spill round keys where nothing clears them.
    ///
    /// # Safety
    /// `cipher` is an instance of AES.
    #[inline(always)]
    unsafe fn new(cipher: CipherRef<'a, U16>) -> Option<Self> {
        // SAFETY: the caller's promise.
        let schedule = unsafe { cipher.schedule::<Schedule>() };
        schedule.hardware.filter(|_| !cfg!(feature = "zeroize")).map(|aes| Self { aes, schedule })
    }

    /// Where the optimiser leaves part of the mode outside `run`, this is one call, and not one for each instruction.
    #[inline]
    #[target_feature(enable = "aes")]
    fn process<const COUNT: usize>(&self, blocks: [Bytes; COUNT]) -> [Bytes; COUNT] {
        let rounds = Rounds::<DECRYPT>::new(self.aes, self.schedule);
        let results = rounds.run(blocks, rounds.first_key);
        vectors!(|at| results[at] ^ rounds.last_key(), at most 8)
    }
}

impl<const DECRYPT: bool> Backend<U16> for Armv8Backend<'_, DECRYPT> {
    type Width = U8;

    #[inline(always)]
    fn process_block(&self, mut block: InOut<'_, '_, Block>) {
        // SAFETY: the token proves these instructions.
        let [result] = unsafe { self.process([Bytes::new(block.get_in().0)]) };
        block.get_out().0 = result.to_array();
    }

    #[inline(always)]
    fn process_batch(&self, batch: InOut<'_, '_, Array<Block, U8>>) {
        let (input, output) = batch.into_raw();
        // SAFETY: the token proves these instructions. Both hold eight blocks, and any 16 bytes are a vector.
        unsafe {
            output.cast::<[Bytes; 8]>().write_unaligned(self.process(input.cast::<[Bytes; 8]>().read_unaligned()))
        };
    }

    #[inline(always)]
    fn process_tail(&self, blocks: InOutBuf<'_, '_, Block>) {
        for block in blocks {
            self.process_block(block);
        }
    }
}
