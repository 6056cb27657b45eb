//! Counter mode, in the six flavours of the `ctr` crate.

use super::Encrypts;
use crate::adapter::keying::{Held, Parts};
use crate::adapter::{holding, keystream_methods};
use crate::cpu::copy_secret;
use crate::engine::block::CipherRef;
use crate::engine::keystream::{Buffered, Generator, Seek};
use crate::util::blocks::{BlockLength, Blocks, no_blocks, number, take};
use cipher::{Array, Block};
use core::fmt;

/// Which part of the block counts: the last `BITS` if `BIG_ENDIAN`, else the first.
#[derive(Clone, Copy)]
pub(super) struct Counter<const BITS: u32, const BIG_ENDIAN: bool> {
    /// The IV, read in the counter's byte order.
    start: u128,
    /// How many blocks have been used.
    position: u128,
}

impl<const BITS: u32, const BIG_ENDIAN: bool> Counter<BITS, BIG_ENDIAN> {
    const MASK: u128 = u128::MAX >> (128 - BITS);

    #[inline(always)]
    pub fn starting_at(iv: &[u8]) -> Self {
        Self {
            start: if BIG_ENDIAN { number(iv).swap_bytes() >> (128 - 8 * iv.len()) } else { number(iv) },
            position: 0,
        }
    }

    #[inline(always)]
    fn value(self) -> u128 {
        self.start & !Self::MASK | self.start.wrapping_add(self.position) & Self::MASK
    }

    #[inline(always)]
    pub fn after(self, blocks: usize) -> Self {
        Self { position: self.position.wrapping_add(blocks as u128) & Self::MASK, ..self }
    }

    /// The engine counts in 16 bits.
    #[inline(always)]
    fn blocks_before_carry(self) -> usize {
        usize::from(!(self.value() as u16)).saturating_add(1)
    }

    #[inline(always)]
    pub fn apply<N: BlockLength>(
        self,
        cipher: CipherRef<'_, N>,
        blocks: Blocks<'_, '_, N>,
        next: Option<&mut Array<u8, N>>,
    ) {
        if blocks.len() < self.blocks_before_carry() {
            cipher.ctr::<BIG_ENDIAN>(self.value(), blocks, next);
        } else {
            // The copy keeps the stores of these arguments off the usual path, where a short call has few to spare.
            self.apply_across_carries(cipher, &mut { blocks }, next);
        }
    }

    #[cold]
    #[inline(never)]
    fn apply_across_carries<N: BlockLength>(
        mut self,
        cipher: CipherRef<'_, N>,
        blocks: &mut Blocks<'_, '_, N>,
        next: Option<&mut Array<u8, N>>,
    ) {
        while !blocks.is_empty() {
            let run = take(blocks, self.blocks_before_carry());
            let count = run.len();
            cipher.ctr::<BIG_ENDIAN>(self.value(), run, None);
            self = self.after(count);
        }
        cipher.ctr::<BIG_ENDIAN>(self.value(), no_blocks(), next);
    }
}

type Core<C, const BITS: u32, const BIG_ENDIAN: bool> = Parts<C, Counter<BITS, BIG_ENDIAN>>;

impl<C: Encrypts, const BITS: u32, const BIG_ENDIAN: bool> Generator for Core<C, BITS, BIG_ENDIAN> {
    type BlockSize = C::BlockSize;

    #[inline(always)]
    fn apply(&mut self, blocks: Blocks<'_, '_, C::BlockSize>, next: Option<&mut Block<C>>) {
        let first = self.state;
        self.state = first.after(blocks.len() + usize::from(next.is_some()));
        first.apply(self.cipher.cipher_ref(), blocks, next);
    }

    #[inline]
    fn remaining(&self) -> u128 {
        Self::LIMIT - self.state.position
    }
}

impl<C: Encrypts, const BITS: u32, const BIG_ENDIAN: bool> Seek for Core<C, BITS, BIG_ENDIAN> {
    const LIMIT: u128 = Counter::<BITS, BIG_ENDIAN>::MASK;

    fn position(&self) -> u128 {
        self.state.position
    }

