//! Reads, writes and creates LUKS and VeraCrypt volumes, without privileges, on the kernels of [`widecipher`].
//!
//! Give it any `Read + Seek` and a passphrase, and it gives the plaintext as `Read + Seek`.
//!
//! ```no_run
//! use std::io::{Read, Seek, SeekFrom};
//! use widecipher_volume::Volume;
//!
//! let mut volume = Volume::open(std::fs::File::open("disk.img")?, b"correct horse")?;
//! let mut superblock = [0; 1024];
//! volume.seek(SeekFrom::Start(1024))?;
//! volume.read_exact(&mut superblock)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`OpenOptions`] has partitions, detached headers, key files, hidden volumes, progress and [`Limits`], and tells what
//! a source holds without a secret. [`OpenOptions::open_writable`] adds `Write`, and [`CreateOptions`] makes new
//! volumes. [`SectorCipher`] is the cipher alone, in both directions.
//! [The manual](widecipher::manual::volumes) lists what each format may hold.
//!
//! **The code is unaudited, and these formats do not authenticate their data.**

#![forbid(unsafe_code)]

mod cipher;
mod create;
mod error;
mod fields;
mod hash;
mod info;
mod limits;
mod luks;
mod opening;
mod options;
mod pipeline;
pub mod plaintext;
mod source;
mod storage;
mod survey;
mod threads;
mod unlock;
mod veracrypt;
mod volume;
mod wiping;
mod writability;

pub use cipher::SectorCipher;
pub use create::CreateOptions;
pub use error::{Error, Untried};
pub use info::{Format, Info};
pub use limits::Limits;
pub use luks::{KeySlot, LuksHeader};
pub use options::OpenOptions;
pub use storage::{Durable, ReadAt, WriteAt};
pub use survey::{Contents, Partition};
pub use unlock::Progress;
pub use volume::{Access, ReadOnly, Volume, Writable};

#[cfg(doctest)]
#[doc = include_str!("../../docs/volumes.md")]
struct DocumentationExamples;
