//! Encrypted volumes.
