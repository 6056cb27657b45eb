//! The calls where a stand-in could lose to its original: short ones, serial ones, and key set-up.

use super::*;
use crate::output::time;
use ctr::Ctr64BE;
use std::hint::black_box;

pub fn time_all() {
    time_cipher::<aes::Aes128, Ctr64BE<aes::Aes128>>();
    time_cipher::<aria::Aria128, Ctr64BE<aria::Aria128>>();
    time_cipher::<blowfish::Blowfish, Ctr64BE<blowfish::Blowfish>>();
    time_cipher::<camellia::Camellia128, Ctr64BE<camellia::Camellia128>>();
    time_cipher::<cast5::Cast5, Ctr64BE<cast5::Cast5>>();
    time_cipher::<cast6::Cast6, Ctr64BE<cast6::Cast6>>();
    time_cipher::<des::Des, Ctr64BE<des::Des>>();
    time_cipher::<des::TdesEde3, Ctr64BE<des::TdesEde3>>();
    time_cipher::<kuznyechik::Kuznyechik, Ctr64BE<kuznyechik::Kuznyechik>>();
    time_cipher::<serpent::Serpent, Ctr64BE<serpent::Serpent>>();
    time_cipher::<sm4::Sm4, Ctr64BE<sm4::Sm4>>();
    time_cipher::<twofish::Twofish, Ctr64BE<twofish::Twofish>>();
    time_xts::<aes::Aes128>();
    time_xts::<kuznyechik::Kuznyechik>();
    time_xts::<serpent::Serpent>();
    time_aead::<aes_gcm::Aes128Gcm>("GCM");
    time_aead::<aes_gcm::AesGcm<sm4::Sm4, U12>>("SM4 in GCM");
    time_aead::<ocb3::Ocb3<aes::Aes128>>("OCB");
    time_aead::<ccm::Ccm<aes::Aes128, U16, U12>>("CCM");
    time_aead::<ccm::Ccm<camellia::Camellia128, U8, U13>>("Camellia in CCM");
    time_aead::<aes_gcm_siv::Aes256GcmSiv>("GCM-SIV");
    time_aead::<aes_gcm_siv::AesGcmSiv<camellia::Camellia128>>("Camellia in GCM-SIV");
    by_version!({}, {
        time_aead::<chacha20poly1305::ChaCha20Poly1305>("ChaCha20-Poly1305");
        time_aead::<chacha20poly1305::XChaCha20Poly1305>("XChaCha20-Poly1305");
    });
    universal::time_all();
    cbc_macs::time_all();
    derivation::time_all();
    time_stream::<chacha20::ChaCha20>("ChaCha20");
    time_stream::<chacha20::XChaCha20>("XChaCha20");
    time_salsa();

    let (mut data, keys) = (blocks(8).into_iter().collect(), blocks(8).into_iter().collect());
    time(&format!("{VERSION} hazmat par"), || aes::hazmat::cipher_round_par(black_box(&mut data), black_box(&keys)));
    time(&format!("{VERSION} hazmat"), || aes::hazmat::cipher_round(black_box(&mut data[0]), black_box(&keys[0])));
    time(&format!("{VERSION} hazmat mix"), || aes::hazmat::mix_columns(black_box(&mut data[0])));
}

