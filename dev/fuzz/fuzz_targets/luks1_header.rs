#![no_main]

use std::sync::LazyLock;
use widecipher_fuzz::common::{PASSPHRASE, luks};
use widecipher_fuzz::{Damage, apply, open};
use widecipher_volume::OpenOptions;

static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| luks::version1("aes-xts-plain64", &[(1, PASSPHRASE)], &[0; 4096]));

libfuzzer_sys::fuzz_target!(|input: (u32, Damage<'_>)| {
    let (mut image, (cut, damage)) = (SOUND.clone(), input);
    apply(&damage, &mut image[..592]);
    open(OpenOptions::luks(), &image[..image.len().checked_sub(cut as usize).unwrap_or(image.len())]);
});
