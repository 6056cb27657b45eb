//! What CTR, Salsa and ChaCha have in common as a `StreamCipherCore`.

/// The methods that take blocks, for a type whose `process::<XOR>` XORs keystream into them, or else overwrites them.
macro_rules! keystream_methods {
    () => {
        #[inline]
        fn process_with_backend(&mut self, f: impl StreamClosure<BlockSize = Self::BlockSize>) {
            f.call(&mut Runs::new(|blocks| self.process::<false>(blocks)));
        }

        #[inline]
        fn write_keystream_block(&mut self, block: &mut cipher::Block<Self>) {
            self.process::<false>(as_run(block.into()));
        }

        #[inline]
        fn write_keystream_blocks(&mut self, blocks: &mut [cipher::Block<Self>]) {
            self.process::<false>(blocks.into());
        }

        #[inline]
        fn apply_keystream_block_inout(&mut self, block: cipher::inout::InOut<'_, '_, cipher::Block<Self>>) {
            self.process::<true>(as_run(block));
        }

        #[inline]
        fn apply_keystream_blocks(&mut self, blocks: &mut [cipher::Block<Self>]) {
            self.apply_keystream_blocks_inout(blocks.into());
        }

        #[inline]
        fn apply_keystream_blocks_inout(&mut self, blocks: cipher::inout::InOutBuf<'_, '_, cipher::Block<Self>>) {
            self.process::<true>(blocks);
        }

        // In 0.4 the provided method already uses the one above.
        if_05! {
            #[inline]
            fn try_apply_keystream_partial(
                mut self,
                data: cipher::InOutBuf<'_, '_, u8>,
            ) -> Result<(), cipher::StreamCipherError> {
                let (blocks, mut tail) = data.into_chunks();
                if self.remaining_blocks().is_some_and(|remaining| remaining < blocks.len()) {
                    return Err(cipher::StreamCipherError);
                }
                self.apply_keystream_blocks_inout(blocks);
                if !tail.is_empty() {
                    let mut last = blocks::Wiped(Default::default());
                    self.write_keystream_block(&mut last.0);
                    tail.xor_in2out(&last.0[..tail.len()]);
                }
                Ok(())
            }
        }
    };
}

pub(crate) use keystream_methods;
