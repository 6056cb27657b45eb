//! Encrypts or decrypts a volume of 512-byte sectors to standard output, with two 256-bit keys as VeraCrypt does.

use aes::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, consts::U16};
use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use xts_mode::{Xts128, get_tweak_default};

const SECTOR: usize = 512;
const SECTORS_PER_READ: usize = 128;

fn convert<C>(encrypt: bool, keys: &[u8], mut volume: File) -> Result<(), Box<dyn Error>>
where
    C: KeyInit + BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt,
{
    let (data_key, tweak_key) = keys.split_at(keys.len() / 2);
    let xts = Xts128::new(C::new_from_slice(data_key)?, C::new_from_slice(tweak_key)?);
    let mut output = io::stdout().lock();
    let mut area = Vec::with_capacity(SECTOR * SECTORS_PER_READ);
    for first_sector in (0..).step_by(SECTORS_PER_READ) {
        area.clear();
        if (&mut volume).take((SECTOR * SECTORS_PER_READ) as u64).read_to_end(&mut area)? == 0 {
            break;
        }
        if encrypt {
            xts.encrypt_area(&mut area, SECTOR, first_sector, get_tweak_default);
        } else {
            xts.decrypt_area(&mut area, SECTOR, first_sector, get_tweak_default);
        }
        output.write_all(&area)?;
    }
    Ok(output.flush()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "usage: xts-mode encrypt|decrypt aes|serpent|twofish KEY_FILE VOLUME";
    let arguments: Vec<String> = std::env::args().collect();
    let [_, direction, cipher, key_file, volume] = &arguments[..] else { return Err(USAGE.into()) };
    let encrypt = match direction.as_str() {
        "encrypt" => true,
        "decrypt" => false,
        _ => return Err(USAGE.into()),
    };
    let (keys, volume) = (fs::read(key_file)?, File::open(volume)?);
    match cipher.as_str() {
        "aes" => convert::<aes::Aes256>(encrypt, &keys, volume),
        "serpent" => convert::<serpent::Serpent>(encrypt, &keys, volume),
        "twofish" => convert::<twofish::Twofish>(encrypt, &keys, volume),
        _ => Err(USAGE.into()),
    }
}
