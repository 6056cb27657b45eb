//! The one list of algorithms. The crate declares and exports its families from it, and looks ciphers up in it by name.
//! The tests, benchmarks and fuzz targets read it through `tests/common/algorithms.rs`.
//!
//! `mod NAME if "FEATURE"` is a family, with a folder of that name here and in `asm/`. Each algorithm in it has a name,
//! some facts, and a list of public types. Those after `narrowed` take only one of another type's key lengths.
//!
//! Only the tests read what is in the inner braces. The facts come in this order, and may be left out unless starred.
//!
//! | Of an algorithm | Meaning |
//! | --- | --- |
//! | `title`* | Its name in prose |
//! | `symbols` | How the symbols of its kernels start, if not with its name |
//! | `vectors` | How the names of its files of published vectors start, if not with its name |
//!
//! | Of a type | Meaning |
//! | --- | --- |
//! | `id`* | A unique name for modules of tests, known answers and benchmarks |
//! | `role`* | `Lead` if the slow checks take it, `Variant` if it runs a lead's kernels, or `Narrowed` |
//! | `bench` | The key length at which it is benchmarked. Saved reports keep the order of this list |
//! | `twin` | The RustCrypto type that gives the same bytes |
//! | `essiv` | A type that can encrypt the IVs of `CbcEssiv` over it |
//! | `one_way` | The types that only encrypt and only decrypt |
//! | `seeks`*, `ivs`* | For a stream cipher: whether it has `StreamCipherSeek`, and the lengths of its IV |
//! | `keys`* | For a cipher: the lengths of its key |
//! | `sample_key` | The key length for checks that take only one, if the longest is not the most awkward |

/// The number after `block` is the block size.
macro_rules! block_ciphers {
    ($reader:ident) => { $reader! {
        mod aes if "aes" {
            "aes" block 16 { title: "AES" } [
                Aes128 {
                    id: aes128, role: Lead, bench: 16, twin: aes::Aes128, essiv: Aes256,
                    one_way: [Aes128Enc, Aes128Dec], keys: only(16)
                }
                Aes192 {
                    id: aes192, role: Variant, twin: aes::Aes192, essiv: Aes256,
                    one_way: [Aes192Enc, Aes192Dec], keys: only(24)
                }
                Aes256 {
                    id: aes256, role: Variant, bench: 32, twin: aes::Aes256, essiv: Aes256,
                    one_way: [Aes256Enc, Aes256Dec], keys: only(32)
                }
            ]
        }
        mod camellia if "camellia" {
            "camellia" block 16 { title: "Camellia" } [
                Camellia128 {
                    id: camellia128, role: Variant, bench: 16, twin: camellia::Camellia128, essiv: Camellia256,
                    keys: only(16)
                }
                Camellia192 {
                    id: camellia192, role: Variant, twin: camellia::Camellia192, essiv: Camellia256, keys: only(24)
                }
                Camellia256 {
                    id: camellia256, role: Lead, bench: 32, twin: camellia::Camellia256, essiv: Camellia256,
                    keys: only(32)
                }
            ]
        }
        mod serpent if "serpent" {
            "serpent" block 16 { title: "Serpent" } [
                Serpent {
                    id: serpent, role: Lead, bench: 16, twin: serpent::Serpent, essiv: Serpent,
                    keys: between(16, 32), sample_key: 17
                }
            ] narrowed [
                Serpent128 { id: serpent128, role: Narrowed, twin: serpent::Serpent, essiv: Serpent, keys: only(16) }
                Serpent192 { id: serpent192, role: Narrowed, twin: serpent::Serpent, essiv: Serpent, keys: only(24) }
                Serpent256 { id: serpent256, role: Narrowed, twin: serpent::Serpent, essiv: Serpent, keys: only(32) }
            ]
        }
        mod twofish if "twofish" {
            "twofish" block 16 { title: "Twofish" } [
                Twofish {
                    id: twofish, role: Lead, bench: 16, twin: twofish::Twofish, essiv: Twofish,
                    keys: between(16, 32).in_steps_of(8)
                }
            ] narrowed [
                Twofish128 { id: twofish128, role: Narrowed, twin: twofish::Twofish, essiv: Twofish, keys: only(16) }
                Twofish192 { id: twofish192, role: Narrowed, twin: twofish::Twofish, essiv: Twofish, keys: only(24) }
                Twofish256 {
                    id: twofish256, role: Narrowed, bench: 32, twin: twofish::Twofish, essiv: Twofish, keys: only(32)
                }
            ]
        }
        mod blowfish if "blowfish" {
            "blowfish" block 8 { title: "Blowfish", symbols: "blowfish_be" } [
                Blowfish {
                    id: blowfish, role: Lead, bench: 16, twin: blowfish::Blowfish, essiv: Blowfish,
                    keys: between(4, 72), sample_key: 64
                }
            ]
            "blowfish_le" block 8 { title: "Blowfish", vectors: None } [
                BlowfishLE {
                    id: blowfish_le, role: Lead, twin: blowfish::BlowfishLE, essiv: BlowfishLE,
                    keys: between(4, 72), sample_key: 20
                }
            ]
        }
        mod cast if "cast" {
            "cast5" block 8 { title: "CAST-128", symbols: "cast128", vectors: Some("cast128") } [
                Cast5 { id: cast5, role: Lead, bench: 16, twin: cast5::Cast5, keys: between(5, 16), sample_key: 13 }
            ]
            "cast6" block 16 { title: "CAST-256", symbols: "cast256", vectors: Some("cast256") } [
                Cast6 {
                    id: cast6, role: Lead, bench: 16, twin: cast6::Cast6, essiv: Cast6,
                    keys: between(16, 32).in_steps_of(4), sample_key: 20
                }
            ]
        }
        mod aria if "aria" {
            "aria" block 16 { title: "ARIA", vectors: None } [
                Aria128 { id: aria128, role: Variant, bench: 16, twin: aria::Aria128, essiv: Aria256, keys: only(16) }
                Aria192 { id: aria192, role: Variant, twin: aria::Aria192, essiv: Aria256, keys: only(24) }
                Aria256 { id: aria256, role: Lead, bench: 32, twin: aria::Aria256, essiv: Aria256, keys: only(32) }
            ]
        }
        mod sm4 if "sm4" {
            "sm4" block 16 { title: "SM4", vectors: None } [
                Sm4 { id: sm4, role: Lead, bench: 16, twin: sm4::Sm4, keys: only(16) }
            ]
        }
        mod kuznyechik if "kuznyechik" {
            "kuznyechik" block 16 { title: "Kuznyechik", vectors: None } [
                Kuznyechik {
                    id: kuznyechik, role: Lead, bench: 32, twin: kuznyechik::Kuznyechik, essiv: Kuznyechik,
                    one_way: [KuznyechikEnc, KuznyechikDec], keys: only(32)
                }
            ]
        }
        mod des if "des" {
            "des" block 8 { title: "DES", vectors: None } [
                Des { id: des, role: Variant, twin: des::Des, keys: only(8) }
            ]
            "des3_ede" block 8 { title: "DES", symbols: "des", vectors: None } [
                TdesEde2 { id: tdes_ede2, role: Variant, twin: des::TdesEde2, keys: only(16) }
                TdesEde3 { id: tdes_ede3, role: Lead, bench: 24, twin: des::TdesEde3, keys: only(24) }
            ]
            "des3_eee" block 8 { title: "DES", symbols: "des", vectors: None } [
                TdesEee2 { id: tdes_eee2, role: Variant, twin: des::TdesEee2, keys: only(16) }
                TdesEee3 { id: tdes_eee3, role: Variant, twin: des::TdesEee3, keys: only(24) }
            ]
        }
    } };
}

