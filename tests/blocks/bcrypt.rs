//! The steps of bcrypt on Blowfish.

use crate::common;
use widecipher::cipher::BlockCipherEncrypt;

#[test]
fn bcrypt_steps_equal_those_of_the_blowfish_crate() {
    common::for_all(16, (1..80_usize, 1..70_usize), |(key_length, salt_length)| {
        let (key, salt) = (common::random_bytes(1, key_length), common::random_bytes(2, salt_length));
        macro_rules! run {
            ($Blowfish:ty) => {{
                let mut state = <$Blowfish>::bc_init_state();
                let before = state.bc_encrypt([1, 2]);
                state.salted_expand_key(&salt, &key);
                state.bc_expand_key(&key);
                state.bc_expand_key(&salt);
                // The wide kernels must see the new S-boxes too.
                let mut blocks = [[7; 8].into(); 64];
                state.encrypt_blocks(&mut blocks);
                (before, state.bc_encrypt([3, 4]), blocks)
            }};
        }
        assert_eq!(run!(widecipher::Blowfish), run!(blowfish::Blowfish));
    });
}
