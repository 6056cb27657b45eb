//! An output file that gets its name when it is complete.

use super::lock;
use super::writeback::Writeback;
use crate::interrupt::{self, Cleanup};
use crate::platform;
use anyhow::Result;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use tempfile::{Builder, NamedTempFile, TempPath};

/// The block of most file systems. Fewer zeros make no hole.
static HOLE: [u8; 4096] = [0; 4096];

pub(super) fn exists() -> io::Error {
    io::Error::new(ErrorKind::AlreadyExists, "it exists; --force replaces it")
}

/// A mount would go on writing to a file that has lost its name.
fn refuse_if_mounted(target: &Path) -> io::Result<()> {
    let file = Some(target).filter(|target| target.is_file()).and_then(|target| File::open(target).ok());
    file.map_or(Ok(()), |file| lock::for_reading(&file))
}

pub(super) struct Unfinished {
    file: File,
    writeback: Writeback,
    /// Only where a file cannot be without a name. It is removed on a drop or a signal.
    hidden_name: Option<(TempPath, Cleanup)>,
    /// Absolute, and not a symbolic link.
    target: PathBuf,
    may_replace: bool,
}

impl Unfinished {
    pub fn beside(target: PathBuf, may_replace: bool) -> io::Result<Self> {
        refuse_if_mounted(&target)?;
        match target.parent().and_then(platform::create_unnamed) {
            Some(file) => Ok(Self { file, writeback: Writeback::default(), hidden_name: None, target, may_replace }),
            None => Self::with_hidden_name(target, may_replace),
        }
    }

    fn with_hidden_name(target: PathBuf, may_replace: bool) -> io::Result<Self> {
        let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
        let _delay = interrupt::delay();
        // The whole error would name a file that the user never asked for.
        let (file, name) = NamedTempFile::new_in(folder).map_err(|error| error.kind())?.into_parts();
        let path = name.to_path_buf();
        let cleanup = Cleanup::new(move || drop(fs::remove_file(&path)));
        Ok(Self { file, writeback: Writeback::default(), hidden_name: Some((name, cleanup)), target, may_replace })
    }

    /// Runs of zeros become holes.
    pub fn append(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            let is_hole = |block: &[u8]| HOLE.starts_with(block);
            let starts_with_hole = bytes.chunks(HOLE.len()).take(1).all(is_hole);
            let length =
                bytes.chunks(HOLE.len()).take_while(|block| is_hole(block) == starts_with_hole).map(<[u8]>::len).sum();
            let run;
            (run, bytes) = bytes.split_at(length);
            if starts_with_hole {
                self.file.seek_relative(length as i64)?;
            } else {
                self.file.write_all(run)?;
                self.writeback.advance(&self.file, length)?;
            }
        }
        Ok(())
    }

    pub fn publish(mut self) -> Result<()> {
        // A hole at the end has not made the file longer.
        let length = self.file.stream_position()?;
        self.file.set_len(length)?;
        self.writeback.finish(&self.file)?;
        let folder = self.target.parent().map(Path::to_owned).unwrap_or_default();
        interrupt::commit(|| match self.take_name(&folder) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(exists()),
            named => named,
        })?;
        // Not every system can open a folder, or flush one.
        drop(File::open(folder).and_then(|folder| folder.sync_all()));
        Ok(())
    }

    fn take_name(self, folder: &Path) -> io::Result<()> {
        refuse_if_mounted(&self.target)?;
        let link = |name: &Path| platform::link(&self.file, name);
        let persisted = match self.hidden_name {
            Some((name, _cleanup)) if self.may_replace => name.persist(&self.target),
            Some((name, _cleanup)) => name.persist_noclobber(&self.target),
            None => match link(&self.target) {
                // Only a rename replaces a file in one step.
                Err(error) if error.kind() == ErrorKind::AlreadyExists && self.may_replace => {
                    Builder::new().make_in(folder, link)?.into_temp_path().persist(&self.target)
                }
                linked => return linked,
            },
        };
        persisted.map_err(|failure| failure.error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The command's own tests never get there on Linux.
    #[test]
    fn a_hidden_name_does_not_outlive_the_run() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("out");
        for (text, may_replace, is_published, expected) in [
            ("first", false, true, "first"),
            ("refused", false, true, "first"),
            ("dropped", true, false, "first"),
            ("forced", true, true, "forced"),
        ] {
            let mut file = Unfinished::with_hidden_name(target.clone(), may_replace).unwrap();
            file.append(text.as_bytes()).unwrap();
            assert_eq!(
                Some(file).filter(|_| is_published).is_some_and(|file| file.publish().is_ok()),
                text == expected
            );
            assert_eq!(fs::read_to_string(&target).unwrap(), expected);
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        }
    }
}