macro_rules! stream_ciphers {
    ($reader:ident) => { $reader! {
        mod salsa if "salsa20" {
            "salsa20-8" { title: "Salsa", symbols: "salsa" } [
                Salsa8 {
                    id: salsa8, role: Lead, twin: salsa20::Salsa8, seeks: true, ivs: only(8),
                    keys: between(16, 32).in_steps_of(16), sample_key: 16
                }
            ]
            "salsa20-12" { title: "Salsa", symbols: "salsa" } [
                Salsa12 {
                    id: salsa12, role: Variant, bench: 32, twin: salsa20::Salsa12, seeks: true, ivs: only(8),
                    keys: between(16, 32).in_steps_of(16)
                }
            ]
            "salsa20" { title: "Salsa", symbols: "salsa" } [
                Salsa20 {
                    id: salsa20, role: Variant, bench: 32, twin: salsa20::Salsa20, seeks: true, ivs: only(8),
                    keys: between(16, 32).in_steps_of(16)
                }
            ]
            "xsalsa20" { title: "Salsa", symbols: "salsa" } [
                XSalsa20 { id: xsalsa20, role: Lead, twin: salsa20::XSalsa20, seeks: true, ivs: only(24), keys: only(32) }
            ]
        }
        mod chacha if "chacha20" {
            "chacha8" { title: "ChaCha", symbols: "chacha", vectors: None } [
                ChaCha8 {
                    id: chacha8, role: Lead, twin: chacha20::ChaCha8, seeks: true, ivs: only(12),
                    keys: only(32)
                }
            ]
            "chacha12" { title: "ChaCha", symbols: "chacha", vectors: None } [
                ChaCha12 {
                    id: chacha12, role: Variant, twin: chacha20::ChaCha12, seeks: true, ivs: only(12),
                    keys: only(32)
                }
            ]
            "chacha20" { title: "ChaCha", symbols: "chacha", vectors: None } [
                ChaCha20 {
                    id: chacha20, role: Variant, bench: 32, twin: chacha20::ChaCha20, seeks: true, ivs: only(12),
                    keys: only(32)
                }
            ]
            "chacha20-legacy" { title: "ChaCha", symbols: "chacha", vectors: None } [
                ChaCha20Legacy {
                    id: chacha20_legacy, role: Variant, twin: chacha20::ChaCha20Legacy, seeks: true, ivs: only(8),
                    keys: only(32)
                }
            ]
            "xchacha8" { title: "ChaCha", symbols: "chacha", vectors: None } [
                XChaCha8 {
                    id: xchacha8, role: Lead, twin: chacha20::XChaCha8, seeks: true, ivs: only(24),
                    keys: only(32)
                }
            ]
            "xchacha12" { title: "ChaCha", symbols: "chacha", vectors: None } [
                XChaCha12 {
                    id: xchacha12, role: Variant, twin: chacha20::XChaCha12, seeks: true, ivs: only(24),
                    keys: only(32)
                }
            ]
            "xchacha20" { title: "ChaCha", symbols: "chacha", vectors: None } [
                XChaCha20 {
                    id: xchacha20, role: Variant, twin: chacha20::XChaCha20, seeks: true, ivs: only(24),
                    keys: only(32)
                }
            ]
        }
        mod rabbit if "rabbit" {
            "rabbit" { title: "Rabbit" } [
                Rabbit {
                    id: rabbit, role: Lead, bench: 16, twin: rabbit::Rabbit, seeks: false, ivs: only(8), keys: only(16)
                }
            ]
        }
        mod hc128 if "hc128" {
            "hc128" { title: "HC-128" } [
                Hc128 { id: hc128, role: Lead, bench: 16, seeks: false, ivs: only(16), keys: only(16) }
            ]
        }
        mod sosemanuk if "sosemanuk" {
            "sosemanuk" { title: "Sosemanuk" } [
                Sosemanuk { id: sosemanuk, role: Lead, bench: 16, seeks: false, ivs: between(0, 16), keys: between(5, 32) }
            ]
        }
    } };
}

