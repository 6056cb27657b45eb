//! Every function of every assembly kernel that this CPU runs, reached through the public types.

use super::checker::Checker;
use crate::assembly::AssemblyKernel;
use crate::common::algorithms::{
    ARGON2, Entry, GHASH, Listed, POLY1305, each_block_cipher, each_hash, each_stream_cipher,
};
use crate::common::{
    LONG_CTR_BYTES, batches_for_every_loop, ghash_kernels, is_aes_by_instructions, random_bytes, runnable,
};
use widecipher::aead::{AeadInOut, KeyInit, consts::U16};
use widecipher::cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit, StreamCipher,
};
use widecipher::hash::{Argon2, Argon2Variant, Pbkdf2Job, Poly1305};
use widecipher::modes::{Ccm, Ctr64BE, Ctr64LE, Gcm, GcmSiv, Ocb, Xts, cbc, cfb};
use widecipher::{Aes128, KernelSelect};

/// No stream cipher or hash has a larger block.
const LARGEST_BLOCK: usize = 128;

fn kernels_of(entry: Entry) -> impl Iterator<Item = AssemblyKernel> {
    let kernels = runnable(entry.algorithm.name, (entry.kernels)().into_iter());
    kernels.into_iter().filter_map(move |kernel| AssemblyKernel::new(entry.algorithm, kernel))
}

#[derive(Default)]
struct Run {
    checker: Checker,
    kernels: Vec<AssemblyKernel>,
}

impl Run {
    /// Checks an operation of the last of `kernels`.
    fn check(&mut self, operation: &str, work: &mut dyn FnMut()) {
        let kernel = &self.kernels.last().unwrap().stem;
        self.checker.check(work).unwrap_or_else(|fault| panic!("{kernel}, {operation}: {fault}"));
    }

