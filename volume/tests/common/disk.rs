//! Disks with an MBR or a GPT.

use super::put;

/// An MBR, or a link in the chain of logical partitions. Each record is a type, a first sector and a count of sectors.
pub fn boot_record(records: &[(u8, u32, u32)]) -> Vec<u8> {
    let mut sector = vec![0; 512];
    for (&(kind, first, count), at) in records.iter().zip((446..).step_by(16)) {
        put(&mut sector, at + 4, &[kind]);
        put(&mut sector, at + 8, &[first, count].map(u32::to_le_bytes).concat());
    }
    put(&mut sector, 510, &[0x55, 0xaa]);
    sector
}

/// With each partition in its entry, one after another from 1 MiB on. An empty one leaves its entry unused.
pub fn gpt(sector_size: usize, partitions: &[&[u8]]) -> Vec<u8> {
    let (mut disk, mut entries) = (vec![0; 1 << 20], vec![0; 16 << 10]);
    for (partition, entry) in partitions.iter().zip(entries.chunks_mut(128)).filter(|pair| !pair.0.is_empty()) {
        let first = disk.len() / sector_size;
        disk.extend_from_slice(partition);
        put(entry, 0, &[0xaf; 32]);
        put(entry, 32, &[first, disk.len() / sector_size - 1].map(|sector| (sector as u64).to_le_bytes()).concat());
    }
    let backup_entries = disk.len() / sector_size;
    disk.resize(disk.len() + entries.len() + sector_size, 0);
    put(&mut disk, 0, &boot_record(&[(0xee, 1, u32::MAX)]));
    for (sector, entries_sector) in [(1, 2), (disk.len() / sector_size - 1, backup_entries)] {
        put(&mut disk, entries_sector * sector_size, &entries);
        let header = &mut disk[sector * sector_size..][..92];
        put(header, 0, b"EFI PART\0\0\x01\0\x5c");
        put(header, 24, &(sector as u64).to_le_bytes());
        put(header, 72, &(entries_sector as u64).to_le_bytes());
        put(header, 80, &[128, 128, crc32fast::hash(&entries)].map(u32::to_le_bytes).concat());
        seal_gpt_header(header);
    }
    disk
}

pub fn seal_gpt_header(header: &mut [u8]) {
    put(header, 16, &[0; 4]);
    let checksum = crc32fast::hash(&header[..92]);
    put(header, 16, &checksum.to_le_bytes());
}
