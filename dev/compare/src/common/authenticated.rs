//! The AEADs.

use super::*;
use aes_gcm::aead::{self, Aead, Payload};
use aes_gcm::{Aes128Gcm, Aes256Gcm, AesGcm};
use aes_gcm_siv::{Aes128GcmSiv, Aes256GcmSiv, AesGcmSiv};
use ocb3::Ocb3;

by_version!(
    {
        pub use aead::AeadInPlace as InPlace;
    },
    {
        pub use aead::AeadInOut as InPlace;
    }
);

pub fn show_all() {
    show_gcm_siv();
    show::<Aes128Gcm>("Aes128Gcm", keyed());
    show::<Aes256Gcm>("Aes256Gcm", keyed());
    show::<AesGcm<aes::Aes192Enc, U0, U12>>("GCM without a nonce", keyed());
    show::<AesGcm<camellia::Camellia128, U16, U13>>("Camellia in GCM", keyed());
    show::<AesGcm<Toy<U16, U20>, U12, U15>>("a toy in GCM", keyed());
    show::<AesGcm<Toy<U16, U1>, U33, U14>>("a toy in GCM, with a long nonce", keyed());
    show::<Ocb3<aes::Aes128>>("AES in OCB", keyed());
    show::<Ocb3<aes::Aes256, ocb3::consts::U15, U8>>("AES in OCB, as in OpenPGP", keyed());
    show::<Ocb3<Toy<U16, U20>, U6, U1>>("a toy in OCB", keyed());
    #[cfg(feature = "chacha20poly130504")]
    show_chacha20_poly1305();
    let borrowed = keyed::<serpent::Serpent>();
    show("borrowed Serpent in GCM", AesGcm::<_, U12>::from(&borrowed));
    show("borrowed Serpent in OCB", Ocb3::<_>::from(&borrowed));

    let refused = [Aes128Gcm::new_from_slice(&[0; 17]).err(), Ocb3::<twofish::Twofish>::new_from_slice(&[0; 16]).err()];
    println!("{VERSION} keys {refused:?}, limits {} {}", aes_gcm::A_MAX, aes_gcm::P_MAX);
    let _: (aes_gcm::Nonce<U12>, aes_gcm::Tag, ocb3::Nonce<U12>, ocb3::Tag<U16>) = Default::default();
    println!("{VERSION} aligned as malloc aligns: {}", align_of::<(Aes128Gcm, Ocb3<aes::Aes128>)>() <= 16);
    is_shared::<(Aes128Gcm, Ocb3<aes::Aes128>)>();
    by_version!(
        {
            println!("{VERSION} limits {:?} {}", [ocb3::A_MAX, ocb3::P_MAX, ocb3::C_MAX], aes_gcm::C_MAX);
        },
        {
            is_plain::<Aes128Gcm>();
            show::<AesGcm<aes::Aes128, U12, U4>>("GCM with a short tag", keyed());
            show::<Ocb3<aes::Aes128, U12, U16, 6>>("OCB under 1 KiB", keyed());
            println!("{VERSION} {:?} {:?}", keyed::<Aes128Gcm>(), keyed::<Ocb3<aes::Aes128>>());
        }
    );
}

fn show_gcm_siv() {
    show::<Aes128GcmSiv>("Aes128GcmSiv", keyed());
    show("Aes256GcmSiv", keyed::<Aes256GcmSiv>());
    show("GCM-SIV from a cipher", AesGcmSiv::from(keyed::<aes::Aes256>()));
    // Keys of sizes that the RFC lacks: 24 bytes, 1 and 56.
    show::<AesGcmSiv<aes::Aes192Enc>>("AES-192 in GCM-SIV", keyed());
    let with_toy = outcome(|| keyed::<AesGcmSiv<Toy<U16, U20>>>().encrypt(&Default::default(), &[][..]));
    println!("{VERSION} a toy in GCM-SIV: {with_toy:?}");
    show::<AesGcmSiv<LongKey>>("a long key in GCM-SIV", keyed());
    let limits = [aes_gcm_siv::A_MAX, aes_gcm_siv::P_MAX, aes_gcm_siv::C_MAX];
    let refusal = AesGcmSiv::<twofish::Twofish>::new_from_slice(&[0; 16]).err();
    println!("{VERSION} GCM-SIV {limits:?} {refusal:?} {}", align_of::<Aes128GcmSiv>() <= 16);
    let _: (aes_gcm_siv::Nonce, aes_gcm_siv::Tag) = Default::default();
    is_shared::<Aes128GcmSiv>();
    by_version!({}, { println!("{VERSION} {:?}", keyed::<Aes128GcmSiv>()) });
}

/// AES under a digest of a key of 56 bytes.
struct LongKey(aes::Aes128);

impl KeySizeUser for LongKey {
    type KeySize = U56;
}

impl KeyInit for LongKey {
    fn new(key: &Key<Self>) -> Self {
        Self(aes::Aes128::new(&u128::from(digest(&key[..])).to_le_bytes().into()))
    }
}

impl BlockSizeUser for LongKey {
    type BlockSize = U16;
}

by_version!(
    {
        impl BlockCipher for LongKey {}
        use BlockClosure as EncryptClosure;
    },
    {
        use BlockCipherEncClosure as EncryptClosure;
    }
);

impl Encrypt for LongKey {
    fn encrypt_with_backend(&self, f: impl EncryptClosure<BlockSize = U16>) {
        self.0.encrypt_with_backend(f);
    }
}

#[cfg(feature = "chacha20poly130504")]
fn show_chacha20_poly1305() {
    use chacha20poly1305::*;
    show::<ChaCha20Poly1305>("ChaCha20Poly1305", keyed());
    show::<XChaCha20Poly1305>("XChaCha20Poly1305", keyed());
    show::<ChaCha8Poly1305>("ChaCha8Poly1305", keyed());
    show::<XChaCha12Poly1305>("XChaCha12Poly1305", keyed());
    show::<ChaChaPoly1305<salsa20::XSalsa20, U24>>("XSalsa20 with Poly1305", keyed());
    let _: (Key, Nonce, XNonce, Tag) = Default::default();
    let _: (ChaChaPoly1305<chacha20::ChaCha12>, XChaCha8Poly1305) = (keyed::<ChaCha12Poly1305>(), keyed());
    is_shared::<ChaCha20Poly1305>();
    by_version!({}, {
        println!("{VERSION} {:?}", keyed::<ChaCha20Poly1305>());
    });
}

fn is_shared<T: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}

/// Any AEAD: what it seals at many lengths, and what it accepts and refuses.
pub fn show<A: InPlace + Aead>(label: &str, mode: A) {
    let nonce = array(&bytes(64));
    for length in COUNTS.into_iter().flat_map(|count| [16 * count, 16 * count + 1 + count % 15]) {
        let (text, associated) = (bytes(length), bytes(length % 301));
        let sealed = mode.encrypt(&nonce, Payload { msg: &text, aad: &associated });
        let opened = sealed.clone().map(|sealed| {
            [&associated[..], b"other"].map(|associated| {
                let mut buffer = sealed.clone();
                mode.decrypt_in_place(&nonce, associated, &mut buffer).ok().map(|()| buffer == text)
            })
        });
        println!("{VERSION} {label}, {length} bytes: {opened:?} {}", digest(sealed.ok()));
    }
    println!("{VERSION} {label}, no tag: {:?}", mode.decrypt(&nonce, &[][..]));
}
