//! The modes. Each says what it does around one block, and `driver` runs that on any cipher.

#[cfg(feature = "cbc")]
pub mod cbc;
#[cfg(any(feature = "ccm", feature = "cipher04-cmac", feature = "cipher05-cmac"))]
pub(crate) mod cbc_mac;
#[cfg(feature = "cfb")]
pub mod cfb;
#[cfg(feature = "ctr")]
pub mod ctr;
pub(crate) mod driver;
mod mode_type;
#[cfg(feature = "xts")]
pub mod xts;

use super::{blocks, keystream, traits};
