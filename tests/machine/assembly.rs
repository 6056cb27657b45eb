//! Which kernels are written in assembly, and the symbols and files that their names lead to.

#![cfg_attr(windows, allow(dead_code, reason = "only the checks of unwinding run there"))]

use crate::common::algorithms::Algorithm;
use widecipher::Kernel;

/// How every assembly symbol of this build starts.
pub const SYMBOL_PREFIX: &str = env!("WIDECIPHER_SYMBOL_PREFIX");

pub struct AssemblyKernel {
    pub kernel: Kernel,
    /// The name of its function after the prefix, or how the names of its functions start.
    pub stem: String,
    /// Its source, from the crate's root.
    pub file: String,
}

impl AssemblyKernel {
    /// `None` for a kernel that is written in Rust.
    pub fn new(algorithm: Algorithm, kernel: Kernel) -> Option<Self> {
        let technique = match kernel.name().split('-').collect::<Vec<_>>()[..] {
            ["portable"] | ["scalar", _, _] | [_, "circuit" | "scan", _] => return None,
            [_, technique, _] => technique,
            _ => panic!("{} is not <instruction set>-<technique>-<width>", kernel.name()),
        };
        Some(Self {
            kernel,
            stem: format!("{}_{}", algorithm.symbol_stem, kernel.name().replace('-', "_")),
            file: format!("asm/{}/{technique}.S", algorithm.asm_folder),
        })
    }

    /// Whether `name`, which lacks the prefix, is the stem alone or with an operation after it.
    pub fn owns(&self, name: &str) -> bool {
        name.strip_prefix(&self.stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
    }
}

/// Every assembly kernel once, whether or not this CPU runs it.
pub fn assembly_kernels() -> Vec<AssemblyKernel> {
    let mut kernels = Vec::new();
    for (algorithm, of_algorithm) in crate::common::every_algorithm() {
        kernels.extend(of_algorithm.into_iter().filter_map(|kernel| AssemblyKernel::new(algorithm, kernel)));
    }
    kernels.sort_by(|a, b| a.stem.cmp(&b.stem));
    kernels.dedup_by(|a, b| a.stem == b.stem && a.kernel == b.kernel);
    kernels
}
