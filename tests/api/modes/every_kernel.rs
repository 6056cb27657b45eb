//! A module of tests for each block cipher in the list, with the modes that take it.

use super::suite::Suite;
use crate::common::algorithms::each_block_cipher;

macro_rules! tests {
    ($Cipher:ty: $($check:ident),+) => {$(
        #[test]
        fn $check() {
            super::Suite::new::<$Cipher>().$check();
        }
    )+};
}

/// A narrowed type runs its lead's code, so it is spared these.
macro_rules! long_tests {
    ($Cipher:ty, role: Narrowed, $($rest:tt)*) => {};
    ($Cipher:ty, role: $role:ident, block: $block:tt, essiv: $essiv:tt) => {
        tests!($Cipher: published_vectors, random_cbc_cfb_and_ctr, the_counter_carries_in_every_lane);
        tests!($Cipher: ctr_ends_anywhere_in_a_batch, cfb_ends_around_a_batch, long_ctr_from_any_counter);
        long_tests!($Cipher, block: $block);
        long_tests!($Cipher, essiv: $essiv);
    };
    ($Cipher:ty, block: 8) => {};
    ($Cipher:ty, block: 16) => {
        tests!($Cipher: xts_at_every_short_size, lrw_from_anywhere_in_a_group, random_xts_and_lrw);
    };
    ($Cipher:ty, essiv: []) => {};
    ($Cipher:ty, essiv: [$IvCipher:ty]) => {
        tests!($Cipher: random_essiv);
    };
}

macro_rules! constant_time_test {
    ($Cipher:ty, block: 8, essiv: []) => {};
    ($Cipher:ty, $($has_a_disk_mode:tt)*) => {
        tests!($Cipher: disk_modes_are_constant_time_as_documented);
    };
}

macro_rules! mode_tests {
    (
        id: $id:ident, type: $Cipher:ty, role: $role:ident, bench: $bench:tt, twin: $twin:tt,
        block: $block:tt, essiv: $essiv:tt, $($rest:tt)*
    ) => {
        mod $id {
            tests!($Cipher: known_answers);
            constant_time_test!($Cipher, block: $block, essiv: $essiv);
            long_tests!($Cipher, role: $role, block: $block, essiv: $essiv);
        }
    };
}

each_block_cipher!(mode_tests);
