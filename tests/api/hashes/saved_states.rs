//! Saved states, and the crates that reach into a hash's block-level state.

use crate::common::algorithms::{Listed, each_hash};
use crate::common::{is_quick, random_bytes, runnable_names};
use widecipher::cipher::BlockSizeUser;
use widecipher::digest::common::hazmat::{SerializableState, SerializedState};
use widecipher::hash::{Digest, Streebog512};

struct Layout {
    /// Where the length is, or its first sixteen bytes.
    count: std::ops::Range<usize>,
    /// What a block adds to it.
    per_block: u128,
    /// The first count of blocks that is refused.
    limit: u128,
}

impl Layout {
    fn of(algorithm: &str) -> Self {
        let (count, per_block, limit) = match algorithm {
            "SHA-1" | "RIPEMD-160" => (20..28, 1, 1 << 55),
            "SHA-256" => (32..40, 1, 1 << 55),
            "SHA-512" => (64..80, 1, 1 << 63),
            "Whirlpool" => (64..72, 1, 1 << 63),
            "Streebog" => (64..80, 512, 1 << 55),
            _ => panic!("{algorithm} has no layout here"),
        };
        Self { count, per_block, limit }
    }
}

macro_rules! saving_tests {
    // It cannot be saved, here or in RustCrypto.
    (
        id: $id:ident, type: $Hash:ty, role: $role:ident, bench: $bench:tt, twin: $twin:tt,
        algorithm: (blake2 $($facts:tt)*),
    ) => {};
    (id: $id:ident, type: $Hash:ty, role: $role:ident, bench: $bench:tt, twin: [$Twin:ty], $($rest:tt)*) => {
        mod $id {
            use super::super::*;

            type Hash = $Hash;

            #[test]
            fn saved_states_cross_to_rustcrypto_and_back() {
                let (message, kernels) = (random_bytes(1, 400), runnable_names(Hash::ENTRY.id, Hash::kernels()));
                let expected = <$Twin>::digest(&message);
                for cut in (0..=400).step_by(if is_quick() { 16 } else { 1 }) {
                    let (front, back) = message.split_at(cut);
                    let kernel = kernels.iter().cycle().nth(cut);
                    let hash = kernel.map_or_else(Hash::new, |name| Hash::with_kernel(name).unwrap());
                    let (ours, theirs) =
                        (hash.chain_update(front).serialize(), <$Twin>::new_with_prefix(front).serialize());
                    assert_eq!(ours, theirs, "{kernel:?}, {cut} bytes");
                    assert_eq!(<$Twin>::deserialize(&ours).unwrap().chain_update(back).finalize(), expected);
                    let mut restored = Hash::deserialize(&theirs).unwrap().chain_update(back);
                    assert_eq!(restored.finalize_reset(), expected, "{cut} bytes");
                    assert_eq!(restored.serialize(), <$Twin>::new().serialize(), "a reset after {cut} bytes");
                }
            }

            /// A state with three bytes in its buffer.
            fn saved_state() -> (SerializedState<Hash>, Layout) {
                let saved = Hash::new_with_prefix(random_bytes(1, Hash::block_size() + 3)).serialize();
                (saved, Layout::of(Hash::ENTRY.algorithm.name))
            }

            #[test]
            fn a_saved_count_is_refused_or_goes_on_rightly() {
                let (mut saved, Layout { count, per_block, limit }) = saved_state();
                let powers = (2..8 * count.len() - per_block.ilog2() as usize).map(|bit| 1_u128 << bit);
                for blocks in powers.flat_map(|power| [power - 2, power, power | (power - 1)]) {
                    saved[count.clone()].copy_from_slice(&(blocks * per_block).to_le_bytes()[..count.len()]);
                    let restored = Hash::deserialize(&saved);
                    assert_eq!(restored.is_ok(), blocks < limit, "{blocks} blocks");
                    // One more block must leave the message within its limit.
                    let Some(ours) = restored.ok().filter(|_| blocks + 1 < limit) else { continue };
                    assert_eq!(ours.serialize(), saved);
                    let (theirs, more) = (<$Twin>::deserialize(&saved).unwrap(), vec![7; Hash::block_size()]);
                    assert_eq!(
                        ours.chain_update(&more).finalize(),
                        theirs.chain_update(&more).finalize(),
                        "{blocks} blocks"
                    );
                }
            }

            #[test]
            fn malformed_states_are_refused() {
                let (sound, Layout { count, per_block, .. }) = saved_state();
                assert!(Hash::deserialize(&sound).is_ok());
                let (buffered, last) = (sound.len() - Hash::block_size(), sound.len() - 1);
                for (fault, at, byte) in [
                    ("no blocks, but changed words", count.start + usize::from(per_block > 255), 0),
                    ("a full buffer", buffered, Hash::block_size() as u8),
                    ("an overfull buffer", buffered, 0xff),
                    ("a byte just past the buffered ones", buffered + 4, 1),
                    ("a byte at the end", last, 1),
                ] {
                    let mut damaged = sound;
                    damaged[at] = byte;
                    assert!(Hash::deserialize(&damaged).is_err(), "{fault}");
                }
            }

            #[test]
            fn in_the_hmac_that_keeps_its_cores() {
                assert_eq!(
                    pbkdf2::pbkdf2_hmac_array::<Hash, 100>(&[7; 200], b"salt", 9),
                    pbkdf2::pbkdf2_hmac_array::<$Twin, 100>(&[7; 200], b"salt", 9)
                );
            }
        }
    };
}

// A module for each, apart from the crates of the same names.
mod every_kernel {
    super::each_hash!(saving_tests);
}

#[test]
fn streebog_counts_only_whole_blocks() {
    for at in [64, 65, 80, 127] {
        let mut saved = Streebog512::new_with_prefix([7; 64]).serialize();
        saved[at] ^= 1;
        assert!(Streebog512::deserialize(&saved).is_err(), "byte {at}");
    }
}
