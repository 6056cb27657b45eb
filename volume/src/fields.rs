//! The fields of a binary header. Each format names their places once, for reading and for writing.

use std::ops::Range;

/// Where a field lies in its header.
pub(crate) type Field = Range<usize>;

/// Big-endian, as in every header here.
pub(crate) fn number(header: &[u8], field: Field) -> u64 {
    header[field].iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// The number must fit.
pub(crate) fn put_number(header: &mut [u8], field: Field, number: u64) {
    let bytes = &number.to_be_bytes()[size_of::<u64>() - field.len()..];
    header[field].copy_from_slice(bytes);
}

/// At the start of a field that holds zeros.
pub(crate) fn put(header: &mut [u8], field: Field, bytes: impl AsRef<[u8]>) {
    header[field][..bytes.as_ref().len()].copy_from_slice(bytes.as_ref());
}

/// A field's bytes before its first zero.
pub(crate) fn until_zero(field: &[u8]) -> &[u8] {
    field.split(|&byte| byte == 0).next().unwrap_or_default()
}

/// The same as text, which may hold anything.
pub(crate) fn lossy_text(field: &[u8]) -> String {
    String::from_utf8_lossy(until_zero(field)).into()
}
