//! The marks of what people bring in place of a volume. The `file-format` crate knows files, but not what disks hold.

use super::Contents::{self, FileSystem, OtherEncryption};
use crate::cipher::UNIT;
use crate::plaintext::{has_long_signature, looks_random};
use file_format::FileFormat;

/// Every signature lies within so many bytes of the start.
pub(super) const REACH: usize = 65 << 10;

const BITLOCKER: Contents = OtherEncryption("a BitLocker volume");
const FAT: Contents = FileSystem("a FAT file system");
const HFS_PLUS: Contents = FileSystem("an HFS+ file system");

/// Each offset and its bytes. The first to match counts.
const SIGNATURES: [(usize, &[u8], Contents); 23] = [
    (3, b"-FVE-FS-", BITLOCKER),
    // BitLocker To Go starts with a FAT file system, which has this GUID.
    (424, b"\x3b\xd6\x67\x49\x29\x2e\xd8\x4a\x83\x99\xf6\xa3\x39\xe3\xd0\x01", BITLOCKER),
    (0, b"encrcdsa", OtherEncryption("an encrypted Apple disk image, as of FileVault 1")),
    (32, b"NXSB", OtherEncryption("an APFS container, as of FileVault")),
    (0, b"Salted__", OtherEncryption("a file from openssl enc")),
    // VeraCrypt inverts the start of NTFS until it has encrypted that too.
    (3, b"\xb1\xab\xb9\xac\xdf\xdf\xdf\xdf", OtherEncryption("a TrueCrypt or VeraCrypt volume in mid encryption")),
    (3, b"NTFS    ", FileSystem("an NTFS file system")),
    (3, b"EXFAT   ", FileSystem("an exFAT file system")),
    (3, b"ReFS", FileSystem("an ReFS file system")),
    (54, b"FAT12   ", FAT),
    (54, b"FAT16   ", FAT),
    (82, b"FAT32   ", FAT),
    (0, b"XFSB", FileSystem("an XFS file system")),
    (0, b"hsqs", FileSystem("a SquashFS file system")),
    (536, b"LVM2 001", FileSystem("a physical volume of LVM")),
    (4096, b"\xfc\x4e\x2b\xa9", FileSystem("a member of a Linux RAID")),
    (4086, b"SWAPSPACE2", FileSystem("Linux's swap space")),
    (65600, b"_BHRfS_M", FileSystem("a Btrfs file system")),
    (1024, b"\x10\x20\xf5\xf2", FileSystem("an F2FS file system")),
    (1024, b"H+\0\x04", HFS_PLUS),
    (1024, b"HX\0\x05", HFS_PLUS),
    (1080, b"\x53\xef", FileSystem("an ext2, ext3 or ext4 file system")),
    (88, b"CS", OtherEncryption("a Core Storage volume, as of FileVault 2")),
];

/// A short signature turns up in ciphertext by chance, so it counts only among bytes that are not random.
pub(super) fn identify(start: &[u8]) -> Option<Contents> {
    let is_structured = |at: usize| start.chunks(UNIT).nth(at / UNIT).is_some_and(|sector| !looks_random(sector));
    let matches = |&(at, signature, _): &(usize, &[u8], Contents)| {
        start.get(at..at + signature.len()) == Some(signature) && (signature.len() >= 8 || is_structured(at))
    };
    let of_disks = SIGNATURES.into_iter().find(matches).map(|(.., contents)| contents);
    of_disks.or_else(|| match FileFormat::from_bytes(start) {
        FileFormat::ArbitraryBinaryData | FileFormat::Empty => None,
        format => (is_structured(0) || has_long_signature(start)).then(|| Contents::File(format.name().into())),
    })
}
