//! Every kernel of every algorithm, with its modes, in one shape for the checks.

use crate::common::algorithms::{Entry, Listed, each_block_cipher, each_hash, each_stream_cipher};
use crate::common::constant_time::Promise;
use crate::common::{LONG_CTR_BYTES, batches_at_once, is_aes_by_instructions, is_quick, report_skip, runnable};
use std::mem::{align_of, size_of};
use widecipher::cipher::*;
use widecipher::digest::Digest;
use widecipher::hash::{Argon2, Argon2Variant, Pbkdf2Job, Sha256};
use widecipher::modes::*;
use widecipher::{Aes128, Aes192, Aes256, Camellia128, Error, Kernel, KernelSelect, Twofish};

pub const KEY_BYTES: usize = 64;

/// Makes an instance from some of the key, at an address with room for it.
pub type SetUp = Box<dyn Fn(&[u8], *mut u8)>;
pub type Run = Box<dyn Fn(*mut u8, InOutBuf<'_, '_, u8>)>;

pub struct Operation {
    pub name: &'static str,
    /// It takes multiples of this many bytes, and at least `minimum`.
    pub unit: usize,
    pub minimum: usize,
    pub run: Run,
    /// Whether single-stepping takes only the longest length.
    pub is_brief: bool,
}

pub struct Subject {
    pub name: String,
    pub is_constant_time: bool,
    pub batch_bytes: usize,
    pub size: usize,
    pub set_up: SetUp,
    pub drop: unsafe fn(*mut u8),
    pub operations: Vec<Operation>,
}

impl Subject {
    pub fn new<T: 'static>(name: String, batch_bytes: usize, make: impl Fn(&[u8]) -> T + 'static) -> Self {
        assert!(align_of::<T>() <= 64);
        Self {
            name,
            is_constant_time: false,
            batch_bytes,
            size: size_of::<T>(),
            // SAFETY: the checks pass room for a `T`, aligned to 64 or ending at the end of a page.
            set_up: Box::new(move |key, place| unsafe { place.cast::<T>().write(make(key)) }),
            // SAFETY: the checks pass what `set_up` made.
            drop: |place| unsafe { place.cast::<T>().drop_in_place() },
            operations: Vec::new(),
        }
    }

    /// `T` is the type that `new` made.
    pub fn add<T>(
        &mut self,
        name: &'static str,
        unit: usize,
        minimum: usize,
        run: impl Fn(&mut T, InOutBuf<'_, '_, u8>) + 'static,
    ) {
        // SAFETY: the checks pass what `set_up` made.
        let run: Run = Box::new(move |place, data| run(unsafe { &mut *place.cast() }, data));
        self.operations.push(Operation { name, unit, minimum, run, is_brief: false });
    }

    /// Spends few steps on the operations from `first` on: one length each, or none in a quick run.
    fn abridge(&mut self, first: usize) {
        if is_quick() {
            report_skip("the modes on kernels with long batches", "WIDECIPHER_QUICK is set");
            self.operations.truncate(first);
        }
        self.operations[first..].iter_mut().for_each(|operation| operation.is_brief = true);
    }

    /// Lengths that reach a single block, a padded tail, and a whole batch with a tail.
    pub fn lengths(&self, operation: &Operation) -> Vec<usize> {
        let fit = |length: usize| length.max(operation.minimum).next_multiple_of(operation.unit);
        let mut lengths = [1, self.batch_bytes * 7 / 8 - 3, self.batch_bytes + 37].map(fit).to_vec();
        lengths.dedup();
        lengths.split_off(if is_quick() || operation.is_brief { lengths.len() - 1 } else { 0 })
    }
}

/// The name of a kernel, or `None` for `new_constant_time`.
pub type Choice = Option<&'static str>;

pub fn choices(entry: &Entry) -> impl Iterator<Item = Choice> + use<> {
    // Single steps are slow in an emulator, and the modes' code is the same for every cipher.
    let unnamed = (!is_quick() || entry.algorithm.name == "Camellia").then_some(None);
    runnable(entry.type_name(), (entry.kernels)().into_iter())
        .into_iter()
        .map(|kernel| Some(kernel.name()))
        .chain(unnamed)
}

fn pinned_kernel(entry: &Entry, choice: Choice) -> Option<Kernel> {
    (entry.kernels)().into_iter().find(|kernel| Some(kernel.name()) == choice)
}

