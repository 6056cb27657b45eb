//! Which part of a block counts, and in which byte order.

use super::blocks::{Block, Bytes, Wiped};
use super::traits::cipher::consts::{U4, U8, U16};
use super::traits::cipher::typenum::PartialDiv;
use super::traits::{Counter, Length};
use core::fmt;
use widecipher::stand_in::Direct;

/// A way to make counter blocks of `B` bytes.
pub trait CtrFlavor<B: Length> {
    /// An IV, and how far the counter has come from it.
    type CtrNonce: Clone;
    /// The type of that distance.
    type Backend: Counter;
    /// What follows `Ctr` in the mode's name.
    const NAME: &'static str;

    /// How many blocks are left, if a `usize` can say.
    fn remaining(cn: &Self::CtrNonce) -> Option<usize>;

    /// Gives the current counter block, and moves on.
    fn next_block(cn: &mut Self::CtrNonce) -> Block<B>;

    /// The counter block that comes next.
    fn current_block(cn: &Self::CtrNonce) -> Block<B>;

    /// Starts at an IV.
    fn from_nonce(block: &Block<B>) -> Self::CtrNonce;

    /// Sets the distance from the IV.
    fn set_from_backend(cn: &mut Self::CtrNonce, v: Self::Backend);

    /// The distance from the IV.
    fn as_backend(cn: &Self::CtrNonce) -> Self::Backend;

    /// For the flavours that our kernels count in: XORs keystream into whole blocks, and moves on. It returns
    /// whether it also wrote the next block of keystream.
    #[doc(hidden)]
    const DIRECT: Option<ApplyDirect<Self::CtrNonce>> = None;
}

type ApplyDirect<Nonce> = fn(&mut Nonce, Direct<'_, false>, Bytes<'_, '_>, &mut [u8]) -> bool;

macro_rules! flavors {
    (counter: $Word:ident, bytes: $Bytes:ident, nonce: $Nonce:ident, flavors: [$($Flavor:ident $name:literal $big_endian:literal),+]) => {
        /// An IV, and how far the counter has come from it.
        #[doc(hidden)]
        #[derive(Clone)]
        pub struct $Nonce<B: Length> {
            iv: Wiped<B>,
            position: $Word,
        }

        impl<B: Length> fmt::Debug for $Nonce<B> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(concat!(stringify!($Nonce), " { ... }"))
            }
        }

        #[cfg(feature = "zeroize")]
        impl<B: Length> Drop for $Nonce<B> {
            fn drop(&mut self) {
                widecipher::cipher::zeroize::Zeroize::zeroize(&mut self.position);
            }
        }

        #[cfg(feature = "zeroize")]
        impl<B: Length> widecipher::cipher::zeroize::ZeroizeOnDrop for $Nonce<B> {}

        $(
            #[doc = concat!("A `", stringify!($Word), "` counts: big-endian at the block's end, or little-endian at its start.")]
            #[derive(Clone, Copy, Debug)]
            pub enum $Flavor {}

            impl<B: Length + PartialDiv<$Bytes>> CtrFlavor<B> for $Flavor {
                type CtrNonce = $Nonce<B>;
                type Backend = $Word;
                const NAME: &'static str = $name;

                #[inline]
                fn remaining(cn: &$Nonce<B>) -> Option<usize> {
                    (!cn.position).try_into().ok()
                }

                #[inline(always)]
                fn next_block(cn: &mut $Nonce<B>) -> Block<B> {
                    let block = Self::current_block(cn);
                    cn.position = cn.position.wrapping_add(1);
                    block
                }

                #[inline(always)]
                fn current_block(cn: &$Nonce<B>) -> Block<B> {
                    let mut block = cn.iv.0.clone();
                    if $big_endian {
                        let counter = block.last_chunk_mut().expect("the counter fits");
                        *counter = $Word::from_be_bytes(*counter).wrapping_add(cn.position).to_be_bytes();
                    } else {
                        let counter = block.first_chunk_mut().expect("the counter fits");
                        *counter = $Word::from_le_bytes(*counter).wrapping_add(cn.position).to_le_bytes();
                    }
                    block
                }

                #[inline]
                fn from_nonce(block: &Block<B>) -> $Nonce<B> {
                    $Nonce { iv: Wiped(block.clone()), position: 0 }
                }

                #[inline]
                fn set_from_backend(cn: &mut $Nonce<B>, v: $Word) {
                    cn.position = v;
                }

                #[inline]
                fn as_backend(cn: &$Nonce<B>) -> $Word {
                    cn.position
                }

                const DIRECT: Option<ApplyDirect<$Nonce<B>>> = Some(
                    #[inline(always)]
                    |cn, cipher, data, ahead| {
                        let first = Self::current_block(cn);
                        cn.position = cn.position.wrapping_add((data.len() / B::USIZE) as $Word);
                        cipher.ctr::<{ $Word::BITS }, $big_endian>(data, &first, ahead)
                    },
                );
            }
        )+
    };
}

flavors!(counter: u32, bytes: U4, nonce: CtrNonce32, flavors: [Ctr32BE "32BE" true, Ctr32LE "32LE" false]);
flavors!(counter: u64, bytes: U8, nonce: CtrNonce64, flavors: [Ctr64BE "64BE" true, Ctr64LE "64LE" false]);
flavors!(counter: u128, bytes: U16, nonce: CtrNonce128, flavors: [Ctr128BE "128BE" true, Ctr128LE "128LE" false]);
