//! Any AEAD, with any cipher, sizes and kernels, in one shape. That keeps the tests from being compiled for each.

use crate::common::algorithms::Listed;
use crate::common::{assert_same, ghash_kernels, runnable_names};
use widecipher::aead::{AeadInOut, Nonce};
use widecipher::cipher::array::ArraySize;
use widecipher::cipher::consts::U16;
use widecipher::cipher::{Array, InOutBuf};
use widecipher::modes::{BlockCipher, Gcm, Ocb};
use widecipher::{Error, Kernel, KernelSelect};

#[derive(Clone, Debug)]
pub struct Case {
    pub nonce: Vec<u8>,
    pub associated: Vec<u8>,
    pub plaintext: Vec<u8>,
    pub ciphertext: Vec<u8>,
    pub tag: Vec<u8>,
}

/// The associated data and the text of a message, each cut up.
pub struct Pieces<'a> {
    associated: Vec<&'a [u8]>,
    text: Vec<&'a [u8]>,
}

impl<'a> Pieces<'a> {
    pub fn new(associated: &'a [u8], text: &'a [u8], cuts: &[usize]) -> Self {
        let cut = |bytes: &'a [u8]| {
            let mut ends: Vec<_> = cuts.iter().map(|cut| cut % (bytes.len() + 1)).chain([0, bytes.len()]).collect();
            ends.sort();
            ends.windows(2).map(|pair| &bytes[pair[0]..pair[1]]).collect()
        };
        Self { associated: cut(associated), text: cut(text) }
    }
}

pub trait Whole {
    fn nonce_bytes(&self) -> usize;
    fn seal(&self, nonce: &[u8], associated: &[u8], data: InOutBuf<'_, '_, u8>) -> Option<Vec<u8>>;
    fn open(&self, nonce: &[u8], associated: &[u8], data: InOutBuf<'_, '_, u8>, tag: &[u8]) -> bool;
}

fn sized<N: ArraySize>(bytes: &[u8]) -> &Array<u8, N> {
    bytes.try_into().unwrap()
}

impl<A: AeadInOut> Whole for A {
    fn nonce_bytes(&self) -> usize {
        size_of::<Nonce<A>>()
    }

    fn seal(&self, nonce: &[u8], associated: &[u8], data: InOutBuf<'_, '_, u8>) -> Option<Vec<u8>> {
        Some(self.encrypt_inout_detached(sized(nonce), associated, data).ok()?.to_vec())
    }

    fn open(&self, nonce: &[u8], associated: &[u8], data: InOutBuf<'_, '_, u8>, tag: &[u8]) -> bool {
        self.decrypt_inout_detached(sized(nonce), associated, data, sized(tag)).is_ok()
    }
}

/// One of this crate's AEADs.
pub trait Mode: Whole {
    /// The cipher's kernel, and then that of the hash, if there is one.
    fn kernels(&self) -> Vec<Kernel>;

    /// How much text each kernel takes at once.
    fn batch_bytes(&self) -> Vec<usize> {
        self.kernels().iter().map(|kernel| 16 * kernel.width()).collect()
    }

    /// Whether a refusal leaves a separate output as it was. Otherwise it fills it with zeros.
    fn verifies_first(&self) -> bool {
        false
    }

    fn in_pieces(&self) -> Option<&dyn InPieces> {
        None
    }
}

