//! XTS with ciphertext stealing, IEEE 1619.

use super::blocks::{Block, Bytes, split_blocks, xor};
use super::driver::{self, DirectMode, Direction, Mode};
use super::traits::{Decrypt, Encrypt, Length, cipher, if_04, if_05};
use widecipher::stand_in::{Direct, double, steal, store_whole};

if_04! {
    type Tweak = [u8; 16];

    /// What `xts-mode` 0.5 asks of a cipher. Its block size is checked at each call.
    pub trait Keyed: Encrypt + Decrypt + cipher::BlockCipher {}
    impl<C: Encrypt + Decrypt + cipher::BlockCipher> Keyed for C {}
}

if_05! {
    type Tweak = Block<cipher::consts::U16>;

    /// A cipher with blocks of 16 bytes.
    pub trait Keyed: cipher::BlockSizeUser<BlockSize = cipher::consts::U16> {}
    impl<C: cipher::BlockSizeUser<BlockSize = cipher::consts::U16>> Keyed for C {}
}

/// The tweak of dm-crypt's `plain64` and of VeraCrypt: the sector's number, little-endian.
#[inline]
#[allow(clippy::useless_conversion, reason = "the type differs between the versions")]
pub fn get_tweak_default(sector_index: u128) -> Tweak {
    stored_whole(sector_index).into()
}

/// XTS for any cipher with blocks of 16 bytes. A method panics, and changes nothing, if a sector is shorter than that.
pub struct Xts128<C> {
    data: C,
    tweaks: C,
}

impl<C: Keyed> Xts128<C> {
    /// From the cipher for the data and the cipher for the tweaks.
    #[inline]
    pub fn new(cipher_1: C, cipher_2: C) -> Self {
        Self { data: cipher_1, tweaks: cipher_2 }
    }
}

impl<C: Keyed + Encrypt> Xts128<C> {
    /// Encrypts one sector in place.
    pub fn encrypt_sector(&self, sector: &mut [u8], tweak: Tweak) {
        self.sector::<false>(&mut &self.data, sector, &tweak);
    }

    /// Encrypts consecutive sectors in place, of which the last may be shorter.
    pub fn encrypt_area(
        &self,
        area: &mut [u8],
        sector_size: usize,
        first_sector_index: u128,
        get_tweak_fn: impl Fn(u128) -> Tweak,
    ) {
        self.area::<false>(&mut &self.data, area, sector_size, |index| get_tweak_fn(first_sector_index + index));
    }

    fn sector<const DECRYPT: bool>(
        &self,
        data: &mut impl Direction<DECRYPT, BlockSize = C::BlockSize>,
        sector: &mut [u8],
        tweak: &[u8],
    ) {
        check::<C::BlockSize>(sector.len());
        let mut tweak = to_block(tweak);
        driver::process_block::<false, _>(&mut &self.tweaks, &mut tweak);
        process_sector(data, sector, number(&tweak));
    }

    /// The tweaks of a group of sectors are encrypted together, and one of our kernels' batches can span several.
    fn area<const DECRYPT: bool>(
        &self,
        data: &mut impl Direction<DECRYPT, BlockSize = C::BlockSize>,
        area: &mut [u8],
        sector_size: usize,
        tweak_at: impl Fn(u128) -> Tweak,
    ) {
        const GROUP: usize = 64;
        assert!(sector_size > 0, "a sector cannot be empty");
        if (1..=sector_size).contains(&area.len()) {
            return self.sector(data, area, &tweak_at(0));
        }
        let (whole, last) = area.split_at_mut(area.len() - area.len() % sector_size);
        for length in [whole.len().min(sector_size), last.len()] {
            if length > 0 {
                check::<C::BlockSize>(length);
            }
        }
        let mut index = 0;
        let mut room = [[0; 16]; GROUP];
        for group in whole.chunks_mut(sector_size.saturating_mul(GROUP)) {
            let tweaks = &mut room[..group.len() / sector_size];
            for tweak in &mut *tweaks {
                tweak.copy_from_slice(&tweak_at(index));
                index += 1;
            }
            Encrypt::encrypt_blocks(&self.tweaks, split_blocks(tweaks.as_flattened_mut()).0);
            let is_done = sector_size.is_multiple_of(16)
                && driver::may_be_ours(data)
                && driver::if_ours(data, |direct| direct.xts(group, sector_size, tweaks.as_flattened()));
            if !is_done {
                for (sector, tweak) in group.chunks_mut(sector_size).zip(tweaks) {
                    process_sector(data, sector, number(tweak));
                }
            }
        }
        if !last.is_empty() {
            self.sector(data, last, &tweak_at(index));
        }
    }
}

