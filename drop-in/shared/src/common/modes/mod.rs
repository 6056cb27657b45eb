//! The modes. Each says what it does around one block, and `driver` runs that on any cipher.

#[cfg(feature = "cbc")]
pub mod cbc;
#[cfg(feature = "cfb")]
pub mod cfb;
#[cfg(feature = "ctr")]
pub mod ctr;
pub(crate) mod driver;
mod mode_type;
#[cfg(feature = "xts")]
pub mod xts;

use super::{blocks, keystream, traits};
