//! What only AES has: types for one direction, and table kernels that are never chosen.

use super::specifications;
use crate::common::algorithms::{Listed, each_block_cipher};
use crate::common::constant_time::Promise;
use crate::common::runnable;
use widecipher::cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use widecipher::{Aes128, KernelSelect};

fn check_constant_time<C: KeyInit + KernelSelect>(promise: Promise, key: &[u8]) {
    let (name, from_new) = (std::any::type_name::<C>(), C::new_from_slice(key).unwrap().is_constant_time());
    promise.check(name, from_new, C::new_constant_time(key).map(|cipher| cipher.is_constant_time()));
    promise.check_variable_time(name, C::new_variable_time(key).unwrap().is_constant_time());
    for kernel in runnable("AES", C::kernels()) {
        let pinned = C::with_kernel(key, kernel.name()).unwrap();
        assert_eq!(pinned.is_constant_time(), kernel.is_constant_time(), "{name}, {}", kernel.name());
    }
}

fn check_one_way_types<Both, Enc, Dec>()
where
    Both: Listed + KernelSelect + BlockCipherDecrypt<BlockSize = Enc::BlockSize> + for<'a> From<&'a Enc>,
    Enc: KeyInit + KernelSelect + BlockCipherEncrypt,
    Dec: KeyInit + KernelSelect + BlockCipherDecrypt<BlockSize = Enc::BlockSize> + From<Enc>,
{
    let [key, plain, expected] = &specifications::examples(&Both::ENTRY)[0];
    let [plain, expected] = [plain, expected].map(|block| vec![Array::try_from(&block[..]).unwrap(); 70]);
    for kernel in runnable("AES", Enc::kernels()) {
        let encryptor = Enc::with_kernel(key, kernel.name()).unwrap();
        let mut encrypted = plain.clone();
        encryptor.encrypt_blocks(&mut encrypted);
        assert_eq!(encrypted, expected);

        let (both, decryptor) = (Both::from(&encryptor), Dec::from(encryptor));
        assert_eq!((both.kernel(), decryptor.kernel()), (kernel, kernel));
        assert_eq!([both.is_constant_time(), decryptor.is_constant_time()], [kernel.is_constant_time(); 2]);
        let mut copies = vec![encrypted; 3];
        both.decrypt_blocks(&mut copies[0]);
        decryptor.decrypt_blocks(&mut copies[1]);
        Dec::new_from_slice(key).unwrap().decrypt_blocks(&mut copies[2]);
        assert_eq!(copies, vec![plain.clone(); 3]);
    }
    check_constant_time::<Enc>(Promise::of(&Both::ENTRY), key);
    check_constant_time::<Dec>(Promise::of(&Both::ENTRY), key);
}

mod one_way_types_and_their_conversions {
    macro_rules! test {
        (
            id: $id:ident, type: $Both:ty, role: $role:ident, bench: $bench:tt, twin: $twin:tt,
            block: $block:tt, essiv: $essiv:tt, one_way: [$($Enc:ty, $Dec:ty)?], $($rest:tt)*
        ) => {$(
            #[test]
            fn $id() {
                super::check_one_way_types::<$Both, $Enc, $Dec>();
            }
        )?};
    }

    super::each_block_cipher!(test);
}

#[test]
fn only_a_name_selects_a_table_kernel() {
    assert!(Aes128::new(&[0; 16].into()).is_constant_time());
    for kernel in runnable("AES", Aes128::kernels()) {
        let cipher = Aes128::with_kernel(&[0; 16], kernel.name()).unwrap();
        assert_eq!(cipher.is_constant_time(), !kernel.name().contains("-table-"));
    }
}

/// The steps behind `aes::hazmat`, on values from appendices B and C.1 of FIPS 197.
#[test]
#[cfg(feature = "stand-in")]
fn single_steps_match_the_specification() {
    use hex_literal::hex;
    use widecipher::stand_in::aes::{mix, round};

    let mut blocks = [hex!("193de3bea0f4e22b9ac68d2ae9f84808"); 5];
    round::<false, 5>(&mut blocks, &[hex!("a0fafe1788542cb123a339392a6c7605"); 5]);
    assert_eq!(blocks, [hex!("a49c7ff2689f352b6b5bea43026a5049"); 5]);

    let mut blocks = [hex!("7ad5fda789ef4e272bca100b3d9ff59f")];
    round::<true, 1>(&mut blocks, &[hex!("13aa29be9c8faff6f770f58000f7bf03")]);
    assert_eq!(blocks, [hex!("54d990a16ba09ab596bbf40ea111702f")]);

    let shifted = hex!("d4bf5d30e0b452aeb84111f11e2798e5");
    let mut block = shifted;
    mix::<false>(&mut block);
    assert_eq!(block, hex!("046681e5e0cb199a48f8d37a2806264c"));
    mix::<true>(&mut block);
    assert_eq!(block, shifted);
}
