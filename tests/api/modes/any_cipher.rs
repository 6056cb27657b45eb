//! Ciphers on each of their kernels as `AnyCipher`, so that a mode over them is compiled once.

use crate::common::algorithms::Listed;
use crate::common::runnable_names;
use widecipher::cipher::consts::U16;
use widecipher::modes::BlockCipher;
use widecipher::{Aes128, Aes192, Aes256, AnyCipher};

pub fn on_every_kernel<C: BlockCipher + Listed>(key: &[u8]) -> Vec<AnyCipher<C::BlockSize>> {
    let names = runnable_names(C::ENTRY.type_name(), C::kernels());
    names.into_iter().map(|name| C::with_kernel(key, name).unwrap().into()).collect()
}

pub fn aes_on_every_kernel(key: &[u8]) -> Vec<AnyCipher<U16>> {
    match key.len() {
        16 => on_every_kernel::<Aes128>(key),
        24 => on_every_kernel::<Aes192>(key),
        _ => on_every_kernel::<Aes256>(key),
    }
}
