//! A header's digest of the volume's key, which outlives the key slots.

use crate::hash::{Chain, Tick, UNTIL_DONE};
use crate::unlock::Pbkdf2;

pub(super) struct KeyDigest {
    pub kdf: Pbkdf2,
    pub value: Vec<u8>,
}

impl KeyDigest {
    pub fn new(kdf: Pbkdf2, key: &[u8], length: usize) -> Self {
        Self { value: compute(&kdf, key, length, UNTIL_DONE).expect("nothing stops it"), kdf }
    }

    /// False too if `tick` breaks.
    pub fn is_of(&self, key: &[u8], tick: Tick<'_>) -> bool {
        compute(&self.kdf, key, self.value.len(), tick).is_some_and(|value| value == self.value)
    }

    /// LUKS1 has no checksum, so a difference in one field may be the damage that a backup is to mend.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.value == other.value || self.kdf.salt == other.kdf.salt
    }
}

fn compute(&Pbkdf2 { hash, rounds, ref salt }: &Pbkdf2, key: &[u8], length: usize, tick: Tick<'_>) -> Option<Vec<u8>> {
    let mut value = vec![0; length];
    let blocks = value.chunks_mut(hash.size).zip(0..);
    let mut chains: Vec<_> =
        blocks.map(|(output, block)| Chain { passphrase: key, salt, rounds, block, output }).collect();
    (hash.derive)(&mut chains, tick).is_continue().then_some(value)
}
