//! A module of tests for each block cipher in the list.

use super::suite::Suite;
use crate::common::algorithms::each_block_cipher;

macro_rules! tests {
    ($id:ident, $Cipher:ty, $Twin:ty, [$($check:ident),+]) => {
        mod $id {$(
            #[test]
            fn $check() {
                super::Suite::new::<$Cipher, $Twin>().$check();
            }
        )+}
    };
}

macro_rules! block_cipher_tests {
    // Without a twin, the default kernel is what the portable one is held to.
    (id: $id:ident, type: $Cipher:ty, role: $role:ident, bench: $bench:tt, twin: [], $($rest:tt)*) => {
        block_cipher_tests!(id: $id, type: $Cipher, role: $role, bench: $bench, twin: [$Cipher], $($rest)*);
    };
    (id: $id:ident, type: $Cipher:ty, role: Narrowed, bench: $bench:tt, twin: [$Twin:ty], $($rest:tt)*) => {
        tests!($id, $Cipher, $Twin, [specification_vectors, selection]);
    };
    (id: $id:ident, type: $Cipher:ty, role: $role:ident, bench: $bench:tt, twin: [$Twin:ty], $($rest:tt)*) => {
        tests!(
            $id,
            $Cipher,
            $Twin,
            [
                specification_vectors,
                published_vectors,
                every_length_around_each_width,
                random_keys_and_data,
                selection,
                is_aligned_as_malloc_aligns
            ]
        );
    };
}

each_block_cipher!(block_cipher_tests);
