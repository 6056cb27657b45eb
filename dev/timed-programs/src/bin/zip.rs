//! Cuts a file into the entries of a ZIP archive under AES-256, or prints all the entries of such an archive.

use std::error::Error;
use std::fs;
use std::io::{self, Cursor, Write};
use zip::write::SimpleFileOptions;
use zip::{AesMode, CompressionMethod, ZipArchive, ZipWriter};

fn create(password: &str, entry_size: usize, data: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (number, entry) in data.chunks(entry_size).enumerate() {
        archive.start_file(number.to_string(), stored.with_aes_encryption(AesMode::Aes256, password))?;
        archive.write_all(entry)?;
    }
    Ok(archive.finish()?.into_inner())
}

fn read(password: &str, archive: Vec<u8>) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut archive, mut data) = (ZipArchive::new(Cursor::new(archive))?, Vec::new());
    for index in 0..archive.len() {
        io::copy(&mut archive.by_index_decrypt(index, password.as_bytes())?, &mut data)?;
    }
    Ok(data)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let output = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["create", password, entry_size, path] => create(password, entry_size.parse()?, &fs::read(path)?)?,
        ["read", password, path] => read(password, fs::read(path)?)?,
        _ => return Err("usage: zip create PASSWORD ENTRY_SIZE FILE | read PASSWORD ARCHIVE".into()),
    };
    Ok(io::stdout().write_all(&output)?)
}
