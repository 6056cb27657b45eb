//! CFB in pieces that may end within a block.

use super::blocks::{Wiped, split_blocks, xor};
use super::traits::{Encrypts, cipher, common};
use super::{driver, mode_traits, process_ahead};

#[derive(Clone)]
struct Pieces<C: Encrypts> {
    cipher: C,
    /// Ciphertext lies before the position, and keystream from there on.
    block: Wiped<C::BlockSize>,
    position: usize,
}

impl<C: Encrypts> Pieces<C> {
    #[inline(always)]
    fn process<const DECRYPT: bool>(&mut self, data: &mut [u8]) {
        match data.split_at_mut_checked(self.block.0[self.position..].len()) {
            Some((head, rest)) => self.cross_blocks::<DECRYPT>(head, rest),
            None => self.within_block::<DECRYPT>(data),
        }
    }

    /// `head` ends the current block.
    #[inline]
    fn cross_blocks<const DECRYPT: bool>(&mut self, head: &mut [u8], rest: &mut [u8]) {
        // Stored a byte at a time, a block would stall the cipher's first load.
        if let [block] = split_blocks(head).0 {
            let output = xor(block, &self.block.0);
            self.block.0 = if DECRYPT { block.clone() } else { output.clone() };
            *block = output;
        } else {
            self.within_block::<DECRYPT>(head);
        }
        let (blocks, tail) = split_blocks(rest);
        process_ahead::<_, DECRYPT>(&mut self.cipher, &mut self.block.0, blocks.into());
        self.position = 0;
        self.within_block::<DECRYPT>(tail);
    }

    #[inline(always)]
    fn within_block<const DECRYPT: bool>(&mut self, data: &mut [u8]) {
        for (byte, kept) in data.iter_mut().zip(&mut self.block.0[self.position..]) {
            let input = *byte;
            *byte ^= *kept;
            *kept = if DECRYPT { input } else { *byte };
        }
        self.position += data.len();
    }
}

macro_rules! buffered_mode {
    ($(#[$meta:meta])* pub struct $Mode:ident; name: $name:literal, method: $method:ident, decrypts: $decrypt:literal,) => {
        $(#[$meta])*
        #[derive(Clone)]
        pub struct $Mode<C: Encrypts>(Pieces<C>);

        impl<C: Encrypts> $Mode<C> {
            /// Processes the next piece, of any size.
            #[inline]
            pub fn $method(&mut self, data: &mut [u8]) {
                self.0.process::<$decrypt>(data);
            }

            /// The current block, which holds keystream, and the position in it.
            pub fn get_state(&self) -> (&cipher::Block<C>, usize) {
                (&self.0.block.0, self.0.position)
            }

            /// Resumes from what `get_state` gave.
            #[inline]
            pub fn from_state(cipher: C, iv: &cipher::Block<C>, pos: usize) -> Self {
                Self(Pieces { cipher, block: Wiped(iv.clone()), position: pos })
            }
        }

        impl<C: Encrypts> cipher::InnerIvInit for $Mode<C> {
            #[inline]
            fn inner_iv_init(mut cipher: C, iv: &cipher::Iv<Self>) -> Self {
                let mut block = Wiped(iv.clone());
                driver::process_block::<false, _>(&mut cipher, &mut block.0);
                Self(Pieces { cipher, block, position: 0 })
            }
        }

        mode_traits!(mode: $Mode, name: $name, bound: Encrypts);
    };
}

buffered_mode! {
    /// CFB encryption in pieces of any size.
    pub struct BufEncryptor;
    name: "cfb::BufEncryptor", method: encrypt, decrypts: false,
}

buffered_mode! {
    /// CFB decryption in pieces of any size. The whole blocks within each piece go to the cipher together.
    pub struct BufDecryptor;
    name: "cfb::BufDecryptor", method: decrypt, decrypts: true,
}