pub trait InPieces {
    /// The ciphertext, followed by the tag.
    fn seal_pieces(&self, nonce: &[u8], pieces: &Pieces<'_>) -> Result<Vec<u8>, Error>;
    fn open_pieces(&self, nonce: &[u8], pieces: &Pieces<'_>, tag: &[u8]) -> Result<Vec<u8>, Error>;
}

impl<C: BlockCipher<BlockSize = U16>, N: ArraySize, T: ArraySize> Mode for Gcm<C, N, T> {
    fn kernels(&self) -> Vec<Kernel> {
        vec![self.kernel(), self.ghash_kernel()]
    }

    fn verifies_first(&self) -> bool {
        true
    }

    fn in_pieces(&self) -> Option<&dyn InPieces> {
        Some(self)
    }
}

impl<C: BlockCipher<BlockSize = U16>, N: ArraySize, T: ArraySize> InPieces for Gcm<C, N, T> {
    fn seal_pieces(&self, nonce: &[u8], pieces: &Pieces<'_>) -> Result<Vec<u8>, Error> {
        let (mut encryptor, mut output) = (self.encryptor_with_any_nonce(nonce)?, Vec::new());
        pieces.associated.iter().try_for_each(|piece| encryptor.associate(piece))?;
        for piece in &pieces.text {
            let mut copy = piece.to_vec();
            encryptor.encrypt(&mut copy)?;
            output.extend(copy);
        }
        Ok([&output[..], &encryptor.finish()].concat())
    }

    fn open_pieces(&self, nonce: &[u8], pieces: &Pieces<'_>, tag: &[u8]) -> Result<Vec<u8>, Error> {
        let (mut decryptor, mut output) = (self.unverified_decryptor_with_any_nonce(nonce)?, Vec::new());
        pieces.associated.iter().try_for_each(|piece| decryptor.associate(piece))?;
        for piece in &pieces.text {
            let mut room = vec![0; piece.len()];
            decryptor.decrypt_unverified_inout(InOutBuf::new(piece, &mut room).unwrap())?;
            output.extend(room);
        }
        decryptor.verify(sized(tag)).map(|()| output)
    }
}

/// GCM through the methods that take a nonce of any length.
struct AnyNonce<C>(Gcm<C>);

impl<C: BlockCipher<BlockSize = U16>> Whole for AnyNonce<C> {
    fn nonce_bytes(&self) -> usize {
        self.0.nonce_bytes()
    }

    fn seal(&self, nonce: &[u8], associated: &[u8], data: InOutBuf<'_, '_, u8>) -> Option<Vec<u8>> {
        Some(self.0.encrypt_with_any_nonce(nonce, associated, data).ok()?.to_vec())
    }

    fn open(&self, nonce: &[u8], associated: &[u8], data: InOutBuf<'_, '_, u8>, tag: &[u8]) -> bool {
        self.0.decrypt_with_any_nonce(nonce, associated, data, sized(tag)).is_ok()
    }
}

impl<C: BlockCipher<BlockSize = U16>> Mode for AnyNonce<C> {
    fn kernels(&self) -> Vec<Kernel> {
        Mode::kernels(&self.0)
    }

    fn verifies_first(&self) -> bool {
        true
    }

    fn in_pieces(&self) -> Option<&dyn InPieces> {
        Some(&self.0)
    }
}

impl<C: BlockCipher<BlockSize = U16>, N: ArraySize, T: ArraySize> Mode for Ocb<C, N, T> {
    fn kernels(&self) -> Vec<Kernel> {
        vec![self.kernel()]
    }

    fn in_pieces(&self) -> Option<&dyn InPieces> {
        Some(self)
    }
}

/// OCB takes associated data at any time, so here it comes between the pieces of text.
impl<C: BlockCipher<BlockSize = U16>, N: ArraySize, T: ArraySize> InPieces for Ocb<C, N, T> {
    fn seal_pieces(&self, nonce: &[u8], pieces: &Pieces<'_>) -> Result<Vec<u8>, Error> {
        let (mut encryptor, mut output, mut last) = (self.encryptor(sized(nonce)), Vec::new(), [0; 15]);
        for (associated, piece) in pieces.associated.iter().zip(&pieces.text) {
            let mut room = vec![0; piece.len() + 15];
            encryptor.associate(associated)?;
            let written = encryptor.encrypt(piece, &mut room)?;
            output.extend(&room[..written]);
        }
        let (written, tag) = encryptor.finish(&mut last);
        Ok([&output, &last[..written], &tag].concat())
    }

    fn open_pieces(&self, nonce: &[u8], pieces: &Pieces<'_>, tag: &[u8]) -> Result<Vec<u8>, Error> {
        let (mut decryptor, mut output, mut last) = (self.unverified_decryptor(sized(nonce)), Vec::new(), [0; 15]);
        for (associated, piece) in pieces.associated.iter().zip(&pieces.text) {
            let mut room = vec![0; piece.len() + 15];
            let written = decryptor.decrypt_unverified(piece, &mut room)?;
            decryptor.associate(associated)?;
            output.extend(&room[..written]);
        }
        let written = decryptor.verify(sized(tag), &mut last).inspect_err(|_| assert_eq!(last, [0; 15]))?;
        Ok([&output, &last[..written]].concat())
    }
}

pub type Modes = Vec<Box<dyn Mode>>;

/// What `make` gives for the name of each kernel that this CPU runs.
pub fn each_kernel(algorithm: &str, kernels: Vec<Kernel>, make: &dyn Fn(&str) -> Box<dyn Mode>) -> Modes {
    runnable_names(algorithm, kernels.into_iter()).into_iter().map(make).collect()
}

pub fn every_gcm<C: BlockCipher<BlockSize = U16> + Listed, N: ArraySize, T: ArraySize>(key: &[u8]) -> Modes {
    every_gcm_as::<C, N, T>(key, |gcm| Box::new(gcm))
}

pub fn every_gcm_with_any_nonce<C: BlockCipher<BlockSize = U16> + Listed>(key: &[u8]) -> Modes {
    every_gcm_as::<C, _, _>(key, |gcm| Box::new(AnyNonce(gcm)))
}

/// GCM on each kernel of the cipher, and then on each of GHASH.
fn every_gcm_as<C: BlockCipher<BlockSize = U16> + Listed, N: ArraySize, T: ArraySize>(
    key: &[u8],
    erase: fn(Gcm<C, N, T>) -> Box<dyn Mode>,
) -> Modes {
    let of_cipher = |name: &str| erase(Gcm::with_kernel(key, name).unwrap());
    let of_ghash = |name: &str| erase(Gcm::with_ghash_kernel(keyed(key), name).unwrap());
    let mut modes = each_kernel(C::ENTRY.type_name(), (C::ENTRY.kernels)(), &of_cipher);
    modes.append(&mut each_kernel("GHASH", ghash_kernels().collect(), &of_ghash));
    modes
}

#[inline(never)]
fn keyed<C: BlockCipher>(key: &[u8]) -> C {
    C::new_from_slice(key).unwrap()
}

/// `M` on each kernel of its cipher, `C`.
pub fn on_every_kernel<C: Listed, M: Mode + KernelSelect + 'static>(key: &[u8]) -> Modes {
    each_kernel(C::ENTRY.type_name(), (C::ENTRY.kernels)(), &|name| Box::new(M::with_kernel(key, name).unwrap()))
}

pub fn every_ocb<C: BlockCipher<BlockSize = U16> + Listed, N: ArraySize, T: ArraySize>(key: &[u8]) -> Modes {
    on_every_kernel::<C, Ocb<C, N, T>>(key)
}

fn describe(mode: &dyn Mode, case: &Case) -> String {
    let names: Vec<_> = mode.kernels().iter().map(|kernel| kernel.name()).collect();
    format!("{names:?}, {} bytes with {} associated", case.plaintext.len(), case.associated.len())
}

/// Both directions: in place, apart, and in pieces if the mode takes them.
pub fn accepts(mode: &dyn Mode, case: &Case, cuts: &[usize]) {
    let (Case { nonce, associated, plaintext, ciphertext, tag }, label) = (case, describe(mode, case));
    let (mut data, mut apart) = (plaintext.clone(), vec![0xa5; plaintext.len()]);
    assert_eq!(mode.seal(nonce, associated, data.as_mut_slice().into()).as_ref(), Some(tag), "{label}");
    assert_same(&data, ciphertext, format_args!("{label}, encrypted in place"));
    assert!(mode.open(nonce, associated, InOutBuf::new(ciphertext, &mut apart).unwrap(), tag), "{label}");
    assert_same(&apart, plaintext, format_args!("{label}, decrypted apart"));
    assert!(mode.open(nonce, associated, data.as_mut_slice().into(), tag), "{label}");
    assert_same(&data, plaintext, format_args!("{label}, decrypted in place"));
    apart.fill(0xa5);
    assert_eq!(
        mode.seal(nonce, associated, InOutBuf::new(plaintext, &mut apart).unwrap()).as_ref(),
        Some(tag),
        "{label}"
    );
    assert_same(&apart, ciphertext, format_args!("{label}, encrypted apart"));

    let Some(mode) = mode.in_pieces() else { return };
    let sealed = mode.seal_pieces(nonce, &Pieces::new(associated, plaintext, cuts)).unwrap();
    assert_same(&sealed, &[&ciphertext[..], tag].concat(), format_args!("{label}, encrypted in pieces at {cuts:?}"));
    let opened = mode.open_pieces(nonce, &Pieces::new(associated, ciphertext, cuts), tag);
    let opened = opened.unwrap_or_else(|error| panic!("{label}, decrypted in pieces at {cuts:?}: {error}"));
    assert_same(&opened, plaintext, format_args!("{label}, decrypted in pieces at {cuts:?}"));
}

/// In each manner, and without plaintext in the output.
pub fn refuses(mode: &dyn Mode, case: &Case) {
    let (Case { nonce, associated, ciphertext, tag, .. }, label) = (case, describe(mode, case));
    let (mut data, mut apart) = (ciphertext.clone(), vec![0xa5; ciphertext.len()]);
    assert!(!mode.open(nonce, associated, data.as_mut_slice().into(), tag), "{label}");
    assert_same(&data, ciphertext, format_args!("{label}, refused in place"));
    assert!(!mode.open(nonce, associated, InOutBuf::new(ciphertext, &mut apart).unwrap(), tag), "{label}");
    let expected = vec![if mode.verifies_first() { 0xa5 } else { 0 }; apart.len()];
    assert_same(&apart, &expected, format_args!("{label}, refused apart"));
    if let Some(mode) = mode.in_pieces() {
        assert!(mode.open_pieces(nonce, &Pieces::new(associated, ciphertext, &[21]), tag).is_err(), "{label}");
    }
}
