//! The AEADs on every kernel. `agreement`, `refusals` and `vectors` have the checks that suit any, and GCM's and OCB's.

mod agreement;
mod ccm;
mod erased;
mod refusals;
mod selection;
mod vectors;
