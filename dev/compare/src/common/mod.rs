//! The cases that both versions have.

mod authenticated;
mod cbc_macs;
mod ciphers;
mod derivation;
mod keystreams;
mod modes;
mod speed;
pub mod toy;
mod universal;

use super::cipher::consts::*;
use super::cipher::typenum::Unsigned;
use super::cipher::*;
use super::{Array, Length, *};
use crate::output::{COUNTS, bytes, digest, outcome};
pub use speed::time_all;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// What every type of the originals is, without saying so.
trait Plain: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Wiped + 'static {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Wiped + 'static> Plain for T {}

#[cfg(feature = "zeroize")]
use super::cipher::zeroize::ZeroizeOnDrop as Wiped;
#[cfg(not(feature = "zeroize"))]
use Sized as Wiped;

fn is_plain<T: Plain>() {}

pub fn show_all() {
    ciphers::show_all();
    modes::show_all();
    keystreams::show_all();
    authenticated::show_all();
    cbc_macs::show_all();
    universal::show_all();
    derivation::show_all();
}

/// The first bytes.
pub fn array<N: Length>(bytes: &[u8]) -> Array<u8, N> {
    bytes.iter().copied().take(N::USIZE).collect()
}

fn blocks<N: Length>(count: usize) -> Vec<Array<u8, N>> {
    bytes(count * N::USIZE).chunks(N::USIZE).map(array).collect()
}

fn keyed<C: KeyInit>() -> C {
    C::new(&array(&bytes(64)))
}

fn name<T: AlgorithmName>() -> String {
    struct Name<T>(std::marker::PhantomData<T>);
    impl<T: AlgorithmName> std::fmt::Display for Name<T> {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            T::write_alg_name(f)
        }
    }
    format!("{VERSION} {}", Name::<T>(Default::default()))
}

/// Prints the results of every method of a cipher or a mode that takes blocks. A mode's state runs through them all.
macro_rules! show_block_methods {
    ($label:expr, $subject:expr, [$block:ident, $block_b2b:ident, $blocks:ident, $blocks_b2b:ident, $with_backend:ident]) => {
        for count in COUNTS {
            let (mut data, mut output) = (blocks(count), blocks(count + 1));
            let refused = $subject.$blocks_b2b(&data, &mut output);
            $subject.$blocks(&mut data);
            let accepted = $subject.$blocks_b2b(&data, &mut output[1..]);
            $subject.$with_backend(ByBackend(&mut data));
            $subject.$block(&mut output[0]);
            if let Some(block) = data.first_mut() {
                $subject.$block_b2b(&output[0], block);
            }
            println!("{} {} {count}: {refused:?} {accepted:?} {}", $label, stringify!($blocks), digest((data, output)));
        }
    };
}
use show_block_methods;
