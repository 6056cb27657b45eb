//! Makes a volume from a plaintext.

use super::arguments::{key_file_paths, limits, read_key_file, read_key_files};
use crate::files::{self, Output};
use crate::passphrase::{Extent, PassphraseFile};
use crate::{prompt, report};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::time::Duration;
use widecipher_volume::{CreateOptions, Error};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    #[value(alias = "luks")]
    Luks2,
    Luks1,
    Veracrypt,
}

#[derive(clap::Args)]
pub struct Encrypt {
    /// The plaintext, in whole sectors: a file, a device, or - for standard input
    plain: PathBuf,
    /// The volume to write, or - for standard output
    image: PathBuf,
    /// Replace the image if it exists
    #[arg(long)]
    force: bool,
    /// The kind of volume
    #[arg(long, ignore_case = true, default_value = "luks2", alias = "type")]
    format: Format,
    /// As dm-crypt names it, or a cascade of VeraCrypt such as aes-twofish
    #[arg(long, value_name = "SPEC", default_value = "aes-xts-plain64")]
    cipher: String,
    /// The size of a LUKS volume's key [default: 512 in XTS, if the cipher takes that]
    #[arg(long, value_name = "BITS")]
    key_size: Option<usize>,
    /// Up to 4096 in LUKS2; Linux mounts no file system whose blocks are smaller
    #[arg(long, value_name = "BYTES", default_value_t = 512)]
    sector_size: usize,
    /// The label of a LUKS2 volume, which is not secret
    #[arg(long, value_name = "TEXT")]
    label: Option<String>,
    #[command(flatten)]
    secret: NewSecret,
    #[command(flatten)]
    derivation: Derivation,
}

#[derive(clap::Args)]
#[command(next_help_heading = "What is to unlock it")]
struct NewSecret {
    /// Holds the passphrase as a line of text, or a binary key; - is standard input [default: ask on the terminal]
    #[arg(long, value_name = "FILE", alias = "password-file", group = "file")]
    passphrase_file: Option<PathBuf>,
    /// Take every byte of this file as the passphrase of LUKS, line breaks too, as cryptsetup does
    #[arg(long, value_name = "FILE", group = "file")]
    key_file: Option<PathBuf>,
    /// Skip so many bytes of that file or device
    #[arg(long, value_name = "N", requires = "file")]
    keyfile_offset: Option<u64>,
    /// Take exactly so many bytes of it
    #[arg(long, value_name = "N", requires = "file")]
    keyfile_size: Option<u64>,
    /// Put the passphrase in this key slot of LUKS [default: 0]
    #[arg(long, value_name = "N")]
    key_slot: Option<u32>,
    /// Holds the key for a LUKS volume in binary [default: a random one]
    #[arg(long, value_name = "FILE", alias = "master-key-file")]
    volume_key_file: Option<PathBuf>,
    /// A key file of VeraCrypt, or a folder of them; repeat it for each
    #[arg(long, value_name = "FILE")]
    veracrypt_keyfile: Vec<PathBuf>,
    /// VeraCrypt's personal iterations multiplier
    #[arg(long, value_name = "N", alias = "veracrypt-pim")]
    pim: Option<u32>,
    /// It is there to be refused by name.
    #[arg(long, hide = true)]
    hidden: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The key derivation")]
struct Derivation {
    /// argon2id, argon2i or pbkdf2 [default: argon2id in LUKS2, or else pbkdf2]
    #[arg(long, value_name = "NAME")]
    pbkdf: Option<String>,
    /// The hash of PBKDF2 [default: sha256 in LUKS, and sha512 in VeraCrypt]
    #[arg(long, value_name = "NAME")]
    hash: Option<String>,
    /// How long unlocking LUKS is to take on this machine [default: 2000]
    #[arg(long, value_name = "MILLISECONDS")]
    iter_time: Option<u32>,
    /// The most memory for Argon2 in LUKS2 [default: 1048576]
    #[arg(long, value_name = "KIB")]
    pbkdf_memory: Option<u32>,
    /// Allow costs that need this flag to unlock too
    #[arg(long)]
    no_limits: bool,
}

impl Encrypt {
    pub fn run(&self) -> Result<()> {
        const FOR_KEY_FILES: &str = "give a key file with --veracrypt-keyfile";
        let (secret, is_veracrypt) = (&self.secret, self.format == Format::Veracrypt);
        ensure!(secret.key_file.is_none() || !is_veracrypt, "--key-file is for LUKS; {FOR_KEY_FILES}");
        ensure!(!secret.hidden, "hidden volumes can be opened and written, but only VeraCrypt creates them");
        let key_paths = key_file_paths(&secret.veracrypt_keyfile)?;
        let secret_files = || secret.file().into_iter().chain(&secret.volume_key_file).chain(&key_paths);
        let is_plain = |path: &PathBuf| files::are_one_input(path, &self.plain);
        ensure!(!secret_files().any(is_plain), "the plaintext and a secret cannot come from the same input");
        let mut plain = files::open(&self.plain)?;
        let size = remaining(&mut plain).with_context(|| format!("cannot read {}", self.plain.display()))?;
        let mut output = Output::create(&self.image, self.force, secret_files().chain([&self.plain]))?;

        let key_files = read_key_files(&key_paths)?;
        let volume_key = secret.volume_key_file.as_deref().map(read_key_file).transpose()?;
        let options = key_files.iter().fold(self.options()?, |options, contents| options.key_file(contents));
        let options = volume_key.as_deref().into_iter().fold(options, CreateOptions::volume_key);
        let disk_room = self.room_on_disk(&options, size, &output)?;
        let (passphrase, note) = secret.passphrase(!key_files.is_empty())?;
        let is_typable = str::from_utf8(&passphrase).is_ok_and(|text| !text.contains(char::is_control));
        ensure!(is_typable || !is_veracrypt, "VeraCrypt's passphrase must be text; {FOR_KEY_FILES}");

        // On a disk, zeros follow the plaintext. So nothing is left of what it held, and VeraCrypt finds its backup header.
        let (size, padded) = (disk_room.or(size), (&plain).chain(io::repeat(0).take(disk_room.unwrap_or(0))));
        let image = files::progress_bar(size).wrap_write(&mut output);
        match options.encrypt(padded.take(disk_room.unwrap_or(u64::MAX)), size, image, &passphrase) {
            Err(Error::Write(error)) => return Err(output.failure(error)),
            outcome => outcome.map_err(with_advice)?,
        };
        let is_all = disk_room.is_none() || plain.read(&mut [0]).map_err(Error::Plaintext)? == 0;
        ensure!(is_all, "the plaintext does not fit on {}", self.image.display());
        output.finish()?;
        note.filter(|_| !is_veracrypt).into_iter().for_each(report::remark);
        Ok(())
    }