    /// Calls `operations` with the name and width of each kernel of `entry`, and a key.
    fn each_kernel(&mut self, entry: Entry, operations: fn(&mut Self, &'static str, usize, &[u8])) {
        for assembly in kernels_of(entry) {
            let (kernel, calls_before) = (assembly.kernel, self.checker.calls);
            self.kernels.push(assembly);
            operations(self, kernel.name(), kernel.width(), &random_bytes(1, entry.sample_key_length));
            assert!(self.checker.calls > calls_before, "{} on {} calls no assembly", entry.id, kernel.name());
        }
    }
}

fn there_and_back(mode: &impl AeadInOut, data: &mut [u8]) {
    let tag = mode.encrypt_inout_detached(&Default::default(), b"", data.into()).unwrap();
    mode.decrypt_inout_detached(&Default::default(), b"", data.into(), &tag).unwrap();
}

macro_rules! wide_block_modes {
    (8, $run:ident, $cipher:ident, $data:ident) => {};
    (16, $run:ident, $cipher:ident, $data:ident) => {
        let xts = Xts::new($cipher.clone(), $cipher.clone());
        $run.check("XTS encrypt", &mut || xts.encrypt_sector($data, 7).unwrap());
        $run.check("XTS decrypt", &mut || xts.decrypt_sector($data, 7).unwrap());
        if $cipher.kernel().cpu_features().any(|name| name.ends_with("PCLMULQDQ")) {
            let (gcm, ocb, data) = (Gcm::<_>::from(&$cipher), Ocb::<_>::from(&$cipher), &mut $data.repeat(2));
            $run.check("GCM", &mut || there_and_back(&gcm, data));
            $run.check("OCB", &mut || there_and_back(&ocb, $data));
            let siv = GcmSiv::<Aes128>::with_kernel(&[7; 16], $cipher.kernel().name()).unwrap();
            let mut text = vec![0; 8 * 16 * siv.kernel().width()];
            $run.check("GCM-SIV", &mut || there_and_back(&siv, &mut text));
            $run.check("CCM", &mut || there_and_back(&Ccm::<_>::from(&$cipher), &mut $data[..32]));
        }
    };
}

fn block_ciphers(run: &mut Run) {
    macro_rules! check {
        (id: $id:ident, type: $Type:ty, role: Lead, bench: $bench:tt, twin: $twin:tt, block: $block:tt, $($rest:tt)*) => {
            run.each_kernel(<$Type>::ENTRY, |run, name, width, key| {
                let (cipher, iv) = (<$Type>::with_kernel(key, name).unwrap(), Array::default());
                // Only a kernel for one block lends a function to key set-up. These two lend none, and are slow.
                if width == 1 && !["Blowfish", "Twofish"].contains(&<$Type>::ENTRY.algorithm.name) {
                    run.check("set-up", &mut || _ = std::hint::black_box(<$Type>::with_kernel(key, name)));
                }
                let blocks = &mut vec![Array::default(); batches_for_every_loop(name) * width][..];
                run.check("encrypt", &mut || cipher.encrypt_blocks(blocks));
                run.check("decrypt", &mut || cipher.decrypt_blocks(blocks));
                run.check("CBC decrypt", &mut || cbc::Decryptor::inner_iv_init(&cipher, &iv).decrypt_blocks(blocks));
                run.check("CBC encrypt", &mut || {
                    cbc::Encryptor::inner_iv_init(&cipher, &iv).encrypt_blocks(&mut blocks[..width.min(2)])
                });
                let data = Array::slice_as_flattened_mut(blocks);
                run.check("CTR", &mut || Ctr64BE::inner_iv_init(&cipher, &iv).apply_keystream(data));
                if is_aes_by_instructions(&<$Type>::ENTRY, name) {
                    let long = &mut [0; LONG_CTR_BYTES];
                    run.check("long CTR", &mut || Ctr64BE::inner_iv_init(&cipher, &iv).apply_keystream(long));
                    run.check("little-endian CTR", &mut || Ctr64LE::inner_iv_init(&cipher, &iv).apply_keystream(data));
                }
                run.check("CFB decrypt", &mut || cfb::Decryptor::inner_iv_init(&cipher, &iv).decrypt(data));
                wide_block_modes!($block, run, cipher, data);
            })
        };
        ($($other:tt)*) => {};
    }
    each_block_cipher!(check);
}

fn stream_ciphers(run: &mut Run) {
    macro_rules! check {
        (id: $id:ident, type: $Type:ty, role: Lead, $($rest:tt)*) => {
            run.each_kernel(<$Type>::ENTRY, |run, name, width, key| {
                let (iv, mut data) = (vec![0; <$Type>::ENTRY.iv_lengths.longest], vec![0; width * LARGEST_BLOCK]);
                run.check("set-up and keystream", &mut || {
                    <$Type>::with_kernel(key, &iv, name).unwrap().apply_keystream(&mut data)
                });
            })
        };
        ($($other:tt)*) => {};
    }
    each_stream_cipher!(check);
}

fn hashes(run: &mut Run) {
    macro_rules! check {
        (id: $id:ident, type: $Type:ty, role: Lead, $($rest:tt)*) => {
            run.each_kernel(<$Type>::ENTRY, |run, name, width, _| {
                let (messages, mut digests) = (vec![&b"abc"[..]; width], vec![Default::default(); width]);
                run.check("digest_many", &mut || {
                    <$Type>::digest_many_with_kernel(name, &messages, &mut digests).unwrap()
                });
                // The others have no function of their own for it, and are slow.
                if !name.starts_with("x64") && <$Type>::ENTRY.algorithm.name != "Streebog" {
                    run.check("pbkdf2", &mut || {
                        let key = &mut [0; 16];
                        <$Type>::pbkdf2_many_with_kernel(name, &mut [Pbkdf2Job::new(b"", b"", 2, key)]).unwrap()
                    });
                }
            })
        };
        ($($other:tt)*) => {};
    }
    each_hash!(check);
}

fn ghash(run: &mut Run) {
    let kernels = runnable(GHASH.name, ghash_kernels()).into_iter();
    for assembly in kernels.filter_map(|kernel| AssemblyKernel::new(GHASH, kernel)) {
        let (name, cipher) = (assembly.kernel.name(), &Aes128::new(&Default::default()));
        run.kernels.push(assembly);
        run.check("set-up and GCM", &mut || {
            // A cipher that fuses GCM leaves these to GHASH's own kernel: another size of nonce, and pieces.
            let gcm = &Gcm::<_, U16>::with_ghash_kernel(cipher, name).unwrap();
            gcm.encryptor(&Default::default()).unwrap().associate(&[0; 20]).unwrap();
        });
        // Only when it opens a long message does POLYVAL take a part of one.
        let (siv, mut text) = (GcmSiv::with_polyval_kernel(cipher.clone(), name).unwrap(), vec![0; 16385]);
        run.check("GCM-SIV", &mut || there_and_back(&siv, &mut text));
        #[cfg(feature = "stand-in")]
        run.check("GHASH alone", &mut || {
            widecipher::stand_in::RawGhash::with_kernel(&Default::default(), name).unwrap().update_padded(&[0; 200]);
        });
    }
}

fn poly1305(run: &mut Run) {
    let kernels = runnable(POLY1305.name, Poly1305::kernels()).into_iter();
    for assembly in kernels.filter_map(|kernel| AssemblyKernel::new(POLY1305, kernel)) {
        let mac = Poly1305::with_kernel(&[1; 32], assembly.kernel.name()).unwrap();
        run.kernels.push(assembly);
        run.check("a message", &mut || _ = mac.clone().compute_unpadded(&[2; 1024]));
    }
}

fn argon2(run: &mut Run) {
    let kernels = runnable(ARGON2.name, Argon2::kernels()).into_iter();
    for assembly in kernels.filter_map(|kernel| AssemblyKernel::new(ARGON2, kernel)) {
        let argon2 = Argon2::new(Argon2Variant::D, 8, 1, 1).unwrap().with_kernel(assembly.kernel.name()).unwrap();
        run.kernels.push(assembly);
        run.check("a key", &mut || argon2.derive(b"", &[0; 8], &mut [0; 9 << 10], &mut [0; 4]).unwrap());
    }
}

#[test]
fn every_kernel_unwinds_to_its_caller() {
    let mut run = Run::default();
    block_ciphers(&mut run);
    stream_ciphers(&mut run);
    hashes(&mut run);
    ghash(&mut run);
    poly1305(&mut run);
    argon2(&mut run);
    assert!(!run.kernels.is_empty(), "no kernel ran");

    #[cfg(windows)]
    crate::common::report_skip("the search for functions that never ran", "it reads an ELF symbol table");
    #[cfg(not(windows))]
    {
        let functions = super::system::linked_functions();
        for kernel in &run.kernels {
            let owned: Vec<_> = functions.iter().filter(|(name, _)| kernel.owns(name)).collect();
            assert!(!owned.is_empty(), "{} has no symbol", kernel.stem);
            for (name, address) in owned {
                assert!(run.checker.checked.contains(address), "no operation here reaches {name}");
            }
        }
    }
}
