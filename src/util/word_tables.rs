//! The four 8-to-32-bit tables of Twofish, Blowfish and CAST, and how one is read.

pub(crate) type Tables = [[u32; 256]; 4];

/// Each table as four tables of bytes, from the least significant, for lookups within registers.
#[allow(dead_code, reason = "only vector kernels read planes")]
pub(crate) type BytePlanes = [[[u8; 256]; 4]; 4];

#[allow(dead_code, reason = "only vector kernels read planes")]
pub(crate) const fn write_byte_planes(tables: &Tables, planes: &mut BytePlanes) {
    let mut plane = 0;
    while plane < 16 {
        let (table, byte) = (plane / 4, plane % 4);
        planes[table][byte] = super::table!(|x| (tables[table][x] >> (8 * byte)) as u8; 0, 256);
        plane += 1;
    }
}

pub(crate) trait Lookup: Copy {
    fn get(self, table: &[u32; 256], index: u8) -> u32;
}

/// An ordinary load, whose address leaks the index through the cache.
#[derive(Clone, Copy)]
pub(crate) struct Indexed;

impl Lookup for Indexed {
    #[inline(always)]
    fn get(self, table: &[u32; 256], index: u8) -> u32 {
        table[index as usize]
    }
}
