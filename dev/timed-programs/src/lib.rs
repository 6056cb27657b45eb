//! What the programs share that seal a file in records, or open one, to standard output.
//!
//! Their nonces and salts are fixed, so that the output of two builds can be compared. Do not protect data with them.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;

/// A record is a header, text and a trailer. Only the last has less than `TEXT` bytes of text.
pub trait Records: Sized {
    const HEADER: usize;
    const TEXT: usize;
    const TRAILER: usize;

    /// `None` if the key has a wrong length.
    fn new(key: &[u8]) -> Option<Self>;

    /// Encrypts the text, and fills the header and the trailer.
    fn seal(&mut self, number: u64, record: &mut [u8]) -> Option<()>;

    /// Decrypts the text. `None` if the record was altered.
    fn open(&mut self, number: u64, record: &mut [u8]) -> Option<()>;
}

/// Reads until the buffer is full or the file ends.
fn fill(buffer: &mut [u8], file: &mut File) -> io::Result<usize> {
    let mut filled = 0;
    while filled < buffer.len() {
        match file.read(&mut buffer[filled..])? {
            0 => break,
            count => filled += count,
        }
    }
    Ok(filled)
}

pub fn main<R: Records>() -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "the arguments are: seal|open KEY_FILE FILE";
    let arguments: Vec<String> = std::env::args().collect();
    let [_, direction, key_file, path] = &arguments[..] else { return Err(USAGE.into()) };
    let mut records = R::new(&fs::read(key_file)?).ok_or("the key has a wrong length")?;
    // `Stdout` would search each record for the end of a line.
    let (mut input, mut output) = (File::open(path)?, File::from(io::stdout().as_fd().try_clone_to_owned()?));
    let mut buffer = vec![0; R::HEADER + R::TEXT + R::TRAILER];
    for number in 0.. {
        let result = match direction.as_str() {
            "seal" => {
                let length @ 1.. = fill(&mut buffer[R::HEADER..][..R::TEXT], &mut input)? else { break };
                let record = &mut buffer[..R::HEADER + length + R::TRAILER];
                records.seal(number, record).ok_or("a record is too long")?;
                &*record
            }
            "open" => {
                let length @ 1.. = fill(&mut buffer, &mut input)? else { break };
                let text = length.checked_sub(R::HEADER + R::TRAILER).ok_or("the file is cut short")?;
                records.open(number, &mut buffer[..length]).ok_or("a record was altered")?;
                &buffer[R::HEADER..][..text]
            }
            _ => return Err(USAGE.into()),
        };
        output.write_all(result)?;
    }
    Ok(())
}

#[cfg(any(feature = "aes-gcm-siv", feature = "aes-siv", feature = "eax"))]
pub mod numbered;
