//! One cipher in one mode, behind one type.

use super::spec::{Family, Mode};
use kuznyechik::Kuznyechik;
use widecipher::cipher::array::ArraySize;
use widecipher::cipher::consts::U16;
use widecipher::cipher::{Array, KeyInit};
use widecipher::modes::{BlockCipher, Lrw, Xts, cbc};
use widecipher::{Aes128, Aes192, Aes256, Blowfish, Camellia128, Camellia192, Camellia256};
use widecipher::{Cast5, Cast6, Serpent, Twofish};
use xts_mode::Xts128;

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Encrypt,
    Decrypt,
}

/// Takes whole sectors of the given size, and a block of IV for each. It owns its keys, and wipes them on drop.
pub(super) type Layer = Box<dyn Fn(Direction, &mut [u8], usize, &[u8]) + Send + Sync>;

/// `None` if the key has a wrong length. `Spec` has checked that the mode suits the family.
pub(super) fn layer(family: Family, mode: Mode, key: &[u8]) -> Option<Layer> {
    let cipher_key_length = match mode {
        Mode::Ecb | Mode::Cbc => key.len(),
        Mode::Xts => key.len() / 2,
        Mode::Lrw => key.len().saturating_sub(16),
    };
    let make = match (family, cipher_key_length) {
        (Family::Aes, 16) => any_mode::<Aes128>,
        (Family::Aes, 24) => any_mode::<Aes192>,
        (Family::Aes, _) => any_mode::<Aes256>,
        (Family::Camellia, 16) => any_mode::<Camellia128>,
        (Family::Camellia, 24) => any_mode::<Camellia192>,
        (Family::Camellia, _) => any_mode::<Camellia256>,
        (Family::Serpent, _) => any_mode::<Serpent>,
        (Family::Twofish, _) => any_mode::<Twofish>,
        (Family::Cast6, _) => any_mode::<Cast6>,
        (Family::Blowfish, _) => ecb_or_cbc::<Blowfish>,
        (Family::Cast5, _) => ecb_or_cbc::<Cast5>,
        (Family::Kuznyechik, _) => kuznyechik_xts,
    };
    make(mode, key)
}

fn listed<N: ArraySize>(ivs: &[u8]) -> impl Fn(u64) -> Array<u8, N> {
    |index| Array::slice_as_chunks(ivs).0[index as usize].clone()
}

/// A layer from a keyed value, and its two functions in the form of `Xts::encrypt_area_with`.
macro_rules! sector_layer {
    ($keyed:expr, $encrypt:path, $decrypt:path) => {{
        let keyed = $keyed.ok()?;
        Some(Box::new(move |direction, area, sector_size, ivs| {
            match direction {
                Direction::Encrypt => $encrypt(&keyed, area, sector_size, listed(ivs)),
                Direction::Decrypt => $decrypt(&keyed, area, sector_size, listed(ivs)),
            }
            .expect("the area is whole sectors")
        }))
    }};
}

fn any_mode<C: BlockCipher<BlockSize = U16>>(mode: Mode, key: &[u8]) -> Option<Layer> {
    match mode {
        Mode::Xts => sector_layer!(Xts::<C>::new_from_slice(key), Xts::encrypt_area_with, Xts::decrypt_area_with),
        Mode::Lrw => sector_layer!(Lrw::<C>::new_from_slice(key), Lrw::encrypt_area_with, Lrw::decrypt_area_with),
        Mode::Ecb | Mode::Cbc => ecb_or_cbc::<C>(mode, key),
    }
}

fn ecb_or_cbc<C: BlockCipher>(mode: Mode, key: &[u8]) -> Option<Layer> {
    if mode == Mode::Cbc {
        return sector_layer!(C::new_from_slice(key), cbc::encrypt_area_with, cbc::decrypt_area_with);
    }
    let cipher = C::new_from_slice(key).ok()?;
    Some(Box::new(move |direction, area, _, _| match direction {
        Direction::Encrypt => cipher.encrypt_blocks(Array::slice_as_chunks_mut(area).0),
        Direction::Decrypt => cipher.decrypt_blocks(Array::slice_as_chunks_mut(area).0),
    }))
}

fn kuznyechik_xts(_: Mode, key: &[u8]) -> Option<Layer> {
    let (data, tweak) = key.split_at(key.len() / 2);
    let xts = Xts128::new(Kuznyechik::new_from_slice(data).ok()?, Kuznyechik::new_from_slice(tweak).ok()?);
    Some(Box::new(move |direction, area, sector_size, ivs| {
        for (sector, iv) in area.chunks_mut(sector_size).zip(Array::slice_as_chunks(ivs).0) {
            match direction {
                Direction::Encrypt => xts.encrypt_sector(sector, *iv),
                Direction::Decrypt => xts.decrypt_sector(sector, *iv),
            }
        }
    }))
}
