//! Seals or opens a file as the blobs of a rustic repository: each is a nonce, text in CTR, and a tag of Poly1305-AES.

use aes256ctr_poly1305aes::{Aes256CtrPoly1305Aes, Key, aead::AeadInPlace};
use timed_programs::Records;

struct Repository(Aes256CtrPoly1305Aes);

impl Records for Repository {
    const HEADER: usize = 16;
    /// The mean size of a blob.
    const TEXT: usize = 1 << 20;
    const TRAILER: usize = 16;

    fn new(key: &[u8]) -> Option<Self> {
        Some(Self(Aes256CtrPoly1305Aes::new(&Key::from(<[u8; 64]>::try_from(key).ok()?))))
    }

    fn seal(&mut self, number: u64, record: &mut [u8]) -> Option<()> {
        let (nonce, rest) = record.split_first_chunk_mut()?;
        let (text, tag) = rest.split_last_chunk_mut()?;
        // The lower half is the counter.
        *nonce = (u128::from(number) << 64).to_be_bytes();
        *tag = self.0.encrypt_in_place_detached(&(*nonce).into(), b"", text).ok()?.into();
        Some(())
    }

    fn open(&mut self, _: u64, record: &mut [u8]) -> Option<()> {
        let (nonce, rest) = record.split_first_chunk_mut()?;
        let (text, tag) = rest.split_last_chunk_mut()?;
        self.0.decrypt_in_place_detached(&(*nonce).into(), b"", text, &(*tag).into()).ok()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    timed_programs::main::<Repository>()
}
