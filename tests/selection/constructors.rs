//! What each constructor of each type gives.

use crate::common::algorithms::{Entry, Kind, Listed, each_block_cipher, each_hash, each_stream_cipher};
use crate::common::constant_time::Promise;
use widecipher::cipher::{KeyInit, KeyIvInit};
use widecipher::digest::Digest;
use widecipher::{Cast5, ConstantTime, Kernel, KernelSelect, VariableTime};

/// The widest kernel of an instance, and whether the instance is constant-time.
type Chosen = (Kernel, bool);

pub struct Choices {
    pub entry: Entry,
    pub new: Chosen,
    /// Only for a block cipher.
    pub new_variable_time: Option<Chosen>,
}

fn chosen(cipher: impl KernelSelect) -> Chosen {
    (cipher.kernel(), cipher.is_constant_time())
}

pub fn choices() -> Vec<Choices> {
    let mut all = Vec::new();
    macro_rules! add {
        ($Type:ty, $new:expr, $new_variable_time:expr) => {
            let new = $new;
            let new = (new.kernel(), new.is_constant_time());
            all.push(Choices { entry: <$Type>::ENTRY, new, new_variable_time: $new_variable_time })
        };
    }
    macro_rules! block_cipher {
        (id: $id:ident, type: $Cipher:ty, $($rest:tt)*) => {
            let on_request = chosen(VariableTime::<$Cipher>::new(&Default::default()));
            add!($Cipher, <$Cipher>::new(&Default::default()), Some(on_request))
        };
    }
    macro_rules! stream_cipher {
        (id: $id:ident, type: $Cipher:ty, $($rest:tt)*) => {
            add!($Cipher, <$Cipher>::new(&Default::default(), &Default::default()), None)
        };
    }
    macro_rules! hash {
        (id: $id:ident, type: $Hash:ty, $($rest:tt)*) => {
            add!($Hash, <$Hash>::new(), None)
        };
    }
    each_block_cipher!(block_cipher);
    each_stream_cipher!(stream_cipher);
    each_hash!(hash);
    all
}

#[test]
fn new_is_constant_time_wherever_it_can_be() {
    for Choices { entry, new, new_variable_time } in choices() {
        let promise = Promise::of(&entry);
        promise.check_new(entry.id, new.1);
        if let Some(on_request) = new_variable_time {
            promise.check_variable_time(entry.id, on_request.1);
        }
        // `digest_many` and PBKDF2 start from this one.
        if entry.kind == Kind::Hash {
            promise.check_new(entry.id, (entry.kernels)()[0].is_constant_time());
        }
    }
}

#[test]
fn a_library_can_insist_on_constant_time() {
    macro_rules! check {
        (id: $id:ident, type: $Cipher:ty, $($rest:tt)*) => {
            let (id, key) = (<$Cipher>::ENTRY.id, &[1; <$Cipher>::ENTRY.sample_key_length]);
            let (insisting, from_slice) =
                (<$Cipher>::new_constant_time(key).map(chosen), <$Cipher>::new_from_slice(key));
            Promise::of(&<$Cipher>::ENTRY).check(id, chosen(from_slice.unwrap()).1, insisting.map(|chosen| chosen.1));
            assert_eq!(Ok(chosen(ConstantTime::<$Cipher>::new_from_slice(key).unwrap())), insisting, "{id}");
            assert!(ConstantTime::<$Cipher>::new(&Default::default()).is_constant_time(), "{id}");
        };
    }
    each_block_cipher!(check);
}

#[test]
fn constant_time_wins_when_they_are_nested() {
    assert!(ConstantTime::<VariableTime<Cast5>>::new(&[1; 16].into()).is_constant_time());
    assert!(VariableTime::<ConstantTime<Cast5>>::new(&[1; 16].into()).is_constant_time());
}

#[cfg(feature = "cipher04")]
#[test]
fn the_older_key_init_chooses_alike() {
    use cipher04::KeyInit;
    use widecipher::Twofish;
    assert_eq!(<Twofish as KeyInit>::new(&[1; 32].into()).is_constant_time(), !cfg!(widecipher_variable_time));
    assert!(!<VariableTime<Twofish> as KeyInit>::new(&[1; 32].into()).is_constant_time());
    assert!(<ConstantTime<Twofish> as KeyInit>::new(&[1; 32].into()).is_constant_time());
    assert!(<ConstantTime<Twofish> as KeyInit>::new_from_slice(&[1; 24]).unwrap().is_constant_time());
    assert!(<ConstantTime<Twofish> as KeyInit>::new_from_slice(&[1; 23]).is_err());
}

#[test]
fn the_types_of_one_algorithm_are_alike() {
    let facts = |choices: &Choices| ((choices.entry.kernels)(), choices.new, choices.entry.size);
    for pair in choices().windows(2).filter(|pair| pair[0].entry.algorithm.name == pair[1].entry.algorithm.name) {
        assert_eq!(facts(&pair[0]), facts(&pair[1]), "{} and {}", pair[0].entry.id, pair[1].entry.id);
    }
}

#[test]
#[cfg(widecipher_variable_time)]
fn the_cfg_makes_new_variable_time() {
    for Choices { entry, new, new_variable_time } in choices() {
        assert!(new_variable_time.is_none_or(|on_request| on_request == new), "{}", entry.id);
    }
}

#[test]
#[cfg(widecipher_backend = "portable")]
fn the_portable_backend_has_no_kernel_for_an_architecture() {
    for kernel in crate::common::every_kernel() {
        assert!(kernel.name() == "portable" || kernel.name().starts_with("scalar-"), "{}", kernel.name());
    }
}
