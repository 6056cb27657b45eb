//! Every mode over every kernel, against known answers, published vectors, textbook models and RustCrypto.

mod aead;
mod any_cipher;
mod ciphers;
mod cmac;
mod errors;
mod every_kernel;
mod generic;
mod models;
mod numbering;
#[cfg(feature = "rayon")]
mod parallel;
mod stock;
mod suite;
