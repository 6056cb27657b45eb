//! The flags that say where a volume is, and what unlocks it.

use crate::files;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use widecipher_volume::{Limits, OpenOptions};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Luks,
    #[value(alias = "truecrypt")]
    Veracrypt,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Where the volume is")]
pub struct Place {
    /// The volume or a whole disk: a file or a device
    #[arg(help_heading = None)]
    pub image: PathBuf,
    /// A detached header, or a backup of the header
    #[arg(long, value_name = "FILE")]
    pub header: Option<PathBuf>,
    /// The partition of an MBR or GPT disk, as Linux numbers it; a disk's only volume needs none
    #[arg(long, value_name = "N", conflicts_with = "offset")]
    pub partition: Option<u32>,
    /// Where the volume starts in the image, in bytes; it ends with any partition that it lies in
    #[arg(long, value_name = "BYTES")]
    pub offset: Option<u64>,
    /// Try only this format; veracrypt includes TrueCrypt
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,
}

const ONLY_VERACRYPT: [&str; 3] = ["veracrypt_keyfile", "pim", "hidden"];

#[derive(clap::Args)]
#[command(next_help_heading = "What unlocks it")]
pub struct Secret {
    /// Holds the passphrase, or is a LUKS key file; - is standard input [default: ask on the terminal]
    #[arg(long, value_name = "FILE", visible_alias = "key-file", alias = "password-file")]
    pub passphrase_file: Option<PathBuf>,
    /// Skip so many bytes of that file or device
    #[arg(long, value_name = "N", requires = "passphrase_file")]
    pub keyfile_offset: Option<u64>,
    /// Take exactly so many bytes of it
    #[arg(long, value_name = "N", requires = "passphrase_file")]
    pub keyfile_size: Option<u64>,
    /// Try only this key slot of LUKS
    #[arg(long, value_name = "N", conflicts_with_all = ONLY_VERACRYPT)]
    key_slot: Option<u32>,
    /// Holds the key of a LUKS volume in binary, in place of a passphrase
    #[arg(long, value_name = "FILE", alias = "master-key-file", conflicts_with_all = ONLY_VERACRYPT)]
    #[arg(conflicts_with_all = ["passphrase_file", "keyfile_offset", "keyfile_size", "key_slot"])]
    pub volume_key_file: Option<PathBuf>,
    /// A key file of TrueCrypt or VeraCrypt, or a folder of them; repeat it for each
    #[arg(long, value_name = "FILE")]
    veracrypt_keyfile: Vec<PathBuf>,
    /// VeraCrypt's personal iterations multiplier
    #[arg(long, value_name = "N", alias = "veracrypt-pim")]
    pim: Option<u32>,
    /// Open the hidden volume of TrueCrypt or VeraCrypt, rather than the outer one
    #[arg(long, alias = "tcrypt-hidden")]
    hidden: bool,
    /// Give the key derivation any memory and time that the header asks for, up to 2^32 - 1 rounds of PBKDF2
    #[arg(long)]
    no_limits: bool,
}

impl Place {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.image].into_iter().chain(&self.header)
    }

    /// `implied` is the format that other flags are for.
    pub fn options<'a>(&self, implied: Option<Format>) -> OpenOptions<'a> {
        let options = match self.format.or(implied) {
            None => OpenOptions::new(),
            Some(Format::Luks) => OpenOptions::luks(),
            Some(Format::Veracrypt) => OpenOptions::veracrypt(),
        };
        let options = self.partition.into_iter().fold(options, OpenOptions::partition);
        self.offset.into_iter().fold(options, OpenOptions::offset)
    }
}

pub fn open_seekable(path: &Path) -> Result<File> {
    let mut file = files::open(path)?;
    file.stream_position().with_context(|| format!("{} must be a file or a disk, not a pipe", path.display()))?;
    Ok(file)
}

impl Secret {
    pub fn file(&self) -> Option<&PathBuf> {
        self.passphrase_file.as_ref().or(self.volume_key_file.as_ref())
    }

    /// The only format that these flags suit.
    pub fn format(&self) -> Option<Format> {
        let is_veracrypt = self.hidden || self.pim.is_some_and(|pim| pim > 0) || !self.veracrypt_keyfile.is_empty();
        let is_luks = self.key_slot.is_some() || self.volume_key_file.is_some();
        is_veracrypt.then_some(Format::Veracrypt).or(is_luks.then_some(Format::Luks))
    }

    pub fn apply<'a>(&self, options: OpenOptions<'a>) -> OpenOptions<'a> {
        let options = self.key_slot.into_iter().fold(options, OpenOptions::key_slot);
        let options = options.limits(limits(self.no_limits));
        options.by_volume_key(self.volume_key_file.is_some()).pim(self.pim.unwrap_or(0)).hidden(self.hidden)
    }

    pub fn key_files(&self) -> Result<Vec<PathBuf>> {
        key_file_paths(&self.veracrypt_keyfile)
    }
}

pub fn limits(are_lifted: bool) -> Limits {
    if are_lifted { Limits::NONE } else { Limits::default() }
}

/// As in VeraCrypt, a folder stands for its files, but for the hidden ones.
pub fn key_file_paths(given: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut all = Vec::new();
    for path in given {
        if !path.is_dir() {
            all.push(path.clone());
            continue;
        }
        let entries = fs::read_dir(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let entries = entries.with_context(|| format!("cannot read {}", path.display()))?.into_iter();
        let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let files: Vec<_> = visible.map(|entry| entry.path()).filter(|path| !path.is_dir()).collect();
        ensure!(!files.is_empty(), "the folder {} has no key files", path.display());
        all.extend(files);
    }
    Ok(all)
}

pub fn read_key_files(paths: &[PathBuf]) -> Result<Vec<Vec<u8>>> {
    paths.iter().map(|path| read_key_file(path)).collect()
}

pub fn read_key_file(path: &Path) -> Result<Vec<u8>> {
    let mut contents = Vec::new();
    let mut start = files::open(path)?.take(OpenOptions::KEY_FILE_BYTES as u64);
    start.read_to_end(&mut contents).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(!contents.is_empty(), "the key file {} is empty", path.display());
    Ok(contents)
}
