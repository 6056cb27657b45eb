//! Text joined at compile time, where `concat!` cannot reach: from the constants of a generic type.

pub(crate) struct Phrase {
    bytes: [u8; 64],
    length: usize,
}

impl Phrase {
    #[inline]
    pub const fn join(mut parts: &[&str], separator: &str, before_last: &str) -> Self {
        let mut phrase = Self { bytes: [0; 64], length: 0 };
        while let [part, rest @ ..] = parts {
            phrase.push(part);
            phrase.push(match rest {
                [] => "",
                [_] => before_last,
                _ => separator,
            });
            parts = rest;
        }
        phrase
    }

    #[inline]
    const fn push(&mut self, text: &str) {
        self.bytes.split_at_mut(self.length).1.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        self.length += text.len();
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).expect("every part was text")
    }
}
