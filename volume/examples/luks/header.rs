//! The header of a LUKS1 volume, after the LUKS1 On-Disk Format Specification.

use anyhow::{Result, bail, ensure};

pub const HEADER_BYTES: usize = 592;
pub const SECTOR: u64 = 512;

/// Every LUKS1 tool splits a key into this many stripes.
pub const STRIPES: usize = 4000;

pub struct Header {
    pub cipher: String,
    pub mode: String,
    pub hash: String,
    /// In bytes.
    pub payload_offset: u64,
    pub key_bytes: usize,
    pub key_digest: [u8; 20],
    pub key_digest_salt: [u8; 32],
    pub key_digest_iterations: u32,
    /// The active ones that are intact.
    pub slots: Vec<Slot>,
    /// The number of the first slot that is not.
    pub corrupt_slot: Option<usize>,
}

pub struct Slot {
    pub iterations: u32,
    pub salt: [u8; 32],
    /// In bytes.
    pub offset: u64,
}

fn bytes<const N: usize>(header: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|index| header[at + index])
}

fn number(header: &[u8], at: usize) -> u32 {
    u32::from_be_bytes(bytes(header, at))
}

fn text(header: &[u8], at: usize, what: &str) -> Result<String> {
    let field: [u8; 32] = bytes(header, at);
    let name: Vec<u8> = field.into_iter().take_while(|&byte| byte != 0).collect();
    ensure!(
        (1..32).contains(&name.len()) && name.iter().all(u8::is_ascii_graphic),
        "corrupt header: the {what} is not text"
    );
    Ok(String::from_utf8(name)?.to_lowercase())
}

impl Header {
    /// `start` is the start of a volume of `volume_bytes`. Whatever the result points to lies within the volume.
    pub fn parse(start: &[u8], volume_bytes: u64) -> Result<Self> {
        let magic = b"LUKS\xba\xbe";
        ensure!(!start.is_empty() && start.iter().zip(magic).all(|(a, b)| a == b), "not a LUKS volume");
        match start.get(6..8) {
            None | Some([0, 1]) => {}
            Some([0, 2]) => bail!("this is a LUKS2 volume; only LUKS1 is supported"),
            Some(_) => bail!("corrupt header: unknown LUKS version"),
        }
        ensure!(start.len() >= HEADER_BYTES, "the header is cut off after {} of its {HEADER_BYTES} bytes", start.len());
        let mut header = Self {
            cipher: text(start, 8, "cipher name")?,
            mode: text(start, 40, "cipher mode")?,
            hash: text(start, 72, "hash name")?,
            payload_offset: u64::from(number(start, 104)) * SECTOR,
            key_bytes: number(start, 108) as usize,
            key_digest: bytes(start, 112),
            key_digest_salt: bytes(start, 132),
            key_digest_iterations: number(start, 164),
            slots: Vec::new(),
            corrupt_slot: None,
        };
        ensure!((1..=128).contains(&header.key_bytes), "corrupt header: a key of {} bytes", header.key_bytes);
        ensure!(header.key_digest_iterations > 0, "corrupt header: the key's digest has no iterations");
        ensure!(header.payload_offset > 0, "this is a detached header, without data");
        ensure!(
            header.payload_offset <= volume_bytes,
            "the volume is cut off or its header is corrupt: its data should start at byte {}, but it has {volume_bytes}",
            header.payload_offset
        );
        ensure!(volume_bytes.is_multiple_of(SECTOR), "the volume is cut off within a sector");

        for (index, slot) in start[208..HEADER_BYTES].chunks(48).enumerate() {
            let (iterations, offset) = (number(slot, 4), u64::from(number(slot, 40)) * SECTOR);
            let is_placed =
                offset >= HEADER_BYTES as u64 && offset + header.material_bytes() as u64 <= header.payload_offset;
            match number(slot, 0) {
                0x0000_dead => {}
                0x00ac_71f3 if iterations > 0 && is_placed && number(slot, 44) as usize == STRIPES => {
                    header.slots.push(Slot { iterations, salt: bytes(slot, 8), offset });
                }
                _ => header.corrupt_slot = header.corrupt_slot.or(Some(index)),
            }
        }
        match header.corrupt_slot {
            _ if !header.slots.is_empty() => Ok(header),
            Some(index) => bail!("corrupt header: key slot {index} is damaged, and no other is active"),
            None => bail!("the volume has no active key slot"),
        }
    }

    /// The size of a slot's split key, in whole sectors.
    pub fn material_bytes(&self) -> usize {
        (self.key_bytes * STRIPES).next_multiple_of(SECTOR as usize)
    }
}
