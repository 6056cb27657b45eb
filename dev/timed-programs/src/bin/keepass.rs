//! Stores a file as the attachment of a KeePass database, or opens the database and prints the attachment.

use keepass::config::{CompressionConfig, DatabaseConfig, KdfConfig, OuterCipherConfig};
use keepass::db::Value;
use keepass::{Database, DatabaseKey};
use std::error::Error;
use std::fs;
use std::io::{self, Write};

const ATTACHMENT: &str = "data";

fn create(key: DatabaseKey, cipher: &str, rounds: u64, attachment: Vec<u8>) -> Result<(), Box<dyn Error>> {
    let mut config = DatabaseConfig::default();
    config.compression_config = CompressionConfig::None;
    config.kdf_config = KdfConfig::Aes { rounds };
    config.outer_cipher_config = match cipher {
        "aes" => OuterCipherConfig::AES256,
        "twofish" => OuterCipherConfig::Twofish,
        _ => return Err("the cipher must be aes or twofish".into()),
    };
    let mut database = Database::with_config(config);
    database.root_mut().add_entry().add_attachment(ATTACHMENT, Value::unprotected(attachment));
    Ok(database.save(&mut io::stdout(), key)?)
}

fn open(key: DatabaseKey, path: &str) -> Result<(), Box<dyn Error>> {
    let database = Database::open(&mut fs::File::open(path)?, key)?;
    let entry = database.iter_all_entries().next().ok_or("the database is empty")?;
    let attachment = entry.attachment_by_name(ATTACHMENT).ok_or("the entry has no attachment")?;
    Ok(io::stdout().write_all(attachment.data.get())?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let key = |password: &str| DatabaseKey::new().with_password(password);
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["create", password, cipher, rounds, path] => create(key(password), cipher, rounds.parse()?, fs::read(path)?),
        ["open", password, path] => open(key(password), path),
        _ => Err("usage: keepass create PASSWORD CIPHER KDF_ROUNDS FILE | open PASSWORD DATABASE".into()),
    }
}
