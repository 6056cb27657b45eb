//! A header's way from a passphrase to a key.

use super::cores;
use crate::error::check;
use crate::hash::Hash;
use crate::limits::within;
use crate::wiping::wiping_the_stack;
use crate::{Error, Limits};
use argon2::{Algorithm, Block, Params, Version};
use rayon::prelude::*;

/// A pass over less memory counts as this much, since its threads still have to meet four times.
const LEAST_PASS_BYTES: u64 = 256 << 10;

/// Its costs are valid, and within the limits.
pub(crate) enum Kdf {
    Pbkdf2(Pbkdf2),
    Argon2(Argon2),
}

pub(crate) struct Pbkdf2 {
    pub hash: &'static Hash,
    pub rounds: u32,
    pub salt: Vec<u8>,
}

pub(crate) struct Argon2 {
    algorithm: Algorithm,
    costs: Params,
    salt: Vec<u8>,
}

impl Kdf {
    pub fn name(&self) -> String {
        match self {
            Self::Pbkdf2(pbkdf2) => format!("pbkdf2-{}", pbkdf2.hash.name),
            Self::Argon2(argon2) => argon2.algorithm.to_string(),
        }
    }

    /// In rounds of one block of PBKDF2, or in Argon2's steps of 1 KiB, which take about as long.
    pub(super) fn work(&self, key_length: usize) -> u64 {
        match self {
            Self::Pbkdf2(pbkdf2) => u64::from(pbkdf2.rounds) * key_length.div_ceil(pbkdf2.hash.size) as u64,
            Self::Argon2(argon2) => u64::from(argon2.costs.m_cost()) * u64::from(argon2.costs.t_cost()),
        }
    }
}

impl Pbkdf2 {
    pub fn new(hash: &'static Hash, rounds: u64, salt: &[u8], limits: &Limits) -> Result<Self, Error> {
        check(rounds > 0, "PBKDF2 with no rounds")?;
        within("pbkdf2_rounds", rounds, limits.pbkdf2_rounds.min(u32::MAX.into()))?;
        Ok(Self { hash, rounds: rounds as u32, salt: salt.to_vec() })
    }
}

impl Argon2 {
    pub fn new(
        algorithm: Algorithm,
        kibibytes: u32,
        passes: u32,
        lanes: u32,
        salt: &[u8],
        limits: &Limits,
    ) -> Result<Self, Error> {
        let bytes = u64::from(kibibytes) << 10;
        within("argon2_memory_bytes", bytes, limits.argon2_memory_bytes)?;
        within(
            "argon2_work_bytes",
            bytes.max(LEAST_PASS_BYTES).saturating_mul(passes.into()),
            limits.argon2_work_bytes,
        )?;
        check(salt.len() >= argon2::MIN_SALT_LEN && lanes <= Params::MAX_P_COST, "Argon2's salt or lanes")?;
        let costs =
            Params::new(kibibytes, passes, lanes, None).map_err(|error| Error::Corrupt(format!("Argon2: {error}")))?;
        Ok(Self { algorithm, costs, salt: salt.to_vec() })
    }

    /// `key` has at least four bytes, as every cipher's does.
    pub(super) fn derive(&self, passphrase: &[u8], key: &mut [u8]) -> Result<(), Error> {
        let (mut memory, blocks) = (Vec::new(), self.costs.block_count());
        memory
            .try_reserve_exact(blocks)
            .map_err(|_| Error::OutOfMemory { bytes: blocks as u64 * Block::SIZE as u64 })?;
        let argon2 = argon2::Argon2::new(self.algorithm, Version::V0x13, self.costs.clone());
        let mut derive = || {
            // Touching the pages takes a fifth as long as Argon2 itself, so every thread helps.
            memory.par_extend((0..blocks).into_par_iter().map(|_| Block::new()));
            let result = argon2.hash_password_into_with_memory(passphrase, &self.salt, key, &mut memory);
            // The key follows from the last blocks, and a cheap test of the passphrase from the first.
            memory.par_chunks_mut(1024).for_each(|chunk| chunk.fill(Block::new()));
            zeroize::optimization_barrier(memory.as_slice());
            result.map_err(|_| Error::PassphraseTooLong { limit: argon2::MAX_PWD_LEN })
        };
        // The global pool would panic where a thread cannot start, and keep secrets on its stacks.
        let in_pool = |threads: usize| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
            pool.build_scoped(|thread| wiping_the_stack(|| thread.run()), |pool| pool.install(&mut derive)).ok()
        };
        [cores().min(self.costs.p_cost() as usize), 1].into_iter().find_map(in_pool).ok_or(Error::OutOfThreads)?
    }
}
