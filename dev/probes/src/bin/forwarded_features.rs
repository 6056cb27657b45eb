//! Compiles only if each of widecipher's features turns on its namesake in the crates that widecipher re-exports.

#![allow(unused_imports, reason = "the items only have to exist")]

#[cfg(feature = "block-padding")]
use widecipher::{cipher::block_padding as _, cipher04::block_padding as _};
#[cfg(feature = "zeroize")]
use widecipher::{cipher::zeroize as _, cipher04::zeroize as _, digest::zeroize as _};

fn main() {
    #[cfg(feature = "alloc")]
    let _ = <widecipher::hash::Sha256 as widecipher::digest::DynDigest>::box_clone;
    #[cfg(feature = "alloc")]
    use widecipher::aead::Aead as _;

    // In both versions of `cipher`, only the padded methods allocate.
    #[cfg(all(feature = "alloc", feature = "block-padding"))]
    {
        use widecipher::{Aes128, cipher, cipher04, modes::cbc};
        let _ =
            <cbc::Encryptor<Aes128> as cipher::BlockModeEncrypt>::encrypt_padded_vec::<cipher::block_padding::Pkcs7>;
        let _ = <Aes128 as cipher04::BlockEncrypt>::encrypt_padded_vec::<cipher04::block_padding::Pkcs7>;
    }
}
