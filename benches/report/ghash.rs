//! GHASH as an algorithm with curves and costs. It has no type, so it runs on associated data in GCM over AES.

use crate::common::catalog::{Algorithm, Job, KEY, Kind, Work, overwrite};
use std::hint::black_box;
use widecipher::aead::KeyInit;
use widecipher::modes::Gcm;
use widecipher::{Aes128Enc, Kernel};

pub const NAME: &str = "ghash";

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

fn work(kernel: Option<&'static str>, job: Job) -> Option<Work> {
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

/// It counts as a block cipher, since it too has a key and takes batches from one message.
pub fn algorithm() -> Algorithm {
    Algorithm {
        name: NAME,
        kind: Kind::Block,
        key_bytes: 16,
        iv_bytes: 16,
        kernels: Gcm::<Aes128Enc>::ghash_kernels().filter(Kernel::is_supported).collect(),
        default: quickest(),
        ours: work,
        rustcrypto: |_| None,
    }
}
