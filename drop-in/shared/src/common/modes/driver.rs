//! Running a mode on any cipher: by its kernels if it is one of ours, and otherwise by its backend.

use super::blocks::{Block, Blocks, Bytes, as_bytes, as_run};
use super::traits::cipher::consts::U64;
use super::traits::cipher::inout::InOut;
use super::traits::cipher::typenum::Unsigned;
use super::traits::cipher::{BlockSizeUser, ParBlocks, ParBlocksSizeUser};
use super::traits::{Length, StreamBackend};
use core::marker::PhantomData;
use widecipher::stand_in::{Direct, IfOurs, OneBlock};

/// What a mode with the state `S` does to blocks of `N` bytes, around the cipher's encryption or decryption.
pub trait Mode<N: Length, S, const DECRYPT: bool> {
    /// Whether `before` needs `after` to have seen the block before. If not, it may run a batch ahead.
    const IS_SERIAL: bool = false;

    /// What goes into the cipher for the next block of input.
    fn before(state: &mut S, input: &Block<N>) -> Block<N>;

    /// The output for the next block of input, given the cipher's result.
    fn after(state: &mut S, input: &Block<N>, result: &Block<N>) -> Block<N>;
}

/// A mode that can also take a run of blocks in one call to one of our ciphers.
pub trait DirectMode<N: Length, S, const DECRYPT: bool>: Mode<N, S, DECRYPT> {
    fn direct(state: &mut S, cipher: Direct<'_, DECRYPT>, data: Bytes<'_, '_>);
}

/// One direction of any cipher. Each method hands it a closure.
pub trait Direction<const DECRYPT: bool>: BlockSizeUser {
    fn one_block(&mut self, closure: OneBlock<'_, Self::BlockSize, DECRYPT>);
    fn if_ours(&mut self, closure: IfOurs<'_, Self::BlockSize, DECRYPT>);
    fn by_backend<S: Clone>(&mut self, job: Job<'_, Self::BlockSize, S, impl Mode<Self::BlockSize, S, DECRYPT>>);
}

/// One direction of a reference to the backend `B`, in place.
pub trait Backend<B: ParBlocksSizeUser, const DECRYPT: bool> {
    fn block(&mut self, block: &mut Block<B::BlockSize>);
    fn batch(&mut self, batch: &mut ParBlocks<B>);
    fn tail(&mut self, blocks: &mut [Block<B::BlockSize>]);
}

#[inline(always)]
pub fn process_block<const DECRYPT: bool, C: Direction<DECRYPT>>(cipher: &mut C, block: &mut Block<C::BlockSize>) {
    cipher.one_block(OneBlock(block, PhantomData));
}

/// Runs `work` if the cipher is one of ours, and tells whether it is. Optimised, that is known at compile time.
#[inline(always)]
pub fn if_ours<const DECRYPT: bool>(
    cipher: &mut impl Direction<DECRYPT>,
    mut work: impl FnMut(Direct<'_, DECRYPT>),
) -> bool {
    let mut is_ours = false;
    let mut on_answer = |direct: Direct<'_, DECRYPT>| {
        is_ours = true;
        work(direct);
    };
    cipher.if_ours(IfOurs(&mut on_answer, PhantomData));
    is_ours
}

/// A guess that the optimiser folds. It spares other ciphers the question, for which `aes` sets up a whole backend.
#[inline(always)]
pub fn may_be_ours<C>(_: &C) -> bool {
    let ([b'&', b'&', name @ ..] | [b'&', name @ ..] | name) = core::any::type_name::<C>().as_bytes();
    name.starts_with(b"widecipher")
}

#[inline(always)]
pub fn process<const DECRYPT: bool, C: Direction<DECRYPT>, S: Clone, M: DirectMode<C::BlockSize, S, DECRYPT>>(
    cipher: &mut C,
    mode: M,
    state: &mut S,
    blocks: Blocks<'_, '_, C::BlockSize>,
) {
    process_by(cipher, mode, state, blocks, Some(M::direct));
}

/// [`process`] with `direct` in place of [`DirectMode::direct`].
#[inline(always)]
pub fn process_by<const DECRYPT: bool, C: Direction<DECRYPT>, S: Clone, M: Mode<C::BlockSize, S, DECRYPT>>(
    cipher: &mut C,
    mode: M,
    state: &mut S,
    mut blocks: Blocks<'_, '_, C::BlockSize>,
    mut direct: Option<impl FnMut(&mut S, Direct<'_, DECRYPT>, Bytes<'_, '_>)>,
) {
    match blocks.len() {
        0 => {}
        1 if may_be_ours(cipher) => step(&mode, state, blocks.get(0), |block| process_block(cipher, block)),
        _ if may_be_ours(cipher)
            && direct
                .as_mut()
                .is_some_and(|run| if_ours(cipher, |ours| run(state, ours, as_bytes(blocks.reborrow())))) => {}
        _ => cipher.by_backend(Job { mode, state, blocks: blocks.reborrow() }),
    }
}

#[inline(always)]
fn step<N: Length, S, M: Mode<N, S, DECRYPT>, const DECRYPT: bool>(
    _: &M,
    state: &mut S,
    mut block: InOut<'_, '_, Block<N>>,
    cipher: impl FnOnce(&mut Block<N>),
) {
    let mut result = M::before(state, block.get_in());
    cipher(&mut result);
    *block.get_out() = M::after(state, block.get_in(), &result);
}

/// A mode, its state and its blocks, as a closure for a cipher's backend.
pub struct Job<'a, N: Length, S, M> {
    mode: M,
    state: &'a mut S,
    blocks: Blocks<'a, 'a, N>,
}

impl<N: Length, S, M> BlockSizeUser for Job<'_, N, S, M> {
    type BlockSize = N;
}

impl<N: Length, S: Clone, M> Job<'_, N, S, M> {
    /// Fewer blocks than this do not repay the clearing of a batch.
    const SHORTEST_TAIL: usize = 8;

    #[inline(always)]
    pub fn run<const DECRYPT: bool, B: ParBlocksSizeUser<BlockSize = N>>(self, mut backend: impl Backend<B, DECRYPT>)
    where
        M: Mode<N, S, DECRYPT>,
    {
        let Self { mode, state: kept, mut blocks } = self;
        // A copy can stay in registers, since no store to the blocks could change it.
        let mut state = kept.clone();
        if !M::IS_SERIAL && B::ParBlocksSize::USIZE > 1 {
            let batches;
            (batches, blocks) = blocks.into_chunks::<B::ParBlocksSize>();
            for batch in batches {
                around::<_, M, B, DECRYPT>(&mut state, batch.into_buf(), |room| backend.batch(room));
            }
            if blocks.len() >= Self::SHORTEST_TAIL {
                let (count, tail) = (blocks.len(), blocks.reborrow());
                around::<_, M, B, DECRYPT>(&mut state, tail, |room| backend.tail(&mut room[..count]));
                *kept = state;
                return;
            }
        }
        for block in blocks {
            step(&mode, &mut state, block, |block| backend.block(block));
        }
        *kept = state;
    }
}

/// [`step`] for up to a batch.
#[inline(always)]
fn around<S, M: Mode<B::BlockSize, S, DECRYPT>, B: ParBlocksSizeUser, const DECRYPT: bool>(
    state: &mut S,
    blocks: Blocks<'_, '_, B::BlockSize>,
    cipher: impl FnOnce(&mut ParBlocks<B>),
) {
    let mut room = ParBlocks::<B>::default();
    for (place, input) in room.iter_mut().zip(blocks.get_in()) {
        *place = M::before(state, input);
    }
    cipher(&mut room);
    for (result, mut block) in room.iter().zip(blocks) {
        *block.get_out() = M::after(state, block.get_in(), result);
    }
}

/// The backend that a mode gives to its caller's closure: a function of runs of blocks. As a stream cipher's backend,
/// the function overwrites them with keystream.
pub struct Runs<N, F>(F, PhantomData<N>);

impl<N: Length, F: FnMut(Blocks<'_, '_, N>)> Runs<N, F> {
    #[inline(always)]
    pub fn new(process: F) -> Self {
        Self(process, PhantomData)
    }

