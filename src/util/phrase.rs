//! Text joined at compile time, where `concat!` cannot reach: from the constants of a generic type.

pub(crate) struct Phrase {
    bytes: [u8; 64],
    length: usize,
}

impl Phrase {
    pub const fn join(front: &str, back: &str) -> Self {
        let (mut bytes, length) = ([0; 64], front.len() + back.len());
        let (for_front, for_back) = bytes.split_at_mut(length).0.split_at_mut(front.len());
        for_front.copy_from_slice(front.as_bytes());
        for_back.copy_from_slice(back.as_bytes());
        Self { bytes, length }
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).expect("both parts were text")
    }
}
