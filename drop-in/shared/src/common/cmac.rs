//! CMAC, NIST SP 800-38B, for any cipher whose blocks `dbl` can double.

use super::common::blocks::{Block, Wiped, flattened, xor};
use super::common::modes::cbc_mac::CbcMac;
use super::common::modes::driver::{if_ours, may_be_ours, process_block};
use super::traits::cipher::{self, AlgorithmName, BlockSizeUser};
use super::traits::common::{InnerInit, InnerUser};
use super::traits::{Encrypts, Length, digest, if_04, if_05};
use core::fmt;
use digest::{MacMarker, OutputSizeUser, Reset};

if_04! {
    use cipher::consts::U256;
    use cipher::typenum::{IsLess, Le, NonZero};
    use dbl03::Dbl;
    use digest::block_buffer::Lazy;
    use digest::core_api::{Buffer, BufferKindUser, CoreWrapper, FixedOutputCore, UpdateCore};

    /// CMAC of a message in pieces of any size.
    pub type Cmac<C> = CoreWrapper<CmacCore<C>>;

    /// The original has no such trait, and states these conditions each time.
    pub trait CmacCipher: Encrypts + Clone {
        /// Multiplies a block by x.
        fn dbl(block: cipher::Block<Self>) -> cipher::Block<Self>;
    }

    impl<C: Encrypts + Clone> CmacCipher for C where cipher::Block<C>: Dbl {
        #[inline]
        fn dbl(block: cipher::Block<C>) -> cipher::Block<C> {
            block.dbl()
        }
    }
}

if_05! {
    use dbl::Dbl;
    use digest::block_api::{Buffer, BufferKindUser, FixedOutputCore, Lazy, SmallBlockSizeUser, UpdateCore};

    digest::buffer_fixed! {
        /// CMAC of a message in pieces of any size.
        #[derive(Clone)]
        pub struct Cmac<C: CmacCipher>(CmacCore<C>);
        impl: ResetMacTraits InnerInit;
    }

    impl<C: CmacCipher + AlgorithmName> AlgorithmName for Cmac<C> {
        fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
            CmacCore::<C>::write_alg_name(f)
        }
    }

    /// Any cipher that CMAC can use.
    pub trait CmacCipher: Encrypts + SmallBlockSizeUser {
        /// Multiplies a block by x.
        fn dbl(block: cipher::Block<Self>) -> cipher::Block<Self>;
    }

    impl<C: Encrypts + SmallBlockSizeUser> CmacCipher for C where cipher::Block<C>: Dbl {
        #[inline]
        fn dbl(block: cipher::Block<C>) -> cipher::Block<C> {
            block.dbl()
        }
    }
}

/// CMAC on whole blocks.
#[derive(Clone)]
pub struct CmacCore<C: CmacCipher> {
    cipher: C,
    chain: Wiped<C::BlockSize>,
    /// For a last block that is whole. The first tag derives it, so that set-up costs no more than the cipher's.
    subkey: Option<Wiped<C::BlockSize>>,
}

impl<C: CmacCipher> BlockSizeUser for CmacCore<C> {
    type BlockSize = C::BlockSize;
}

impl<C: CmacCipher> OutputSizeUser for CmacCore<C> {
    type OutputSize = C::BlockSize;
}

impl<C: CmacCipher> BufferKindUser for CmacCore<C> {
    type BufferKind = Lazy;
}

impl<C: CmacCipher> MacMarker for CmacCore<C> {}

impl<C: CmacCipher> InnerUser for CmacCore<C> {
    type Inner = C;
}

impl<C: CmacCipher> InnerInit for CmacCore<C> {
    #[inline]
    fn inner_init(cipher: C) -> Self {
        Self { cipher, chain: Wiped(Block::default()), subkey: None }
    }
}

impl<C: CmacCipher> Reset for CmacCore<C> {
    #[inline]
    fn reset(&mut self) {
        self.chain.0 = Block::default();
    }
}

impl<C: CmacCipher> UpdateCore for CmacCore<C> {
    #[inline]
    fn update_blocks(&mut self, blocks: &[cipher::Block<C>]) {
        let Self { cipher, chain: Wiped(chain), .. } = self;
        if !(may_be_ours(cipher) && if_ours::<false>(cipher, |ours| ours.cbc_mac(flattened(blocks), chain))) {
            if_04!(cipher.encrypt_with_backend_mut(CbcMac { chain, blocks }));
            if_05!(cipher.encrypt_with_backend(CbcMac { chain, blocks }));
        }
    }
}

/// Only one version has conditions.
macro_rules! fixed_output_core {
    ($($conditions:tt)*) => {
        impl<C: CmacCipher> FixedOutputCore for CmacCore<C> where $($conditions)* {
            #[inline]
            fn finalize_fixed_core(&mut self, buffer: &mut Buffer<Self>, tag: &mut cipher::Block<C>) {
                let length = buffer.get_pos();
                self.finish(&buffer.pad_with_zeros(), length);
                tag.clone_from(&self.chain.0);
            }
        }
    };
}

if_04!(fixed_output_core!(C::BlockSize: IsLess<U256>, Le<C::BlockSize, U256>: NonZero););
if_05!(fixed_output_core!(););

impl<C: CmacCipher> CmacCore<C> {
    /// Chains the last block, which has zeros after its `length` bytes.
    #[inline(always)]
    fn finish(&mut self, last: &cipher::Block<C>, length: usize) {
        let Wiped(subkey) = self.subkey.get_or_insert_with(|| {
            let mut zeros = Block::default();
            process_block::<false, C>(&mut self.cipher, &mut zeros);
            Wiped(C::dbl(zeros))
        });
        let mask = if length == last.len() { subkey.clone() } else { xor(&C::dbl(subkey.clone()), padding(length)) };
        self.chain.0 = xor(&self.chain.0, &xor(last, &mask));
        process_block::<false, C>(&mut self.cipher, &mut self.chain.0);
    }
}

/// A block with one bit, after `length` bytes. A byte that was stored instead would delay the load of its block.
#[inline(always)]
fn padding<N: Length>(length: usize) -> &'static Block<N> {
    const LARGEST_BLOCK: usize = 32;
    static WINDOW: [u8; 2 * LARGEST_BLOCK] = {
        let mut window = [0; 2 * LARGEST_BLOCK];
        window[LARGEST_BLOCK] = 0x80;
        window
    };
    #[allow(clippy::unnecessary_fallible_conversions, reason = "it is fallible in one version")]
    WINDOW[LARGEST_BLOCK - length..][..N::USIZE].try_into().expect("one block")
}

impl<C: CmacCipher + AlgorithmName> AlgorithmName for CmacCore<C> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Cmac<")?;
        C::write_alg_name(f)?;
        f.write_str(">")
    }
}

if_04! {
    impl<C: CmacCipher + AlgorithmName> fmt::Debug for CmacCore<C> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("CmacCore<")?;
            C::write_alg_name(f)?;
            f.write_str("> { ... }")
        }
    }
}

if_05! {
    impl<C: CmacCipher> fmt::Debug for CmacCore<C> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("CmacCore { ... }")
        }
    }
}

#[cfg(feature = "zeroize")]
impl<C: CmacCipher + cipher::zeroize::ZeroizeOnDrop> cipher::zeroize::ZeroizeOnDrop for CmacCore<C> {}
