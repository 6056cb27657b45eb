//! AVX-512 on Intel Macs. macOS turns it on for a thread only at its first use, so XCR0 does not tell whether it works.

use super::Features;
use core::ffi::CStr;

/// The Darwin of macOS 12.2. Earlier ones can lose the mask registers when a signal handler returns.
const FIRST_SOUND_RELEASE: (u32, u32) = (21, 3);

/// Whether `feature` may be used, or `None` where the CPU's own answer holds. `keys` are its C strings for `sysctl`.
#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
pub(super) fn verdict(feature: Features, keys: &[&str]) -> Option<bool> {
    use core::ffi::{c_char, c_int};
    unsafe extern "C" {
        fn sysctlbyname(key: *const c_char, old: *mut u8, old_size: *mut usize, new: *mut u8, new_size: usize)
        -> c_int;
    }
    verdict_by(feature, keys, |key| {
        let mut value = Value::default();
        let mut size = value.len();
        // SAFETY: the key ends in a zero, the call writes at most `size` bytes, and without a new value it sets nothing.
        let status = unsafe { sysctlbyname(key.as_ptr(), value.as_mut_ptr(), &mut size, core::ptr::null_mut(), 0) };
        (status == 0).then_some(value)
    })
}

/// An integer or a string from `sysctl`, followed by zeros.
type Value = [u8; 32];

fn verdict_by(feature: Features, keys: &[&str], sysctl: impl Fn(&CStr) -> Option<Value>) -> Option<bool> {
    // A program that is built for AVX-512 has those registers in use anyway, and `zeroize` must clear them.
    if !feature.contains(Features::AVX512) || cfg!(target_feature = "avx512f") {
        return None;
    }
    let is_set = |key: &&str| {
        CStr::from_bytes_with_nul(key.as_bytes()).ok().and_then(&sysctl).is_some_and(|value| value != Value::default())
    };
    Some(keys.iter().all(is_set) && sysctl(c"kern.osrelease").and_then(release) >= Some(FIRST_SOUND_RELEASE))
}

/// The first two numbers of a string such as `21.6.0`.
fn release(value: Value) -> Option<(u32, u32)> {
    let mut numbers = CStr::from_bytes_until_nul(&value).ok()?.to_str().ok()?.split('.').map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}

#[cfg(all(test, not(target_feature = "avx512f")))]
mod tests {
    use super::*;

    /// On a Mac whose Darwin is `release`, and which has AVX-512 without VBMI.
    fn verdict_on(release: &str, feature: Features, keys: &[&str]) -> Option<bool> {
        verdict_by(feature, keys, |key| {
            let bytes: &[u8] = match key.to_bytes() {
                b"kern.osrelease" => release.as_bytes(),
                b"hw.optional.avx512f" | b"hw.optional.avx512vl" => &[1, 0, 0, 0],
                b"hw.optional.avx512vbmi" => &[0; 4],
                _ => return None,
            };
            let mut value = Value::default();
            value[..bytes.len()].copy_from_slice(bytes);
            Some(value)
        })
    }

    #[test]
    fn avx512_needs_a_release_that_keeps_the_mask_registers() {
        let verdict = |release| verdict_on(release, Features::AVX512, &["hw.optional.avx512f\0"]);
        for release in ["21.3.0", "21.10.0", "22.0.0", "100.0"] {
            assert_eq!(verdict(release), Some(true), "{release}");
        }
        for release in ["21.2.0", "20.6.0", "9.8.0", "22", "", "unknown"] {
            assert_eq!(verdict(release), Some(false), "{release}");
        }
    }

    #[test]
    fn a_feature_needs_each_of_its_keys() {
        for (key, expected) in
            [("hw.optional.avx512vl\0", true), ("hw.optional.avx512vbmi\0", false), ("hw.optional.unknown\0", false)]
        {
            assert_eq!(verdict_on("24.1.0", Features::VBMI, &["hw.optional.avx512f\0", key]), Some(expected), "{key}");
        }
    }

    #[test]
    fn the_cpu_answers_for_narrower_vectors() {
        assert_eq!(verdict_on("20.6.0", Features::VAES, &["hw.optional.vaes\0"]), None);
    }
}
