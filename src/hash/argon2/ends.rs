//! BLAKE2b, by which Argon2 makes the first blocks of its memory, and its output from the last.

use super::Argon2;
use crate::engine::argon2::Block;
use crate::engine::hash::Hasher;
use crate::hash::blake2::Blake2bAlgorithm;
use crate::kernel::Selection;
use digest::block_buffer::LazyBuffer;
use digest::consts::U128;

const VERSION: u32 = 0x13;

/// With as many bytes as `digest` has, from 1 to 64.
fn blake2b(parts: &[&[u8]], digest: &mut [u8]) {
    let mut hasher = Hasher::<Blake2bAlgorithm>::new(Selection::by_default(), &Blake2bAlgorithm::initial(digest.len()));
    let mut buffer = LazyBuffer::<U128>::default();
    for part in parts {
        buffer.digest_blocks(part, |blocks| hasher.update(cipher::Array::slice_as_flattened(blocks)));
    }
    hasher.finish(buffer.get_data(), digest);
}

/// The caller has checked that it fits.
fn length_of(bytes: &[u8]) -> [u8; 4] {
    (bytes.len() as u32).to_le_bytes()
}

/// H′, which has any length. Each digest but the last gives only its first half.
fn long_hash([first, second]: [&[u8]; 2], mut output: &mut [u8]) {
    let mut room = [0; 64];
    let mut digest = &mut room[..output.len().min(64)];
    blake2b(&[&length_of(output), first, second], digest);
    while output.len() > 64 {
        let before: [u8; 64] = room;
        let (half, rest) = output.split_at_mut(32);
        half.copy_from_slice(&before[..32]);
        (digest, output) = (&mut room[..rest.len().min(64)], rest);
        blake2b(&[&before], digest);
    }
    output.copy_from_slice(digest);
}

impl Argon2<'_> {
    /// Writes the first two blocks of each segment of the first `quarter`.
    pub(super) fn seed(&self, password: &[u8], salt: &[u8], output_length: usize, quarter: &mut [Block]) {
        let numbers = [self.lanes, output_length as u32, self.kibibytes, self.passes, VERSION, self.variant as u32];
        let inputs = [password, salt, self.secret, self.associated_data];
        let (numbers, lengths, mut seed) = (numbers.map(u32::to_le_bytes), inputs.map(length_of), [0; 64]);
        let parts: [&[u8]; 9] = core::array::from_fn(|at| match at {
            0 => numbers.as_flattened(),
            _ if at % 2 == 1 => &lengths[at / 2],
            _ => inputs[at / 2 - 1],
        });
        blake2b(&parts, &mut seed);
        for (lane, segment) in (0..).zip(quarter.chunks_mut(self.segment_length())) {
            for (index, block) in (0..2).zip(segment) {
                long_hash([&seed, [index, lane].map(u32::to_le_bytes).as_flattened()], block);
            }
        }
    }

    /// From the last block of each segment of the last `quarter`.
    pub(super) fn write_output(&self, quarter: &[Block], output: &mut [u8]) {
        let mut sum = [0; 1024];
        for last in quarter.chunks(self.segment_length()).filter_map(<[_]>::last) {
            sum.iter_mut().zip(last).for_each(|(sum, byte)| *sum ^= byte);
        }
        long_hash([&sum, &[]], output);
    }
}
