//! The modes. Each says what it does around one block, and `driver` runs that on any cipher.

pub mod cbc;
pub mod cfb;
pub mod ctr;
pub mod driver;
mod mode_type;
pub mod xts;

use super::{blocks, keystream, traits};
