//! `CipherName` and `AnyCipher`, against the types that they stand for.

use crate::common::algorithms::{Entry, Listed, each_block_cipher};
use crate::common::{blocks, random_bytes};
use widecipher::cipher::consts::{U8, U16};
use widecipher::cipher::*;
use widecipher::modes::{BlockCipher, Decrypts, Encrypts};
use widecipher::{AnyCipher, CipherName, Error, Twofish, VariableTime};

/// What a cipher gives by itself, in one of our modes and in a stock mode, on more than a batch of its backend.
fn outputs<C: Encrypts + Decrypts>(cipher: &C) -> [Vec<u8>; 4] {
    let (mut all, iv) = ([(); 4].map(|()| random_bytes(1, 70 * C::block_size())), &Default::default());
    cipher.encrypt_blocks(blocks(&mut all[0]));
    cipher.decrypt_blocks(blocks(&mut all[1]));
    widecipher::modes::cbc::Encryptor::inner_iv_init(cipher, iv).encrypt_blocks(blocks(&mut all[2]));
    cbc::Decryptor::inner_iv_init(cipher, iv).decrypt_blocks(blocks(&mut all[3]));
    all
}

/// Block by block, so that little code is compiled for each type.
fn expected<C: BlockCipher>(cipher: &C) -> [Vec<u8>; 4] {
    let mut all = [(); 4].map(|()| random_bytes(1, 70 * C::block_size()));
    blocks(&mut all[0]).iter_mut().for_each(|block| cipher.encrypt_block(block));
    blocks(&mut all[1]).iter_mut().for_each(|block| cipher.decrypt_block(block));
    let iv = &Default::default();
    widecipher::modes::cbc::Encryptor::inner_iv_init(cipher, iv).encrypt_blocks(blocks(&mut all[2]));
    widecipher::modes::cbc::Decryptor::inner_iv_init(cipher, iv).decrypt_blocks(blocks(&mut all[3]));
    all
}

type ByName<C> = fn(CipherName, &[u8]) -> Result<AnyCipher<<C as BlockSizeUser>::BlockSize>, Error>;

fn check<C: BlockCipher>(entry: Entry, by_name: ByName<C>) {
    let name = CipherName::find(&entry.name.to_uppercase()).unwrap();
    assert_eq!((name.as_str(), name.block_size()), (entry.name, C::block_size()));
    for length in [entry.key_lengths.shortest, entry.sample_key_length] {
        let key = random_bytes(2, length);
        let (any, own) = (by_name(name, &key).unwrap().clone(), C::new_from_slice(&key).unwrap());
        assert_eq!((any.kernel(), any.is_constant_time()), (own.kernel(), own.is_constant_time()), "{}", entry.id);
        assert!(outputs(&any) == expected(&own), "{} with a key of {length} bytes", entry.id);
    }
}

#[test]
fn a_name_gives_what_each_of_its_types_gives() {
    macro_rules! check {
        (id: $id:ident, type: $Cipher:ty, $($rest:tt)*) => {
            check::<$Cipher>(<$Cipher>::ENTRY, AnyCipher::new)
        };
    }
    each_block_cipher!(check);
}

#[test]
fn a_name_takes_the_keys_of_all_its_types() {
    let entries = crate::common::algorithms::entries();
    for name in CipherName::all() {
        let types = entries.iter().filter(|entry| entry.name == name.as_str());
        let lengths = std::collections::BTreeSet::from_iter(types.flat_map(|entry| entry.key_lengths.to_vec()));
        assert_eq!(Vec::from_iter(name.key_lengths()), Vec::from_iter(lengths), "{name}");
    }
}

#[test]
fn refusals_name_their_cause() {
    let aes = CipherName::find("aes").unwrap();
    let message = |error: Error| error.to_string();
    let bad_key = AnyCipher::<U16>::new(aes, &[0; 20]).unwrap_err();
    assert_eq!(message(bad_key), "the key has 20 bytes, but must have 16, 24 or 32");
    assert_eq!(message(AnyCipher::<U8>::new(aes, &[0; 16]).unwrap_err()), "the cipher has 16-byte blocks, not 8");
    assert_eq!(["", "aes128", "rot13"].map(CipherName::find), [None; 3]);
}

#[test]
fn it_takes_a_cipher_that_was_keyed_in_another_way() {
    let own = VariableTime::<Twofish>::new(&[3; 32].into());
    let any = AnyCipher::from(own.clone());
    assert!(!any.is_constant_time() && outputs(&any) == expected(&own));
}
