//! GHASH and Poly1305 as algorithms with curves and costs. GHASH has no type, so it runs on associated data in GCM.

use crate::common::catalog::{Algorithm, Job, KEY, Kind, Work, overwrite};
use std::hint::black_box;
use widecipher::aead::KeyInit;
use widecipher::hash::Poly1305;
use widecipher::modes::Gcm;
use widecipher::{Aes128Enc, Kernel};

pub const NAMES: [&str; 2] = ["ghash", "poly1305"];

/// Over a cipher that does not fuse it, GCM takes the first of GHASH's kernels.
fn quickest() -> Kernel {
    Gcm::<Aes128Enc>::ghash_kernels().next().expect("one is portable")
}

/// In pieces, since a whole message would go to the cipher's kernel.
fn authenticate(gcm: &Gcm<&Aes128Enc>, data: &mut [u8]) {
    let mut message = gcm.encryptor(&Default::default()).unwrap();
    message.associate(data).unwrap();
    overwrite(data, &message.finish());
}

fn ghash(kernel: Option<&'static str>, job: Job) -> Option<Work> {
    let cipher: &_ = Box::leak(Box::new(Aes128Enc::new_from_slice(&KEY[..16]).unwrap()));
    let name = kernel.unwrap_or(quickest().name());
    let new = move || Gcm::with_ghash_kernel(black_box(cipher), name).unwrap();
    let keyed = new();
    match job {
        Job::Bulk => Some(Box::new(move |data| authenticate(&keyed, data))),
        Job::Message => Some(Box::new(move |data| authenticate(&new(), data))),
        _ => None,
    }
}

/// A key serves one message, so each call includes its set-up.
fn poly1305(kernel: Option<&'static str>, job: Job) -> Option<Work> {
    let keyed =
        Poly1305::with_kernel(&KEY[..32], kernel.or(Poly1305::kernels().next().map(|first| first.name()))?).unwrap();
    matches!(job, Job::Bulk | Job::Message).then(|| {
        Box::new(move |data: &mut [u8]| {
            let tag = black_box(&keyed).clone().compute_unpadded(data);
            overwrite(data, &tag);
        }) as Work
    })
}

/// They count as block ciphers, since they too have a key and take batches from one message.
pub fn algorithms() -> [Algorithm; 2] {
    let algorithm = |name, key_bytes, kernels: Vec<Kernel>, ours| Algorithm {
        name,
        kind: Kind::Block,
        key_bytes,
        iv_bytes: 16,
        default: kernels[0],
        kernels: kernels.into_iter().filter(Kernel::is_supported).collect(),
        ours,
        rustcrypto: |_| None,
    };
    [
        algorithm(NAMES[0], 16, Gcm::<Aes128Enc>::ghash_kernels().collect(), ghash as fn(_, _) -> _),
        algorithm(NAMES[1], 32, Poly1305::kernels().collect(), poly1305),
    ]
}
