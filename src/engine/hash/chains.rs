//! One chain of PBKDF2, and the rounds of a batch of them.

use super::padding::pad;
use super::{Compressor, Hash, Hasher, MAX_LANES};
use core::array::from_fn;

/// No digest is longer, and no block longer than two of these.
const MAX_DIGEST: usize = 64;

/// Each field is a state of the hash. The digest of a sum of states is the sum of their digests.
#[derive(Clone, Copy, Default)]
pub(super) struct Chain<Word> {
    /// After HMAC's inner key block.
    inner: [Word; 8],
    /// After its outer one.
    outer: [Word; 8],
    /// The result of the latest round.
    last: [Word; 8],
    /// The XOR of every round's result.
    sum: [Word; 8],
}

impl<Word: Copy> Chain<Word> {
    fn words(&mut self) -> impl Iterator<Item = &mut Word> {
        [&mut self.inner, &mut self.outer, &mut self.last, &mut self.sum].into_iter().flatten()
    }

    /// `fresh` has hashed nothing.
    #[inline(never)]
    pub fn set_password<H: Hash<Word = Word>>(&mut self, fresh: &Hasher<H>, password: &[u8], digest_size: usize) {
        let mut key = [0; 2 * MAX_DIGEST];
        if password.len() > H::BLOCK {
            let (mut hasher, (body, tail)) = (fresh.clone(), password.split_at(password.len() / H::BLOCK * H::BLOCK));
            hasher.update(body);
            hasher.finish(tail, &mut key[..digest_size]);
        } else {
            key[..password.len()].copy_from_slice(password);
        }
        for (state, mask) in [(&mut self.inner, 0x36), (&mut self.outer, 0x5c)] {
            let mut hasher = fresh.clone();
            hasher.update(&key.map(|byte| byte ^ mask)[..H::BLOCK]);
            *state = hasher.state;
        }
    }

    /// The HMAC of the salt and the block's `number`, which counts from 1.
    #[inline(never)]
    pub fn first_round<H: Hash<Word = Word>>(
        &mut self,
        fresh: &Hasher<H>,
        salt: &[u8],
        number: u32,
        digest_size: usize,
    ) {
        let hash_after_key = |state: &[Word; 8], body: &[u8], end: &[u8], digest: &mut [u8]| {
            let (mut hasher, (block, tail)) = (fresh.clone(), end.split_at(end.len() / H::BLOCK * H::BLOCK));
            (hasher.state, hasher.blocks) = (*state, 1);
            hasher.update(body);
            hasher.update(block);
            hasher.finish(tail, digest);
            hasher.state
        };
        let (body, tail) = salt.split_at(salt.len() / H::BLOCK * H::BLOCK);
        let (mut end, mut digest) = ([0; 2 * MAX_DIGEST + 4], [0; MAX_DIGEST]);
        end[..tail.len()].copy_from_slice(tail);
        end[tail.len()..][..4].copy_from_slice(&number.to_be_bytes());
        hash_after_key(&self.inner, body, &end[..tail.len() + 4], &mut digest[..digest_size]);
        self.last = hash_after_key(&self.outer, &[], &digest[..digest_size], &mut end[..digest_size]);
        self.sum = self.last;
    }

    /// Writes as much of the result as fits, at the start of `output`.
    pub fn write_sum<H: Hash<Word = Word>>(&self, output: &mut [u8], digest_size: usize) {
        let (mut digest, length) = ([0; MAX_DIGEST], output.len().min(digest_size));
        H::write_digest(&self.sum, &mut digest[..digest_size]);
        output[..length].copy_from_slice(&digest[..length]);
    }
}

impl<H: Hash> Compressor<H> {
    /// Takes each of the chains, which are at most a batch, through `rounds` more rounds.
    #[inline(never)]
    pub(super) fn iterate(self, chains: &mut [Chain<H::Word>], rounds: u32, digest_size: usize) {
        let (width, mut lanes) = (self.kernel().width(), [H::Word::default(); 4 * 8 * MAX_LANES]);
        let lanes = &mut lanes[..4 * 8 * width];
        for (lane, chain) in chains.iter_mut().enumerate() {
            chain.words().enumerate().for_each(|(index, word)| lanes[index * width + lane] = *word);
        }
        match self.0.functions.iterate {
            _ if rounds == 0 => return,
            Some(function) if digest_size == size_of::<[H::Word; 8]>() => {
                // SAFETY: the row is supported, there are four states for each lane, and at least one round.
                unsafe { function.invoke(lanes.as_mut_ptr().cast(), rounds as usize) }
            }
            // As a constant, the width makes each copy of a state a few whole moves.
            _ if width == 1 => self.iterate_by_compressing(1, lanes, rounds, digest_size),
            _ => self.iterate_by_compressing(width, lanes, rounds, digest_size),
        }
        for (lane, chain) in chains.iter_mut().enumerate() {
            chain.words().enumerate().for_each(|(index, word)| *word = lanes[index * width + lane]);
        }
    }

    /// An `IterateFn` for any digest. Every message is a digest with the same padding, so only the digest is rewritten.
    #[inline(always)]
    fn iterate_by_compressing(self, width: usize, lanes: &mut [H::Word], rounds: u32, digest_size: usize) {
        let (whole, mut padding) = (digest_size / H::BLOCK * H::BLOCK, [0; 256]);
        let length =
            whole + pad::<H>(&[0; MAX_DIGEST][whole..digest_size], 1 + (whole / H::BLOCK) as u64, &mut padding);
        let mut messages = [0; MAX_LANES * MAX_DIGEST];
        let messages = &mut messages[..width * length];
        messages.chunks_mut(length).for_each(|message| message[whole..].copy_from_slice(&padding[..length - whole]));
        let (keys, results) = lanes[..4 * 8 * width].split_at_mut(2 * 8 * width);
        let (last, sum) = results.split_at_mut(8 * width);
        for _ in 0..rounds {
            for key in keys.chunks_exact(8 * width) {
                for lane in 0..width {
                    H::write_digest(
                        &from_fn(|word| last[word * width + lane]),
                        &mut messages[lane * length..][..digest_size],
                    );
                }
                last.copy_from_slice(key);
                self.compress_lanes(last, |lane| &messages[lane * length..][..length], length / H::BLOCK);
            }
            sum.iter_mut().zip(&*last).for_each(|(sum, word)| *sum = *sum ^ *word);
        }
    }
}
