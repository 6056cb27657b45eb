//! Where an output path leads, and what may be written there.

use super::disk::Disk;
use super::unfinished::{Unfinished, exists};
use super::{has_size, is_same, is_standard_stream};
use crate::{interrupt, platform};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

pub struct Output {
    destination: Destination,
    /// As the user gave it.
    path: PathBuf,
}

enum Destination {
    /// A descriptor, a pipe or a device other than a disk, which is written as it stands.
    Stream(File),
    Disk(Disk),
    File(Unfinished),
}

impl Output {
    /// Refuses to replace one of the `inputs`, which a wrong key could never bring back.
    pub fn create<'a>(path: &Path, may_replace: bool, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let is_input = inputs.into_iter().any(|input| is_same(input, path, platform::duplicate(io::stdout())));
        ensure!(!is_input, "the output {} is also an input", path.display());
        let destination = Destination::find(path, may_replace).with_context(|| cannot_write(path))?;
        Ok(Self { destination, path: path.into() })
    }

    pub fn disk(&self) -> Option<&Disk> {
        if let Destination::Disk(disk) = &self.destination { Some(disk) } else { None }
    }

    /// Refuses a disk of under so many bytes, before anything on it is lost.
    pub fn require_room(&self, bytes: u64) -> Result<()> {
        let size = self.disk().map_or(u64::MAX, |disk| disk.size);
        ensure!(size >= bytes, "{} has {size} bytes, but the output needs {bytes}", self.path.display());
        Ok(())
    }

    /// What to report if a write fails.
    pub fn failure(&self, error: io::Error) -> anyhow::Error {
        anyhow::Error::from(error).context(cannot_write(&self.path))
    }

    pub fn finish(self) -> Result<()> {
        // A signal to a whole pipeline also cuts the input short.
        interrupt::check()?;
        match self.destination {
            // A disk reports a failed write only now.
            Destination::Stream(disk) if disk.metadata().is_ok_and(|metadata| platform::is_disk(&metadata)) => {
                disk.sync_all().map_err(Into::into)
            }
            Destination::Stream(_) => Ok(()),
            Destination::Disk(disk) => disk.finish(),
            Destination::File(file) => file.publish(),
        }
        .with_context(|| cannot_write(&self.path))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.destination {
            Destination::Stream(stream) => stream.write(bytes),
            Destination::Disk(disk) => disk.append(bytes).map(|()| bytes.len()),
            Destination::File(file) => file.append(bytes).map(|()| bytes.len()),
        }
    }

    /// Nothing is buffered, and `finish` waits for the disk.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

impl Destination {
    fn find(output: &Path, may_replace: bool) -> io::Result<Self> {
        if is_standard_stream(output) {
            return platform::duplicate(io::stdout()).map(Self::Stream);
        }
        if output.to_string_lossy().ends_with(path::is_separator) {
            return Err(ErrorKind::IsADirectory.into());
        }
        // Links are followed one by one, since the last may dangle, and one on the way may be a descriptor's.
        let mut path = path::absolute(output)?;
        loop {
            if let Some(stream) = platform::open_stream(&path) {
                return stream.map(Self::Stream);
            }
            // The system refuses a loop of links here, and a link that it would not follow itself.
            let (is_special, holds_data) = match fs::metadata(&path) {
                Ok(metadata) if metadata.is_dir() => return Err(ErrorKind::IsADirectory.into()),
                Ok(metadata) => (!metadata.is_file(), has_size(&metadata)),
                Err(error) if error.kind() == ErrorKind::NotFound => (false, false),
                Err(error) => return Err(error),
            };
            match fs::read_link(&path) {
                Ok(target) => path = path.with_file_name(target),
                Err(_) if holds_data && !may_replace => return Err(exists()),
                Err(_) if is_special && holds_data => return Disk::open(&path).map(Self::Disk),
                Err(_) if is_special => return File::options().write(true).open(path).map(Self::Stream),
                Err(_) => return Unfinished::beside(path, may_replace).map(Self::File),
            }
        }
    }
}
