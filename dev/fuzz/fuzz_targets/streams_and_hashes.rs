//! Every kernel, in pieces or in lanes, must give what the portable kernel gives in one call.

#![no_main]

#[path = "../../../tests/common/algorithms.rs"]
mod algorithms;

use algorithms::{each_hash, each_stream_cipher};
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use widecipher::Kernel;
use widecipher::cipher::{StreamCipher, StreamCipherSeek};
use widecipher::digest::Digest;

#[derive(Arbitrary, Debug)]
struct Case<'a> {
    algorithm: u8,
    key_length: u8,
    iv_length: u8,
    position: u128,
    lengths: Vec<u16>,
    /// Repeated to make the key, the IV and the data.
    bytes: &'a [u8],
}

libfuzzer_sys::fuzz_target!(|case: Case<'_>| {
    let repeated = |length: usize| -> Vec<u8> {
        case.bytes.iter().chain(&[0]).cycle().skip(length).take(length).copied().collect()
    };
    let pieces: Vec<_> = case.lengths.iter().take(40).map(|&length| repeated(usize::from(length % 1300))).collect();
    macro_rules! stream {
        ($Cipher:ty $(, $seek:ident)?) => {{
            type Cipher = $Cipher;
            let (key, iv) = (repeated(usize::from(case.key_length % 34)), repeated(usize::from(case.iv_length % 26)));
            let run = |name: &str, mut pieces: Vec<Vec<u8>>| {
                let mut cipher = Cipher::with_kernel(&key, &iv, name).ok()?;
                $(cipher.$seek(case.position % (1 << 70)).ok()?;)?
                pieces.iter_mut().try_for_each(|piece| cipher.try_apply_keystream(piece)).ok()?;
                Some(pieces.concat())
            };
            let expected = run("portable", vec![pieces.concat()]);
            for kernel in Cipher::kernels().filter(Kernel::is_supported) {
                assert!(run(kernel.name(), pieces.clone()) == expected);
            }
        }};
    }
    macro_rules! hash {
        ($Hash:ty) => {{
            type Hash = $Hash;
            let portable = |message: &[u8]| Hash::with_kernel("portable").unwrap().chain_update(message).finalize();
            let messages: Vec<&[u8]> = pieces.iter().map(Vec::as_slice).collect();
            let (whole, each): (_, Vec<_>) =
                (portable(&pieces.concat()), messages.iter().map(|message| portable(message)).collect());
            let mut digests = vec![Default::default(); messages.len()];
            Hash::digest_many(&messages, &mut digests).unwrap();
            assert_eq!(digests, each);
            for name in Hash::kernels().filter(Kernel::is_supported).map(|kernel| kernel.name()) {
                assert_eq!(
                    pieces.iter().fold(Hash::with_kernel(name).unwrap(), Digest::chain_update).finalize(),
                    whole
                );
                digests.fill(Default::default());
                Hash::digest_many_with_kernel(name, &messages, &mut digests).unwrap();
                assert_eq!(digests, each);
            }
        }};
    }
    let mut checks: Vec<Box<dyn Fn()>> = Vec::new();
    macro_rules! add {
        (id: $id:ident, type: $Type:ty, role: $role:ident, bench: $bench:tt, twin: $twin:tt, $($rest:tt)*) => {
            checks.push(Box::new(|| add!($Type, $($rest)*)))
        };
        ($Type:ty, seeks: true, $($rest:tt)*) => {
            stream!($Type, try_seek)
        };
        ($Type:ty, seeks: false, $($rest:tt)*) => {
            stream!($Type)
        };
        ($Type:ty, $($rest:tt)*) => {
            hash!($Type)
        };
    }
    each_stream_cipher!(add);
    each_hash!(add);
    checks[usize::from(case.algorithm) % checks.len()]()
});
