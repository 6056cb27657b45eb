//! `Write` and `write_at`, against a plain file, and `decrypt_to`.

use crate::common::disk::gpt;
use crate::common::luks::{COPY_BYTES, DATA_AT, json_of, write_copy};
use crate::common::{PASSPHRASE, plaintext_with, put, random_bytes, refusal};
use crate::creating::luks2;
use fastrand::Rng;
use std::fs::{self, File};
use std::io::{self, BufRead, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::process::{Command, Stdio};
use std::sync::{Barrier, Mutex, MutexGuard};
use std::{env, thread};
use widecipher_volume::{Durable, OpenOptions, ReadAt, Volume, Writable, WriteAt};

const KINDS: [(&str, usize); 4] = [
    ("aes-xts-plain64", 512),
    ("aes-xts-plain64", 4096),
    ("aes-cbc-essiv:sha256", 512),
    ("aes-cbc-essiv:sha256", 4096),
];

/// More than two of the pieces that the volume writes at once.
const SIZE: usize = 300 << 10;

fn image(cipher: &str, sector_size: usize, plain: &[u8]) -> Vec<u8> {
    let (options, mut image) = (luks2().cipher(cipher).sector_size(sector_size), Vec::new());
    options.encrypt(plain, None, &mut image, PASSPHRASE).unwrap();
    // The data moves up, so that there is less to compare.
    let mut json = json_of(&image);
    json["segments"]["0"]["offset"] = DATA_AT.to_string().into();
    json["config"]["keyslots_size"] = (1 << 20).to_string().into();
    for at in [0, COPY_BYTES] {
        write_copy(&mut image, at, 1, json.to_string().as_bytes());
    }
    image.drain(DATA_AT..16 << 20);
    image
}

fn usual(plain: &[u8]) -> Vec<u8> {
    image("aes-xts-plain64", 4096, plain)
}

/// An offset and bytes that fit within `size`. Lengths are of every order, and either end is often a sector's.
pub fn random_write(random: &mut Rng, size: usize) -> (usize, Vec<u8>) {
    let (at, most) = (random.usize(..size), 1 << random.u32(..19));
    let end = at + random.usize(..=most);
    let (at, end) = (at & !(4095 * random.usize(..2)), end.next_multiple_of(1 + 4095 * random.usize(..2)));
    (at, random_bytes(random.u64(..), end.min(size) - at))
}

#[derive(Default)]
struct State {
    image: Cursor<Vec<u8>>,
    /// What a loss of power would leave.
    synced: Vec<u8>,
    /// With it, reads and writes are short or interrupted.
    flaky: Option<Rng>,
    /// The bytes that may still be read or written before every call fails.
    budget: Option<usize>,
    fails_to_sync: bool,
}

/// A disk in memory, which a test can inspect and break while a volume has it.
struct Disk(Mutex<State>);

impl Disk {
    fn new(image: Vec<u8>) -> Self {
        Self(Mutex::new(State { synced: image.clone(), image: Cursor::new(image), ..State::default() }))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    fn open(&self) -> Volume<&Self, Writable> {
        OpenOptions::luks().open_writable(self, PASSPHRASE).unwrap()
    }

    fn synced_plaintext(&self) -> Vec<u8> {
        plaintext_with(OpenOptions::luks(), &self.state().synced, PASSPHRASE).unwrap()
    }
}

impl State {
    /// How many of the `wanted` bytes this call moves.
    fn allow(&mut self, mut wanted: usize) -> io::Result<usize> {
        if let Some(random) = &mut self.flaky {
            if random.u8(..4) == 0 {
                return Err(ErrorKind::Interrupted.into());
            }
            wanted = wanted.min(random.usize(1..3000));
        }
        match &mut self.budget {
            Some(0) => return Err(io::Error::other("bad sector")),
            Some(budget) => (wanted, *budget) = (wanted.min(*budget), budget.saturating_sub(wanted)),
            None => {}
        }
        Ok(wanted)
    }
}

impl Read for State {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.allow(buffer.len()).and_then(|count| self.image.read(&mut buffer[..count]))
    }
}

impl Write for State {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.allow(bytes.len()).and_then(|count| self.image.write(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Read for &Disk {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.state().read(buffer)
    }
}

impl Write for &Disk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.state().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for &Disk {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.state().image.seek(to)
    }
}

impl ReadAt for Disk {
    /// It then yields, so that another thread gets between a read of a sector and its write even on one core.
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        let mut state = self.state();
        state.image.set_position(offset);
        state.read_exact(buffer)?;
        drop(state);
        thread::yield_now();
        Ok(())
    }
}

impl WriteAt for Disk {
    fn write_all_at(&self, bytes: &[u8], offset: u64) -> io::Result<()> {
        let mut state = self.state();
        state.image.set_position(offset);
        state.write_all(bytes)
    }
}

impl Durable for Disk {
    fn sync(&self) -> io::Result<()> {
        let state = &mut *self.state();
        if state.fails_to_sync {
            return Err(io::Error::other("lost pages"));
        }
        state.synced.clone_from(state.image.get_ref());
        Ok(())
    }
}

/// By `Write` or by `write_at`.
fn write_either_way(volume: &mut Volume<&Disk, Writable>, is_at: bool, at: usize, bytes: &[u8]) -> io::Result<usize> {
    if is_at {
        return volume.write_at(bytes, at as u64);
    }
    volume.seek(SeekFrom::Start(at as u64))?;
    let outcome = volume.write(bytes);
    assert_eq!(volume.stream_position()?, (at + outcome.as_ref().unwrap_or(&0)) as u64);
    outcome
}

#[test]
fn agrees_with_a_plain_file_and_changes_only_its_own_sectors() {
    for (seed, (cipher, sector_size)) in (0..).zip(KINDS.repeat(2)) {
        let (plain, mut random, mut model) =
            (random_bytes(seed, SIZE), Rng::with_seed(seed), tempfile::tempfile().unwrap());
        model.write_all(&plain).unwrap();
        // Stray bytes follow the data, or else another partition does.
        let (image, after) = (image(cipher, sector_size, &plain), vec![7; 4096]);
        let mut before =
            if seed % 3 == 0 { gpt(512, &[&after, &image, &after]) } else { [&image, &after[..500]].concat() };
        let disk = Disk::new(before.clone());
        let mut volume = disk.open();
        let data_at = volume.info().data_offset as usize;
        disk.state().flaky = (seed >= 4).then(|| random.fork());

        for step in 0..150 {
            let (at, bytes) = random_write(&mut random, SIZE);
            // What the volume has buffered must not outlive the write.
            volume.seek(SeekFrom::Start(at as u64)).unwrap();
            assert!(!volume.fill_buf().unwrap().is_empty());
            assert_eq!(write_either_way(&mut volume, random.bool(), at, &bytes).unwrap(), bytes.len());
            model.write_all_at(&bytes, at as u64).unwrap();

            let end = if bytes.is_empty() { 0 } else { (at + bytes.len()).next_multiple_of(sector_size) };
            let own = data_at + (at - at % sector_size).min(end)..data_at + end;
            put(&mut before, own.start, &disk.state().image.get_ref()[own]);
            assert!(before == *disk.state().image.get_ref(), "seed {seed}, step {step}");

            let (elsewhere, mut ours) = random_write(&mut random, SIZE);
            let from = if random.bool() { at } else { elsewhere } as u64;
            let mut theirs = Vec::new();
            assert_eq!(volume.seek(SeekFrom::Start(from)).unwrap(), model.seek(SeekFrom::Start(from)).unwrap());
            (&model).take(ours.len() as u64).read_to_end(&mut theirs).unwrap();
            let count = match step % 3 {
                0 => volume.read(&mut ours).unwrap(),
                1 => volume.read_at(&mut ours, from).unwrap(),
                _ => {
                    let count = volume.fill_buf().unwrap().read(&mut ours).unwrap();
                    volume.consume(count);
                    count + volume.read(&mut ours[count..]).unwrap()
                }
            };
            assert!(ours[..count] == theirs, "seed {seed}, step {step}");
        }
        volume.flush().unwrap();
        let mut whole = vec![0; SIZE];
        model.read_exact_at(&mut whole, 0).unwrap();
        assert!(disk.synced_plaintext() == whole, "seed {seed}");
    }
}

#[test]
fn a_failed_write_leaves_old_or_new_bytes_and_a_flush_makes_them_last() {
    for (seed, (cipher, sector_size)) in (0..).zip(KINDS) {
        let (mut model, mut random, mut failures) = (random_bytes(seed, SIZE), Rng::with_seed(seed), 0);
        let disk = Disk::new(image(cipher, sector_size, &model));
        let (mut volume, mut read) = (disk.open(), vec![0; SIZE]);
        disk.state().flaky = Some(random.fork());
        for step in 0..120 {
            let ((at, bytes), mut wanted) = (random_write(&mut random, SIZE), model.clone());
            put(&mut wanted, at, &bytes);
            disk.state().budget = Some(random.usize(..2 * bytes.len() + 4 * sector_size));
            let outcome = write_either_way(&mut volume, random.bool(), at, &bytes);
            disk.state().budget = None;
            match step % 3 {
                0 => volume.rewind().and_then(|()| volume.read_exact(&mut read)).unwrap(),
                1 => assert_eq!(volume.read_at(&mut read, 0).unwrap(), SIZE),
                _ => volume.decrypt_to(&mut read[..]).unwrap(),
            }
            let is_old_or_new = (0..SIZE).all(|at| read[at] == model[at] || read[at] == wanted[at]);
            assert!(if outcome.is_ok() { read == wanted } else { is_old_or_new }, "seed {seed}, step {step}");
            failures += usize::from(outcome.is_err());
            model.clone_from(&read);
            if step % 10 == 9 {
                if random.bool() { volume.flush() } else { volume.sync() }.unwrap();
                assert!(disk.synced_plaintext() == model, "seed {seed}, step {step}");
            }
        }
        assert!((20..110).contains(&failures), "{failures} writes failed");
    }
}

#[test]
fn a_flush_fails_while_a_sector_is_torn_and_for_good_after_a_failed_sync() {
    for is_shared in [false, true] {
        let flush = |volume: &mut Volume<&Disk, Writable>| if is_shared { volume.sync() } else { volume.flush() };
        let disk = Disk::new(usual(&[0; 4096]));
        let mut volume = disk.open();
        disk.state().budget = Some(1001);
        assert_eq!(volume.write(&[1; 4096]).unwrap_err().to_string(), "bad sector");
        assert_eq!(flush(&mut volume).unwrap_err().to_string(), "bad sector");
        disk.state().budget = None;
        flush(&mut volume).unwrap();
        assert_eq!(disk.synced_plaintext(), [1; 4096]);

        disk.state().fails_to_sync = true;
        assert_eq!(flush(&mut volume).unwrap_err().to_string(), "lost pages");
        disk.state().fails_to_sync = false;
        assert!(flush(&mut volume).unwrap_err().to_string().contains("an earlier flush failed"));
    }
}

#[test]
fn threads_write_different_bytes_of_the_same_sectors() {
    let (disk, plain, start) = (Disk::new(usual(&[0; 8192])), &random_bytes(1, 8192), &Barrier::new(4));
    let volume = &disk.open();
    let write_share = move |first: usize| {
        start.wait();
        for (index, bytes) in plain.chunks(7).enumerate().skip(first).step_by(4) {
            assert_eq!(volume.write_at(bytes, 7 * index as u64).unwrap(), bytes.len());
        }
    };
    thread::scope(|scope| (0..4).for_each(|first| drop(scope.spawn(move || write_share(first)))));
    volume.sync().unwrap();
    assert!(disk.synced_plaintext() == *plain);
}

#[test]
fn the_ends_of_the_positions() {
    let image = [usual(&[0; 4096]), vec![7; 4095]].concat();
    let disk = Disk::new(image.clone());
    let mut volume = disk.open();
    for at in [4096, 4097, 1 << 63, u64::MAX] {
        volume.seek(SeekFrom::Start(at)).unwrap();
        assert_eq!(volume.write(&[1; 4096]).unwrap_err().kind(), ErrorKind::StorageFull);
        assert_eq!(volume.write_at(&[1], at).unwrap_err().kind(), ErrorKind::StorageFull);
        assert_eq!((volume.write(&[]).unwrap(), volume.stream_position().unwrap()), (0, at));
    }
    assert!(*disk.state().image.get_ref() == image);

    assert_eq!(volume.write_at(&[1; 9000], 4090).unwrap(), 6);
    volume.seek(SeekFrom::End(-1)).unwrap();
    assert_eq!(volume.write_all(&[2; 2]).unwrap_err().kind(), ErrorKind::StorageFull);
    volume.flush().unwrap();
    assert_eq!(disk.synced_plaintext()[4089..], [0, 1, 1, 1, 1, 1, 2]);
    assert_eq!(disk.state().synced[DATA_AT + 4096..], [7; 4095]);
}

/// It runs itself as the child, which writes until it is killed, and sends a byte after each flush.
#[test]
#[cfg(unix)]
fn flushed_writes_outlast_sigkill() {
    const VARIABLE: &str = "WIDECIPHER_TEST_VOLUME";
    if let Some(path) = env::var_os(VARIABLE) {
        let file = File::options().read(true).write(true).open(path).unwrap();
        let (mut volume, mut random) =
            (OpenOptions::luks().open_writable(file, PASSPHRASE).unwrap(), Rng::with_seed(1));
        loop {
            let (at, bytes) = random_write(&mut random, SIZE);
            volume.seek(SeekFrom::Start(at as u64)).unwrap();
            volume.write_all(&bytes).and_then(|()| volume.flush()).unwrap();
            io::stderr().write_all(b".").unwrap();
        }
    }
    for ((cipher, sector_size), least) in KINDS.into_iter().zip([1, 7, 20, 40]) {
        let (file, mut flushed) = (tempfile::NamedTempFile::new().unwrap(), random_bytes(1, SIZE));
        fs::write(&file, image(cipher, sector_size, &flushed)).unwrap();
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", "writing::flushed_writes_outlast_sigkill"]).env(VARIABLE, file.path());
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let started = child.stderr.as_mut().unwrap().read_exact(&mut vec![0; least]);
        child.kill().unwrap();
        let (rest, mut random) = (child.wait_with_output().unwrap(), Rng::with_seed(1));
        assert!(started.is_ok() && std::os::unix::process::ExitStatusExt::signal(&rest.status) == Some(9), "{rest:?}");

        let mut write_next = |plain: &mut [u8]| {
            let (at, bytes) = random_write(&mut random, SIZE);
            put(plain, at, &bytes);
        };
        (0..least + rest.stderr.len()).for_each(|_| write_next(&mut flushed));
        let mut under_way = flushed.clone();
        write_next(&mut under_way);
        let read = plaintext_with(OpenOptions::luks(), &fs::read(&file).unwrap(), PASSPHRASE).unwrap();
        assert!((0..SIZE).all(|at| read[at] == flushed[at] || read[at] == under_way[at]), "{cipher}, {sector_size}");
    }
}

#[test]
fn decrypt_to_keeps_the_order_and_the_position() {
    for size in [4096, 512 << 10, (512 << 10) + 4096, 17 * (512 << 10) - 4096] {
        let (plain, mut output) = (random_bytes(1, size), io::BufWriter::new(Vec::new()));
        let mut volume = Volume::open(Cursor::new(usual(&plain)), PASSPHRASE).unwrap();
        volume.seek(SeekFrom::Start(5)).unwrap();
        volume.decrypt_to(&mut output).unwrap();
        assert!(*output.get_ref() == plain && volume.stream_position().unwrap() == 5, "{size}");
    }
}

#[test]
fn decrypt_to_ends_at_a_failure_of_either_side() {
    let plain = random_bytes(1, 8 << 20);
    let disk = Disk::new(usual(&plain));
    let mut volume = Volume::open(&disk, PASSPHRASE).unwrap();
    for count in [0, 600_000, plain.len() - 1] {
        let mut output = Vec::new();
        disk.state().budget = Some(count);
        assert_eq!(refusal(volume.decrypt_to(&mut output)), "cannot read the volume: bad sector");
        assert!(output.len() <= count && plain.starts_with(&output), "{count}");

        disk.state().budget = None;
        output.resize(count, 0);
        assert!(refusal(volume.decrypt_to(&mut output[..])).starts_with("cannot write"));
        assert!(output == plain[..count], "{count}");
    }
}
