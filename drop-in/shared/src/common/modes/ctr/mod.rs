//! Counter mode.

pub mod flavors;

use super::blocks::{self, Block, Blocks, Bytes, Wiped, as_run, xor};
use super::driver::{self, Mode, Runs};
use super::keystream::keystream_methods;
use super::traits::cipher::{AlgorithmName, Iv, StreamCipherCoreWrapper};
use super::traits::{self, Encrypts, Length, StreamClosure, cipher, common, if_05};
use core::fmt;
use core::marker::PhantomData;
pub use flavors::CtrFlavor;
use widecipher::stand_in::Direct;

/// CTR with a 128-bit big-endian counter.
pub type Ctr128BE<B> = StreamCipherCoreWrapper<CtrCore<B, flavors::Ctr128BE>>;
/// CTR with a 128-bit little-endian counter.
pub type Ctr128LE<B> = StreamCipherCoreWrapper<CtrCore<B, flavors::Ctr128LE>>;
/// CTR with a 64-bit big-endian counter.
pub type Ctr64BE<B> = StreamCipherCoreWrapper<CtrCore<B, flavors::Ctr64BE>>;
/// CTR with a 64-bit little-endian counter.
pub type Ctr64LE<B> = StreamCipherCoreWrapper<CtrCore<B, flavors::Ctr64LE>>;
/// CTR with a 32-bit big-endian counter.
pub type Ctr32BE<B> = StreamCipherCoreWrapper<CtrCore<B, flavors::Ctr32BE>>;
/// CTR with a 32-bit little-endian counter.
pub type Ctr32LE<B> = StreamCipherCoreWrapper<CtrCore<B, flavors::Ctr32LE>>;

/// CTR on whole blocks, in any flavour.
pub struct CtrCore<C: Encrypts, F: CtrFlavor<C::BlockSize>> {
    cipher: C,
    nonce: F::CtrNonce,
    /// The next block of keystream, if `is_ahead`. A message that ends within a block asks for that in a call of its
    /// own, which would take nearly as long as a whole batch.
    ahead: Wiped<C::BlockSize>,
    is_ahead: bool,
}

/// XORs keystream into the blocks, or else overwrites them with it.
struct Counting<F, const XOR: bool>(PhantomData<F>);

impl<N: Length, F: CtrFlavor<N>, const XOR: bool> Mode<N, F::CtrNonce, false> for Counting<F, XOR> {
    #[inline(always)]
    fn before(nonce: &mut F::CtrNonce, _: &Block<N>) -> Block<N> {
        F::next_block(nonce)
    }

    #[inline(always)]
    fn after(_: &mut F::CtrNonce, input: &Block<N>, keystream: &Block<N>) -> Block<N> {
        if XOR { xor(input, keystream) } else { keystream.clone() }
    }
}

impl<C: Encrypts, F: CtrFlavor<C::BlockSize>> CtrCore<C, F> {
    #[inline(always)]
    fn process<const XOR: bool>(&mut self, mut blocks: Blocks<'_, '_, C::BlockSize>) {
        let Self { cipher, nonce, ahead, is_ahead } = self;
        if driver::may_be_ours(cipher) && core::mem::take(is_ahead) && !XOR && blocks.len() == 1 {
            F::next_block(nonce);
            return blocks.get_out()[0].clone_from(&ahead.0);
        }
        let direct = F::DIRECT.map(|apply| {
            #[inline(always)]
            move |nonce: &mut _, cipher: Direct<'_, false>, data: Bytes<'_, '_>| {
                *is_ahead = apply(nonce, cipher, if XOR { data } else { blocks::zeroed(data) }, &mut ahead.0);
            }
        });
        driver::process_by(cipher, Counting::<F, XOR>(PhantomData), nonce, blocks, direct);
    }
}

impl<C: Encrypts, F: CtrFlavor<C::BlockSize>> cipher::StreamCipherCore for CtrCore<C, F> {
    #[inline]
    fn remaining_blocks(&self) -> Option<usize> {
        F::remaining(&self.nonce)
    }

    keystream_methods!();
}

impl<C: Encrypts, F: CtrFlavor<C::BlockSize>> cipher::StreamCipherSeekCore for CtrCore<C, F> {
    type Counter = F::Backend;

    #[inline]
    fn get_block_pos(&self) -> F::Backend {
        F::as_backend(&self.nonce)
    }

    #[inline]
    fn set_block_pos(&mut self, pos: F::Backend) {
        F::set_from_backend(&mut self.nonce, pos);
        self.is_ahead = false;
    }
}

impl<C: Encrypts, F: CtrFlavor<C::BlockSize>> cipher::BlockSizeUser for CtrCore<C, F> {
    type BlockSize = C::BlockSize;
}

impl<C: Encrypts, F: CtrFlavor<C::BlockSize>> common::InnerUser for CtrCore<C, F> {
    type Inner = C;
}

impl<C: Encrypts, F: CtrFlavor<C::BlockSize>> cipher::IvSizeUser for CtrCore<C, F> {
    type IvSize = C::BlockSize;
}

impl<C: Encrypts, F: CtrFlavor<C::BlockSize>> cipher::InnerIvInit for CtrCore<C, F> {
    #[inline]
    fn inner_iv_init(cipher: C, iv: &Iv<Self>) -> Self {
        Self { cipher, nonce: F::from_nonce(iv), ahead: Wiped(Default::default()), is_ahead: false }
    }
}

impl<C: Encrypts, F: CtrFlavor<C::BlockSize>> cipher::IvState for CtrCore<C, F> {
    #[inline]
    fn iv_state(&self) -> Iv<Self> {
        F::current_block(&self.nonce)
    }
}

if_05! {
    impl<C: Encrypts, F: CtrFlavor<C::BlockSize>> cipher::SetIvState for CtrCore<C, F> {
        #[inline]
        fn set_iv(&mut self, iv: &Iv<Self>) {
            (self.nonce, self.is_ahead) = (F::from_nonce(iv), false);
        }
    }
}

impl<C: Encrypts + Clone, F: CtrFlavor<C::BlockSize>> Clone for CtrCore<C, F> {
    #[inline]
    fn clone(&self) -> Self {
        Self {
            cipher: self.cipher.clone(),
            nonce: self.nonce.clone(),
            ahead: self.ahead.clone(),
            is_ahead: self.is_ahead,
        }
    }
}

impl<C: Encrypts + AlgorithmName, F: CtrFlavor<C::BlockSize>> AlgorithmName for CtrCore<C, F> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ctr{}<", F::NAME)?;
        C::write_alg_name(f)?;
        f.write_str(">")
    }
}

impl<C: Encrypts + AlgorithmName, F: CtrFlavor<C::BlockSize>> fmt::Debug for CtrCore<C, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::write_alg_name(f)?;
        f.write_str(" { ... }")
    }
}

#[cfg(feature = "zeroize")]
impl<C, F> cipher::zeroize::ZeroizeOnDrop for CtrCore<C, F>
where
    C: Encrypts + cipher::zeroize::ZeroizeOnDrop,
    F: CtrFlavor<C::BlockSize, CtrNonce: cipher::zeroize::ZeroizeOnDrop>,
{
}
