//! Seals or opens a file as one direction of a Shadowsocks connection, with ChaCha20-Poly1305.

use shadowsocks_crypto::{CipherKind, v1::Cipher};
use timed_programs::Records;

const TAG: usize = 16;

/// A chunk's length is sealed, and then its payload. The cipher counts the nonces.
struct Connection(Cipher);

impl Records for Connection {
    const HEADER: usize = 2 + TAG;
    const TEXT: usize = 0x3fff;
    const TRAILER: usize = TAG;

    fn new(key: &[u8]) -> Option<Self> {
        let kind = CipherKind::CHACHA20_POLY1305;
        (key.len() == kind.key_len()).then(|| Self(Cipher::new(kind, key, &[7; 32])))
    }

    fn seal(&mut self, _: u64, record: &mut [u8]) -> Option<()> {
        let (header, payload) = record.split_at_mut(Self::HEADER);
        header[..2].copy_from_slice(&u16::try_from(payload.len() - TAG).ok()?.to_be_bytes());
        self.0.encrypt_packet(header);
        self.0.encrypt_packet(payload);
        Some(())
    }

    fn open(&mut self, _: u64, record: &mut [u8]) -> Option<()> {
        let (header, payload) = record.split_at_mut(Self::HEADER);
        self.0.decrypt_packet(header).then_some(())?;
        let length = usize::from(u16::from_be_bytes([header[0], header[1]]));
        (length + TAG == payload.len() && self.0.decrypt_packet(payload)).then_some(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    timed_programs::main::<Connection>()
}
