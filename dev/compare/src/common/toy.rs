//! Types that a user could write against the traits.

use super::*;
use inout::InOut;
use std::marker::PhantomData;

/// A foreign cipher with blocks of `N` bytes, which takes `W` at once. Every byte's place matters.
#[derive(Clone)]
pub struct Toy<N, W>(u8, PhantomData<(N, W)>);

pub struct ToyBackend<N, W, const DECRYPT: bool>(u8, PhantomData<(N, W)>);

impl<N, W> Toy<N, W> {
    pub fn backend<const DECRYPT: bool>(&self) -> ToyBackend<N, W, DECRYPT> {
        ToyBackend(self.0, PhantomData)
    }
}

#[allow(private_bounds)]
impl<N: Length, W, const DECRYPT: bool> ToyBackend<N, W, DECRYPT> {
    pub fn process(&self, mut block: InOut<'_, '_, Array<u8, N>>) {
        let mut previous = self.0;
        for (input, output) in block.clone_in().into_iter().zip(block.get_out()) {
            let step = previous.wrapping_mul(13).rotate_left(3);
            *output = if DECRYPT { input.wrapping_sub(step) } else { input.wrapping_add(step) };
            previous = if DECRYPT { input } else { *output };
        }
    }
}

impl<N: Length, W> BlockSizeUser for Toy<N, W> {
    type BlockSize = N;
}

impl<N: Length, W, const DECRYPT: bool> BlockSizeUser for ToyBackend<N, W, DECRYPT> {
    type BlockSize = N;
}

impl<N, W> KeySizeUser for Toy<N, W> {
    type KeySize = U1;
}

impl<N, W> KeyInit for Toy<N, W> {
    fn new(key: &Key<Self>) -> Self {
        Self(key[0], PhantomData)
    }
}

impl<N: Unsigned, W: Unsigned> AlgorithmName for Toy<N, W> {
    fn write_alg_name(f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Toy<{}, {}>", N::USIZE, W::USIZE)
    }
}

/// A closure that gives a backend one block, then whole batches, then the rest.
#[allow(private_bounds)]
pub struct ByBackend<'a, N: Length>(pub &'a mut [Array<u8, N>]);

impl<N: Length> BlockSizeUser for ByBackend<'_, N> {
    type BlockSize = N;
}

/// A flavour of CTR whose counter is in the middle of the block, and goes up in threes.
pub enum Threes {}

impl ctr::CtrFlavor<U16> for Threes {
    type CtrNonce = (Array<u8, U16>, u32);
    type Backend = u32;
    const NAME: &'static str = "Threes";

    fn remaining((_, position): &Self::CtrNonce) -> Option<usize> {
        Some(!position as usize)
    }

    fn next_block(nonce: &mut Self::CtrNonce) -> Array<u8, U16> {
        let block = Self::current_block(nonce);
        nonce.1 = nonce.1.wrapping_add(1);
        block
    }

    fn current_block(&(mut block, position): &Self::CtrNonce) -> Array<u8, U16> {
        block[6..10].copy_from_slice(&position.wrapping_mul(3).to_be_bytes());
        block
    }

    fn from_nonce(block: &Array<u8, U16>) -> Self::CtrNonce {
        (*block, 0)
    }

    fn set_from_backend(nonce: &mut Self::CtrNonce, position: u32) {
        nonce.1 = position;
    }

    fn as_backend(nonce: &Self::CtrNonce) -> u32 {
        nonce.1
    }
}
