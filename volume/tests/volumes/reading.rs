//! `Read`, `BufRead` and `Seek`, against a `Cursor` on the plaintext.

use crate::common::luks::{DATA_AT, Version2};
use crate::common::{PASSPHRASE, random_bytes};
use std::cell::Cell;
use std::io::{self, BufRead, Cursor, ErrorKind, Read, Seek, SeekFrom};
use widecipher_volume::{ReadAt, Volume};

/// Seeks and reads at random, in both, and compares.
pub fn reads_like(volume: &mut (impl BufRead + Seek), plain: &[u8]) {
    let (mut model, mut random, size) = (Cursor::new(plain), fastrand::Rng::with_seed(1), plain.len() as i64);
    for step in 0..400 {
        let to = match random.u8(..6) {
            0 => SeekFrom::Start(random.u64(..size as u64 + 5000)),
            1 => SeekFrom::Start(random.u64(..size as u64) & !4095),
            2 => SeekFrom::End(-random.i64(-10..size.min(70_000))),
            3 => SeekFrom::Current(random.i64(-9000..9000)),
            _ => SeekFrom::Current(0),
        };
        assert_eq!(volume.seek(to).ok(), model.seek(to).ok(), "step {step}");
        if step % 8 == 0 {
            let (ours, theirs) = (volume.fill_buf().unwrap(), model.fill_buf().unwrap());
            assert!(theirs.starts_with(ours) && ours.is_empty() == theirs.is_empty(), "step {step}");
            let count = random.usize(..=ours.len());
            volume.consume(count);
            model.consume(count);
        }
        let most = 1 << random.u32(..20);
        let length = random.usize(..most);
        let (mut ours, mut theirs) = (vec![0; length], vec![0; length]);
        assert_eq!(volume.read(&mut ours).unwrap(), model.read(&mut theirs).unwrap(), "step {step}");
        assert!(ours == theirs, "step {step}");
    }
}

fn image(sector_size: usize, plain: &[u8]) -> Vec<u8> {
    Version2::new("aes-xts-plain64", sector_size, 0, plain).with_slot(0, "pbkdf2", PASSPHRASE).image()
}

#[test]
fn at_random_offsets() {
    for (sector_size, sectors) in [(512, 1), (512, 2051), (2048, 301), (4096, 257)] {
        let plain = random_bytes(1, sector_size * sectors);
        reads_like(&mut Volume::open(Cursor::new(image(sector_size, &plain)), PASSPHRASE).unwrap(), &plain);
    }
}

#[test]
fn threads_share_one_unlocking() {
    let plain = &random_bytes(1, 300 * 4096);
    let (image, mut file) = (image(4096, plain), tempfile::tempfile().unwrap());
    io::copy(&mut &image[..], &mut file).unwrap();
    shares(&Volume::open(&file, PASSPHRASE).unwrap(), plain);
    shares(&Volume::open(Cursor::new(image), PASSPHRASE).unwrap(), plain);
}

fn shares(volume: &Volume<impl ReadAt + Sync>, plain: &[u8]) {
    let read_at_random = |seed: u64| {
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..300 {
            let (offset, most) =
                (random.usize(..plain.len() + 5000) & !(4095 * random.usize(..2)), 1 << random.u32(..20));
            let mut read = vec![0; random.usize(..most)];
            let (count, rest) = (volume.read_at(&mut read, offset as u64).unwrap(), plain.get(offset..).unwrap_or(&[]));
            assert!(count == read.len().min(rest.len()) && read[..count] == rest[..count], "{count} at {offset}");
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|seed| drop(scope.spawn(move || read_at_random(seed)))));
    assert_eq!(volume.read_at(&mut [0; 9], u64::MAX).unwrap(), 0);
}

#[test]
fn the_ends_of_the_positions() {
    let mut volume = Volume::open(Cursor::new(image(512, &[1; 512])), PASSPHRASE).unwrap();
    assert_eq!(volume.seek(SeekFrom::End(-513)).unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(volume.seek(SeekFrom::Start(u64::MAX)).unwrap(), u64::MAX);
    assert_eq!(volume.read(&mut [0; 65536]).unwrap(), 0);
    assert_eq!(volume.seek(SeekFrom::Current(1)).unwrap_err().kind(), ErrorKind::InvalidInput);
}

/// Gives short reads and interruptions, counts its bytes, and fails from `bad_from` on.
struct Flaky<'a> {
    image: Cursor<Vec<u8>>,
    bytes: &'a Cell<usize>,
    bad_from: &'a Cell<u64>,
    is_interrupted: bool,
}

impl Read for Flaky<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.is_interrupted ^= true;
        match self.image.position() {
            _ if self.is_interrupted => Err(ErrorKind::Interrupted.into()),
            position if position >= self.bad_from.get() => Err(io::Error::other("bad sector")),
            _ => self.image.by_ref().take(1000).read(buffer).inspect(|count| self.bytes.update(|bytes| bytes + count)),
        }
    }
}

impl Seek for Flaky<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.image.seek(to)
    }
}

#[test]
fn a_flaky_source() {
    let (plain, bytes, bad_from) = (random_bytes(1, 1 << 20), &Cell::new(0), &Cell::new(u64::MAX));
    let source = Flaky { image: Cursor::new(image(512, &plain)), bytes, bad_from, is_interrupted: false };
    let (mut volume, mut read) = (Volume::open(source, PASSPHRASE).unwrap(), vec![0; 1 << 20]);
    let mut read_at = |offset: usize, length: usize| {
        volume.seek(SeekFrom::Start(offset as u64))?;
        let count = volume.read(&mut read[..length])?;
        assert!(read[..count] == plain[offset..offset + count]);
        io::Result::Ok(count)
    };

    bytes.set(0);
    assert_eq!((read_at(500_000, 10).unwrap(), bytes.get()), (10, 4096), "a lone small read costs one page");

    // Neither a failure nor the next read may show ciphertext.
    bad_from.set((DATA_AT + 600_000) as u64);
    assert!(read_at(598_000, 4000).is_err());
    assert_eq!(read_at(500_000, 10).unwrap(), 10);
    assert!((1..600_000).contains(&read_at(0, 1 << 20).unwrap()));
    // Reading ahead must not hide the sound sectors before a bad one.
    for offset in (0..590_000).step_by(1000) {
        assert_eq!(read_at(offset, 1000).unwrap(), 1000, "{offset}");
    }
    bad_from.set(u64::MAX);
    assert_eq!(read_at(0, 1 << 20).unwrap(), 1 << 20);
}