/// Without an instruction for its S-boxes, a constant-time kernel takes thousands of steps for each batch. The NEON and
/// ARMv8 kernels are exempt, since the trace on AArch64 is quick.
fn has_long_batches(entry: &Entry, choice: Choice) -> bool {
    pinned_kernel(entry, choice).is_some_and(|kernel| {
        let has_sboxes = kernel.cpu_features().any(|name| ["AES-NI", "VAES", "GFNI", "ARMv8 AES"].contains(&name));
        kernel.is_constant_time() && !has_sboxes && !kernel.name().starts_with("neon")
    })
}

/// A subject may be missing only where the algorithm has no constant-time kernel.
fn expect_made<T>(entry: &Entry, name: &str, choice: Choice, made: Result<T, Error>) -> Option<T> {
    match choice {
        Some(_) => Some(made.unwrap_or_else(|error| panic!("{name}: {error}"))),
        None => Promise::of(entry).accept(name, made),
    }
}

/// The checks of timing skip a subject that makes no claim, so the claim must be the one that was asked for.
fn checked_claim(entry: &Entry, name: &str, choice: Choice, is_constant_time: bool) -> bool {
    let expected = pinned_kernel(entry, choice).is_none_or(|kernel| kernel.is_constant_time());
    assert_eq!(is_constant_time, expected, "{name}: `is_constant_time`");
    is_constant_time
}

fn select<T: KernelSelect>(key: &[u8], choice: Choice) -> Result<T, Error> {
    choice.map_or_else(|| T::new_constant_time(key), |name| T::with_kernel(key, name))
}

/// `T` is the block cipher of `entry`, or a mode over it.
pub fn keyed<T: KernelSelect + 'static>(
    entry: &Entry,
    name: &str,
    key_length: usize,
    choice: Choice,
) -> Option<Subject> {
    let name = format!("{name}, {}", choice.unwrap_or("new_constant_time"));
    let sample = expect_made(entry, &name, choice, select::<T>(&vec![0; key_length], choice))?;
    let is_constant_time = checked_claim(entry, &name, choice, sample.is_constant_time());
    let batch_bytes = batches_at_once(sample.kernel().name()) * sample.kernel().width() * entry.iv_lengths.longest;
    let subject = Subject::new(name, batch_bytes, move |key| select::<T>(&key[..key_length], choice).unwrap());
    Some(Subject { is_constant_time, ..subject })
}

macro_rules! block_cipher {
    ($all:ident, $Cipher:ty, block: 8) => {
        block_cipher!($all, $Cipher, Ctr64BE, 8)
    };
    ($all:ident, $Cipher:ty, block: 16) => {
        block_cipher!($all, $Cipher, Ctr128BE, 16)
    };
    ($all:ident, $Cipher:ty, $Ctr:ident, $block:literal) => {{
        type C = $Cipher;
        let (entry, iv) = (&C::ENTRY, || Array::from([0x5a; $block]));
        for choice in choices(entry) {
            let Some(mut subject) = keyed::<C>(entry, entry.type_name(), entry.sample_key_length, choice) else {
                continue;
            };
            subject.add("encrypt", $block, 0, |c: &mut C, data| c.encrypt_blocks_inout(data.into_chunks().0));
            subject.add("decrypt", $block, 0, |c: &mut C, data| c.decrypt_blocks_inout(data.into_chunks().0));
            let first_mode = subject.operations.len();
            // Any kernel may have modes of its own, and the public API does not tell which do.
            subject
                .add("CTR", 1, 0, move |c: &mut C, data| $Ctr::inner_iv_init(&*c, &iv()).apply_keystream_inout(data));
            subject.add("CBC encrypt", $block, 0, move |c: &mut C, data| {
                let count = data.len() / $block;
                cbc::Encryptor::inner_iv_init(&*c, &iv())
                    .encrypt_blocks_inout(data.into_chunks().0.split_at(count.saturating_sub(2)).1);
            });
            subject.add("CBC decrypt", $block, 0, move |c: &mut C, data| {
                cbc::Decryptor::inner_iv_init(&*c, &iv()).decrypt_blocks_inout(data.into_chunks().0);
            });
            subject.add("CFB decrypt", 1, 0, move |c: &mut C, data| {
                cfb::Decryptor::inner_iv_init(&*c, &iv()).decrypt_inout(data)
            });
            if choice.is_some_and(|name| is_aes_by_instructions(entry, name)) {
                subject.add("little-endian CTR", 1, 0, move |c: &mut C, data| {
                    Ctr32LE::inner_iv_init(&*c, &iv()).apply_keystream_inout(data)
                });
            }
            if has_long_batches(entry, choice) {
                subject.abridge(first_mode);
            }
            if choice.is_none() {
                subject.add("stock CTR", 1, 0, move |c: &mut C, data| {
                    let (core, skipped) = (
                        ctr::CtrCore::<_, ctr::flavors::$Ctr>::inner_iv_init(&*c, &iv()),
                        data.len().saturating_sub(20),
                    );
                    StreamCipherCoreWrapper::from_core(core).apply_keystream_inout(data.split_at(skipped).1);
                });
                subject.add("buffered CFB", 1, 0, move |c: &mut C, data| {
                    let data = data.into_out_with_copied_in();
                    let skipped = data.len().saturating_sub(35);
                    cfb::BufEncryptor::inner_iv_init(&*c, &iv()).encrypt(&mut data[skipped..]);
                });
            }
            $all.push(subject);
        }
    }};
}

