//! The AEADs and CMAC as subjects: on each kernel that has code of its own for them, and over a cipher that has none.

use super::subjects::{Subject, choices, keyed};
use crate::common::algorithms::Listed;
use crate::common::{LONG_GCM_BYTES, is_aes_by_instructions, runnable};
use std::cell::RefCell;
use std::hint::black_box;
use widecipher::aead::consts::{U12, U16};
use widecipher::aead::{AeadInOut, KeyInit};
use widecipher::cipher::InOutBuf;
use widecipher::cipher::array::ArraySize;
use widecipher::digest::Mac;
use widecipher::hash::Poly1305;
use widecipher::modes::{BlockCipher, Ccm, Cmac, Gcm, GcmSiv, Ocb};
use widecipher::{Aes128, Camellia128, Cast5, XChaCha20Poly1305};

/// Whether a tag is right depends on secrets and is no secret itself, which valgrind cannot be told from outside.
pub const VERDICTS: [&str; 2] = [ACCEPTANCE, REFUSAL];
const ACCEPTANCE: &str = "accept";
const REFUSAL: &str = "refuse";

fn add_encryption<A: AeadInOut>(subject: &mut Subject, name: &'static str, minimum: usize) {
    subject.add(name, 1, minimum, |mode: &mut A, data| {
        black_box(mode.encrypt_inout_detached(&Default::default(), &[7; 21], data).unwrap());
    });
}

fn add_association<A: AeadInOut>(subject: &mut Subject) {
    subject.add("associate", 1, 0, |mode: &mut A, data| {
        black_box(mode.encrypt_inout_detached(&Default::default(), data.get_in(), (&mut [][..]).into()).unwrap());
    });
}

/// The tag is wrong in one bit, whose place is secret, so a comparison that stopped there would show.
fn add_refusal<A: AeadInOut<TagSize = U16>>(subject: &mut Subject) {
    subject.add(REFUSAL, 1, 0, |mode: &mut A, mut data| {
        let tag = mode.encrypt_inout_detached(&Default::default(), &[], data.reborrow()).unwrap();
        let altered = (u128::from_le_bytes(tag.0) ^ 1 << (tag[0] % 128)).to_le_bytes().into();
        mode.decrypt_inout_detached(&Default::default(), &[], data, &altered).unwrap_err();
    });
    subject.operations.last_mut().unwrap().is_brief = true;
}

fn add_acceptance<A: AeadInOut>(subject: &mut Subject) {
    subject.add(ACCEPTANCE, 1, 0, |mode: &mut A, mut data| {
        let tag = mode.encrypt_inout_detached(&Default::default(), &[], data.reborrow()).unwrap();
        mode.decrypt_inout_detached(&Default::default(), &[], data.into_out().into(), &tag).unwrap();
    });
    subject.operations.last_mut().unwrap().is_brief = true;
}

/// What every AEAD does. `A` is the type that the subject makes.
fn whole_messages<A: AeadInOut<TagSize = U16>>(mut subject: Subject) -> Subject {
    add_encryption::<A>(&mut subject, "encrypt", 0);
    add_association::<A>(&mut subject);
    add_acceptance::<A>(&mut subject);
    add_refusal::<A>(&mut subject);
    subject
}

fn gcm<C: BlockCipher<BlockSize = U16>, N: ArraySize>(subject: Subject) -> Subject {
    let mut subject = whole_messages::<Gcm<C, N>>(subject);
    subject.add("decrypt in pieces", 1, 0, |gcm: &mut Gcm<C, N>, data| {
        let (mut decryptor, middle) = (gcm.unverified_decryptor(&Default::default()).unwrap(), data.len().min(3));
        let (head, rest) = data.split_at(middle);
        decryptor.associate(head.get_in()).unwrap();
        [head, rest].into_iter().for_each(|piece| decryptor.decrypt_unverified_inout(piece).unwrap());
    });
    // A fused kernel starts at two batches.
    Subject { batch_bytes: 2 * subject.batch_bytes, ..subject }
}

