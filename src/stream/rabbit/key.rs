//! Rabbit after key set-up, from which each IV starts.

use super::Rabbit;
use super::portable::RabbitState;
use crate::adapter::keeps_its_secrets;
use crate::cpu::make_stream_secret;
use crate::engine::stream::Running;
use crate::kernel::{Choice, Error, Kernel, Selection};
use crate::util::Secret;
use cipher::{InvalidLength, Iv, Key, KeyInit, KeySizeUser};

/// A key that is set up once, and then makes a [`Rabbit`] for each IV with half the rounds of `Rabbit::new`.
///
/// It gives no keystream itself. It is constant-time with every kernel, and `zeroize` wipes it on drop.
///
/// ```
/// use widecipher::cipher::{KeyInit, KeyIvInit, StreamCipher};
/// use widecipher::stream::{Rabbit, RabbitKey};
///
/// let key = RabbitKey::new(&[7; 16].into());
/// let mut packets = [[0; 100]; 3];
/// for (number, packet) in (0_u64..).zip(&mut packets) {
///     key.with_iv(&number.to_le_bytes().into()).apply_keystream(packet);
/// }
///
/// Rabbit::new(&[7; 16].into(), &2_u64.to_le_bytes().into()).apply_keystream(&mut packets[2]);
/// assert_eq!(packets[2], [0; 100]);
/// ```
pub struct RabbitKey(Secret<Running<RabbitState>>);

impl RabbitKey {
    /// The cipher that `Rabbit::new` gives for this key and `iv`, on this key's kernel.
    #[inline]
    pub fn with_iv(&self, iv: &Iv<Rabbit>) -> Rabbit {
        make_stream_secret(
            #[inline(always)]
            || {
                let mut rabbit = Rabbit::around(Running::clone(&self.0));
                rabbit.0.generator.set_up_iv(iv);
                rabbit
            },
        )
    }

    /// Uses one of [`Rabbit::kernels`]. Fails, naming the cause, on an unknown name, a missing CPU feature or a bad
    /// length.
    #[inline]
    pub fn with_kernel(key: &[u8], name: &str) -> Result<Self, Error> {
        let key = key.try_into().map_err(|_| Error::KeyLength { length: key.len(), expected: "16" })?;
        let selection = Selection::new(Choice::Named(name))?;
        make_stream_secret(|| Ok(Self::keyed(key, selection)))
    }

    /// The kernel that its ciphers use.
    #[inline]
    pub fn kernel(&self) -> Kernel {
        self.0.selection.kernel()
    }

    #[inline(always)]
    fn keyed(key: &Key<Self>, selection: Selection<RabbitState>) -> Self {
        Self(Secret::new(Running::without_iv(key, selection)))
    }
}

keeps_its_secrets!(name: RabbitKey, sweep: make_stream_secret);

impl KeySizeUser for RabbitKey {
    type KeySize = <Rabbit as KeySizeUser>::KeySize;
}

impl KeyInit for RabbitKey {
    #[inline]
    fn new(key: &Key<Self>) -> Self {
        make_stream_secret(|| Self::keyed(key, Selection::by_default()))
    }

    // The provided method would move the key into its `Result` after the stack was cleared.
    #[inline]
    fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
        let key = key.try_into().map_err(|_| InvalidLength)?;
        make_stream_secret(|| Ok(Self::keyed(key, Selection::by_default())))
    }
}
