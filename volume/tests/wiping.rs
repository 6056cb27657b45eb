//! No key, and no plaintext, is in memory that is freed.

mod common;

use common::{PASSPHRASE, luks, random_bytes, veracrypt};
use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{Cursor, Read};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use widecipher_volume::Volume;

static SECRETS: OnceLock<Vec<[u8; 16]>> = OnceLock::new();
static IS_WATCHING: AtomicBool = AtomicBool::new(false);
static LEAKS: AtomicUsize = AtomicUsize::new(0);

struct Watcher;

// SAFETY: it passes every call on to `System`.
unsafe impl GlobalAlloc for Watcher {
    /// Zeroed, so that an earlier owner's bytes are not blamed on this one.
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        if let Some(secrets) = SECRETS.get().filter(|_| IS_WATCHING.load(SeqCst)) {
            // SAFETY: the block is still allocated.
            let block = unsafe { std::slice::from_raw_parts(pointer, layout.size()) };
            let is_secret = |window: &[u8]| secrets.iter().any(|secret| secret == window);
            LEAKS.fetch_add(block.windows(16).step_by(4).filter(|window| is_secret(window)).count(), SeqCst);
        }
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static WATCHER: Watcher = Watcher;

fn leaks(work: impl FnOnce()) -> usize {
    IS_WATCHING.store(true, SeqCst);
    work();
    IS_WATCHING.store(false, SeqCst);
    LEAKS.swap(0, SeqCst)
}

/// AES's schedule starts with its key, so a cipher that is not wiped shows too.
#[test]
fn freed_memory_holds_no_secret() {
    let (plain, slot_key) = (random_bytes(1, 4096), luks::derived(PASSPHRASE, 64));
    let header_key = pbkdf2::pbkdf2_hmac_array::<widecipher::hash::Sha512, 192>(PASSPHRASE, &veracrypt::SALT, 1000);
    let secrets = [&plain[..16], &luks::volume_key(), &slot_key, &veracrypt::volume_keys(), &header_key];
    SECRETS.set(secrets.concat().as_chunks().0.to_vec()).unwrap();
    assert!(leaks(|| drop(std::hint::black_box(slot_key.clone()))) > 0, "the watcher sees a plain copy");

    for image in [
        luks::version1("aes-xts-plain64", &[(0, b"other"), (1, PASSPHRASE)], &plain),
        luks::Version2::new("aes-xts-essiv:sha256", 4096, 0, &plain).with_slot(0, "argon2id", PASSPHRASE).image(),
        veracrypt::image(b"TRUE", "aes-twofish-serpent", &header_key, 0, &plain),
    ] {
        let read = || Volume::open(Cursor::new(&image), PASSPHRASE).unwrap().read_exact(&mut [0]).unwrap();
        assert_eq!(leaks(read), 0);
    }
}
