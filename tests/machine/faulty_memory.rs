//! Kernels with one fault each, which the checks of memory must find.

use super::memory::{stays_in_bounds, wipes_on_drop};
use super::subjects::Subject;

/// A subject that reads one byte, at the address that `place` gives from those of its 16-byte key and of its data.
fn reading(place: fn(*const u8, &[u8]) -> *const u8) -> Subject {
    let mut subject = Subject::new(String::new(), 256, |key| *key.first_chunk::<16>().unwrap());
    subject.add("run", 256, 0, move |key: &mut [u8; 16], data| {
        // SAFETY: none. The check that gets this kernel contains its fault.
        unsafe { place(key.as_ptr(), data.get_in()).read_volatile() };
    });
    subject
}

#[test]
fn an_access_out_of_bounds_is_found() {
    assert_eq!(stays_in_bounds(&reading(|key, _| key.wrapping_add(15))), Ok(()));
    assert_eq!(stays_in_bounds(&reading(|_, data| &data[data.len() - 1])), Ok(()));
    for faulty in [
        reading(|key, _| key.wrapping_add(16)),
        reading(|_, data| data.as_ptr_range().end),
        reading(|_, data| data.as_ptr().wrapping_sub(1)),
    ] {
        assert!(stays_in_bounds(&faulty).is_err_and(|message| message.contains("wait status")));
    }
}

/// Even five bits among zeros count, as in a rotation key of CAST.
#[test]
fn a_key_that_is_not_wiped_is_found() {
    let mut never_wiped = Subject::new(String::new(), 16, |key| u128::from(key[0] % 32));
    never_wiped.add("run", 1, 0, |_: &mut u128, _| ());
    assert!(wipes_on_drop(&never_wiped).is_err_and(|message| message.contains("depends on the key")));
}
