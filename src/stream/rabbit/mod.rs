//! Rabbit, RFC 4503, in the byte order of eSTREAM.

mod key;
mod portable;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::ROWS;
    } else {
        static ROWS: &[crate::engine::stream::StreamRow] = &[portable::ROW];
    }
}

use crate::adapter::{KeyedStream, stream_cipher};
use crate::cpu::make_stream_secret;
use crate::engine::keystream::Generator;
use crate::engine::stream::{Running, State, StreamFunctions};
use crate::kernel::{Choice, Error, Selection, kernel_table};
use crate::util::blocks::Block;
pub use key::RabbitKey;
use portable::RabbitState;

kernel_table!(algorithm: RabbitState, functions: StreamFunctions, rows: ROWS, costs: RABBIT);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features, and touches only the state and its blocks.
unsafe impl State for RabbitState {
    type BlockSize = cipher::consts::U16;
}

impl KeyedStream for Running<RabbitState> {
    type State = RabbitState;

    #[inline(always)]
    fn new(key: &[u8], iv: &[u8], selection: Selection<RabbitState>) -> Self {
        let mut rabbit = Self::without_iv(key, selection);
        rabbit.set_up_iv(iv);
        rabbit
    }

    fn selection(&self) -> Selection<RabbitState> {
        self.selection
    }
}

impl Running<RabbitState> {
    #[inline(always)]
    fn without_iv(key: &[u8], selection: Selection<RabbitState>) -> Self {
        let mut rabbit = Self { state: RabbitState::from_key(key), selection };
        rabbit.stir();
        rabbit.state.hide_key();
        rabbit
    }

    #[inline(always)]
    fn set_up_iv(&mut self, iv: &[u8]) {
        self.state.add_iv(iv);
        self.stir();
    }

    #[inline(always)]
    fn stir(&mut self) {
        self.apply((&mut [Block::default(); 4][..]).into(), None);
    }
}

stream_cipher! {
    /// Rabbit (RFC 4503), from eSTREAM's portfolio, in its byte order and that of the `rabbit` crate.
    ///
    /// For many IVs under one key, [`RabbitKey`] does the key set-up only once.
    pub struct Rabbit(Running<RabbitState>);
    key_size: U16, key_lengths: (16, "16"),
    iv_size: U8, iv_lengths: (8, "8"),
    constant_time: "Yes, with every kernel.",
}

impl Rabbit {
    /// Skips the IV set-up, which differs from using a zero IV. Such a key can serve only one message.
    #[inline]
    pub fn new_without_iv(key: &cipher::Key<Self>) -> Self {
        make_stream_secret(|| Self::around(Running::without_iv(key, Selection::by_default())))
    }

    /// `new_without_iv` on the named kernel. Fails on an unknown name or a missing CPU feature.
    #[inline]
    pub fn without_iv_with_kernel(key: &cipher::Key<Self>, name: &str) -> Result<Self, Error> {
        let selection = Selection::new(Choice::Named(name))?;
        make_stream_secret(|| Ok(Self::around(Running::without_iv(key, selection))))
    }
}
