#![no_main]

use std::sync::LazyLock;
use widecipher_fuzz::common::veracrypt::{DATA_AT, add_checksums, encrypt_header, header, truecrypt_key};
use widecipher_fuzz::common::{PASSPHRASE, put};
use widecipher_fuzz::{Damage, apply, open};
use widecipher_volume::OpenOptions;

// TrueCrypt's header has the same reader as VeraCrypt's, and far fewer rounds.
static KEYS: LazyLock<[u8; 192]> = LazyLock::new(|| truecrypt_key(PASSPHRASE));

libfuzzer_sys::fuzz_target!(|input: (u16, Option<bool>, Damage<'_>)| {
    let (mut header, (extra, hidden_from_end, damage)) = (header(b"TRUE", DATA_AT, 4096), input);
    apply(&damage, &mut header[68..136]);
    add_checksums(&mut header);
    let mut image = vec![0; DATA_AT + usize::from(extra)];
    let at = hidden_from_end.map_or(0, |from_end| if from_end { image.len() / 512 * 512 - 1536 } else { 65536 });
    put(&mut image, at, &encrypt_header(&header, "aes", &*KEYS));
    open(OpenOptions::veracrypt().unverified(true).hidden(hidden_from_end.is_some()), &image);
});
