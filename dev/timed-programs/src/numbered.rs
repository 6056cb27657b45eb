//! Records of 64 KiB, as in age, under any AEAD. Each has its number as its nonce, and ends with its tag.

use crate::Records;
use aead::{AeadInOut, KeyInit, Nonce, Tag};

pub struct Numbered<A>(A);

impl<A: AeadInOut> Numbered<A> {
    fn nonce(number: u64) -> Nonce<A> {
        let mut nonce = Nonce::<A>::default();
        nonce[..8].copy_from_slice(&number.to_be_bytes());
        nonce
    }
}

impl<A: AeadInOut + KeyInit> Records for Numbered<A> {
    const HEADER: usize = 0;
    const TEXT: usize = 64 << 10;
    const TRAILER: usize = size_of::<Tag<A>>();

    fn new(key: &[u8]) -> Option<Self> {
        A::new_from_slice(key).ok().map(Self)
    }

    fn seal(&mut self, number: u64, record: &mut [u8]) -> Option<()> {
        let (text, tag) = record.split_at_mut(record.len() - Self::TRAILER);
        tag.copy_from_slice(&self.0.encrypt_inout_detached(&Self::nonce(number), b"", text.into()).ok()?);
        Some(())
    }

    fn open(&mut self, number: u64, record: &mut [u8]) -> Option<()> {
        let (text, tag) = record.split_at_mut(record.len() - Self::TRAILER);
        self.0.decrypt_inout_detached(&Self::nonce(number), b"", text.into(), (&*tag).try_into().ok()?).ok()
    }
}