    fn set_position(&mut self, blocks: u128) {
        self.state.position = blocks;
    }
}

/// Counter mode, byte for byte as in the `ctr` crate. Use it through the aliases such as [`Ctr128BE`].
///
/// The counter is the last `BITS` bits of the block if `BIG_ENDIAN`, else the first. It wraps within those bits, and
/// the keystream ends with an error after 2<sup>`BITS`</sup> − 1 blocks.
///
/// **Is it constant-time?** When its cipher is, as it is by default.
///
/// It needs no feature. `zeroize` wipes it on drop, and `rayon` adds `par_apply_keystream`.
///
/// ```
/// use widecipher::{Serpent256, cipher::*, modes::Ctr128BE};
///
/// let mut ctr = Ctr128BE::<Serpent256>::new(&[1; 32].into(), &[2; 16].into());
/// let mut data = [0; 1500];
/// ctr.apply_keystream(&mut data);
/// ctr.seek(1000);
/// ctr.apply_keystream(&mut data[1000..]);
/// assert_eq!(data[1000..], [0; 500]);
/// ```
///
/// A counter wider than the block does not build:
///
/// ```compile_fail
/// use widecipher::{Cast5, cipher::KeyIvInit, modes::Ctr128BE};
///
/// Ctr128BE::<Cast5>::new(&[1; 16].into(), &[2; 8].into());
/// ```
pub struct Ctr<C: Encrypts, const BITS: u32, const BIG_ENDIAN: bool>(
    pub(super) Held<Buffered<Core<C, BITS, BIG_ENDIAN>>>,
);

/// [`Ctr`] with a 128-bit big-endian counter, as in NIST SP 800-38A and OpenSSL.
pub type Ctr128BE<C> = Ctr<C, 128, true>;
/// [`Ctr`] with a 128-bit little-endian counter.
pub type Ctr128LE<C> = Ctr<C, 128, false>;
/// [`Ctr`] with a 64-bit big-endian counter.
pub type Ctr64BE<C> = Ctr<C, 64, true>;
/// [`Ctr`] with a 64-bit little-endian counter.
pub type Ctr64LE<C> = Ctr<C, 64, false>;
/// [`Ctr`] with a 32-bit big-endian counter.
pub type Ctr32BE<C> = Ctr<C, 32, true>;
/// [`Ctr`] with a 32-bit little-endian counter.
pub type Ctr32LE<C> = Ctr<C, 32, false>;

macro_rules! for_every_flavour {
    ($(impl $Trait:path { $($body:tt)* })+) => {
        $(impl<C: Encrypts, const BITS: u32, const BIG_ENDIAN: bool> $Trait for Ctr<C, BITS, BIG_ENDIAN> { $($body)* })+
    };
}

for_every_flavour! {
    impl cipher::common::InnerUser {
        type Inner = C;
    }

    impl cipher::IvSizeUser {
        type IvSize = C::BlockSize;
    }

    impl cipher::InnerIvInit {
        #[inline]
        fn inner_iv_init(cipher: C, iv: &Block<C>) -> Self {
            const { assert!(matches!(BITS, 32 | 64 | 128), "the counter has 32, 64 or 128 bits") };
            const { assert!(BITS as usize <= 8 * size_of::<Block<C>>(), "the counter is wider than the block") };
            holding!(Self(Held::buffered(&cipher, &Counter::starting_at(iv))))
        }
    }

    impl cipher::StreamCipher {
        keystream_methods!(StreamCipher);
    }

    impl cipher::StreamCipherSeek {
        keystream_methods!(StreamCipherSeek);
    }

    impl Clone {
        #[inline]
        fn clone(&self) -> Self {
            copy_secret(|| Self(self.0.clone()))
        }
    }

    impl fmt::Debug {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "Ctr{BITS}{} {{ .. }}", if BIG_ENDIAN { "BE" } else { "LE" })
        }
    }
}

#[cfg(feature = "zeroize")]
impl<C: Encrypts + zeroize::ZeroizeOnDrop, const BITS: u32, const BIG_ENDIAN: bool> zeroize::ZeroizeOnDrop
    for Ctr<C, BITS, BIG_ENDIAN>
{
}
