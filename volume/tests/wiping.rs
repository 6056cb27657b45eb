//! No key, and no plaintext, is in memory that is freed.

mod common;

use base64::prelude::{BASE64_STANDARD, Engine};
use common::{PASSPHRASE, luks, random_bytes, veracrypt};
use pbkdf2::pbkdf2_hmac_array;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::RefCell;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;
use widecipher::hash::{Sha256, Sha512};
use widecipher_volume::{CreateOptions, OpenOptions, SectorCipher, Volume};

const LONG_PASSPHRASE: &[u8] = b"long enough for a low PIM";

static IS_WATCHING: AtomicBool = AtomicBool::new(false);

/// Blocks are held back rather than searched at once, since a new volume's keys are known only afterwards.
static FREED: Mutex<Vec<Block>> = Mutex::new(Vec::new());

struct Block(*mut u8, Layout);

// SAFETY: its former owner has given it up.
unsafe impl Send for Block {}

struct Watcher;

// SAFETY: it passes every call on to `System`, at once or in `leaks`.
unsafe impl GlobalAlloc for Watcher {
    /// Zeroed, so that an earlier owner's bytes are not blamed on this one.
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        if IS_WATCHING.load(SeqCst) {
            let mut freed = FREED.lock().unwrap();
            // To grow, the list would have to free.
            if freed.len() == freed.capacity() {
                std::process::abort();
            }
            freed.push(Block(pointer, layout));
        } else {
            // SAFETY: the caller's promise.
            unsafe { System.dealloc(pointer, layout) }
        }
    }
}

#[global_allocator]
static WATCHER: Watcher = Watcher;

/// How often any 16 bytes of the `secrets`, which get the outcome of `work`, are in what that freed.
fn leaks<T>(work: impl FnOnce() -> T, secrets: impl FnOnce(T) -> Vec<u8>) -> usize {
    FREED.lock().unwrap().reserve(1 << 20);
    IS_WATCHING.store(true, SeqCst);
    let outcome = work();
    IS_WATCHING.store(false, SeqCst);
    let mut secrets = secrets(outcome).as_chunks().0.iter().copied().map(u128::from_ne_bytes).collect::<Vec<_>>();
    secrets.sort();
    let is_secret = |window: &&[u8]| {
        let window = u128::from_ne_bytes((*window).try_into().unwrap());
        window != 0 && secrets.binary_search(&window).is_ok()
    };
    let search_and_free = |Block(pointer, layout)| {
        // SAFETY: the block is still allocated.
        let block = unsafe { std::slice::from_raw_parts(pointer, layout.size()) };
        let count = block.windows(16).step_by(4).filter(is_secret).count();
        // SAFETY: this is the call that `dealloc` put off.
        unsafe { System.dealloc(pointer, layout) };
        count
    };
    FREED.lock().unwrap().drain(..).map(search_and_free).sum()
}

/// The key that `passphrase` gives in a new volume, and the volume's own.
fn keys(image: &[u8], passphrase: &[u8]) -> Vec<u8> {
    let salt = match image[..8] {
        [b'L', b'U', b'K', b'S', .., 1] => image[luks::slot_at(0) + 8..][..32].to_vec(),
        [b'L', b'U', b'K', b'S', .., 2] => {
            BASE64_STANDARD.decode(luks::json_of(image)["keyslots"]["0"]["kdf"]["salt"].as_str().unwrap()).unwrap()
        }
        _ => {
            let of_header = |at: usize| {
                let (key, mut sector) =
                    (pbkdf2_hmac_array::<Sha512, 64>(passphrase, &image[at..][..64], 16_000), [0; 512]);
                sector.copy_from_slice(&image[at + 64..][..512]);
                SectorCipher::new("aes-xts-plain64", &key, 512).unwrap().decrypt(&mut sector, 0).unwrap();
                assert!(sector.starts_with(b"VERA"));
                [&key, &sector[192..448]].concat()
            };
            return [0, image.len() - veracrypt::DATA_AT].map(of_header).concat();
        }
    };
    [&pbkdf2_hmac_array::<Sha256, 64>(passphrase, &salt, luks::ROUNDS)[..], &luks::volume_key()].concat()
}

/// AES's schedule starts with its key, so a cipher that is not wiped shows too. It is one test, as there is one allocator.
#[test]
fn freed_memory_holds_no_secret() {
    let line = random_bytes(1, 16);
    assert!(leaks(|| drop(std::hint::black_box(line.clone())), |()| line.clone()) > 0, "the watcher sees a plain copy");
    opening(&line);
    creating_and_writing(&line);
}

fn opening(line: &[u8]) {
    let (plain, header_key) = (line.repeat(256), veracrypt::truecrypt_key(PASSPHRASE));
    let luks1 = luks::version1("aes-xts-plain64", &[(0, PASSPHRASE), (1, b"other")], &plain);
    let luks2 = luks::Version2::new("aes-xts-essiv:sha256", 4096, 0, &plain).with_slot(0, "argon2id", PASSPHRASE);
    let secrets = [line, &keys(&luks1, PASSPHRASE), &veracrypt::volume_keys(), &header_key].concat();
    for image in [luks1, luks2.image(), veracrypt::image(b"TRUE", "aes-twofish-serpent", &header_key, 0, &plain)] {
        let read = || Volume::open(Cursor::new(&image), PASSPHRASE).unwrap().read_exact(&mut [0]).unwrap();
        assert_eq!(leaks(read, |()| secrets.clone()), 0);
    }
}

fn creating_and_writing(line: &[u8]) {
    // It takes several pieces, and the last is short.
    let (plain, key) = (line.repeat((1 << 16) + 256), luks::volume_key());
    let [luks1, luks2] = [CreateOptions::luks1(), CreateOptions::new().sector_size(4096)]
        .map(|options| options.pbkdf("pbkdf2").unlock_time(Duration::ZERO).volume_key(&key));
    for options in [luks1, luks2, CreateOptions::veracrypt().pim(1)] {
        let size = plain.len() as u64;
        let secrets = |image: &[u8]| [line, &LONG_PASSPHRASE[..16], &keys(image, LONG_PASSPHRASE)].concat();
        let create = || {
            let mut volume = options.create(Cursor::new(Vec::new()), 8192, LONG_PASSPHRASE).unwrap();
            volume.write_all(&plain[..5008]).unwrap();
            volume.into_inner().into_inner()
        };
        assert_eq!(leaks(create, |image| secrets(&image)), 0, "create, {options:?}");

        let image = RefCell::new(Vec::new());
        let encrypt = || options.encrypt(&plain[..], Some(size), &mut *image.borrow_mut(), LONG_PASSPHRASE).unwrap();
        assert_eq!(leaks(encrypt, |_| secrets(&image.borrow())), 0, "encrypt, {options:?}");

        let mut image = image.into_inner();
        let (known, opening) = (secrets(&image), OpenOptions::new().pim(1).without_hidden());
        let write_and_decrypt = || {
            let mut volume = opening.open_writable(Cursor::new(&mut image), LONG_PASSPHRASE).unwrap();
            volume.seek(SeekFrom::Start(16)).and_then(|_| volume.write_all(&plain[..200_000])).unwrap();
            volume.decrypt_to(io::sink()).unwrap();
            // Failures drop pieces that are still plaintext.
            volume.decrypt_to(&mut [0; 0][..]).unwrap_err();
            options.encrypt(&plain[..], Some(512), io::sink(), LONG_PASSPHRASE).unwrap_err();
        };
        assert_eq!(leaks(write_and_decrypt, |()| known), 0, "write and decrypt_to, {options:?}");
    }
}
