//! Which calls reach widecipher's chains. `tools/drop-in --compare` checks the bytes, which would not show it.

extern crate std;

use std::cell::RefCell;
use std::vec::Vec;

std::thread_local! {
    static CHAINS_RUN: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

pub fn note_chains(hash: &'static str) {
    CHAINS_RUN.with_borrow_mut(|hashes| hashes.push(hash));
}

/// The hashes whose chains `work` runs. Its keys must be of one block, since longer ones may go to other threads.
fn chains_run_by<R>(work: impl FnOnce() -> R) -> Vec<&'static str> {
    CHAINS_RUN.take();
    work();
    CHAINS_RUN.take()
}

/// Checks `pbkdf2` with each of these forms of HMAC over one hash.
macro_rules! assert_chains {
    ([$($Hmac:ident),*] of $Hash:ty => $expected:expr) => {$(
        let run = chains_run_by(|| pbkdf2::<hmac::$Hmac<$Hash>>(b"password", b"salt", 2, &mut [0; 16]));
        assert_eq!(run, $expected, "{}", stringify!($Hmac<$Hash>));
    )*};
}

macro_rules! shared_tests {
    (any: $any:tt, simple: $simple:tt) => {
        use widecipher::cipher::consts::{U20, U32, U48};

        #[test]
        fn every_form_of_hmac_reaches_the_chains_of_its_hash() {
            assert_chains!($simple of blake2::Blake2b<U20> => ["Blake2b160"]);
            assert_chains!($simple of blake2::Blake2b<U32> => ["Blake2b256"]);
            assert_chains!($simple of blake2::Blake2b<U48> => ["Blake2b384"]);
            assert_chains!($simple of blake2::Blake2b512 => ["Blake2b512"]);
            assert_chains!($simple of blake2::Blake2s256 => ["Blake2s256"]);
            assert_chains!($any of ripemd::Ripemd160 => ["Ripemd160"]);
            assert_chains!($any of sha1::Sha1 => ["Sha1"]);
            assert_chains!($any of sha2::Sha224 => ["Sha224"]);
            assert_chains!($any of sha2::Sha256 => ["Sha256"]);
            assert_chains!($any of sha2::Sha384 => ["Sha384"]);
            assert_chains!($any of sha2::Sha512 => ["Sha512"]);
            assert_chains!($any of streebog::Streebog256 => ["Streebog256"]);
            assert_chains!($any of streebog::Streebog512 => ["Streebog512"]);
            assert_chains!($any of whirlpool::Whirlpool => ["Whirlpool"]);
        }

        /// Each shares its crate and the size of its digest with a hash that is recognised.
        #[test]
        fn other_functions_reach_no_chains() {
            assert_chains!($simple of blake2::Blake2s<U20> => [""; 0]);
            assert_chains!($any of sha2::Sha512_224 => [""; 0]);
            assert_chains!($any of sha2::Sha512_256 => [""; 0]);
        }

        #[test]
        fn the_shorter_calls_reach_the_chains() {
            let run = chains_run_by(|| {
                pbkdf2_array::<hmac::Hmac<sha2::Sha224>, 16>(b"password", b"salt", 2).unwrap();
                pbkdf2_hmac::<sha2::Sha256>(b"password", b"salt", 2, &mut [0; 16]);
                pbkdf2_hmac_array::<sha2::Sha384, 16>(b"password", b"salt", 2)
            });
            assert_eq!(run, ["Sha224", "Sha256", "Sha384"]);
        }
    };
}

#[cfg(feature = "pbkdf2-012")]
mod v012 {
    use super::chains_run_by;
    use crate::pbkdf2::v012::{originals::*, *};

    shared_tests!(any: [Hmac, SimpleHmac], simple: [SimpleHmac]);

    #[test]
    #[cfg(feature = "pbkdf2-012-simple")]
    fn password_hashes_reach_the_chains() {
        use password_hash05::{PasswordHash, PasswordVerifier};
        let verify = |stored| phc::Pbkdf2.verify_password(b"password", &PasswordHash::new(stored).unwrap());
        #[cfg(feature = "pbkdf2-012-sha1")]
        assert_eq!(chains_run_by(|| verify("$pbkdf2$i=2,l=12$c2FsdA$6mwBTcctb4zNHtkq").unwrap()), ["Sha1"]);
        assert_eq!(chains_run_by(|| verify("$pbkdf2-sha256$l=12$c2FsdA$Zpz+UkghFv2hqiy+").unwrap()), ["Sha256"]);
        assert_eq!(
            chains_run_by(|| verify("$pbkdf2-sha512$i=210000,l=12$c2FsdA$r9Ragy3J5/TSxDv2").unwrap()),
            ["Sha512"]
        );
    }

    #[test]
    #[cfg(feature = "pbkdf2-012-parallel")]
    fn threads_derive_the_key_that_one_thread_does() {
        fn check<PRF: Prf>() {
            let on_threads = |count, length| {
                let (pool, mut key) = (rayon::ThreadPoolBuilder::new().num_threads(count).build(), [0xFF; 400]);
                pool.unwrap().install(|| pbkdf2::<PRF>(b"password", b"salt", 3, &mut key[..length])).unwrap();
                key
            };
            for length in [0, 32, 33, 96, 97, 400] {
                assert_eq!(on_threads(3, length), on_threads(1, length), "{length} bytes");
            }
        }
        check::<hmac::Hmac<sha2::Sha256>>();
        check::<hmac::Hmac<sha2::Sha512_256>>();
    }
}

#[cfg(feature = "pbkdf2-013")]
mod v013 {
    use super::chains_run_by;
    use crate::pbkdf2::v013::{originals::*, *};

    shared_tests!(any: [Hmac, HmacReset, SimpleHmac, SimpleHmacReset], simple: [SimpleHmac, SimpleHmacReset]);

    /// The comparison leaves out hashes with the default rounds, which the unoptimised original is too slow for.
    #[test]
    #[cfg(all(feature = "pbkdf2-013-mcf", feature = "pbkdf2-013-phc"))]
    fn password_hashes_reach_the_chains_with_the_default_rounds() {
        use password_hash::{PasswordVerifier, phc::PasswordHash};
        let phc = |stored| Pbkdf2::SHA512.verify_password(b"password", &PasswordHash::new(stored).unwrap());
        let mcf = |stored| Pbkdf2::SHA256.verify_password(b"password", mcf::PasswordHashRef::new(stored).unwrap());
        assert_eq!(chains_run_by(|| phc("$pbkdf2-sha256$l=12$c2FsdHNhbHQ$FlxNcYVXidccjLi0").unwrap()), ["Sha256"]);
        assert_eq!(chains_run_by(|| mcf("$pbkdf2-sha256$c2FsdA$Zpz.UkghFv2hqiy.").unwrap()), ["Sha256"]);
        assert_eq!(chains_run_by(|| mcf("$pbkdf2-sha512$c2FsdA$r9Ragy3J5/TSxDv2").unwrap()), ["Sha512"]);
    }
}