impl<C: Keyed + Encrypt + Decrypt> Xts128<C> {
    /// Decrypts one sector in place.
    pub fn decrypt_sector(&self, sector: &mut [u8], tweak: Tweak) {
        self.sector::<true>(&mut &self.data, sector, &tweak);
    }

    /// Decrypts consecutive sectors in place, of which the last may be shorter.
    pub fn decrypt_area(
        &self,
        area: &mut [u8],
        sector_size: usize,
        first_sector_index: u128,
        get_tweak_fn: impl Fn(u128) -> Tweak,
    ) {
        self.area::<true>(&mut &self.data, area, sector_size, |index| get_tweak_fn(first_sector_index + index));
    }
}

#[inline(always)]
fn check<N: Length>(sector_size: usize) {
    assert!(N::USIZE == 16, "XTS needs a cipher with blocks of 16 bytes");
    assert!(sector_size >= 16, "XTS needs at least 16 bytes in a sector, and this one has {sector_size}");
}

#[inline(always)]
fn number(block: &[u8]) -> u128 {
    u128::from_le_bytes(block.try_into().expect("`check` passed"))
}

#[inline(always)]
fn stored_whole(number: u128) -> [u8; 16] {
    let mut bytes = [0; 16];
    store_whole(&mut bytes, number);
    bytes
}

#[inline(always)]
fn to_block<N: Length>(bytes: &[u8]) -> Block<N> {
    let mut block = Block::default();
    block.copy_from_slice(bytes);
    block
}

/// `mask` is the encrypted tweak.
#[inline]
fn process_sector<const DECRYPT: bool>(cipher: &mut impl Direction<DECRYPT>, sector: &mut [u8], mask: u128) {
    let mut run = |bytes: &mut [u8], mask| {
        driver::process(cipher, Masking, &mut Masks { before: mask, after: mask }, split_blocks(bytes).0.into());
    };
    if sector.len().is_multiple_of(16) {
        run(sector, mask);
    } else {
        steal::<DECRYPT>(sector, mask, |blocks, mask| run(widecipher::Block::slice_as_flattened_mut(blocks), mask));
    }
}

/// The next mask to go in before the cipher, and the next to go in after it. They serve one run of blocks.
#[derive(Clone)]
struct Masks {
    before: u128,
    after: u128,
}

#[inline(always)]
fn apply_mask<N: Length>(mask: &mut u128, block: &Block<N>) -> Block<N> {
    let masked = xor(block, &to_block(&mask.to_le_bytes()));
    *mask = double(*mask);
    masked
}

struct Masking;

impl<N: Length, const DECRYPT: bool> Mode<N, Masks, DECRYPT> for Masking {
    #[inline(always)]
    fn before(masks: &mut Masks, input: &Block<N>) -> Block<N> {
        apply_mask(&mut masks.before, input)
    }

    #[inline(always)]
    fn after(masks: &mut Masks, _: &Block<N>, result: &Block<N>) -> Block<N> {
        apply_mask(&mut masks.after, result)
    }
}

impl<N: Length, const DECRYPT: bool> DirectMode<N, Masks, DECRYPT> for Masking {
    #[inline(always)]
    fn direct(masks: &mut Masks, cipher: Direct<'_, DECRYPT>, data: Bytes<'_, '_>) {
        let sector = data.into_out_with_copied_in();
        cipher.xts(sector, sector.len(), &stored_whole(masks.before));
    }
}
