//! Decrypts a LUKS1 volume into a plain image.

mod header;
mod sectors;
#[path = "../support/mod.rs"]
mod support;

use anyhow::{Context, Result, bail, ensure};
use header::{HEADER_BYTES, Header, SECTOR, STRIPES};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::time::Duration;
use widecipher::digest::block_api::EagerHash;
use widecipher::hash::{Sha256, Sha512, Whirlpool};

/// Decrypts a LUKS1 volume into a plain image.
#[derive(clap::Parser)]
#[command(name = "luks")]
struct Arguments {
    /// Holds the passphrase. It is tried whole, and then without a final line break
    #[arg(long, value_name = "FILE")]
    passphrase_file: PathBuf,
    /// The LUKS1 volume: a file or a device
    image: PathBuf,
    /// The file to write; it is replaced only on success
    output: PathBuf,
}

/// The limit that cryptsetup sets.
const MAX_PASSPHRASE_BYTES: u64 = 8 << 20;

/// Undoes the anti-forensic splitting of a key.
fn merge_stripes<D: EagerHash>(material: &[u8], key_bytes: usize) -> Vec<u8> {
    let mut key = vec![0; key_bytes];
    for (number, stripe) in material.chunks(key_bytes).take(STRIPES).enumerate() {
        if number > 0 {
            for (piece, index) in key.chunks_mut(<D as widecipher::digest::Digest>::output_size()).zip(0_u32..) {
                let digest = D::new_with_prefix(index.to_be_bytes()).chain_update(&piece).finalize();
                piece.copy_from_slice(&digest[..piece.len()]);
            }
        }
        key.iter_mut().zip(stripe).for_each(|(key, stripe)| *key ^= stripe);
    }
    key
}

/// The master key, from the first slot that one of the passphrases opens.
fn unlock<D: EagerHash>(header: &Header, image: &mut File, passphrases: &[&[u8]]) -> Result<Vec<u8>> {
    for passphrase in passphrases {
        for slot in &header.slots {
            let (mut slot_key, mut material) = (vec![0; header.key_bytes], vec![0; header.material_bytes()]);
            pbkdf2::pbkdf2_hmac::<D>(passphrase, &slot.salt, slot.iterations, &mut slot_key);
            image
                .seek(SeekFrom::Start(slot.offset))
                .and_then(|_| image.read_exact(&mut material))
                .context("cannot read a key slot")?;
            sectors::decryptor(header, &slot_key)?(&mut material, 0)?;
            let key = merge_stripes::<D>(&material, header.key_bytes);
            if pbkdf2::pbkdf2_hmac_array::<D, 20>(&key, &header.key_digest_salt, header.key_digest_iterations)
                == header.key_digest
            {
                return Ok(key);
            }
        }
    }
    match header.corrupt_slot {
        Some(index) => bail!("wrong passphrase, unless it is that of key slot {index}, which is corrupt"),
        None => bail!("wrong passphrase: it opens no key slot"),
    }
}

fn decrypt(arguments: Arguments) -> Result<()> {
    let mut passphrase = Vec::new();
    let mut file = support::open(&arguments.passphrase_file)?.take(MAX_PASSPHRASE_BYTES + 1);
    ensure!(
        file.read_to_end(&mut passphrase)? as u64 <= MAX_PASSPHRASE_BYTES,
        "the passphrase file is larger than 8 MiB"
    );
    let first_line = passphrase.strip_suffix(b"\n").map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    let passphrases: Vec<&[u8]> = [&passphrase[..]].into_iter().chain(first_line).collect();

    let mut image = support::open(&arguments.image)?;
    support::ensure_distinct(&arguments.output, &arguments.image)?;
    support::ensure_distinct(&arguments.output, &arguments.passphrase_file)?;
    let mut start = Vec::new();
    (&image).take(HEADER_BYTES as u64).read_to_end(&mut start).context("cannot read the header")?;
    let volume_bytes = image.seek(SeekFrom::End(0)).context("cannot seek in the image")?;
    let header = Header::parse(&start, volume_bytes)?;
    // An unsupported cipher should not wait for the key derivation.
    drop(sectors::decryptor(&header, &vec![0; header.key_bytes])?);

    let spinner = indicatif::ProgressBar::new_spinner().with_message("trying the key slots");
    spinner.enable_steady_tick(Duration::from_millis(100));
    let key = match header.hash.as_str() {
        "sha1" => unlock::<sha1::Sha1>(&header, &mut image, &passphrases),
        "sha256" => unlock::<Sha256>(&header, &mut image, &passphrases),
        "sha512" => unlock::<Sha512>(&header, &mut image, &passphrases),
        "whirlpool" => unlock::<Whirlpool>(&header, &mut image, &passphrases),
        other => Err(anyhow::anyhow!("unsupported hash {other}; these work: sha1, sha256, sha512, whirlpool")),
    };
    spinner.finish_and_clear();

    let (decrypt, mut sector) = (sectors::decryptor(&header, &key?)?, 0);
    image.seek(SeekFrom::Start(header.payload_offset))?;
    support::transform(image, Some(volume_bytes - header.payload_offset), &arguments.output, |piece, _| {
        decrypt(piece, sector)?;
        sector += piece.len() as u64 / SECTOR;
        Ok(())
    })
}

fn main() -> std::process::ExitCode {
    support::run(decrypt)
}
