//! The stream ciphers, and the AEAD on ChaCha.

use crate::algorithms::{Listed, each_stream_cipher};
use crate::block::authenticated;
use crate::plan::{Plan, Scale, Subject, sample};
use widecipher::cipher::{KeyIvInit, StreamCipher};
use widecipher::{KernelSelect, XChaCha20Poly1305};

/// Each length continues the keystream of the one before, so that most start within a block.
fn keystream(subject: &Subject, cipher: &mut dyn FnMut(widecipher::cipher::InOutBuf<'_, '_, u8>)) {
    let lengths: &[usize] = match subject.scale {
        Scale::Brief | Scale::BriefModes => &[3, 400],
        Scale::Full => &[1, 63, 64, 200, 1001, 5000],
    };
    let cipher = std::cell::RefCell::new(cipher);
    for &length in lengths {
        subject.case("keystream", length, &|data| cipher.borrow_mut()(data));
    }
}

pub fn run(plan: Plan) {
    macro_rules! run_lead {
        (id: $id:ident, type: $Type:ty, role: Lead, $($rest:tt)*) => {
            let entry = <$Type>::ENTRY;
            let (key, iv) = (sample(entry.sample_key_length), sample(entry.iv_lengths.longest));
            for subject in plan.subjects(entry) {
                let mut cipher = match subject.pinned {
                    Some(name) => <$Type>::with_kernel(&key, &iv, name).unwrap(),
                    None => <$Type>::new_from_slices(&key, &iv).unwrap(),
                };
                keystream(&subject, &mut |data| cipher.apply_keystream_inout(data));
            }
        };
        ($($other:tt)*) => {};
    }
    each_stream_cipher!(run_lead);

    // Each kernel of ChaCha brings the one of Poly1305 for its vectors.
    for subject in plan.subjects(widecipher::stream::ChaCha20::ENTRY) {
        let mode = XChaCha20Poly1305::with_kernel(&sample(32), subject.pinned.unwrap_or("portable")).unwrap();
        authenticated(&subject, "XChaCha20-Poly1305", if plan.scale == Scale::Full { 2500 } else { 70 }, &mode);
    }
}