macro_rules! hashes {
    ($reader:ident) => {
        $reader! {
            mod sha2 if "sha2" {
                "sha224" { title: "SHA-256", symbols: "sha256", vectors: None } [
                    Sha224 { id: sha224, role: Variant, twin: sha2::Sha224 }
                ]
                "sha256" { title: "SHA-256" } [Sha256 { id: sha256, role: Lead, bench: 0, twin: sha2::Sha256 }]
                "sha384" { title: "SHA-512", symbols: "sha512", vectors: None } [
                    Sha384 { id: sha384, role: Variant, twin: sha2::Sha384 }
                ]
                "sha512" { title: "SHA-512" } [Sha512 { id: sha512, role: Lead, bench: 0, twin: sha2::Sha512 }]
            }
            mod whirlpool if "whirlpool" {
                "whirlpool" { title: "Whirlpool" } [
                    Whirlpool { id: whirlpool, role: Lead, bench: 0, twin: whirlpool::Whirlpool }
                ]
            }
            mod sha1 if "sha1" {
                "sha1" { title: "SHA-1", vectors: None } [Sha1 { id: sha1, role: Lead, bench: 0, twin: sha1::Sha1 }]
            }
            mod ripemd if "ripemd" {
                "ripemd160" { title: "RIPEMD-160", vectors: None } [
                    Ripemd160 { id: ripemd160, role: Lead, bench: 0, twin: ripemd::Ripemd160 }
                ]
            }
            mod blake2 if "blake2" {
                "blake2s" { title: "BLAKE2s", vectors: None } [
                    Blake2s256 { id: blake2s256, role: Lead, bench: 0, twin: blake2::Blake2s256 }
                ]
                "blake2b" { title: "BLAKE2b", vectors: None } [
                    Blake2b160 { id: blake2b160, role: Variant, twin: blake2::Blake2b<cipher::consts::U20> }
                    Blake2b256 { id: blake2b256, role: Variant, twin: blake2::Blake2b256 }
                    Blake2b384 { id: blake2b384, role: Variant, twin: blake2::Blake2b<cipher::consts::U48> }
                    Blake2b512 { id: blake2b512, role: Lead, bench: 0, twin: blake2::Blake2b512 }
                ]
            }
            mod streebog if "streebog" {
                "streebog" { title: "Streebog", vectors: None } [
                    Streebog256 { id: streebog256, role: Variant, twin: streebog::Streebog256 }
                    Streebog512 { id: streebog512, role: Lead, bench: 0, twin: streebog::Streebog512 }
                ]
            }
        }
    };
}

pub(crate) use {block_ciphers, hashes, stream_ciphers};