    /// Refuses all that it can before a passphrase is typed. If the image is a disk, this gives its room for data.
    fn room_on_disk(&self, options: &CreateOptions<'_>, size: Option<u64>, output: &Output) -> Result<Option<u64>> {
        let Some(disk) = output.disk() else { return options.check(size).map(|_| None).map_err(with_advice) };
        let sector_size = self.sector_size as u64;
        let least = size.unwrap_or(sector_size);
        let overhead = options.check(Some(least)).map_err(with_advice)?;
        output.require_room(overhead + least)?;
        ensure!(
            disk.size.is_multiple_of(sector_size),
            "the disk is not whole sectors of that size; leave out --sector-size"
        );
        let suits = self.format != Format::Veracrypt || disk.has_small_sectors();
        ensure!(suits, "this can make a VeraCrypt volume only on a disk with sectors of 512 bytes");
        Ok(Some(disk.size - overhead))
    }

    fn options(&self) -> Result<CreateOptions<'_>> {
        let Derivation { pbkdf, hash, iter_time, pbkdf_memory, no_limits } = &self.derivation;
        ensure!(self.key_size.is_none_or(|bits| bits.is_multiple_of(8)), "--key-size is not a whole number of bytes");
        let options = match self.format {
            Format::Luks2 => CreateOptions::new(),
            Format::Luks1 => CreateOptions::luks1(),
            Format::Veracrypt => CreateOptions::veracrypt(),
        };
        let options = options.cipher(&self.cipher).sector_size(self.sector_size).limits(limits(*no_limits));
        let options = options.label(self.label.as_deref().unwrap_or("")).pim(self.secret.pim.unwrap_or(0));
        let options = self.key_size.into_iter().fold(options, |options, bits| options.key_bytes(bits / 8));
        let options = self.secret.key_slot.into_iter().fold(options, CreateOptions::key_slot);
        let options = pbkdf.as_deref().into_iter().fold(options, CreateOptions::pbkdf);
        let options = hash.as_deref().into_iter().fold(options, CreateOptions::hash);
        let time = iter_time.map(|milliseconds| Duration::from_millis(milliseconds.into()));
        let options = time.into_iter().fold(options, CreateOptions::unlock_time);
        let memory = pbkdf_memory.map(|kibibytes| u64::from(kibibytes) << 10);
        Ok(memory.into_iter().fold(options, CreateOptions::argon2_memory_bytes))
    }
}

impl NewSecret {
    fn file(&self) -> Option<&PathBuf> {
        self.passphrase_file.as_ref().or(self.key_file.as_ref())
    }

    /// With any remark for the owner of a LUKS volume.
    fn passphrase(&self, has_key_files: bool) -> Result<(Vec<u8>, Option<&'static str>)> {
        const NOTE: &str = "note: the passphrase is the file's line, as one would type it; \
            cryptsetup's --key-file takes the whole file, so pipe the line in or type it there";
        let Some(path) = self.file() else {
            if prompt::is_possible() {
                return Ok((prompt::ask_twice("New passphrase: ", "passphrase", has_key_files)?, None));
            }
            ensure!(has_key_files, "there is no terminal to ask for the passphrase on; give --passphrase-file");
            return Ok((Vec::new(), None));
        };
        let file = PassphraseFile::read(path, self.keyfile_offset.unwrap_or(0), Extent::of_size(self.keyfile_size))?;
        if self.key_file.is_some() {
            return Ok((file.bytes, None));
        }
        match file.only_reading() {
            Ok(line) => Ok((line.into(), (line != file.bytes).then_some(NOTE))),
            Err(oddity) => {
                bail!("the passphrase file {oddity}; mend that, or give it as --key-file to take every byte")
            }
        }
    }
}

/// The bytes from the position to the end, unless the input is a stream.
fn remaining(input: &mut File) -> io::Result<Option<u64>> {
    if !files::has_size(&input.metadata()?) {
        return Ok(None);
    }
    let (start, end) = (input.stream_position()?, input.seek(SeekFrom::End(0))?);
    input.seek(SeekFrom::Start(start)).map(|_| Some(end.saturating_sub(start)))
}

fn with_advice(error: Error) -> anyhow::Error {
    match error {
        Error::PartialSector { size: 1.., sector_size, .. } => {
            anyhow!("{error}; `truncate -s %{sector_size}` pads an image, and `widecipher crypt` takes any file")
        }
        Error::OverLimit { .. } => anyhow!("{error}; --no-limits lifts that"),
        Error::OutOfMemory { .. } => anyhow!("{error}; --pbkdf-memory asks for less"),
        _ => error.into(),
    }
}
