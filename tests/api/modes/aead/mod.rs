//! The AEADs on every kernel. `agreement`, `refusals` and `vectors` have the checks that suit any, and GCM's and OCB's.

mod agreement;
mod ccm;
mod chacha20poly1305;
mod erased;
mod gcm_siv;
mod refusals;
mod selection;
mod vectors;