macro_rules! disk_modes {
    ($all:ident, $Cipher:ty, $choices:expr) => {{
        type C = $Cipher;
        let entry = &C::ENTRY;
        let (key, name) = (entry.key_lengths.shortest, |mode: &str| format!("{mode} over {}", entry.type_name()));
        for choice in $choices {
            let Some(mut xts) = keyed::<Xts<C>>(entry, &name("XTS"), 2 * key, choice) else { continue };
            xts.add("encrypt", 1, 16, |xts: &mut Xts<C>, data| {
                xts.encrypt_sector(data.into_out_with_copied_in(), 7).unwrap()
            });
            xts.add("decrypt", 48, 0, |xts: &mut Xts<C>, data| {
                xts.decrypt_area(data.into_out_with_copied_in(), 48, 7).unwrap()
            });
            xts.add("decrypt with stealing", 500, 0, |xts: &mut Xts<C>, data| {
                xts.decrypt_area(data.into_out_with_copied_in(), 500, 7).unwrap()
            });
            if has_long_batches(entry, choice) {
                xts.abridge(0);
            }
            $all.extend((!xts.operations.is_empty()).then_some(xts));
        }
        if let Some(mut lrw) = keyed::<Lrw<C>>(entry, &name("LRW"), key + 16, None) {
            lrw.add("encrypt", 16, 0, |lrw: &mut Lrw<C>, data| lrw.encrypt(data.into_out_with_copied_in(), 7).unwrap());
            $all.push(lrw);
        }
        if let Some(mut essiv) = keyed::<CbcEssiv<C>>(entry, &name("ESSIV"), key, None) {
            essiv.add("encrypt", 32, 0, |mode: &mut CbcEssiv<C>, data| {
                mode.encrypt_area(data.into_out_with_copied_in(), 32, 7).unwrap()
            });
            essiv.add("decrypt", 32, 0, |mode: &mut CbcEssiv<C>, data| {
                mode.decrypt_area(data.into_out_with_copied_in(), 32, 7).unwrap()
            });
            $all.push(essiv);
        }
    }};
}

macro_rules! stream_cipher {
    ($all:ident, $Cipher:ty) => {{
        type C = $Cipher;
        const KEY_LENGTH: usize = C::ENTRY.sample_key_length;
        const IV: &[u8] = &[5; C::ENTRY.iv_lengths.longest];
        let entry = &C::ENTRY;
        for choice in choices(entry) {
            let make = move |key: &[u8]| match choice {
                Some(name) => C::with_kernel(&key[..KEY_LENGTH], IV, name),
                None => C::new_constant_time(&key[..KEY_LENGTH], IV),
            };
            let name = format!("{}, {}", entry.type_name(), choice.unwrap_or("new_constant_time"));
            let Some(sample) = expect_made(entry, &name, choice, make(&[0; KEY_BYTES])) else { continue };
            let mut subject = Subject::new(name, 64 * sample.kernel().width(), move |key| make(key).unwrap());
            subject.is_constant_time = checked_claim(entry, &subject.name, choice, sample.is_constant_time());
            subject.add("keystream", 1, 0, |c: &mut C, data| c.apply_keystream_inout(data));
            $all.push(subject);
        }
    }};
}

