#![no_main]

use serde_json::Value;
use std::sync::LazyLock;
use widecipher_fuzz::common::PASSPHRASE;
use widecipher_fuzz::common::luks::{COPY_BYTES, Version2, seal};
use widecipher_fuzz::{Damage, apply, open};
use widecipher_volume::OpenOptions;

static SOUND: LazyLock<Version2> = LazyLock::new(|| {
    let volume = Version2::new("aes-xts-plain64", 4096, 0, &[0; 8192]);
    volume.with_slot(0, "argon2id", PASSPHRASE).with_slot(1, "pbkdf2", b"other")
});

fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Object(fields) => fields.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

/// Which field of the JSON to replace, and by what. Damage to bytes alone would seldom leave it valid.
type Edit<'a> = (u8, Result<(u64, u8, bool), &'a str>);

libfuzzer_sys::fuzz_target!(|input: (Vec<Edit<'_>>, Damage<'_>, Damage<'_>)| {
    let (mut volume, (edits, first, second)) = (SOUND.clone(), input);
    let mut fields = leaves(&mut volume.json);
    for (index, value) in edits.into_iter().take(8) {
        let index = usize::from(index) % fields.len();
        *fields[index] = match value {
            Ok((number, shift, true)) => (number >> (shift % 64)).to_string().into(),
            Ok((number, shift, false)) => (number >> (shift % 64)).into(),
            Err(text) => text.chars().take(100).collect::<String>().into(),
        };
    }
    let mut image = volume.image();
    for (copy, damage) in image.chunks_mut(COPY_BYTES).zip([first, second]) {
        apply(&damage, &mut copy[..5120]);
        seal(copy);
    }
    open(OpenOptions::luks(), &image);
});
