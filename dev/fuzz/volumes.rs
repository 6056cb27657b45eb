//! A target for volumes damages a sound one, and mends its checksums so that the damage reaches the code behind them.
//!
//! No header may cause a panic, an error that is unsafe to print, or a read outside its volume.
//!
//! LUKS's salts and stripes are new in each run. The layout is not, so an input damages the same fields every time.

#[path = "../../volume/tests/common/mod.rs"]
pub mod common;

use std::io::{Cursor, Read, Seek, SeekFrom};
use widecipher_volume::{Limits, OpenOptions};

/// Each place, modulo the length, gets these bytes as far as they fit.
pub type Damage<'a> = Vec<(u16, &'a [u8])>;

pub fn apply(damage: &Damage<'_>, header: &mut [u8]) {
    for &(at, bytes) in damage {
        let at = usize::from(at) % header.len();
        header[at..].iter_mut().zip(bytes).for_each(|(byte, new)| *byte = *new);
    }
}

/// With limits that keep it quick.
pub fn open(options: OpenOptions<'_>, image: &[u8]) {
    let mut limits = Limits::default();
    (limits.pbkdf2_rounds, limits.argon2_memory_bytes, limits.argon2_work_bytes) = (1000, 256 << 10, 1 << 20);
    match options.limits(limits).open(Cursor::new(image), common::PASSPHRASE) {
        Ok(mut volume) => {
            let info = volume.info();
            assert!(info.size > 0 && info.data_offset + info.size <= image.len() as u64);
            assert!(!info.cipher.contains(char::is_control));
            volume.read_exact(&mut [0]).unwrap();
            volume.seek(SeekFrom::End(-1)).unwrap();
            volume.read_exact(&mut [0]).unwrap();
        }
        refused => drop(common::refusal(refused)),
    }
}
