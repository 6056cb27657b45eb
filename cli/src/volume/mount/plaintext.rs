//! The volume behind a mount, with its image locked.

use super::{Mount, Protection};
use crate::files::lock;
use crate::passphrase::{Extent, PassphraseFile};
use crate::volume::arguments::{key_file_paths, read_key_files};
use crate::volume::{advice, unlock};
use crate::{platform, prompt};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, ErrorKind};
use widecipher_volume::{Info, OpenOptions, Volume, Writable};

pub enum Plaintext {
    ReadOnly(Volume<File>),
    Writable(Volume<File, Writable>),
}

impl Plaintext {
    pub fn open(mount: &Mount) -> Result<Self> {
        let Mount { place, secret, .. } = mount;
        let plaintext = if mount.write {
            Self::Writable(open_writable(mount)?)
        } else {
            Self::ReadOnly(unlock::open_to_read(place, secret, mount.unverified)?)
        };
        advice::warn_of(plaintext.info());
        Ok(plaintext)
    }

    pub fn info(&self) -> &Info {
        match self {
            Self::ReadOnly(volume) => volume.info(),
            Self::Writable(volume) => volume.info(),
        }
    }

    pub fn is_writable(&self) -> bool {
        matches!(self, Self::Writable(_))
    }

    /// Gives fewer than `count` bytes only at the end, since the kernel would take any other short read for that.
    pub fn read(&self, offset: u64, count: u32) -> io::Result<Vec<u8>> {
        let (mut bytes, mut done) = (vec![0; self.info().size.saturating_sub(offset).min(count.into()) as usize], 0);
        while done < bytes.len() {
            done += match self {
                Self::ReadOnly(volume) => volume.read_at(&mut bytes[done..], offset + done as u64)?,
                Self::Writable(volume) => volume.read_at(&mut bytes[done..], offset + done as u64)?,
            };
        }
        Ok(bytes)
    }

    pub fn write(&self, offset: u64, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::ReadOnly(_) => Err(ErrorKind::ReadOnlyFilesystem.into()),
            Self::Writable(volume) => volume.write_at(bytes, offset),
        }
    }

    pub fn sync(&self) -> io::Result<()> {
        match self {
            Self::ReadOnly(_) => Ok(()),
            Self::Writable(volume) => volume.sync(),
        }
    }
}

fn open_writable(Mount { place, secret, protection, .. }: &Mount) -> Result<Volume<File, Writable>> {
    let image = platform::claiming_disks(File::options().read(true).write(true)).open(&place.image);
    let image = image.and_then(|image| lock::for_writing(&image).map(|()| image));
    let image = image.with_context(|| format!("cannot open {} for writing", place.image.display()))?;

    let key_files = read_key_files(&key_file_paths(&protection.protection_keyfile)?)?;
    let passphrases = protection.passphrases()?;
    let hidden = key_files.iter().fold(OpenOptions::new(), |options, contents| options.key_file(contents));
    let hidden = passphrases.iter().skip(1).fold(hidden, |options, other| options.also_try(other));
    let hidden = hidden.pim(protection.protection_pim.unwrap_or(0));

    unlock::open_by(place, secret, &|options, header, passphrase| {
        let options = match passphrases.first() {
            Some(first) => options.protect_hidden(first, hidden.clone()),
            None if protection.without_hidden => options.without_hidden(),
            None => options,
        };
        match header {
            Some(header) => options.open_detached_writable(header, image.try_clone()?, passphrase),
            None => options.open_writable(image.try_clone()?, passphrase),
        }
    })
}

impl Protection {
    /// What the hidden volume's passphrase may be. There is none unless it is to be protected.
    fn passphrases(&self) -> Result<Vec<Vec<u8>>> {
        if let Some(path) = &self.protection_passphrase_file {
            return Ok(PassphraseFile::read(path, 0, Extent::All)?.readings().into_iter().map(Vec::from).collect());
        }
        let has_key_files = !self.protection_keyfile.is_empty();
        if !self.protect_hidden && !has_key_files && self.protection_pim.is_none() {
            return Ok(Vec::new());
        }
        if prompt::is_possible() {
            return Ok(vec![prompt::ask("Passphrase for the hidden volume: ")?]);
        }
        ensure!(has_key_files, "there is no terminal to ask on; give --protection-passphrase-file");
        Ok(vec![Vec::new()])
    }
}
