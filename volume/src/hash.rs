//! The hashes that headers name, and PBKDF2 over each.

use crate::Error;
use hmac::{Hmac, KeyInit, Mac, SimpleHmac};
use std::ops::ControlFlow;
use std::sync::LazyLock;
use widecipher::hash::{self, Digest, Pbkdf2Job};
use zeroize::{Zeroize, Zeroizing};

/// A digest at its start. No hash here has a longer one.
pub(crate) type DigestRoom = Zeroizing<[u8; 64]>;

/// Is told of each few thousand rounds, and may stop the work.
pub(crate) type Tick<'a> = &'a dyn Fn(u64) -> ControlFlow<()>;

/// For work that is too short to be worth stopping.
pub(crate) const UNTIL_DONE: Tick<'static> = &|_| ControlFlow::Continue(());

/// One block of a key from PBKDF2.
pub(crate) struct Chain<'a> {
    pub passphrase: &'a [u8],
    pub salt: &'a [u8],
    /// At least one.
    pub rounds: u32,
    /// From 0.
    pub block: u32,
    /// At most a digest.
    pub output: &'a mut [u8],
}

pub(crate) struct Hash {
    pub name: &'static str,
    /// Of a digest, in bytes.
    pub size: usize,
    /// About how many cycles a round takes on this CPU, for 1, 2 and more chains, as far as its lanes go.
    pub costs: LazyLock<Vec<u64>>,
    /// Of the parts, one after another.
    pub digest: fn(&[&[u8]]) -> DigestRoom,
    pub derive: fn(&mut [Chain<'_>], Tick<'_>) -> ControlFlow<()>,
}

macro_rules! in_lanes {
    ($name:literal, $Hash:ty) => {
        Hash {
            name: $name,
            size: size_of::<widecipher::digest::Output<$Hash>>(),
            costs: LazyLock::new(|| <$Hash>::pbkdf2_costs().map(u64::from).collect()),
            digest: digest::<$Hash>,
            derive: |chains, tick| {
                let (mut jobs, mut before): (Vec<_>, _) = (chains.iter_mut().map(Chain::job).collect(), 0);
                <$Hash>::pbkdf2_many_with_progress(&mut jobs, |done, _| {
                    tick(done - std::mem::replace(&mut before, done))
                })
                .expect("a chain has rounds, and a key few blocks")
            },
        }
    };
}

macro_rules! one_by_one {
    ($name:literal, $Hash:ty, $Hmac:ident, cycles: $cycles:literal) => {
        Hash {
            name: $name,
            size: size_of::<widecipher::digest::Output<$Hash>>(),
            costs: LazyLock::new(|| vec![$cycles]),
            digest: digest::<$Hash>,
            derive: |chains, tick| chains.iter_mut().try_for_each(|chain| chain.run::<$Hmac<$Hash>>(tick)),
        }
    };
}

pub(crate) static SHA256: Hash = in_lanes!("sha256", hash::Sha256);
pub(crate) static SHA512: Hash = in_lanes!("sha512", hash::Sha512);
pub(crate) static WHIRLPOOL: Hash = in_lanes!("whirlpool", hash::Whirlpool);
pub(crate) static RIPEMD160: Hash = in_lanes!("ripemd160", hash::Ripemd160);
pub(crate) static STREEBOG: Hash = in_lanes!("stribog512", hash::Streebog512);
pub(crate) static BLAKE2S: Hash = in_lanes!("blake2s-256", hash::Blake2s256);

static ONLY_IN_LUKS: [Hash; 12] = [
    in_lanes!("sha1", hash::Sha1),
    in_lanes!("sha224", hash::Sha224),
    in_lanes!("sha384", hash::Sha384),
    in_lanes!("blake2b-160", hash::Blake2b160),
    in_lanes!("blake2b-256", hash::Blake2b256),
    in_lanes!("blake2b-384", hash::Blake2b384),
    in_lanes!("blake2b-512", hash::Blake2b512),
    one_by_one!("md5", md5::Md5, Hmac, cycles: 700),
    one_by_one!("sha3-224", sha3::Sha3_224, SimpleHmac, cycles: 3000),
    one_by_one!("sha3-256", sha3::Sha3_256, SimpleHmac, cycles: 3000),
    one_by_one!("sha3-384", sha3::Sha3_384, SimpleHmac, cycles: 3000),
    one_by_one!("sha3-512", sha3::Sha3_512, SimpleHmac, cycles: 3000),
];

impl Hash {
    /// Those of one chain for a round, in full lanes.
    pub fn cycles(&self) -> u64 {
        self.costs[self.costs.len() - 1].div_ceil(self.costs.len() as u64)
    }

    /// By any name that cryptsetup passes on to OpenSSL, libgcrypt or Linux. They differ mostly in case and hyphens.
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        let compact = |name: &str| name.to_ascii_lowercase().replace("sha2-", "sha").replace(['-', '_'], "");
        let wanted = compact(name);
        let usual = match wanted.as_str() {
            "rmd160" | "ripemd" => "ripemd160",
            "wp512" => "whirlpool",
            "streebog512" => "stribog512",
            other => other,
        };
        let all = [&SHA256, &SHA512, &WHIRLPOOL, &RIPEMD160, &STREEBOG, &BLAKE2S];
        let found = all.into_iter().chain(&ONLY_IN_LUKS).find(|hash| compact(hash.name) == usual);
        found.ok_or_else(|| Error::unsupported("hash", name))
    }
}

fn digest<D: Digest>(parts: &[&[u8]]) -> DigestRoom {
    let mut room = Zeroizing::new([0; 64]);
    let hash = parts.iter().fold(D::new(), D::chain_update);
    hash.finalize_into((&mut room[..<D as Digest>::output_size()]).try_into().expect("that is its size"));
    room
}

impl Chain<'_> {
    fn job(&mut self) -> Pbkdf2Job<'_> {
        Pbkdf2Job::new(self.passphrase, self.salt, self.rounds, self.output).skipping_blocks(self.block)
    }

    /// The `pbkdf2` crate can neither derive one block alone nor stop, and a search needs both.
    fn run<M: Mac + KeyInit + Clone>(&mut self, tick: Tick<'_>) -> ControlFlow<()> {
        const ROUNDS_AT_ONCE: u32 = 2048;
        let keyed = M::new_from_slice(self.passphrase).expect("HMAC takes any key");
        let first = keyed.clone().chain_update(self.salt).chain_update((self.block + 1).to_be_bytes());
        let mut last = first.finalize().into_bytes();
        let mut sum = last.clone();
        for round in 1..self.rounds {
            last = keyed.clone().chain_update(&last).finalize().into_bytes();
            sum.iter_mut().zip(&last).for_each(|(sum, byte)| *sum ^= byte);
            if round % ROUNDS_AT_ONCE == 0 {
                tick(ROUNDS_AT_ONCE.into())?;
            }
        }
        self.output.copy_from_slice(&sum[..self.output.len()]);
        sum.zeroize();
        tick(((self.rounds - 1) % ROUNDS_AT_ONCE + 1).into())
    }
}
