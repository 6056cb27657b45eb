//! The crate's list of algorithms, as the tests, benchmarks and fuzz targets read it.
//!
//! It needs only `widecipher`, so any program can include it by `#[path]`. There are two ways to read it:
//!
//! - [`entries`] gives the facts about every type as values.
//! - [`each_block_cipher`], [`each_stream_cipher`] and [`each_hash`] call a macro once for each type, as an item or a
//!   statement. The macro matches the fields that it needs, in order, and ends with `$($rest:tt)*`. The other facts
//!   are in `<$Type as Listed>::ENTRY`.
//!
//! ```ignore
//! macro_rules! check {
//!     (id: $id:ident, type: $Type:ty, role: Lead, $($rest:tt)*) => { check::<$Type>(<$Type as Listed>::ENTRY) };
//!     ($($other:tt)*) => {};
//! }
//! each_block_cipher!(check);
//! ```
//!
//! Every row starts with the same fields. One in square brackets may be empty.
//!
//! | Field | Meaning |
//! | --- | --- |
//! | `id` | A unique name, fit for a module |
//! | `type` | The public type |
//! | `role` | A [`Role`] |
//! | `bench` | The key length with which the benchmarks take it, under its `id` |
//! | `twin` | The RustCrypto type that gives the same bytes |

#![allow(dead_code, unused_imports, unused_macros, reason = "each program uses a part")]

#[path = "../../src/list.rs"]
mod list;

use widecipher::{Kernel, KernelSelect};

/// `block` is the block size. `essiv` is a type that can encrypt the IVs of `CbcEssiv`, if that mode takes this cipher.
/// `one_way` holds the types that only encrypt and only decrypt, which have no rows of their own.
macro_rules! define_each_block_cipher {
    ($(mod $family:ident if $feature:literal {
        $($name:literal block $block:tt $facts:tt [$($Type:ident $of:tt)+] $(narrowed $narrowed:tt)?)+
    })+) => {
        define_each_block_cipher! { $($(($family $name $facts) $block [$($Type $of)+] $(narrowed $narrowed)?;)+)+ }
    };
    ($($algorithm:tt $block:tt [$($Type:ident $of:tt)+] $(narrowed [$($Other:ident $of_other:tt)+])?;)+) => {
        define_each_block_cipher! { $($($Type $algorithm $block $of)+ $($($Other $algorithm $block $of_other)+)?)+ }
    };
    ($($Type:ident $algorithm:tt $block:tt {
        id: $id:ident, role: $role:ident, $(bench: $bench:literal,)? $(twin: $Twin:ty,)? $(essiv: $IvCipher:ident,)?
        $(one_way: [$($OneWay:ident),+],)? keys: $keys:expr $(, sample_key: $sample_key:literal)?
    })+) => {
        macro_rules! each_block_cipher {
            ($callback:ident) => {
                $($callback! {
                    id: $id, type: widecipher::$Type, role: $role, bench: [$($bench)?], twin: [$($Twin)?], block: $block,
                    essiv: [$(widecipher::$IvCipher)?], one_way: [$($(widecipher::$OneWay),+)?],
                    algorithm: $algorithm, keys: $keys, sample_key: [$($sample_key)?],
                })+
            };
        }
    };
}

/// `seeks` says whether the type has `StreamCipherSeek`.
macro_rules! define_each_stream_cipher {
    ($(mod $family:ident if $feature:literal {
        $($name:literal $facts:tt [$($Type:ident {
            id: $id:ident, role: $role:ident, $(bench: $bench:literal,)? $(twin: $Twin:ty,)?
            seeks: $seeks:tt, ivs: $ivs:expr, keys: $keys:expr $(, sample_key: $sample_key:literal)?
        })+])+
    })+) => {
        macro_rules! each_stream_cipher {
            ($callback:ident) => {
                $($($($callback! {
                    id: $id, type: widecipher::stream::$Type, role: $role, bench: [$($bench)?], twin: [$($Twin)?],
                    seeks: $seeks, ivs: $ivs,
                    algorithm: ($family $name $facts), keys: $keys, sample_key: [$($sample_key)?],
                })+)+)+
            };
        }
    };
}

macro_rules! define_each_hash {
    ($(mod $family:ident if $feature:literal {
        $($name:literal $facts:tt [$($Type:ident {
            id: $id:ident, role: $role:ident $(, bench: $bench:literal)? $(, twin: $Twin:ty)?
        })+])+
    })+) => {
        macro_rules! each_hash {
            ($callback:ident) => {
                $($($($callback! {
                    id: $id, type: widecipher::hash::$Type, role: $role, bench: [$($bench)?], twin: [$($Twin)?],
                    algorithm: ($family $name $facts),
                })+)+)+
            };
        }
    };
}

list::block_ciphers!(define_each_block_cipher);
list::stream_ciphers!(define_each_stream_cipher);
list::hashes!(define_each_hash);

#[allow(clippy::single_component_path_imports, reason = "it gives the macros a path")]
pub(crate) use {each_block_cipher, each_hash, each_stream_cipher};

/// What the types that share a table of kernels have in common.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Algorithm {
    /// Its name in the docs.
    pub name: &'static str,
    /// Its folder under `asm/`.
    pub asm_folder: &'static str,
    /// How the symbols of its kernels start, after the crate's prefix.
    pub symbol_stem: &'static str,
}