fn time_cipher<C: Cipher + KeyInit + AlgorithmName, Ctr: KeyIvInit + StreamCipher>() {
    let (name, key, iv) = (name::<C>(), array(&bytes(64)), array(&bytes(16)));
    time(&format!("{name} key"), || _ = black_box(&C::new(black_box(&key))));
    let cipher = C::new(&key);
    let mut block = iv.clone();
    time(&format!("{name} encrypt_block"), || black_box(&cipher).encrypt_block(black_box(&mut block)));
    time(&format!("{name} decrypt_block"), || black_box(&cipher).decrypt_block(black_box(&mut block)));

    let mut stream = Ctr::new(&array(&key), &array(&iv));
    let (mut encryptor, mut decryptor) = (cbc::Encryptor::<C>::new(&key, &iv), cbc::Decryptor::<C>::new(&key, &iv));
    let (mut writer, mut reader) = (cfb::BufEncryptor::<C>::new(&key, &iv), cfb::BufDecryptor::<C>::new(&key, &iv));
    for count in [1, 2, 5, 12, 256] {
        let (mut data, mut flat) = (blocks(count), bytes(count * C::block_size()));
        time(&format!("{name} ECB {count}"), || cipher.encrypt_blocks(black_box(&mut data)));
        by_version!(
            {
                time(&format!("{name} CBC encrypt {count}"), || encryptor.encrypt_blocks_mut(black_box(&mut data)));
                time(&format!("{name} CBC decrypt {count}"), || decryptor.decrypt_blocks_mut(black_box(&mut data)));
            },
            {
                time(&format!("{name} CBC encrypt {count}"), || encryptor.encrypt_blocks(black_box(&mut data)));
                time(&format!("{name} CBC decrypt {count}"), || decryptor.decrypt_blocks(black_box(&mut data)));
            }
        );
        time(&format!("{name} CTR {count}"), || stream.apply_keystream(black_box(&mut flat)));
        time(&format!("{name} CFB encrypt {count}"), || writer.encrypt(black_box(&mut flat)));
        time(&format!("{name} CFB decrypt {count}"), || reader.decrypt(black_box(&mut flat)));
    }
    time(&format!("{name} CTR byte"), || stream.apply_keystream(black_box(&mut [0])));
    time(&format!("{name} CFB byte"), || reader.decrypt(black_box(&mut [0])));
}

fn time_xts<C: Cipher + KeyInit + AlgorithmName + BlockSizeUser<BlockSize = U16>>() {
    let xts = xts::Xts128::<C>::new(keyed(), keyed());
    for length in [16, 17, 32, 80, 512, 4096] {
        let mut data = bytes(length);
        time(&format!("{} XTS sector {length}", name::<C>()), || {
            xts.decrypt_sector(black_box(&mut data), xts::get_tweak_default(black_box(1)));
        });
        time(&format!("{} XTS area {length}", name::<C>()), || {
            xts.decrypt_area(black_box(&mut data), black_box(512), 1, xts::get_tweak_default);
        });
    }
}

fn time_aead<A: authenticated::InPlace + KeyInit>(name: &str) {
    let (key, nonce, mut buffer) = (array(&bytes(64)), array(&bytes(64)), Vec::new());
    time(&format!("{VERSION} {name} key"), || _ = black_box(&A::new(black_box(&key))));
    let mode = A::new(&key);
    for length in [0, 16, 64, 300, 4096] {
        time(&format!("{VERSION} {name} {length}"), || {
            buffer.resize(length, 0);
            mode.encrypt_in_place(&nonce, b"", black_box(&mut buffer)).expect("it is short");
        });
        let sealed = buffer.clone();
        time(&format!("{VERSION} {name} open {length}"), || {
            buffer.clone_from(&sealed);
            mode.decrypt_in_place(&nonce, b"", black_box(&mut buffer)).expect("the tag is right");
        });
    }
}

fn time_stream<S: KeyIvInit + StreamCipher>(name: &str) {
    let (key, nonce) = (array(&bytes(32)), array(&bytes(24)));
    for length in [32, 64, 128, 300, 4096] {
        let mut data = bytes(length);
        time(&format!("{VERSION} {name} message {length}"), || {
            S::new(black_box(&key), &nonce).apply_keystream(black_box(&mut data));
        });
        let mut stream = S::new(&key, &nonce);
        time(&format!("{VERSION} {name} piece {length}"), || stream.apply_keystream(black_box(&mut data)));
    }
}

fn time_salsa() {
    time_stream::<salsa20::XSalsa20>("XSalsa20");
    let mut block = Default::default();
    time(&format!("{VERSION} Salsa8 as in scrypt"), || {
        salsa20::SalsaCore::<U4>::from_raw_state(black_box([1; 16])).write_keystream_block(black_box(&mut block));
    });
}
