//! What each kernel costs on this CPU, from the files in `costs/`.

use crate::cpu::{Identity, Vendor};
use core::ops::RangeInclusive;

/// Core cycles. A call with `n` batches takes `fixed + n * batch`.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub fixed: u32,
    pub batch: u32,
}

/// A kernel's fixed and per-batch cost in each of the `CLASSES`, or zeros, and last its generic cost.
pub(super) type ByClass = [[u32; 2]; CLASSES.len() + 1];

/// An algorithm's kernels, by name.
pub(crate) type Listing = &'static [(&'static str, ByClass)];

struct Models {
    vendor: Vendor,
    family: u16,
    models: RangeInclusive<u8>,
}

// `CLASSES` has the CPUs of each file, the most specific first. The rest is a `Listing` for each algorithm.
include!(concat!(env!("OUT_DIR"), "/costs.rs"));

/// Fails the build if the kernel has no cost.
pub(super) const fn listed(mut listing: Listing, kernel: &str) -> ByClass {
    while let [(name, costs), rest @ ..] = listing {
        if name.as_bytes().eq_ignore_ascii_case(kernel.as_bytes()) {
            return *costs;
        }
        listing = rest;
    }
    panic!("add this kernel to costs/generic.txt");
}

/// From the first class that covers `cpu` and has a cost for the kernel.
pub(super) fn on(cpu: Identity, costs: &ByClass, uses_zmm: bool) -> Cost {
    let covers = |set: &Models| (set.vendor, set.family) == (cpu.vendor, cpu.family) && set.models.contains(&cpu.model);
    let mut class = 0;
    while class < CLASSES.len() && !(costs[class][1] > 0 && CLASSES[class].iter().any(covers)) {
        class += 1;
    }
    let percent = 100 + if uses_zmm { cpu.zmm_surcharge() } else { 0 };
    let [fixed, batch] = costs[class];
    Cost { fixed: fixed * percent / 100, batch: batch * percent / 100 }
}
