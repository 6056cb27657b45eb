//! The steps of bcrypt.

use super::Blowfish;
use super::portable::cycle_words;
use crate::cpu::make_secret;
use crate::engine::block::Instance;
use crate::kernel::Selection;
use crate::util::words;

/// The steps of bcrypt, as the `blowfish` crate offers them. They need the feature `bcrypt`, and are not constant-time.
/// An empty key or salt counts as zeros.
impl Blowfish {
    /// The state before any key.
    pub fn bc_init_state() -> Self {
        Self(Instance::new(&[], Selection::fastest()))
    }

    /// Mixes a key and a salt into the state.
    pub fn salted_expand_key(&mut self, salt: &[u8], key: &[u8]) {
        self.mix_in(key, cycle_words(salt));
    }

    /// Mixes a key into the state.
    pub fn bc_expand_key(&mut self, key: &[u8]) {
        self.mix_in(key, || 0);
    }

    /// Encrypts one block, given as two words.
    pub fn bc_encrypt(&self, words: [u32; 2]) -> [u32; 2] {
        let mut block = cipher::Array(words::to_be(words));
        self.0.process_block::<false>((&mut block).into());
        words::from_be(&block)
    }

    #[allow(unsafe_code)]
    fn mix_in(&mut self, key: &[u8], salt: impl FnMut() -> u32) {
        let needs = self.0.needs();
        // SAFETY: the kernels can read any values in the schedule.
        let schedule = unsafe { self.0.schedule_mut() };
        make_secret(|| schedule.mix_in(key, salt, needs));
    }
}
