//! Where an output path leads.

use super::{is_standard_stream, platform};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

pub enum Destination {
    /// Written as it stands.
    Stream(File),
    /// Made or replaced. The path is absolute, and is not a symbolic link.
    File(PathBuf),
}

impl Destination {
    pub fn find(output: &Path) -> io::Result<Self> {
        if is_standard_stream(output) {
            return platform::duplicate(io::stdout()).map(Self::Stream);
        }
        // Links are followed one by one, since the last may dangle, and one on the way may be a descriptor's.
        let mut path = path::absolute(output)?;
        loop {
            if let Some(stream) = platform::open_stream(&path) {
                return stream.map(Self::Stream);
            }
            // The system refuses a loop of links here, and a link that it would not follow itself.
            let is_special = match fs::metadata(&path) {
                Ok(metadata) if metadata.is_dir() => return Err(ErrorKind::IsADirectory.into()),
                Ok(metadata) => !metadata.is_file(),
                Err(error) if error.kind() == ErrorKind::NotFound => false,
                Err(error) => return Err(error),
            };
            match fs::read_link(&path) {
                Ok(target) => path = path.with_file_name(target),
                Err(_) if is_special => return File::options().write(true).open(path).map(Self::Stream),
                Err(_) => return Ok(Self::File(path)),
            }
        }
    }
}
