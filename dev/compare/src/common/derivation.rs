//! PBKDF2's keys. Each version's `password_hashes.rs` has the rest of that crate.

use super::*;
use crate::output::time;
use pbkdf2::hmac::digest::FixedOutput;
use pbkdf2::hmac::{Hmac, SimpleHmac};
use pbkdf2::{pbkdf2, pbkdf2_array, pbkdf2_hmac, pbkdf2_hmac_array};
use std::hint::black_box;

by_version!(
    {
        use pbkdf2::hmac::digest::block_buffer::Eager;
        use pbkdf2::hmac::digest::core_api::{BufferKindUser, CoreProxy, FixedOutputCore, UpdateCore};
        use typenum::{IsLess, Le, NonZero};

        /// With the bounds that other crates write.
        fn generic_key<D: CoreProxy>() -> [u8; 40]
        where
            D::Core: Sync + pbkdf2::hmac::digest::HashMarker + UpdateCore + FixedOutputCore + Default + Clone,
            D::Core: BufferKindUser<BufferKind = Eager>,
            <D::Core as BlockSizeUser>::BlockSize: IsLess<U256>,
            Le<<D::Core as BlockSizeUser>::BlockSize, U256>: NonZero,
        {
            pbkdf2_hmac_array::<D, 40>(b"password", b"salt", 3)
        }
    },
    {
        /// With the bound that other crates write.
        fn generic_key<D: pbkdf2::hmac::EagerHash>() -> [u8; 40] {
            pbkdf2_hmac_array::<D, 40>(b"password", b"salt", 3)
        }
    }
);

type Derive = fn(&[u8], &[u8], u32, &mut [u8]) -> Result<(), InvalidLength>;
by_version!(
    {
        use crypto_common::InvalidLength;
    },
    {}
);

pub fn show_all() {
    show::<SimpleHmac<blake2::Blake2b<U20>>>("BLAKE2b-160");
    show::<SimpleHmac<blake2::Blake2b<U32>>>("BLAKE2b-256");
    show::<SimpleHmac<blake2::Blake2b<U48>>>("BLAKE2b-384");
    show::<SimpleHmac<blake2::Blake2b512>>("BLAKE2b-512");
    show::<SimpleHmac<blake2::Blake2s256>>("BLAKE2s-256");
    show::<Hmac<ripemd::Ripemd160>>("RIPEMD-160");
    show::<Hmac<sha1::Sha1>>("SHA-1");
    show::<Hmac<sha2::Sha224>>("SHA-224");
    show::<Hmac<sha2::Sha256>>("SHA-256");
    show::<SimpleHmac<sha2::Sha384>>("SHA-384");
    show::<Hmac<sha2::Sha512>>("SHA-512");
    show::<Hmac<streebog::Streebog256>>("Streebog-256");
    show::<Hmac<streebog::Streebog512>>("Streebog-512");
    show::<Hmac<whirlpool::Whirlpool>>("Whirlpool");
    // No chains run these two, and the second takes only passwords of 16 bytes.
    show::<Hmac<sha2::Sha512_256>>("SHA-512/256");
    show::<cmac::Cmac<aes::Aes128>>("CMAC");

    let mut key = [0xFF; 40];
    pbkdf2_hmac::<sha2::Sha256>(b"password", b"salt", 5000, &mut key);
    let refused = pbkdf2_array::<cmac::Cmac<aes::Aes128>, 20>(b"password", b"salt", 3);
    let accepted = pbkdf2_array::<Hmac<sha2::Sha512>, 20>(b"password", b"salt", 3);
    println!("{VERSION} PBKDF2 {key:?} {refused:?} {accepted:?} {:?}", generic_key::<sha2::Sha256>());
}

fn show<PRF: KeyInit + FixedOutput + Clone + Sync>(label: &str) {
    show_keys(label, pbkdf2::<PRF>);
}

fn show_keys(label: &str, derive: Derive) {
    let show = |password: usize, salt: usize, rounds: u32, length: usize| {
        let mut key = bytes(length);
        let result = derive(&bytes(password), &bytes(salt), rounds, &mut key);
        println!("{VERSION} PBKDF2 with {label}, {:?}: {result:?} {}", (password, salt, rounds, length), digest(key));
    };
    // These lie on both sides of each hash's block, and of the room that its padding leaves.
    for length in [0, 1, 27, 28, 51, 52, 59, 60, 61, 63, 64, 65, 107, 108, 124, 128, 129, 300] {
        show(length, 8, 2, 20);
        show(16, length, 2, 20);
    }
    for rounds in [0, 1, 2, 7] {
        for length in [0, 1, 20, 32, 33, 64, 66, 200] {
            show(16, 8, rounds, length);
        }
    }
    // More blocks than any kernel has lanes, and a refusal with nothing to derive.
    show(16, 8, 2, 64 * 70 + 1);
    show(15, 8, 2, 0);
}

pub fn time_all() {
    time_keys("BLAKE2b-512", pbkdf2::<SimpleHmac<blake2::Blake2b512>>);
    time_keys("BLAKE2s-256", pbkdf2::<SimpleHmac<blake2::Blake2s256>>);
    time_keys("RIPEMD-160", pbkdf2::<Hmac<ripemd::Ripemd160>>);
    time_keys("SHA-1", pbkdf2::<Hmac<sha1::Sha1>>);
    time_keys("SHA-224", pbkdf2::<Hmac<sha2::Sha224>>);
    time_keys("SHA-256", pbkdf2::<Hmac<sha2::Sha256>>);
    time_keys("SHA-384", pbkdf2::<Hmac<sha2::Sha384>>);
    time_keys("SHA-512", pbkdf2::<Hmac<sha2::Sha512>>);
    time_keys("Streebog-512", pbkdf2::<Hmac<streebog::Streebog512>>);
    time_keys("Whirlpool", pbkdf2::<Hmac<whirlpool::Whirlpool>>);
    time_keys("SHA-512/256", pbkdf2::<Hmac<sha2::Sha512_256>>);
}

fn time_keys(label: &str, derive: Derive) {
    // The second is how scrypt starts.
    for (rounds, length) in [(1, 32), (1, 1024), (1000, 16), (1000, 66)] {
        let mut key = vec![0; length];
        time(&format!("{VERSION} PBKDF2 with {label}, {rounds} rounds, {length} bytes"), || {
            derive(black_box(b"password"), b"salt", rounds, black_box(&mut key)).unwrap();
        });
    }
}
