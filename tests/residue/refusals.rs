//! A refused decryption leaves nothing that came from its text, with or without the `zeroize` feature.

use super::remains::remains;
use crate::common::algorithms::{Listed, each_block_cipher};
use crate::common::{LONG_GCM_BYTES, is_quick, runnable_names};
use widecipher::KernelSelect;
use widecipher::aead::AeadInOut;
use widecipher::modes::{Ccm, ChaCha20Poly1305, Gcm, GcmSiv, Ocb};

/// `longest` is a length that reaches every loop of the mode's kernels.
fn leaves_no_text(label: &str, mode: &impl AeadInOut, longest: usize) {
    for length in [7, 16, longest].into_iter().skip(if is_quick() { 2 } else { 0 }) {
        let found = remains(length, &|_, data| {
            mode.decrypt_inout_detached(&Default::default(), b"", data.into(), &Default::default()).unwrap_err();
        });
        assert_eq!((found.on_the_stack, found.in_registers), (0, 0), "{label}, {length} bytes");
    }
}

fn check<M: AeadInOut + KernelSelect>(name: &str, key: &[u8]) {
    for kernel in runnable_names(name, M::kernels()) {
        let mode = &M::with_kernel(key, kernel).unwrap();
        let longest = if kernel.contains("aes") { LONG_GCM_BYTES } else { 16 * mode.kernel().width() + 21 };
        leaves_no_text(&format!("{name}, {kernel}"), mode, longest);
    }
}

#[test]
fn on_every_kernel() {
    macro_rules! check {
        (id: $id:ident, type: $Type:ty, role: Lead, bench: $bench:tt, twin: $twin:tt, block: 16, $($rest:tt)*) => {
            let (name, key) = (<$Type>::ENTRY.type_name(), &[7; <$Type>::ENTRY.sample_key_length]);
            check::<Gcm<$Type>>(&format!("Gcm<{name}>"), key);
            check::<Ocb<$Type>>(&format!("Ocb<{name}>"), key);
        };
        ($($other:tt)*) => {};
    }
    each_block_cipher!(check);
}

#[test]
fn chacha20_poly1305() {
    for kernel in runnable_names("ChaCha20Poly1305", ChaCha20Poly1305::kernels()) {
        // As much text as can share a batch with the one-time key is decrypted before the verdict.
        leaves_no_text(kernel, &ChaCha20Poly1305::with_kernel(&[7; 32], kernel).unwrap(), 2048 + 31 * 64);
    }
}

#[test]
fn gcm_siv() {
    check::<GcmSiv<widecipher::Aes256>>("GcmSiv<Aes256>", &[7; 32]);
    check::<GcmSiv<widecipher::Camellia128>>("GcmSiv<Camellia128>", &[7; 16]);
}

#[test]
fn ccm() {
    check::<Ccm<widecipher::Aes128>>("Ccm<Aes128>", &[7; 16]);
    check::<Ccm<widecipher::Camellia128>>("Ccm<Camellia128>", &[7; 16]);
}
