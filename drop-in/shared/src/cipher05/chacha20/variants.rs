//! How the last row of the matrix is shared between the counter and the nonce.

use super::traits::cipher::StreamCipherCounter;
use super::traits::cipher::consts::{U0, U1024};

pub(super) mod sealed {
    pub trait Sealed {
        /// How many bytes of keystream a core may hold for a generator of random numbers.
        type Ahead: super::super::traits::Length;
    }
}

/// [`Ietf`] or `Legacy`.
pub trait Variant: sealed::Sealed {
    /// The type of the block counter.
    type Counter: StreamCipherCounter;

    /// Reads the counter from the last row.
    fn get_block_pos(row: &[u32]) -> Self::Counter;

    /// Writes the counter to the last row.
    fn set_block_pos(row: &mut [u32], pos: Self::Counter);

    /// How many blocks follow that one, if the number fits.
    fn remaining_blocks(block_pos: Self::Counter) -> Option<usize>;
}

macro_rules! variant {
    ($(#[$meta:meta])* $Name:ident, counter: $Counter:ty, ahead: $Ahead:ty) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug)]
        pub enum $Name {}

        impl sealed::Sealed for $Name {
            type Ahead = $Ahead;
        }

        impl Variant for $Name {
            type Counter = $Counter;

            #[inline]
            fn get_block_pos(row: &[u32]) -> $Counter {
                (0..size_of::<$Counter>() / 4).map(|index| <$Counter>::from(row[index]) << (32 * index)).sum()
            }

            #[inline]
            fn set_block_pos(row: &mut [u32], pos: $Counter) {
                for (index, word) in row[..size_of::<$Counter>() / 4].iter_mut().enumerate() {
                    *word = (pos >> (32 * index)) as u32;
                }
            }

            #[inline]
            fn remaining_blocks(block_pos: $Counter) -> Option<usize> {
                (!block_pos).try_into().ok()
            }
        }
    };
}

variant! {
    /// RFC 8439's counter of 32 bits, and nonce of 12 bytes.
    Ietf, counter: u32, ahead: U0
}

variant! {
    /// Bernstein's counter of 64 bits, and nonce of 8 bytes.
    Legacy, counter: u64, ahead: U1024
}
