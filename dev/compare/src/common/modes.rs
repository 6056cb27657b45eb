//! CBC, CFB and XTS.

use super::*;
use block_padding::Pkcs7;

pub fn show_all() {
    show_chained::<aes::Aes192>();
    show_chained::<blowfish::Blowfish>();
    show_chained::<Toy<U8, U1>>();
    show_chained::<Toy<U12, U20>>();
    show_xts(keyed::<aes::Aes256>);
    show_xts(keyed::<twofish::Twofish>);
    show_xts(keyed::<Toy<U16, U1>>);
    show_xts(keyed::<Toy<U16, U20>>);
    let borrowed = keyed::<serpent::Serpent>();
    show_xts(|| &borrowed);

    is_plain::<(cbc::Encryptor<aes::Aes128Enc>, cbc::Decryptor<aes::Aes128Dec>)>();
    is_plain::<(cfb::Encryptor<aes::Aes128Enc>, cfb::Decryptor<aes::Aes128Enc>)>();
    is_plain::<(cfb::BufEncryptor<aes::Aes128Enc>, cfb::BufDecryptor<aes::Aes128Enc>)>();
}

fn made<M: KeyIvInit + AlgorithmName + Debug>() -> M {
    let (key, iv) = (bytes(M::key_size()), bytes(M::iv_size()));
    let refused = [M::new_from_slices(&[], &iv), M::new_from_slices(&key, &[])];
    let mode = M::new_from_slices(&key, &iv).expect("the lengths are right");
    println!("{} {mode:?} {refused:?}", name::<M>());
    mode
}

fn show_chained<C: Cipher + KeyInit + AlgorithmName + Clone>() {
    show_encryptor(made::<cbc::Encryptor<C>>);
    show_decryptor(made::<cbc::Decryptor<C>>);
    show_encryptor(made::<cfb::Encryptor<C>>);
    show_decryptor(made::<cfb::Decryptor<C>>);
    by_version!(
        {
            let _ = (made::<cbc::Encryptor<C>>().clone(), made::<cfb::BufDecryptor<C>>().clone());
        },
        {}
    );

    let size = C::block_size();
    let (mut encryptor, mut decryptor) = (made::<cfb::BufEncryptor<C>>(), made::<cfb::BufDecryptor<C>>());
    for length in COUNTS.into_iter().flat_map(|count| [count * size, count, count * size + size - count % size]) {
        let (mut data, mut output) = (bytes(length), bytes(length));
        made::<cfb::Encryptor<C>>().encrypt(&mut data);
        let refused = made::<cfb::Decryptor<C>>().decrypt_b2b(&[0; 9999], &mut output);
        let accepted = made::<cfb::Decryptor<C>>().decrypt_b2b(&bytes(length), &mut output);
        println!("{} message of {length}: {refused:?} {accepted:?} {}", name::<C>(), digest((&data, &output)));

        encryptor.encrypt(&mut data);
        decryptor.decrypt(&mut output);
        let (encrypted, decrypted) = (encryptor.get_state(), decryptor.get_state());
        println!("{} piece of {length}: {encrypted:?} {decrypted:?} {}", name::<C>(), digest((data, output)));
        encryptor = cfb::BufEncryptor::from_state(keyed(), encrypted.0, encrypted.1);
        decryptor = cfb::BufDecryptor::from_state(keyed(), decrypted.0, decrypted.1);
    }
}

fn show_encryptor<M: EncryptMode + IvState + AlgorithmName>(make: fn() -> M) {
    let mut mode = make();
    by_version!(
        {
            show_block_methods!(
                name::<M>(),
                mode,
                [
                    encrypt_block_mut,
                    encrypt_block_b2b_mut,
                    encrypt_blocks_mut,
                    encrypt_blocks_b2b_mut,
                    encrypt_with_backend_mut
                ]
            );
            let padded = make().encrypt_padded_vec_mut::<Pkcs7>(&bytes(1001));
        },
        {
            show_block_methods!(
                name::<M>(),
                mode,
                [encrypt_block, encrypt_block_b2b, encrypt_blocks, encrypt_blocks_b2b, encrypt_with_backend]
            );
            let padded = make().encrypt_padded_vec::<Pkcs7>(&bytes(1001));
        }
    );
    println!("{} {:?} padded {}", name::<M>(), mode.iv_state(), digest(padded));
}

fn show_decryptor<M: DecryptMode + IvState + AlgorithmName>(make: fn() -> M) {
    let mut mode = make();
    let mut data = bytes(40 * M::block_size());
    by_version!(
        {
            show_block_methods!(
                name::<M>(),
                mode,
                [
                    decrypt_block_mut,
                    decrypt_block_b2b_mut,
                    decrypt_blocks_mut,
                    decrypt_blocks_b2b_mut,
                    decrypt_with_backend_mut
                ]
            );
            let unpadded = make().decrypt_padded_mut::<Pkcs7>(&mut data).map(<[u8]>::len);
        },
        {
            show_block_methods!(
                name::<M>(),
                mode,
                [decrypt_block, decrypt_block_b2b, decrypt_blocks, decrypt_blocks_b2b, decrypt_with_backend]
            );
            let unpadded = make().decrypt_padded::<Pkcs7>(&mut data).map(<[u8]>::len);
        }
    );
    println!("{} {:?} unpadded {unpadded:?} {}", name::<M>(), mode.iv_state(), digest(data));
}

fn show_xts<C: Cipher + BlockSizeUser<BlockSize = U16>>(cipher: impl Fn() -> C) {
    let xts = xts::Xts128::new(cipher(), cipher());
    for length in (0..50).chain(COUNTS.into_iter().flat_map(|count| [16 * count, 16 * count + 7])) {
        let (mut encrypted, mut decrypted) = (bytes(length), bytes(length));
        let tweak = xts::get_tweak_default(u128::MAX / 7);
        let results = [
            outcome(|| xts.encrypt_sector(&mut encrypted, tweak)),
            outcome(|| xts.decrypt_sector(&mut decrypted, tweak)),
        ];
        println!("{VERSION} XTS sector of {length}: {results:?} {}", digest((encrypted, decrypted)));
    }
    for (sector_size, sectors) in [(0, 1), (15, 2), (16, 129), (17, 65), (48, 64), (512, 0), (512, 3), (520, 2)] {
        for extra in [0, 5, 16, 21] {
            let area = || bytes(sector_size * sectors + extra);
            let big_endian = |index: u128| xts::get_tweak_default(index.swap_bytes());
            let encrypted = outcome(|| {
                let mut area = area();
                xts.encrypt_area(&mut area, sector_size, u64::MAX.into(), xts::get_tweak_default);
                digest(area)
            });
            let decrypted = outcome(|| {
                let mut area = area();
                xts.decrypt_area(&mut area, sector_size, 250, big_endian);
                digest(area)
            });
            println!("{VERSION} XTS area of {sectors} by {sector_size} and {extra}: {encrypted:?} {decrypted:?}");
        }
    }
}