    #[inline(always)]
    pub fn one(&mut self, block: InOut<'_, '_, Block<N>>) {
        self.0(as_run(block));
    }

    #[inline(always)]
    pub fn many(&mut self, blocks: Blocks<'_, '_, N>) {
        self.0(blocks);
    }
}

impl<N: Length, F> BlockSizeUser for Runs<N, F> {
    type BlockSize = N;
}

/// Whole batches for the vector kernels that take long input, or for the one of 64 blocks under those of 128. More
/// would cost a stream cipher 8 KiB of stack.
impl<N: Length, F> ParBlocksSizeUser for Runs<N, F> {
    type ParBlocksSize = U64;
}

impl<N: Length, F: FnMut(Blocks<'_, '_, N>)> StreamBackend for Runs<N, F> {
    #[inline(always)]
    fn gen_ks_block(&mut self, block: &mut Block<N>) {
        self.one(block.into());
    }

    #[inline(always)]
    fn gen_par_ks_blocks(&mut self, blocks: &mut ParBlocks<Self>) {
        self.many((&mut blocks[..]).into());
    }

    #[inline(always)]
    fn gen_tail_blocks(&mut self, blocks: &mut [Block<N>]) {
        self.many(blocks.into());
    }
}

#[cfg(all(test, feature = "every-stand-in"))]
mod tests {
    use super::super::super::ciphers::{aes::Aes128, blowfish::Blowfish};
    use super::super::traits::cipher::KeyInit;
    use super::*;

    /// Adds up the bytes that go straight to the kernels.
    struct CountDirect;

    impl<N: Length> Mode<N, usize, false> for CountDirect {
        fn before(_: &mut usize, input: &Block<N>) -> Block<N> {
            input.clone()
        }

        fn after(_: &mut usize, _: &Block<N>, result: &Block<N>) -> Block<N> {
            result.clone()
        }
    }

    impl<N: Length> DirectMode<N, usize, false> for CountDirect {
        fn direct(bytes: &mut usize, _: Direct<'_, false>, data: Bytes<'_, '_>) {
            *bytes += data.len();
        }
    }

    fn direct_bytes<C: Direction<false>>(mut cipher: C) -> usize {
        let (mut bytes, mut blocks) = (0, [(); 3].map(|()| Block::<C::BlockSize>::default()));
        process(&mut cipher, CountDirect, &mut bytes, (&mut blocks[..]).into());
        bytes
    }

    #[test]
    fn our_ciphers_are_recognised_by_value_and_by_reference() {
        let aes = Aes128::new(&Default::default());
        assert_eq!([direct_bytes(&&aes), direct_bytes(&aes), direct_bytes(aes)], [48; 3]);
        assert_eq!(direct_bytes(<Blowfish>::new(&Default::default())), 24);
        assert_eq!(direct_bytes(widecipher::Twofish::new(&Default::default())), 48);
    }
}