macro_rules! hash {
    ($all:ident, $Hash:ty) => {{
        type H = $Hash;
        for kernel in runnable(H::ENTRY.type_name(), H::kernels()) {
            let make = move |_: &[u8]| H::with_kernel(kernel.name()).unwrap();
            let mut subject = Subject::new(format!("{}, {}", H::ENTRY.type_name(), kernel.name()), 256, make);
            // A new hash has whatever was on the stack in its padding, so every instance starts as a copy of one.
            let fresh = Box::new(make(&[]));
            // SAFETY: the checks pass room for an `H`, which owns nothing.
            subject.set_up = Box::new(move |key, place| unsafe {
                place.cast::<H>().copy_from_nonoverlapping(&*fresh, 1);
                (*place.cast::<H>()).update(key);
            });
            subject.is_constant_time = kernel.is_constant_time();
            subject.add("update", 1, 0, |hash: &mut H, data| {
                let mut copy = hash.clone();
                copy.reset();
                std::hint::black_box(copy.chain_update(data.get_in()).finalize());
                hash.update(&data.get_in()[..1]);
            });
            subject.add("digest_many", 1, 0, move |_: &mut H, data| {
                let (data, mut digests) = (data.get_in(), [Default::default(); 2]);
                H::digest_many_with_kernel(kernel.name(), &[data, &data[data.len() / 2..]], &mut digests).unwrap();
                std::hint::black_box(digests);
            });
            subject.add("pbkdf2", 1, 0, move |_: &mut H, data| {
                let (data, mut key) = (data.get_in(), [0; 20]);
                // Single steps are slow, so only the password is long.
                let job = Pbkdf2Job::new(&data[data.len() / 2..], &data[..1], 2, &mut key);
                H::pbkdf2_many_with_kernel(kernel.name(), &mut [job]).unwrap();
                std::hint::black_box(key);
            });
            subject.operations[2].is_brief = true;
            $all.push(subject);
        }
    }};
}

/// Only Argon2i claims to be constant-time. It holds no secret between calls, so a hash stands in for its instance, and
/// the program `api` checks that its memory is wiped.
fn argon2() -> impl Iterator<Item = Subject> {
    runnable("Argon2", Argon2::kernels()).into_iter().map(|kernel| {
        let argon2 = Argon2::new(Argon2Variant::I, 8, 1, 1).unwrap().with_kernel(kernel.name()).unwrap();
        let (name, memory) = (format!("Argon2i, {}", kernel.name()), argon2.memory_bytes() as usize);
        // The check of bounds goes a little past two batches, and so takes the memory at many alignments.
        let mut subject = Subject::new(name, memory / 2, |key| Sha256::new_with_prefix(key));
        subject.add("derive", 1, memory, move |_: &mut Sha256, data| {
            let (memory, mut output) = (data.into_out(), [0; 4]);
            let password: [u8; 9] = *memory.first_chunk().unwrap();
            argon2.derive(&password, &[0; 8], memory, &mut output).unwrap();
            std::hint::black_box(output);
        });
        subject.operations[0].is_brief = true;
        Subject { is_constant_time: true, ..subject }
    })
}

/// Twofish's set-up and single blocks have a path for each key length: in SSSE3, in general registers, and in the
/// widest vectors that the CPU has.
fn twofish_set_ups() -> impl Iterator<Item = Subject> {
    const PINNED: &[Choice] = if cfg!(x86_64_kernels) {
        &[Some("ssse3-pshufb-16"), Some("ssse3-nibbles-1"), Some("scalar-circuit-1")]
    } else {
        &[Some("scalar-circuit-1")]
    };
    let entry = &Twofish::ENTRY;
    assert_eq!(Twofish::kernels().filter(|kernel| PINNED.contains(&Some(kernel.name()))).count(), PINNED.len());
    let other_lengths = || entry.key_lengths.to_vec().into_iter().filter(|length| *length != entry.sample_key_length);
    let choices = choices(entry).filter(|choice| choice.is_none() || PINNED.contains(choice));
    choices.flat_map(move |choice| {
        other_lengths().filter_map(move |length| {
            let mut subject = keyed::<Twofish>(entry, &format!("Twofish with {length} bytes of key"), length, choice)?;
            subject.add("encrypt", 16, 0, |c: &mut Twofish, data| c.encrypt_blocks_inout(data.into_chunks().0));
            subject.operations[0].is_brief = true;
            Some(subject)
        })
    })
}

