//! The stand-ins for `pbkdf2`. They need neither version of `cipher`, so they stand apart from the others.
//!
//! `common.rs` is compiled for each version, whose `mod.rs` names the crates and bounds that differ.

#[cfg(test)]
mod tests;
#[cfg(feature = "pbkdf2-012")]
pub mod v012;
#[cfg(feature = "pbkdf2-013")]
pub mod v013;

/// The rounds that both versions recommend with SHA-256.
const SHA256_ROUNDS: u32 = 600_000;
/// The length of a password hash, in bytes, where none is given.
const DEFAULT_LENGTH: usize = 32;
const TOO_LONG: &str = "PBKDF2 gives at most 2^32 - 1 blocks";
const SHA256_ID: &str = "pbkdf2-sha256";
const SHA512_ID: &str = "pbkdf2-sha512";

#[inline(always)]
fn is_same<A, B>() -> bool {
    typeid::of::<A>() == typeid::of::<B>()
}

/// Derives all of `key` on this thread. `derive` gets the count of the blocks before a part of the key, and that part.
#[inline(always)]
fn in_one_part(key: &mut [u8], _block_size: usize, derive: impl Fn(u32, &mut [u8])) {
    derive(0, key);
}

/// The same with one part for each thread, so that the blocks of a part can still share a kernel's lanes.
#[cfg(feature = "pbkdf2-012-parallel")]
#[inline]
fn in_parallel_parts(key: &mut [u8], block_size: usize, derive: impl Fn(u32, &mut [u8]) + Sync) {
    use rayon::prelude::*;
    let blocks = key.len().div_ceil(block_size);
    if blocks <= 1 {
        return in_one_part(key, block_size, derive);
    }
    let blocks_each = blocks.div_ceil(rayon::current_num_threads());
    key.par_chunks_mut(blocks_each * block_size).enumerate().for_each(|(index, part)| {
        derive(u32::try_from(index * blocks_each).expect(TOO_LONG), part);
    });
}

/// The traits by which an `Algorithm` gives its identifier as text.
macro_rules! named_by {
    ($identifier:ident) => {
        impl AsRef<str> for Algorithm {
            fn as_ref(&self) -> &str {
                self.$identifier()
            }
        }

        impl core::fmt::Display for Algorithm {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str(self.as_ref())
            }
        }
    };
}
use named_by;
