//! Which kernels an instance gets, and the traits that it has.

use crate::common::algorithms::Listed;
use crate::common::constant_time::Promise;
use crate::common::runnable;
use widecipher::aead::{AeadInOut, KeyInit};
use widecipher::modes::{Gcm, Ocb, gcm, ocb};
use widecipher::{Aes128, Aes128Enc, Cast6, ConstantTime, Error, Kernel, KernelSelect, Twofish, VariableTime};

fn vector_bytes(kernel: Kernel) -> usize {
    match kernel.name().split('-').next().unwrap() {
        "avx512" => 64,
        "avx2" => 32,
        _ => 16,
    }
}

#[test]
fn ghash_follows_the_cipher() {
    let quickest = Gcm::<Cast6>::ghash_kernels().next().unwrap();
    assert_eq!(Gcm::<Cast6>::new(&Default::default()).ghash_kernel(), quickest);
    for kernel in runnable("AES", Aes128::kernels()) {
        let named = Gcm::<Aes128>::with_kernel(&[0; 16], kernel.name()).unwrap();
        assert_eq!(named.kernel(), kernel);
        assert!(vector_bytes(named.ghash_kernel()) <= vector_bytes(kernel), "{kernel:?}");
        assert!(kernel.name() != "portable" || named.ghash_kernel().name() == "portable");
        // Only equal widths are fused.
        if kernel.cpu_features().any(|name| name.ends_with("PCLMULQDQ")) {
            let given = Gcm::<_>::from(Aes128::with_kernel(&[0; 16], kernel.name()).unwrap());
            assert_eq!([named.ghash_kernel().width(), given.ghash_kernel().width()], [kernel.width(); 2]);
        }
    }
}

#[test]
fn a_kernel_that_cannot_run_is_refused() {
    let with =
        |name| Gcm::<_>::with_ghash_kernel(Aes128Enc::new(&Default::default()), name).map(|gcm| gcm.ghash_kernel());
    assert_eq!(with("avx2-vaes-16"), Err(Error::UnknownKernel));
    for kernel in Gcm::<Aes128>::ghash_kernels() {
        assert_eq!(
            with(kernel.name()),
            if kernel.is_supported() { Ok(kernel) } else { Err(Error::UnsupportedKernel(kernel)) }
        );
        assert!(kernel.is_constant_time());
    }
    assert!(matches!(Ocb::<Twofish>::with_kernel(&[0; 15], "portable"), Err(Error::KeyLength { length: 15, .. })));
}

#[test]
fn constant_time_is_that_of_the_cipher() {
    assert!(Gcm::<Twofish>::new_constant_time(&[0; 16]).unwrap().is_constant_time());
    let promise = Promise::of(&Twofish::ENTRY);
    promise.check_new("GCM", Gcm::<Twofish>::new(&Default::default()).is_constant_time());
    promise.check_new("OCB", Ocb::<Twofish>::new_from_slice(&[0; 16]).unwrap().is_constant_time());
    assert!(!Gcm::<Twofish>::new_variable_time(&[0; 16]).unwrap().is_constant_time());
    assert!(!Ocb::<VariableTime<Twofish>>::new(&Default::default()).is_constant_time());
    assert!(Ocb::<ConstantTime<Twofish>>::new(&Default::default()).is_constant_time());
    assert!(!Gcm::<Twofish>::with_kernel(&[0; 16], "portable").unwrap().is_constant_time());
    assert!(Ocb::<ConstantTime<Twofish>>::with_kernel(&[0; 16], "portable").is_err());
}

#[test]
fn a_borrowed_cipher_and_a_clone_give_the_same_tag_on_any_thread() {
    fn tag<A: AeadInOut + Sync>(mode: &A) -> Vec<u8> {
        let seal = || mode.encrypt_inout_detached(&Default::default(), b"x", (&mut [][..]).into()).unwrap().to_vec();
        std::thread::scope(|scope| scope.spawn(seal).join().unwrap())
    }
    fn is_send<T: Send + Sync>() {}
    is_send::<(gcm::Encryptor<'_, Aes128>, ocb::UnverifiedDecryptor<'_, Aes128>)>();
    let (key, cipher) = (&[3; 16].into(), Aes128::new(&[3; 16].into()));
    assert_eq!(tag(&Gcm::<_>::from(&cipher)), tag(&Gcm::<Aes128Enc>::new(key).clone()));
    assert_eq!(tag(&Ocb::<_>::from(&cipher)), tag(&Ocb::<Aes128>::new(key).clone()));
    assert_eq!(format!("{:?}", Ocb::<Aes128>::new(key)), "Ocb { .. }");
}
