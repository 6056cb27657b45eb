//! A header's way from a passphrase to a key.

use crate::error::check;
use crate::hash::Hash;
use crate::limits::within;
use crate::threads::cores;
use crate::wiping::wiping_the_stack;
use crate::{Error, Limits};
use memmap2::MmapMut;
use std::ops::ControlFlow;
use widecipher::hash::{self, Argon2Variant};

/// A pass over less memory counts as this much, since its threads still have to meet four times.
const LEAST_PASS_BYTES: u64 = 256 << 10;

/// About how many cycles Argon2 takes for a block, most of them waiting for memory.
const CYCLES_PER_BLOCK: u64 = 1200;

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
    variant: Argon2Variant,
    pub kibibytes: u32,
    pub passes: u32,
    pub lanes: u32,
    function: hash::Argon2<'static>,
    pub salt: Vec<u8>,
}

impl Kdf {
    pub fn name(&self) -> String {
        match self {
            Self::Pbkdf2(pbkdf2) => format!("pbkdf2-{}", pbkdf2.hash.name),
            Self::Argon2(argon2) => format!("argon2{:?}", argon2.variant).to_lowercase(),
        }
    }

    /// In cycles, roughly.
    pub fn work(&self, key_length: usize) -> u64 {
        match self {
            Self::Pbkdf2(pbkdf2) => pbkdf2.chain_work() * key_length.div_ceil(pbkdf2.hash.size) as u64,
            Self::Argon2(argon2) => argon2.function.work().saturating_mul(CYCLES_PER_BLOCK),
        }
    }
}

impl Pbkdf2 {
    pub fn new(hash: &'static Hash, rounds: u64, salt: &[u8], limits: &Limits) -> Result<Self, Error> {
        check(rounds > 0, "PBKDF2 with no rounds")?;
        // This is no matter of limits: neither cryptsetup nor VeraCrypt can count further.
        let too_many = |_| Error::unsupported("number of PBKDF2 rounds", format!("{rounds}, which is over 2^32 - 1"));
        let rounds = u32::try_from(rounds).map_err(too_many)?;
        within("pbkdf2_rounds", rounds.into(), limits.pbkdf2_rounds)?;
        Ok(Self { hash, rounds, salt: salt.to_vec() })
    }

    pub(super) fn chain_work(&self) -> u64 {
        u64::from(self.rounds) * self.hash.cycles()
    }
}

impl Argon2 {
    pub fn new(
        variant: Argon2Variant,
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
        check(salt.len() >= 8, "Argon2 needs a salt of at least 8 bytes")?;
        let function = hash::Argon2::new(variant, kibibytes, passes, lanes);
        let function = function.map_err(|error| Error::Corrupt(error.to_string()))?;
        Ok(Self { variant, kibibytes, passes, lanes, function, salt: salt.to_vec() })
    }

    /// `key` has at least four bytes, as every cipher's does. `advance` is told of the work, and may cancel it.
    pub(super) fn derive(
        &self,
        passphrase: &[u8],
        key: &mut [u8],
        advance: &(dyn Fn(u64) -> ControlFlow<()> + Sync),
    ) -> Result<(), Error> {
        let bytes = self.function.memory_bytes();
        let memory = usize::try_from(bytes).ok().and_then(|length| MmapMut::map_anon(length).ok());
        let mut memory = memory.ok_or(Error::OutOfMemory { bytes })?;
        // A system without huge pages is only slower.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        let report = |blocks| advance(blocks * CYCLES_PER_BLOCK);
        let mut derive =
            || match self.function.on_progress(&report).par_derive(passphrase, &self.salt, &mut memory, key) {
                Ok(()) => Ok(()),
                Err(widecipher::Error::Cancelled) => Err(Error::Cancelled),
                Err(_) => Err(Error::PassphraseTooLong { limit: u32::MAX as usize }),
            };
        // The global pool would panic where a thread cannot start, and keep secrets on its stacks.
        let in_pool = |threads: usize| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
            pool.build_scoped(|thread| wiping_the_stack(|| thread.run()), |pool| pool.install(&mut derive)).ok()
        };
        [cores().min(self.lanes as usize), 1].into_iter().find_map(in_pool).ok_or(Error::OutOfThreads)?
    }
}
