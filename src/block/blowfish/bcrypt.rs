//! The steps of bcrypt.

use super::{BIG_ENDIAN_ROWS, Blowfish};
use crate::cpu::make_secret;
use crate::engine::block::Instance;
use crate::kernel::{Choice, Selection};
use crate::util::words;

/// The steps of bcrypt, as the `blowfish` crate offers them. They need the feature `bcrypt`, and from `bc_init_state`
/// they are not constant-time. An empty key or salt counts as zeros.
impl Blowfish {
    /// The state before any key.
    ///
    /// Unlike `new`, it takes a kernel that indexes the S-boxes, as every bcrypt does, so **it leaks through the cache**.
    /// Any other instance keeps its kernels through the steps, which are far slower on constant-time ones.
    pub fn bc_init_state() -> Self {
        let plain = BIG_ENDIAN_ROWS.iter().find(|row| !row.kernel.is_constant_time() && row.kernel.is_supported());
        let name = plain.expect("`portable` indexes the S-boxes").kernel.name();
        Self(Instance::new(&[], Selection::new(Choice::Named(name)).expect("the kernel is supported")))
    }

    /// Mixes a key and a salt into the state.
    pub fn salted_expand_key(&mut self, salt: &[u8], key: &[u8]) {
        self.mix_in(key, salt);
    }

    /// Mixes a key into the state.
    pub fn bc_expand_key(&mut self, key: &[u8]) {
        self.mix_in(key, &[]);
    }

    /// Encrypts one block, given as two words.
    pub fn bc_encrypt(&self, words: [u32; 2]) -> [u32; 2] {
        let mut block = cipher::Array(words::to_be(words));
        self.0.process_block::<false>((&mut block).into());
        words::from_be(&block)
    }

    #[allow(unsafe_code)]
    fn mix_in(&mut self, key: &[u8], salt: &[u8]) {
        let needs = self.0.needs();
        // SAFETY: the kernels can read any values in the schedule.
        let schedule = unsafe { self.0.schedule_mut() };
        make_secret(|| schedule.mix_in(key, salt, needs));
    }
}
