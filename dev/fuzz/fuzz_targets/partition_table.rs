#![no_main]

use std::sync::LazyLock;
use widecipher_fuzz::common::disk::{gpt, seal_gpt_header};
use widecipher_fuzz::common::{luks, put};
use widecipher_fuzz::{Damage, apply, open};
use widecipher_volume::OpenOptions;

static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| gpt(512, &[&luks::usual(&[0; 4096])]));

// Damage to the first sector makes an MBR of it, whose links can lead to the next three.
libfuzzer_sys::fuzz_target!(|input: (Option<u8>, Damage<'_>)| {
    let (mut disk, (partition, damage)) = (SOUND.clone(), input);
    apply(&damage, &mut disk[..2048]);
    let checksum = crc32fast::hash(&disk[1024..][..16 << 10]);
    put(&mut disk, 512 + 88, &checksum.to_le_bytes());
    seal_gpt_header(&mut disk[512..]);
    open(partition.map(u32::from).into_iter().fold(OpenOptions::luks(), OpenOptions::partition), &disk);
});
