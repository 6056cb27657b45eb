//! The library, through its public API.

#[path = "../common/mod.rs"]
mod common;
mod creating;
mod disks;
mod junk;
mod luks1;
mod luks2;
mod reading;
mod real_tools;
mod sector_ciphers;
mod veracrypt;
mod writability;
mod writing;