/// A cipher from `new`, as a program gets it that names none of this crate's constructors.
fn from_new<C: BlockCipher>(entry: &Entry) -> Subject {
    let (name, length) = (format!("{}, new", entry.type_name()), entry.sample_key_length);
    let sample = C::new_from_slice(&vec![0; length]).unwrap();
    Promise::of(entry).check_new(&name, sample.is_constant_time());
    let batch_bytes = sample.kernel().width() * C::block_size();
    let mut subject = Subject::new(name, batch_bytes, move |key| C::new_from_slice(&key[..length]).unwrap());
    subject.is_constant_time = sample.is_constant_time();
    subject.add("decrypt", C::block_size(), 0, |c: &mut C, data| c.decrypt_blocks_inout(data.into_chunks().0));
    subject.add("one block", C::block_size(), 0, |c: &mut C, data| c.encrypt_block_inout(data.into_chunks().0.get(0)));
    subject.abridge(1);
    subject
}

/// Each block cipher from `new`.
pub fn defaults() -> Vec<Subject> {
    let mut all = Vec::new();
    macro_rules! add_lead {
        (id: $id:ident, type: $Type:ty, role: Lead, $($rest:tt)*) => {
            all.push(from_new::<$Type>(&<$Type>::ENTRY))
        };
        ($($other_role:tt)*) => {};
    }
    each_block_cipher!(add_lead);
    all
}

fn long_ctr() -> impl Iterator<Item = Subject> {
    let entry = &Aes128::ENTRY;
    choices(entry).filter(|choice| choice.is_some_and(|name| is_aes_by_instructions(entry, name))).filter_map(
        |choice| {
            let mut subject = keyed::<Aes128>(entry, "long CTR over Aes128", 16, choice)?;
            subject.add("CTR", 1, LONG_CTR_BYTES, |c: &mut Aes128, data| {
                Ctr128BE::inner_iv_init(&*c, &[0x5a; 16].into()).apply_keystream_inout(data)
            });
            // The check of bounds goes a little past two of these.
            Some(Subject { batch_bytes: LONG_CTR_BYTES / 2, ..subject })
        },
    )
}

pub fn all() -> Vec<Subject> {
    let mut all = Vec::new();
    macro_rules! add_lead {
        (
            id: $id:ident, type: $Type:ty, role: Lead, bench: $bench:tt, twin: $twin:tt,
            block: $block:tt, $($rest:tt)*
        ) => {
            block_cipher!(all, $Type, block: $block)
        };
        (id: $id:ident, type: $Type:ty, role: Lead, bench: $bench:tt, twin: $twin:tt, seeks: $($rest:tt)*) => {
            stream_cipher!(all, $Type)
        };
        (id: $id:ident, type: $Type:ty, role: Lead, $($rest:tt)*) => {
            hash!(all, $Type)
        };
        ($($other_role:tt)*) => {};
    }
    each_block_cipher!(add_lead);
    all.extend(twofish_set_ups());
    all.extend(long_ctr());
    // These modes are the same for every cipher but AES, so they take key lengths that the leads leave out.
    disk_modes!(all, Aes256, choices(&Aes256::ENTRY));
    disk_modes!(all, Camellia128, [None]);
    if !is_quick() {
        disk_modes!(all, Aes192, [None]);
        disk_modes!(all, Twofish, [None]);
    }
    all.extend(super::authenticated::all());
    each_stream_cipher!(add_lead);
    each_hash!(add_lead);
    all.extend(argon2());
    all
}

/// Runs a check on each subject, and lists all that fail.
pub fn check_each(subjects: Vec<Subject>, check: impl Fn(&Subject) -> Result<(), String>) {
    let failures: Vec<_> =
        subjects.iter().filter_map(|subject| Some(format!("{}: {}", subject.name, check(subject).err()?))).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

pub fn check_all(check: impl Fn(&Subject) -> Result<(), String>) {
    check_each(all(), check);
}
