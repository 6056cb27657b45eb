//! GCM and OCB on every kernel, whole and in pieces.

mod agreement;
mod erased;
mod refusals;
mod selection;
mod vectors;