fn ocb<C: BlockCipher<BlockSize = U16>>(subject: Subject) -> Subject {
    let mut subject = whole_messages::<Ocb<C>>(subject);
    subject.add("decrypt in pieces", 1, 0, |ocb: &mut Ocb<C>, data| {
        let (mut decryptor, text) = (ocb.unverified_decryptor(&Default::default()), data.into_out_with_copied_in());
        let (head, rest) = text.split_at(text.len().min(19));
        let mut output = [0; 2304];
        // Long associated data takes the vector passes, whatever the kernel fuses.
        [head, text].into_iter().for_each(|piece| decryptor.associate(piece).unwrap());
        [head, rest].into_iter().for_each(|piece| _ = decryptor.decrypt_unverified(piece, &mut output).unwrap());
    });
    subject
}

/// POLYVAL and GHASH as the stand-ins have them.
#[cfg(feature = "stand-in")]
fn raw_hashes(kernel: widecipher::Kernel) -> Subject {
    use widecipher::stand_in::{RawGhash, RawPolyval};
    let make = move |key: &[u8]| {
        let (key, name) = (key[..16].try_into().unwrap(), kernel.name());
        (RawPolyval::with_kernel(key, name).unwrap(), RawGhash::with_kernel(key, name).unwrap())
    };
    let mut subject = Subject::new(format!("POLYVAL and GHASH alone, {}", kernel.name()), 16 * kernel.width(), make);
    subject.add("update", 1, 0, |(polyval, ghash): &mut (RawPolyval, RawGhash), data| {
        polyval.update_padded(data.get_in());
        ghash.update_padded(data.get_in());
    });
    Subject { is_constant_time: true, ..subject }
}

/// Its MAC takes one block at a time.
fn ccm<C: BlockCipher<BlockSize = U16>>(subject: Subject) -> Subject {
    Subject { batch_bytes: 32, ..whole_messages::<Ccm<C>>(subject) }
}

fn cmac<C: BlockCipher>(mut subject: Subject) -> Subject {
    subject.add("authenticate", 1, 0, |cmac: &mut Cmac<C>, data| {
        let (head, rest) = data.get_in().split_at(data.len().min(3));
        [head, rest].into_iter().for_each(|piece| cmac.update(piece));
        black_box(cmac.finalize_reset());
    });
    Subject { batch_bytes: 32, ..subject }
}

/// Long enough for the cached rounds.
fn long_gcm<N: ArraySize>(mut subject: Subject) -> Subject {
    add_encryption::<Gcm<Aes128, N>>(&mut subject, "encrypt", LONG_GCM_BYTES);
    // The check of bounds goes a little past two of these.
    Subject { batch_bytes: LONG_GCM_BYTES / 2, ..subject }
}

fn poly1305(kernel: widecipher::Kernel) -> Subject {
    let make = move |key: &[u8]| Poly1305::with_kernel(&key[..32], kernel.name()).unwrap();
    // Enough for the lanes, and for runs of more than one group.
    let mut subject = Subject::new(format!("Poly1305, {}", kernel.name()), 1024, make);
    subject.add("authenticate", 1, 0, |mac: &mut Poly1305, data| {
        black_box(mac.clone().compute_unpadded(data.get_in()));
    });
    Subject { is_constant_time: true, ..subject }
}

/// Long enough for the fused decryption, which starts at eight batches.
fn long_gcm_siv(mut subject: Subject) -> Subject {
    subject.add(REFUSAL, 1, 8 * subject.batch_bytes, |siv: &mut GcmSiv<Aes128>, data| {
        siv.decrypt_inout_detached(&Default::default(), &[], data, &Default::default()).unwrap_err();
    });
    subject.operations.last_mut().unwrap().is_brief = true;
    Subject { batch_bytes: 4 * subject.batch_bytes, ..subject }
}

/// The kernels of both halves are subjects of their own, so this takes only the default ones.
fn chacha20_poly1305() -> Subject {
    // With the tail, the one-time key shares its batch with some text, and a whole batch follows.
    let subject =
        Subject::new("XChaCha20Poly1305".into(), 2048, |key| XChaCha20Poly1305::new_from_slice(&key[..32]).unwrap());
    whole_messages::<XChaCha20Poly1305>(Subject { is_constant_time: true, ..subject })
}

