//! The manual. Each module is a page of the repository's `docs/`, and holds no code.
//!
//! Start with [`modes`] to encrypt data, or with [`migrating`] to speed up a program that uses the RustCrypto crates.

/// Makes a module of a page. The pages link to each other by labels, which they define as paths in the repository.
/// Markdown takes a label's first definition, so those given here lead rustdoc to the modules instead.
macro_rules! page {
    ($name:ident, $summary:literal $(, unless $skipped:meta)?) => {
        #[doc = $summary]
        ///
        /// [aarch64]: crate::manual::aarch64
        /// [aarch64#beside-rustcrypto]: crate::manual::aarch64#beside-rustcrypto
        /// [command]: crate::manual::command
        /// [command#input-and-output]: crate::manual::command#input-and-output
        /// [crypt]: crate::manual::crypt
        /// [disks]: crate::manual::disks
        /// [kernels]: crate::manual::kernels
        /// [kernels#sizes]: crate::manual::kernels#sizes
        /// [migrating]: crate::manual::migrating
        /// [modes#the-stock-mode-crates]: crate::manual::modes#the-stock-mode-crates
        /// [performance]: crate::manual::performance
        /// [performance#constant-time]: crate::manual::performance#constant-time
        /// [performance#saved-reports]: crate::manual::performance#saved-reports
        /// [security]: crate::manual::security
        /// [security#constant-time]: crate::manual::security#constant-time
        /// [security#stack]: crate::manual::security#stack
        /// [tuning]: crate::manual::tuning
        /// [tuning#measuring-your-cpu]: crate::manual::tuning#measuring-your-cpu
        /// [volumes]: crate::manual::volumes
        /// [volumes#a-file-from-ext4]: crate::manual::volumes#a-file-from-ext4
        /// [volumes#creating]: crate::manual::volumes#creating
        /// [volumes#verifying-the-key]: crate::manual::volumes#verifying-the-key
        ///
        #[cfg_attr(
            all(any(doc, doctest) $(, not($skipped))?),
            doc = include_str!(concat!("../docs/", stringify!($name), ".md"))
        )]
        pub mod $name {}
    };
}

page!(aarch64, "The kernels for AArch64, and estimates of their speed.");
page!(command, "Opening LUKS, TrueCrypt and VeraCrypt volumes from a shell.");
page!(crypt, "The subcommand for the files of `openssl enc`.");
page!(disks, "Creating and mounting volumes from a shell.");
page!(hashes, "Hashing many messages at once, PBKDF2 and Argon2.");
page!(kernels, "What a kernel is, and the techniques in use.");
page!(migrating, "Replacing the RustCrypto crates without changing any source.");
page!(modes, "GCM, OCB, CTR, CBC, CFB and the disk modes.");
page!(performance, "Measured figures, and how to repeat them.");
page!(security, "What is promised about timing and wiping, and how it is checked.");
page!(tuning, "How kernels are chosen, and how to measure your CPU.");
// Its examples need `widecipher-volume`, whose own doctests compile them.
page!(volumes, "Reading, writing and creating volumes from Rust.", unless doctest);

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
