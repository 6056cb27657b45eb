//! GCM for a message that is all at hand.

use super::message::{CHUNK, Keys, MAX_ASSOCIATED, MAX_TEXT, Message, apply_keystream};
use crate::cpu::{step_without_residue, without_residue_on_failure};
use crate::engine::block::aead::{FusedGcm, GcmCounter};
use crate::kernel::Error;
use crate::modes::authentication::{Text, encrypted, is_in_place, lengthened, verify, xor_to_the_end};
use crate::util::blocks::{Block, block, number};

#[inline(always)]
fn check_lengths(associated: &[u8], text: &Text<'_, '_>) -> Result<(), Error> {
    lengthened(0, associated.len(), MAX_ASSOCIATED)?;
    lengthened(0, text.len(), MAX_TEXT).map(drop)
}

// The keys and the text go by reference. A copy would load two of their fields at once, and so wait until the stores of
// those, and all the work before them, had finished. That doubles the time of a packet.
impl Keys<'_> {
    /// Encrypts a whole message, and writes its whole tag. Each copy of a result would wait for the one before.
    #[inline(always)]
    pub fn seal(&self, nonce: &[u8], associated: &[u8], text: &mut Text<'_, '_>, tag: &mut Block) -> Result<(), Error> {
        check_lengths(associated, text)?;
        step_without_residue(
            #[inline(always)]
            || self.in_one_pass::<false>(nonce, associated, text, tag),
        );
        Ok(())
    }

    /// Decrypts a whole message. If that fails, the output is as it was.
    #[inline(always)]
    pub fn open(&self, nonce: &[u8], associated: &[u8], text: &mut Text<'_, '_>, tag: &[u8]) -> Result<(), Error> {
        check_lengths(associated, text)?;
        let decrypt = || {
            if !is_in_place(text) {
                return self.verify_then_decrypt(nonce, associated, text, tag);
            }
            let mut computed = Block::default();
            self.in_one_pass::<true>(nonce, associated, text, &mut computed);
            // In place, the keystream can undo its own work.
            verify(&computed, tag)
                .inspect_err(|_| self.counter_mode(GcmCounter::first(self.hash, nonce).after(1), text))
        };
        without_residue_on_failure(|| step_without_residue(decrypt))
    }

    /// Reads the text from memory only once. Its length has been checked.
    #[inline(always)]
    fn in_one_pass<const DECRYPT: bool>(
        &self,
        nonce: &[u8],
        associated: &[u8],
        text: &mut Text<'_, '_>,
        tag: &mut Block,
    ) {
        match FusedGcm::for_messages(self.cipher, self.hash) {
            Some(fused) => {
                fused.message::<DECRYPT>(GcmCounter::first(self.hash, nonce), associated, text.reborrow(), tag)
            }
            // The copy keeps the stores of the keys off the other path.
            None => Self { ..*self }.in_steps::<DECRYPT>(nonce, associated, text, tag),
        }
    }

    #[inline(never)]
    fn in_steps<const DECRYPT: bool>(&self, nonce: &[u8], associated: &[u8], text: &mut Text<'_, '_>, tag: &mut Block) {
        let first = GcmCounter::first(self.hash, nonce);
        let is_fused = FusedGcm::new(self.cipher, self.hash).is_some_and(|fused| fused.is_worth(text.len() / 16));
        if is_fused || text.len() > 16 * CHUNK {
            let mut message = Message::new(*self, first);
            message.associate(self.hash, associated).expect("it is within the limit");
            message.process::<DECRYPT>(*self, text.reborrow()).expect("it is within the limit");
            *tag = message.finish(self.hash);
            return;
        }
        let (mut hash, mut mask) = (if DECRYPT { self.hash.of_message(associated, text.get_in()) } else { 0 }, 0);
        self.after_mask(first, text, |block| {
            mask = block;
            true
        });
        if !DECRYPT {
            hash = self.hash.of_message(associated, text.get_out());
        }
        *tag = block(hash ^ mask);
    }

    #[inline(never)]
    fn verify_then_decrypt(
        &self,
        nonce: &[u8],
        associated: &[u8],
        text: &mut Text<'_, '_>,
        tag: &[u8],
    ) -> Result<(), Error> {
        let first = GcmCounter::first(self.hash, nonce);
        let (hash, mut verdict) = (self.hash.of_message(associated, text.get_in()), Err(Error::WrongTag));
        self.after_mask(first, text, |mask| {
            verdict = verify(&block(hash ^ mask), tag);
            verdict.is_ok()
        });
        verdict
    }

    /// Shows the tag's mask to `goes_on`, and then applies the keystream if that says so.
    #[inline(always)]
    fn after_mask(&self, first: GcmCounter, text: &mut Text<'_, '_>, goes_on: impl FnOnce(u128) -> bool) {
        let start = text.len() - self.cipher.bytes_beside_mask(text.len());
        let (mut head, end) = text.reborrow().split_at(start);
        let went_on = if end.is_empty() {
            goes_on(number(&encrypted(self.cipher, first.value())))
        } else {
            let went_on = self.cipher.ctr_beside_mask(first, first.after(1 + start / 16), end, goes_on);
            first.sweep_after_list();
            went_on
        };
        if went_on && start > 0 {
            self.counter_mode(first.after(1), &mut head);
        }
    }

    #[inline(never)]
    fn counter_mode(&self, first: GcmCounter, text: &mut Text<'_, '_>) {
        xor_to_the_end(
            text.reborrow(),
            #[inline(always)]
            |blocks, next| apply_keystream(self.cipher, first, blocks, next),
        );
    }
}