pub fn all() -> Vec<Subject> {
    let (mut all, aes, camellia) = (Vec::new(), &Aes128::ENTRY, &Camellia128::ENTRY);
    for choice in choices(aes).filter(|choice| choice.is_some_and(|name| is_aes_by_instructions(aes, name))) {
        all.extend(keyed::<Gcm<Aes128>>(aes, "GCM over Aes128", 16, choice).map(gcm::<Aes128, U12>));
        all.extend(keyed::<Ocb<Aes128>>(aes, "OCB over Aes128", 16, choice).map(ocb::<Aes128>));
        all.extend(keyed::<GcmSiv<Aes128>>(aes, "long GCM-SIV over Aes128", 16, choice).map(long_gcm_siv));
        all.extend(keyed::<Ccm<Aes128>>(aes, "CCM over Aes128", 16, choice).map(ccm::<Aes128>));
        all.extend(keyed::<Cmac<Aes128>>(aes, "CMAC over Aes128", 16, choice).map(cmac::<Aes128>));
        all.extend(keyed::<Gcm<Aes128>>(aes, "long GCM over Aes128", 16, choice).map(long_gcm::<U12>));
        // A nonce of another size makes the counter secret.
        all.extend(keyed::<Gcm<Aes128, U16>>(aes, "long GCM with a hashed nonce", 16, choice).map(long_gcm::<U16>));
    }
    for kernel in runnable("GHASH", Gcm::<Aes128>::ghash_kernels()) {
        let cipher = |key: &[u8]| Aes128::new_from_slice(&key[..16]).unwrap();
        let make = move |key: &[u8]| Gcm::<_>::with_ghash_kernel(cipher(key), kernel.name()).unwrap();
        let mut subject = Subject::new(format!("GHASH in GCM, {}", kernel.name()), 16 * kernel.width(), make);
        add_association::<Gcm<Aes128>>(&mut subject);
        // Even over a cipher that fuses GCM, a decryption to another buffer starts with GHASH alone.
        subject.add(REFUSAL, 1, 0, |gcm: &mut Gcm<Aes128>, data| {
            // Not on the stack, whose depth is checked.
            thread_local!(static OUTPUT: RefCell<[u8; 1200]> = const { RefCell::new([0; 1200]) });
            OUTPUT.with_borrow_mut(|output| {
                let text = data.get_in();
                let apart = InOutBuf::new(text, &mut output[..text.len()]).unwrap();
                gcm.decrypt_inout_detached(&Default::default(), text, apart, &Default::default()).unwrap_err();
            });
        });
        all.push(Subject { is_constant_time: true, ..subject });

        let make = move |key: &[u8]| GcmSiv::with_polyval_kernel(cipher(key), kernel.name()).unwrap();
        let subject = Subject::new(format!("POLYVAL in GCM-SIV, {}", kernel.name()), 16 * kernel.width(), make);
        all.push(whole_messages::<GcmSiv<Aes128>>(Subject { is_constant_time: true, ..subject }));
    }
    all.extend(keyed::<Ccm<Camellia128>>(camellia, "CCM over Camellia128", 16, None).map(ccm::<Camellia128>));
    all.extend(keyed::<Cmac<Cast5>>(&Cast5::ENTRY, "CMAC over Cast5", 16, None).map(cmac::<Cast5>));
    all.extend(runnable("Poly1305", Poly1305::kernels()).into_iter().map(poly1305));
    #[cfg(feature = "stand-in")]
    all.extend(runnable("POLYVAL", Gcm::<Aes128>::ghash_kernels()).into_iter().map(raw_hashes));
    all.push(chacha20_poly1305());
    let unfused = [
        keyed::<GcmSiv<Camellia128>>(camellia, "GCM-SIV over Camellia128", 16, None)
            .map(whole_messages::<GcmSiv<Camellia128>>),
        keyed::<Gcm<Camellia128, U16>>(camellia, "GCM over Camellia128", 16, None).map(gcm::<Camellia128, U16>),
        keyed::<Ocb<Camellia128>>(camellia, "OCB over Camellia128", 16, None).map(ocb::<Camellia128>),
    ];
    // Half a batch is one of the ladder's rungs, and keeps the traces short.
    all.extend(unfused.into_iter().flatten().map(|subject| Subject { batch_bytes: 256, ..subject }));
    all
}
