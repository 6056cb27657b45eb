//! One chain of PBKDF2, and the rounds of a batch of them.

use super::{Compressor, Hash, Hasher, MAX_LANES, State, body_and_tail, has_counters};

/// No digest is longer, and no block longer than two of these.
const MAX_DIGEST: usize = 64;

/// Each field is a state of the hash. The digest of a sum of states is the sum of their digests.
#[derive(Clone, Copy, Default)]
pub(super) struct Chain<State> {
    /// After HMAC's inner key block.
    inner: State,
    /// After its outer one.
    outer: State,
    /// The result of the latest round.
    last: State,
    /// The XOR of every round's result.
    sum: State,
}

impl<S: Copy> Chain<S> {
    /// `fresh` has hashed nothing.
    #[inline(never)]
    pub fn set_password<H: Hash<State = S>>(&mut self, fresh: &Hasher<H>, password: &[u8], digest_size: usize) {
        let mut key = [0; 2 * MAX_DIGEST];
        if password.len() > H::BLOCK {
            fresh.clone().finish_with(password, &mut key[..digest_size]);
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
    pub fn first_round<H: Hash<State = S>>(&mut self, fresh: &Hasher<H>, salt: &[u8], number: u32, digest_size: usize) {
        let hash_after_key = |state: &S, body: &[u8], rest: &[u8], digest: &mut [u8]| {
            let mut hasher = fresh.clone();
            (hasher.state, hasher.blocks) = (*state, 1);
            hasher.update(body);
            hasher.finish_with(rest, digest);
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
    pub fn write_sum<H: Hash<State = S>>(&self, output: &mut [u8], digest_size: usize) {
        let (mut digest, length) = ([0; MAX_DIGEST], output.len().min(digest_size));
        H::write_digest(&self.sum, &mut digest[..digest_size]);
        output[..length].copy_from_slice(&digest[..length]);
    }
}

/// Ends the message that is the digest at the start of `message`, in the `state` after a key block. Returns its length.
#[inline(always)]
fn end_digest<H: Hash>(state: &mut H::State, message: &mut [u8], digest_size: usize) -> usize {
    let ((body, tail), mut padding) = (body_and_tail::<H>(&message[..digest_size]), [0; 256]);
    H::add_to_checksum(state, body);
    let (start, length) = (body.len(), H::end(state, tail, 1 + (body.len() / H::BLOCK) as u64, &mut padding));
    message[start..][..length].copy_from_slice(&padding[..length]);
    start + length
}

/// How many blocks a round compresses.
pub(super) fn blocks_in_a_round<H: Hash>(digest_size: usize) -> u32 {
    2 * (end_digest::<H>(&mut Default::default(), &mut [0; 256], digest_size) / H::BLOCK) as u32
}

impl<H: Hash> Compressor<H> {
    /// Takes each of the chains, which are at most a batch, through `rounds` more rounds.
    #[inline(never)]
    pub(super) fn iterate(self, chains: &mut [Chain<H::State>], rounds: u32, digest_size: usize) {
        let (width, mut lanes) = (self.kernel().width(), H::Lanes::<[H::State; 4]>::default());
        let (lanes, field) = (State::flatten(lanes.as_mut()[..width].as_flattened_mut()), H::State::WORDS * width);
        let whole_digest = H::CHAINING_WORDS * size_of::<H::Word>();
        let function = self.0.functions.iterate.filter(|_| digest_size == whole_digest);
        for (lane, &Chain { mut inner, mut outer, last, sum }) in chains.iter().enumerate() {
            for key in [&mut inner, &mut outer].into_iter().filter(|_| has_counters::<H>() && function.is_some()) {
                end_digest::<H>(key, &mut [0; 256], digest_size);
            }
            for (state, states) in [inner, outer, last, sum].iter().zip(lanes.chunks_mut(field)) {
                state.put(states, width, lane);
            }
        }
        match function {
            _ if rounds == 0 => return,
            // SAFETY: the row is supported, there are four states for each lane, and at least one round.
            Some(function) => unsafe { function.invoke(lanes.as_mut_ptr().cast(), rounds as usize) },
            // As a constant, the width makes each copy of a state a few whole moves.
            None if width == 1 => self.iterate_by_compressing(1, lanes, rounds, digest_size),
            None => self.iterate_by_compressing(width, lanes, rounds, digest_size),
        }
        for (lane, chain) in chains.iter_mut().enumerate() {
            [chain.last, chain.sum] = [2, 3].map(|index| State::get(&lanes[index * field..], width, lane));
        }
    }

    /// An `IterateFn` for any digest. Without counters, every message has the same end, so only the digest is
    /// rewritten.
    #[inline(always)]
    fn iterate_by_compressing(self, width: usize, lanes: &mut [H::Word], rounds: u32, digest_size: usize) {
        let (mut messages, field) = ([0; MAX_LANES * MAX_DIGEST], H::State::WORDS * width);
        let length = end_digest::<H>(&mut Default::default(), &mut messages, digest_size);
        (1..width).for_each(|lane| messages.copy_within(..length, lane * length));
        let (keys, results) = lanes[..4 * field].split_at_mut(2 * field);
        let (last, sum) = results.split_at_mut(field);
        for _ in 0..rounds {
            for key in keys.chunks_exact(field) {
                for lane in 0..width {
                    let message = &mut messages[lane * length..][..length];
                    H::write_digest(&State::get(last, width, lane), &mut message[..digest_size]);
                    if has_counters::<H>() {
                        let mut state = H::State::get(key, width, lane);
                        end_digest::<H>(&mut state, message, digest_size);
                        state.put(last, width, lane);
                    }
                }
                if !has_counters::<H>() {
                    last.copy_from_slice(key);
                }
                self.compress_lanes(last, |lane| &messages[lane * length..][..length], length / H::BLOCK);
            }
            sum.iter_mut().zip(&*last).for_each(|(sum, word)| *sum = *sum ^ *word);
        }
    }
}
