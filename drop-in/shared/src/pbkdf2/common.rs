//! PBKDF2, RFC 8018: in widecipher's chains for HMAC over a hash that it has, and otherwise round by round.

use super::digest::typenum::{U20, U32, U48, Unsigned};
use super::digest::{InvalidLength, Output};
use super::hmac::Hmac;
use super::originals::*;
use super::{EagerHash, Prf, in_parts};
use crate::pbkdf2::TOO_LONG;
use widecipher::hash::{self, Pbkdf2Job};

/// Runs one job in the chains of one hash.
type Chains = fn(Pbkdf2Job<'_>) -> Result<(), widecipher::Error>;

macro_rules! recognised {
    ($($Ours:ident if $is_hmac:ident of $Original:ty,)*) => {
        /// An optimised build folds this to a constant, and so links the chains of no other hash.
        #[inline(always)]
        fn chains_for<PRF>() -> Option<Chains> {
            $(if super::$is_hmac::<PRF, $Original>() {
                // It is compiled here once, and not again in each crate that derives a key.
                #[inline(never)]
                fn chains(job: Pbkdf2Job<'_>) -> Result<(), widecipher::Error> {
                    #[cfg(test)]
                    crate::pbkdf2::tests::note_chains(stringify!($Ours));
                    hash::$Ours::pbkdf2_many(&mut [job])
                }
                return Some(chains);
            })*
            None
        }
    };
}

// BLAKE2 holds back its last block, so `Hmac` does not take it.
recognised! {
    Blake2b160 if is_simple_hmac of blake2::Blake2b<U20>,
    Blake2b256 if is_simple_hmac of blake2::Blake2b<U32>,
    Blake2b384 if is_simple_hmac of blake2::Blake2b<U48>,
    Blake2b512 if is_simple_hmac of blake2::Blake2b512,
    Blake2s256 if is_simple_hmac of blake2::Blake2s256,
    Ripemd160 if is_any_hmac of ripemd::Ripemd160,
    Sha1 if is_any_hmac of sha1::Sha1,
    Sha224 if is_any_hmac of sha2::Sha224,
    Sha256 if is_any_hmac of sha2::Sha256,
    Sha384 if is_any_hmac of sha2::Sha384,
    Sha512 if is_any_hmac of sha2::Sha512,
    Streebog256 if is_any_hmac of streebog::Streebog256,
    Streebog512 if is_any_hmac of streebog::Streebog512,
    Whirlpool if is_any_hmac of whirlpool::Whirlpool,
}

/// Fills `res` with a key, using `PRF` as the pseudorandom function. Zero rounds count as one.
///
/// Fails, writing nothing, if `PRF` takes no key of the password's length.
#[inline]
pub fn pbkdf2<PRF: Prf>(password: &[u8], salt: &[u8], rounds: u32, res: &mut [u8]) -> Result<(), InvalidLength> {
    let (rounds, block_size) = (rounds.max(1), PRF::OutputSize::USIZE);
    if let Some(chains) = chains_for::<PRF>() {
        in_parts(res, block_size, move |skipped_blocks, part| {
            let job = Pbkdf2Job::new(password, salt, rounds, part).skipping_blocks(skipped_blocks);
            chains(job).expect(TOO_LONG);
        });
    } else {
        let keyed = PRF::new_from_slice(password)?;
        in_parts(res, block_size, |skipped_blocks, part| {
            for (block, earlier_blocks) in part.chunks_mut(block_size).zip(skipped_blocks..) {
                block.copy_from_slice(&sum_of_rounds(&keyed, salt, rounds, earlier_blocks + 1)[..block.len()]);
            }
        });
    }
    Ok(())
}

/// The RFC's function F. Blocks are numbered from 1.
#[inline]
fn sum_of_rounds<PRF: Prf>(keyed: &PRF, salt: &[u8], rounds: u32, block_number: u32) -> Output<PRF> {
    let mut link = keyed.clone().chain(salt).chain(block_number.to_be_bytes()).finalize_fixed();
    let mut sum = link.clone();
    for _ in 1..rounds {
        // `chain` would move the state once more in each round.
        let mut prf = keyed.clone();
        prf.update(&link);
        link = prf.finalize_fixed();
        for (sum, link) in sum.iter_mut().zip(&link) {
            *sum ^= link;
        }
    }
    sum
}

/// [`pbkdf2`], returning the key.
#[inline]
pub fn pbkdf2_array<PRF: Prf, const N: usize>(
    password: &[u8],
    salt: &[u8],
    rounds: u32,
) -> Result<[u8; N], InvalidLength> {
    let mut key = [0; N];
    pbkdf2::<PRF>(password, salt, rounds, &mut key)?;
    Ok(key)
}

/// [`pbkdf2`] with HMAC over the hash `D`.
#[inline]
pub fn pbkdf2_hmac<D: EagerHash>(password: &[u8], salt: &[u8], rounds: u32, res: &mut [u8]) {
    pbkdf2::<Hmac<D>>(password, salt, rounds, res).expect("HMAC takes every key");
}

/// [`pbkdf2_hmac`], returning the key.
#[inline]
pub fn pbkdf2_hmac_array<D: EagerHash, const N: usize>(password: &[u8], salt: &[u8], rounds: u32) -> [u8; N] {
    let mut key = [0; N];
    pbkdf2_hmac::<D>(password, salt, rounds, &mut key);
    key
}
