//! The way from a passphrase to a new volume. The formats' code makes the headers, and this writes them with the data.

mod options;

pub use options::CreateOptions;

use crate::cipher::UNIT;
use crate::error::allow;
use crate::volume::Unlocked;
use crate::wiping::wiping_the_stack;
use crate::{Durable, Error, Format, Info, Volume, Writable, luks, pipeline, plaintext, veracrypt};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use zeroize::Zeroizing;

/// A format's reading of the options, which it has checked.
pub(crate) trait Plan {
    /// The bytes before and after the data.
    fn overhead(&self) -> u64;

    /// Draws the keys, and derives the passphrase's. `size` is 0 if it is unknown, which only LUKS allows.
    fn build(&self, size: u64, passphrase: &[u8]) -> Result<Blank, Error>;
}

/// All of a new volume but its data.
pub(crate) struct Blank {
    /// Zeros follow it, up to the data.
    pub head: Vec<u8>,
    pub tail: Vec<u8>,
    pub unlocked: Unlocked,
}

pub(crate) fn random(count: usize) -> Result<Zeroizing<Vec<u8>>, Error> {
    let mut bytes = Zeroizing::new(vec![0; count]);
    getrandom::fill(&mut bytes).map_err(|_| Error::NoRandomness)?;
    Ok(bytes)
}

impl CreateOptions<'_> {
    /// Refuses what the other calls would for any passphrase, and gives the bytes that the headers add to `size`.
    ///
    /// `size` is the plaintext's length, if that is known. VeraCrypt needs it.
    pub fn check(&self, size: Option<u64>) -> Result<u64, Error> {
        Ok(self.plan(size)?.overhead())
    }

    /// Writes a new volume to `image`, with all that `plain` gives as its plaintext, and flushes `image`.
    ///
    /// Neither has to seek. Reading, the cipher on all cores, and writing overlap. The plaintext must be whole sectors,
    /// and have the `size`, if one is given. After an error, discard the image.
    pub fn encrypt(
        &self,
        plain: impl Read + Send,
        size: Option<u64>,
        mut image: impl Write,
        passphrase: &[u8],
    ) -> Result<Info, Error> {
        let mut blank = self.build(size, passphrase)?;
        blank.unlocked.info.size = blank.write_start(plain, size, &mut image)?;
        image.write_all(&blank.tail).and_then(|()| image.flush()).map_err(Error::Write)?;
        Ok(blank.unlocked.info.clone())
    }

    /// Makes a volume of `size` zeros in `target`, which must be empty, and gives it once it is on the disk.
    pub fn create<R>(&self, mut target: R, size: u64, passphrase: &[u8]) -> Result<Volume<R, Writable>, Error>
    where
        R: Read + Write + Seek + Durable,
    {
        allow(target.seek(SeekFrom::End(0))? == 0, "the target is not empty")?;
        self.fill(target, size, passphrase)
    }

    /// The same in a target of a fixed size, such as a disk, which the volume fills. **What that held is lost.**
    ///
    /// VeraCrypt will open such a disk only if its own sectors have 512 bytes.
    pub fn overwrite<R>(&self, mut target: R, passphrase: &[u8]) -> Result<Volume<R, Writable>, Error>
    where
        R: Read + Write + Seek + Durable,
    {
        let sector_size = self.sector_size as u64;
        let room = target.seek(SeekFrom::End(0))?.saturating_sub(self.check(Some(sector_size))?);
        allow(room >= sector_size, "the target has no room for data after the header")?;
        allow(room % sector_size < UNIT as u64, "Linux opens no disk that ends within one of the volume's sectors")?;
        self.fill(target, room - room % sector_size, passphrase)
    }

    fn fill<R>(&self, mut target: R, size: u64, passphrase: &[u8]) -> Result<Volume<R, Writable>, Error>
    where
        R: Write + Seek + Durable,
    {
        let blank = self.build(Some(size), passphrase)?;
        // Opening looks at the start of the data, and at the end of the target for the size.
        let (zeros, last) = (size.min(plaintext::SAMPLE_BYTES as u64), size - self.sector_size as u64);
        let zeros = if self.is_quick { zeros } else { size };
        let mut end = vec![0; self.sector_size];
        blank.unlocked.encrypt(&mut end, last);
        end.extend(&blank.tail);

        target.rewind().map_err(Error::Write)?;
        blank.write_start(io::repeat(0).take(zeros), Some(zeros), &mut target)?;
        let mut finish = || {
            target.seek(SeekFrom::Start(blank.unlocked.info.data_offset + last))?;
            target.write_all(&end)?;
            target.flush()?;
            target.sync()
        };
        finish().map_err(Error::Write)?;
        Ok(Volume::new(target, blank.unlocked, Writable::new(0..0)))
    }

    fn plan(&self, size: Option<u64>) -> Result<Box<dyn Plan + '_>, Error> {
        let plan: Box<dyn Plan> = match self.format {
            Format::Luks1 | Format::Luks2 => Box::new(luks::NewVolume::new(self)?),
            _ => {
                allow(
                    size.is_some(),
                    "VeraCrypt's header needs the size of the plaintext, which a pipe does not tell",
                )?;
                Box::new(veracrypt::NewVolume::new(self)?)
            }
        };
        if let Some(size) = size {
            check_size(size, self.sector_size)?;
            allow(size <= i64::MAX as u64 - plan.overhead(), "no file or disk is that large")?;
        }
        Ok(plan)
    }

    fn build(&self, size: Option<u64>, passphrase: &[u8]) -> Result<Blank, Error> {
        let plan = self.plan(size)?;
        allow(!passphrase.is_empty() || !self.key_files.is_empty(), "the passphrase is empty")?;
        wiping_the_stack(|| plan.build(size.unwrap_or(0), passphrase))
    }
}

fn check_size(size: u64, sector_size: usize) -> Result<(), Error> {
    let is_whole = size > 0 && size.is_multiple_of(sector_size as u64);
    if is_whole { Ok(()) } else { Err(Error::PartialSector { size, sector_size }) }
}

impl Blank {
    /// Writes the head and the data, and gives the size of the data.
    fn write_start(&self, mut plain: impl Read + Send, size: Option<u64>, image: &mut dyn Write) -> Result<u64, Error> {
        let mut head = self.head.chain(io::repeat(0)).take(self.unlocked.info.data_offset);
        io::copy(&mut head, image).map_err(Error::Write)?;
        let read = |piece: &mut [u8], offset: u64| {
            let count = read_up_to(&mut plain, piece).map_err(Error::Plaintext)?;
            let (end, is_last) = (offset + count as u64, count < piece.len());
            match size {
                Some(size) if end > size || (is_last && end < size) => {
                    Err(Error::Plaintext(io::Error::other(format!("it does not end after {size} bytes, as expected"))))
                }
                _ => check_size(end, self.unlocked.info.sector_size).map(|()| count),
            }
        };
        pipeline::run(read, &|sectors, offset| self.unlocked.encrypt(sectors, offset), image)
    }
}

/// Fills `buffer` unless the input ends.
fn read_up_to(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    let mut done = 0;
    while done < buffer.len() {
        match input.read(&mut buffer[done..]) {
            Ok(0) => break,
            Ok(count) => done += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(done)
}
