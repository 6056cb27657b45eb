//! The steps of bcrypt on Blowfish.

use crate::common::{self, random_bytes};
use widecipher::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use widecipher::{Blowfish, KernelSelect};

/// What a state encrypts and decrypts to before the steps and after each. There are blocks for every rung, since the
/// wide kernels must see the new S-boxes too.
macro_rules! outputs {
    ($state:expr, $key:expr, $salt:expr) => {{
        let (state, mut outputs) = (&mut $state, Vec::new());
        for step in 0..4 {
            match step {
                0 => {}
                1 => state.salted_expand_key($salt, $key),
                2 => state.bc_expand_key($key),
                _ => state.bc_expand_key($salt),
            }
            let mut data = random_bytes(3, 8 * (3 * 64 + 5));
            state.encrypt_blocks(common::blocks(&mut data));
            state.decrypt_blocks(common::blocks(&mut data[1..]));
            outputs.push((state.bc_encrypt([1, 2]), data));
        }
        outputs
    }};
}

#[test]
fn bcrypt_steps_equal_those_of_the_blowfish_crate() {
    let check = |(key_length, salt_length)| {
        let (key, salt) = (&random_bytes(1, key_length), &random_bytes(2, salt_length));
        let expected = outputs!(<blowfish::Blowfish>::bc_init_state(), key, salt);
        assert!(outputs!(Blowfish::bc_init_state(), key, salt) == expected, "{key_length} and {salt_length} bytes");
    };
    // The first three repeat within a word.
    [(1, 3), (2, 2), (3, 1), (72, 16)].into_iter().for_each(check);
    common::for_all(16, (1..80_usize, 1..70_usize), check);
}

#[test]
fn bcrypt_steps_work_on_any_instance_and_keep_its_kernel() {
    let (first_key, key, salt) = (&random_bytes(4, 20), &random_bytes(1, 11), &random_bytes(2, 16));
    let expected = outputs!(<blowfish::Blowfish>::new_from_slice(first_key).unwrap(), key, salt);
    let names = common::runnable_names("Blowfish", Blowfish::kernels());
    let pinned = names.iter().map(|name| Blowfish::with_kernel(first_key, name).unwrap());
    for mut state in pinned.chain([Blowfish::new_from_slice(first_key).unwrap()]) {
        let before = (state.kernel(), state.is_constant_time());
        assert!(outputs!(state, key, salt) == expected, "{}", before.0.name());
        assert_eq!((state.kernel(), state.is_constant_time()), before);
    }
}

#[test]
fn the_initial_state_takes_the_fastest_kernel_with_tables() {
    let expected = Blowfish::kernels().find(|kernel| kernel.is_supported() && !kernel.is_constant_time());
    assert_eq!(Some(Blowfish::bc_init_state().kernel()), expected);
}

#[test]
fn an_empty_key_or_salt_counts_as_zeros() {
    let expected = outputs!(<blowfish::Blowfish>::bc_init_state(), &[0], &[0]);
    assert!(outputs!(Blowfish::bc_init_state(), &[], &[]) == expected);
}
