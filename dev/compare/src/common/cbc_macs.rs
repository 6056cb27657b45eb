//! CMAC and CCM.

use super::authenticated::show;
use super::*;
use crate::output::time;
use ccm::Ccm;
use cmac::digest::{FixedOutputReset, Reset};
use cmac::{Cmac, Mac};
use std::hint::black_box;

by_version!(
    {
        use cmac::CmacCore;
        use crypto_common::InnerInit;
    },
    {
        use cmac::block_api::CmacCore;
        use cmac::digest::common::InnerInit;
    }
);

pub fn show_all() {
    show::<Ccm<aes::Aes128, U16, U12>>("AES in CCM", keyed());
    show::<Ccm<aes::Aes256Enc, U4, U13>>("AES in CCM, with the longest nonce", keyed());
    show::<Ccm<Toy<U16, U20>, U10, U7>>("a toy in CCM", keyed());
    show("borrowed Serpent in CCM", generic_ccm::<_, U8, U8>(&keyed::<serpent::Serpent>()));
    let (short, mut text) = (keyed::<Ccm<aes::Aes128, U8, U13>>(), bytes(1 << 16));
    let too_long = authenticated::InPlace::encrypt_in_place(&short, &Default::default(), b"", &mut text);
    println!("{VERSION} CCM, too long: {too_long:?} {}", digest(text));
    let _: (ccm::Nonce<U12>, ccm::Tag<ccm::consts::U16>, ccm::Key<aes::Aes128>) = Default::default();

    show_cmac::<Cmac<aes::Aes128>>("AES", keyed());
    show_cmac::<Cmac<aes::Aes256Enc>>("AES-256", keyed());
    show_cmac::<Cmac<cast5::Cast5>>("CAST-128", keyed());
    show_cmac::<Cmac<Toy<U8, U1>>>("a narrow toy", keyed());
    show_cmac::<Cmac<Toy<U32, U20>>>("a wide toy", keyed());
    let core = CmacCore::inner_init(keyed::<aes::Aes128>());
    println!("{} {core:?} {:?}", name::<CmacCore<aes::Aes128>>(), keyed::<Cmac<aes::Aes128>>());
    let keys = [15, 16, 32].map(|length| <Cmac<twofish::Twofish> as KeyInit>::new_from_slice(&bytes(length)).is_ok());
    let alignment = align_of::<(Cmac<aes::Aes128>, Ccm<aes::Aes128, U8, U13>)>();
    println!("{VERSION} CMAC's keys {keys:?}, aligned as malloc aligns: {}", alignment <= 16);
    is_plain::<CmacCore<aes::Aes128>>();
    by_version!({}, {
        let doubled = <aes::Aes128 as cmac::block_api::CmacCipher>::dbl(array(&bytes(16)));
        println!("{} {doubled:?} {short:?}", name::<Cmac<aes::Aes128>>());
    });
}

/// With the bounds that other crates write.
fn generic_ccm<C, M: Length + ccm::TagSize, N: Length + ccm::NonceSize>(cipher: C) -> Ccm<C, M, N>
where
    C: Cipher + BlockSizeUser<BlockSize = U16>,
{
    cipher.into()
}

fn show_cmac<M: Mac + FixedOutputReset + Clone>(label: &str, mut mac: M) {
    for length in (0..70).chain(COUNTS.map(|count| 16 * count)) {
        let message = bytes(length);
        let (head, rest) = message.split_at(length / 3);
        Mac::update(&mut mac, head);
        let copy = mac.clone().chain_update(rest).finalize().into_bytes();
        Mac::update(&mut mac, rest);
        let tag = mac.finalize_reset().into_bytes();
        Mac::update(&mut mac, b"forgotten");
        Reset::reset(&mut mac);
        let verdicts = [rest, &message].map(|message| mac.clone().chain_update(message).verify(&tag));
        println!("{VERSION} {label} in CMAC, {length} bytes: {verdicts:?} {}", digest((copy, tag)));
    }
}

pub fn time_all() {
    time_cmac::<Cmac<aes::Aes128>>("CMAC");
    time_cmac::<Cmac<camellia::Camellia128>>("Camellia in CMAC");
}

fn time_cmac<M: Mac + FixedOutputReset + KeyInit + Clone>(name: &str) {
    let key = array(&bytes(64));
    let new = || <M as KeyInit>::new(black_box(&key));
    time(&format!("{VERSION} {name} key"), || _ = black_box(&new()));
    let mut mac = new();
    for message in [0, 13, 16, 64, 300, 4096].map(bytes) {
        let (label, message) = (format!("{VERSION} {name} {}", message.len()), &message[..]);
        time(&format!("{label} keyed"), || _ = black_box(new().chain_update(black_box(message)).finalize()));
        let unused = new();
        time(&format!("{label} cloned"), || {
            black_box(black_box(&unused).clone().chain_update(black_box(message)).finalize());
        });
        time(&format!("{label} reset"), || {
            Mac::update(&mut mac, black_box(message));
            black_box(mac.finalize_reset());
        });
    }
}
