//! A header's digest of the volume's key, which outlives the key slots.

use crate::hash::{Chain, Tick};
use crate::unlock::Pbkdf2;

pub(super) struct KeyDigest {
    pub kdf: Pbkdf2,
    pub value: Vec<u8>,
}

impl KeyDigest {
    /// False too if `tick` breaks.
    pub fn is_of(&self, key: &[u8], tick: Tick<'_>) -> bool {
        let Pbkdf2 { hash, rounds, ref salt } = self.kdf;
        let mut value = vec![0; self.value.len()];
        let blocks = value.chunks_mut(hash.size).zip(0..);
        let mut chains: Vec<_> =
            blocks.map(|(output, block)| Chain { passphrase: key, salt, rounds, block, output }).collect();
        (hash.derive)(&mut chains, tick).is_continue() && value == self.value
    }

    /// LUKS1 has no checksum, so a difference in one field may be the damage that a backup is to mend.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.value == other.value || self.kdf.salt == other.kdf.salt
    }
}