/// These have no rows in the list.
pub const ARGON2: Algorithm = Algorithm { name: "Argon2", asm_folder: "argon2", symbol_stem: "argon2" };
pub const GHASH: Algorithm = Algorithm { name: "GHASH", asm_folder: "ghash", symbol_stem: "ghash" };
pub const POLY1305: Algorithm = Algorithm { name: "Poly1305", asm_folder: "poly1305", symbol_stem: "poly1305" };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Block,
    Stream,
    Hash,
}

/// How much a type adds to the others of its algorithm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Checks that are too slow for every type take these. Each [`Algorithm`] has at least one.
    Lead,
    /// A lead's kernels, with another length of key or digest, or count of rounds.
    Variant,
    /// A lead that takes only one of its key lengths.
    Narrowed,
}

/// Evenly spaced lengths, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Lengths {
    pub shortest: usize,
    pub longest: usize,
    step: usize,
}

const fn only(length: usize) -> Lengths {
    between(length, length)
}

const fn between(shortest: usize, longest: usize) -> Lengths {
    Lengths { shortest, longest, step: 1 }
}

impl Lengths {
    const fn in_steps_of(self, step: usize) -> Self {
        Self { step, ..self }
    }

    pub fn to_vec(self) -> Vec<usize> {
        (self.shortest..=self.longest).step_by(self.step).collect()
    }

    pub fn contains(self, length: usize) -> bool {
        (self.shortest..=self.longest).contains(&length) && (length - self.shortest).is_multiple_of(self.step)
    }
}

/// The facts about one public type.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub id: &'static str,
    /// That of its algorithm in the list, which for a block cipher is its `CipherName`.
    pub name: &'static str,
    pub kind: Kind,
    pub role: Role,
    pub algorithm: Algorithm,
    /// The path of the type, then those of its one-way types.
    pub type_paths: &'static [&'static str],
    /// The size of an instance.
    pub size: usize,
    /// Only 0 for a hash.
    pub key_lengths: Lengths,
    /// The key length for checks that take only one. It is an awkward one where there is a choice.
    pub sample_key_length: usize,
    /// For a block cipher only its block size, and for a hash only 0.
    pub iv_lengths: Lengths,
    /// Whether `CbcEssiv` takes it.
    pub has_essiv: bool,
    /// How the names of its files of published vectors start.
    pub vectors: Option<&'static str>,
    /// Every kernel built for this target.
    pub kernels: fn() -> Vec<Kernel>,
}

impl Entry {
    /// The type's name without its path.
    pub fn type_name(&self) -> &'static str {
        self.type_paths[0].rsplit(':').next().unwrap().trim()
    }
}

pub trait Listed {
    const ENTRY: Entry;
}

/// Every row: the block ciphers, the stream ciphers, then the hashes.
#[allow(clippy::vec_init_then_push, reason = "each row is a statement")]
pub fn entries() -> Vec<Entry> {
    let mut entries = Vec::new();
    macro_rules! push {
        (id: $id:ident, type: $Type:ty, $($rest:tt)*) => {
            entries.push(<$Type>::ENTRY)
        };
    }
    each_block_cipher!(push);
    each_stream_cipher!(push);
    each_hash!(push);
    entries
}

/// Where a fact may be left out, it is the first of an array that ends with its default.
macro_rules! implement_listed {
    (
        id: $id:ident, type: $Type:ty, role: $role:ident, bench: $bench:tt, twin: $twin:tt,
        block: $block:literal, essiv: [$($IvCipher:ty)?], one_way: [$($OneWay:ty),*], $($rest:tt)*
    ) => {
        implement_listed!(Block, $id, $role, [$Type $(, $OneWay)*], [$($IvCipher)?], ivs: only($block), $($rest)*);
    };
    (
        id: $id:ident, type: $Type:ty, role: $role:ident, bench: $bench:tt, twin: $twin:tt,
        seeks: $seeks:tt, $($rest:tt)*
    ) => {
        implement_listed!(Stream, $id, $role, [$Type], [], $($rest)*);
    };
    (
        id: $id:ident, type: $Type:ty, role: $role:ident, bench: $bench:tt, twin: $twin:tt,
        algorithm: $algorithm:tt, $($rest:tt)*
    ) => {
        implement_listed!(
            Hash, $id, $role, [$Type], [], ivs: only(0), algorithm: $algorithm, keys: only(0), sample_key: [], $($rest)*
        );
    };
    (
        $kind:ident, $id:ident, $role:ident, [$Type:ty $(, $OneWay:ty)*], [$($IvCipher:ty)?], ivs: $ivs:expr,
        algorithm: ($family:ident $name:literal {
            title: $title:literal $(, symbols: $symbols:literal)? $(, vectors: $vectors:expr)?
        }),
        keys: $keys:expr, sample_key: [$($sample_key:literal)?],
    ) => {
        impl Listed for $Type {
            const ENTRY: Entry = Entry {
                id: stringify!($id),
                name: $name,
                kind: Kind::$kind,
                role: Role::$role,
                algorithm: Algorithm { name: $title, asm_folder: stringify!($family), symbol_stem: [$($symbols,)? $name][0] },
                type_paths: &[stringify!($Type) $(, stringify!($OneWay))*],
                size: size_of::<$Type>(),
                key_lengths: $keys,
                sample_key_length: [$($sample_key,)? $keys.longest][0],
                iv_lengths: $ivs,
                has_essiv: !concat!($(stringify!($IvCipher))?).is_empty(),
                vectors: [$($vectors,)? Some($name)][0],
                kernels: || <$Type>::kernels().collect(),
            };
        }
    };
}

each_block_cipher!(implement_listed);
each_stream_cipher!(implement_listed);
each_hash!(implement_listed);
