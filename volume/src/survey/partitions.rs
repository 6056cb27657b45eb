//! The partitions of an MBR or GPT disk, numbered as Linux numbers them.

use super::Region;
use crate::Error;
use crate::cipher::UNIT;
use crate::source::Source;
use bytemuck::pod_read_unaligned;
use gpt_disk_types::{BlockSize, GptHeader, GptPartitionEntryArray, MasterBootRecord, MbrPartitionRecord};

/// Linux shows no more on one disk.
const MAX_PARTITIONS: usize = 256;

/// A usual GPT has 16 KiB of entries.
const MAX_GPT_BYTES: usize = 1 << 20;

/// The types of an MBR's records.
const PROTECTS_GPT: u8 = 0xee;
const EXTENDED: [u8; 3] = [0x05, 0x0f, 0x85];

/// Empty if the first `sector` is no MBR.
pub(super) fn read(source: &mut Source<'_>, sector: &[u8]) -> Result<Vec<Region>, Error> {
    let records = records(sector).unwrap_or_default();
    let regions = if records.iter().any(|record| record.os_indicator == PROTECTS_GPT) {
        read_gpt(source)?
    } else {
        read_mbr(source, records)?
    };
    if regions.len() > MAX_PARTITIONS { Err(too_many()) } else { Ok(regions) }
}

fn too_many() -> Error {
    Error::PartitionTable("it has more than 256 partitions, or their chain is a loop")
}

fn records(sector: &[u8]) -> Option<[MbrPartitionRecord; 4]> {
    let MasterBootRecord { partitions, signature, .. } = pod_read_unaligned(sector);
    // The first sector of FAT and NTFS has the signature too, with code in place of the records.
    let is_table = partitions.iter().all(|record| matches!(record.boot_indicator, 0 | 0x80));
    (is_table && signature == [0x55, 0xaa]).then_some(partitions)
}

fn bytes(sectors: gpt_disk_types::U32Le) -> u64 {
    u64::from(sectors.to_u32()) * UNIT as u64
}

fn read_mbr(source: &mut Source<'_>, primary: [MbrPartitionRecord; 4]) -> Result<Vec<Region>, Error> {
    let is_used = |record: &MbrPartitionRecord| bytes(record.size_in_lba) > 0;
    let is_link = |record: &MbrPartitionRecord| is_used(record) && EXTENDED.contains(&record.os_indicator);
    let is_data = |record: &MbrPartitionRecord| is_used(record) && !is_link(record);
    let region = |number: u32, base: u64, record: &MbrPartitionRecord| Region {
        partition: Some(number),
        offset: base + bytes(record.starting_lba),
        size: bytes(record.size_in_lba),
    };
    let numbered = primary.iter().zip(1..).filter(|(record, _)| is_data(record));
    let mut regions: Vec<_> = numbered.map(|(record, number)| region(number, 0, record)).collect();

    let (mut numbers, mut links_left) = (5.., MAX_PARTITIONS);
    for extended in primary.into_iter().filter(is_link).map(|record| bytes(record.starting_lba)) {
        let mut next = Some(extended);
        // A disk that was cut off keeps the partitions before the cut.
        while let Some(at) = next.filter(|at| at + UNIT as u64 <= source.length) {
            links_left = links_left.checked_sub(1).ok_or_else(too_many)?;
            let logical = records(&source.read_at(at, UNIT)?).unwrap_or_default();
            let data = logical.iter().filter(|record| is_data(record));
            regions.extend(data.zip(&mut numbers).map(|(record, number)| region(number, at, record)));
            next = logical.into_iter().find(is_link).map(|link| extended + bytes(link.starting_lba));
        }
    }
    Ok(regions)
}

/// From the first copy that is sound, with sectors of either size.
fn read_gpt(source: &mut Source<'_>) -> Result<Vec<Region>, Error> {
    let mut first_error = None;
    for sector_size in [BlockSize::BS_512, BlockSize::BS_4096] {
        for sector in [1, (source.length / sector_size.to_u64()).saturating_sub(1)] {
            match read_gpt_copy(source, sector_size, sector) {
                Ok(Some(regions)) => return Ok(regions),
                Ok(None) | Err(Error::Truncated { .. }) => {}
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
    }
    Err(first_error.unwrap_or(Error::PartitionTable("both copies of its GPT are damaged or missing")))
}

/// `None` if it is damaged.
fn read_gpt_copy(source: &mut Source<'_>, sector_size: BlockSize, sector: u64) -> Result<Option<Vec<Region>>, Error> {
    let bytes = |sectors: u64| sectors.saturating_mul(sector_size.to_u64());
    let header: GptHeader = pod_read_unaligned(&source.read_at(bytes(sector), size_of::<GptHeader>())?);
    let is_sound = header.is_signature_valid() && header.calculate_header_crc32() == header.header_crc32;
    let Some(layout) = header.get_partition_entry_array_layout().ok().filter(|_| is_sound) else { return Ok(None) };
    let length = layout.num_bytes_rounded_to_block_as_usize(sector_size).filter(|&length| length <= MAX_GPT_BYTES);
    let length = length.ok_or(Error::PartitionTable("its GPT has more than 1 MiB of entries"))?;

    let mut storage = source.read_at(bytes(layout.start_lba.to_u64()), length)?;
    let entries = GptPartitionEntryArray::new(layout, sector_size, &mut storage).ok();
    Ok(entries.filter(|entries| entries.calculate_crc32() == header.partition_entry_array_crc32).map(|entries| {
        let region = |index: u32| {
            let entry = entries.get_partition_entry(index).filter(|entry| entry.is_used())?;
            let (first, last) = (entry.starting_lba.to_u64(), entry.ending_lba.to_u64());
            let size = bytes(last.checked_sub(first)?.saturating_add(1));
            Some(Region { partition: Some(index + 1), offset: bytes(first), size })
        };
        (0..layout.num_entries).filter_map(region).collect()
    }))
}
