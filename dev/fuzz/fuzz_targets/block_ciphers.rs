//! Any kernel in any mode, in pieces, must give what the portable kernel gives in one call, errors included.

#![no_main]

#[path = "../../../tests/common/algorithms.rs"]
mod algorithms;

use algorithms::each_block_cipher;
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use widecipher::cipher::*;
use widecipher::modes::*;
use widecipher::{Error, Kernel, KernelSelect};

#[derive(Arbitrary, Debug)]
struct Case<'a> {
    cipher: u8,
    kernel: u8,
    mode: u8,
    decrypt: bool,
    key_length: u8,
    iv: u128,
    length: u16,
    piece: u16,
    /// Repeated to make the key and the data.
    bytes: &'a [u8],
}

impl Case<'_> {
    fn repeated(&self, length: usize) -> Vec<u8> {
        (0..length)
            .map(|index| self.bytes.get(index % self.bytes.len().max(1)).map_or(0, |byte| byte ^ (index >> 4) as u8))
            .collect()
    }
}

macro_rules! chained {
    ($Cipher:ty, $case:ident, $name:ident, $data:ident, $piece:ident, [$($Ctr:ident),+]) => {{
        let cipher = <$Cipher>::with_kernel(&$case.repeated(usize::from($case.key_length % 80)), $name)?;
        let iv = &Array::from_fn(|index| $case.iv.to_be_bytes()[index]);
        macro_rules! blocks {
            ($mode:expr, $method:ident) => {{
                let mode = &mut $mode;
                Array::slice_as_chunks_mut(&mut $data).0.chunks_mut($piece).for_each(|piece| mode.$method(piece))
            }};
        }
        macro_rules! bytes {
            ($mode:expr, $method:ident) => {{
                let mut mode = $mode;
                $data.chunks_mut($piece).for_each(|piece| mode.$method(piece))
            }};
        }
        match ($case.mode % 12, $case.decrypt) {
            (0, false) => blocks!(&cipher, encrypt_blocks),
            (0, true) => blocks!(&cipher, decrypt_blocks),
            (1, false) => blocks!(cbc::Encryptor::inner_iv_init(&cipher, iv), encrypt_blocks),
            (1, true) => blocks!(cbc::Decryptor::inner_iv_init(&cipher, iv), decrypt_blocks),
            (2, false) => bytes!(cfb::BufEncryptor::inner_iv_init(&cipher, iv), encrypt),
            (2, true) => bytes!(cfb::BufDecryptor::inner_iv_init(&cipher, iv), decrypt),
            (flavour, _) => {
                let mut index = 3..;
                $(if index.next() == Some(flavour) {
                    bytes!($Ctr::inner_iv_init(&cipher, iv), apply_keystream);
                })+
            }
        }
    }};
}

macro_rules! sectors {
    ($Mode:ty, $case:ident, $name:ident, $data:ident) => {{
        let (mode, size) = (
            <$Mode>::with_kernel(&$case.repeated(usize::from($case.key_length % 80)), $name)?,
            usize::from($case.piece % 1100),
        );
        $data.truncate($data.len() / size.max(1) * size);
        if $case.decrypt {
            mode.decrypt_area(&mut $data, size, $case.iv)?
        } else {
            mode.encrypt_area(&mut $data, size, $case.iv)?
        }
    }};
}

macro_rules! compare {
    ($case:ident, $Cipher:ty, |$name:ident, $data:ident, $piece:ident| $body:expr) => {{
        let run = |$name: &str, $piece: usize| -> Result<Vec<u8>, Error> {
            let mut $data = $case.repeated(usize::from($case.length % 5000));
            $body;
            Ok($data)
        };
        let kernels: Vec<_> = <$Cipher>::kernels().filter(Kernel::is_supported).collect();
        let kernel = kernels[usize::from($case.kernel) % kernels.len()].name();
        assert!(run(kernel, usize::from($case.piece).max(1)) == run("portable", usize::MAX), "{kernel}");
    }};
}

macro_rules! compare_any_mode {
    ($case:ident, $Cipher:ty, block: 16, essiv: $essiv:tt) => {
        compare!($case, $Cipher, |name, data, piece| match $case.mode % 12 {
            9 => sectors!(Xts<$Cipher>, $case, name, data),
            10 => essiv!($Cipher, $essiv, $case, name, data),
            11 => {
                let lrw = Lrw::<$Cipher>::with_kernel(&$case.repeated(usize::from($case.key_length % 80)), name)?;
                if $case.decrypt { lrw.decrypt(&mut data, $case.iv)? } else { lrw.encrypt(&mut data, $case.iv)? }
            }
            _ => chained!($Cipher, $case, name, data, piece, [Ctr32BE, Ctr32LE, Ctr64BE, Ctr64LE, Ctr128BE, Ctr128LE]),
        })
    };
    ($case:ident, $Cipher:ty, block: 8, essiv: $essiv:tt) => {
        compare!($case, $Cipher, |name, data, piece| match $case.mode % 12 {
            10 => essiv!($Cipher, $essiv, $case, name, data),
            _ => chained!($Cipher, $case, name, data, piece, [Ctr32BE, Ctr32LE, Ctr64BE, Ctr64LE]),
        })
    };
}

macro_rules! essiv {
    ($Cipher:ty, [], $($rest:tt)*) => {
        ()
    };
    ($Cipher:ty, [$IvCipher:ty], $case:ident, $name:ident, $data:ident) => {
        sectors!(CbcEssiv<$Cipher>, $case, $name, $data)
    };
}

/// One check for each type, but for those that only narrow another's key lengths.
#[allow(clippy::vec_init_then_push, reason = "each row is a statement")]
fn checks() -> Vec<fn(&Case<'_>)> {
    let mut checks: Vec<fn(&Case<'_>)> = Vec::new();
    macro_rules! add {
        (id: $id:ident, type: $Cipher:ty, role: Narrowed, $($rest:tt)*) => {};
        (
            id: $id:ident, type: $Cipher:ty, role: $role:ident, bench: $bench:tt, twin: $twin:tt,
            block: $block:tt, essiv: $essiv:tt, $($rest:tt)*
        ) => {
            checks.push(|case| compare_any_mode!(case, $Cipher, block: $block, essiv: $essiv))
        };
    }
    each_block_cipher!(add);
    checks
}

libfuzzer_sys::fuzz_target!(|case: Case<'_>| {
    let checks = checks();
    checks[usize::from(case.cipher) % checks.len()](&case)
});
