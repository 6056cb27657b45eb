//! The saved form of a report. Every later release must go on reading each version.

use serde::{Deserialize, Serialize};

/// Version 2 added `from_new`, `stock_modes` and `cliffs`.
pub const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub version: u32,
    pub cpu: String,
    /// What "cycles" are in this report: `core cycles`, `TSC ticks` or `nanoseconds`.
    pub unit: String,
    /// Instances that are pinned to a kernel.
    pub kernels: Vec<Curve>,
    /// What `new` gives, for each algorithm.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub from_new: Vec<Curve>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stock_modes: Vec<StockMode>,
    /// `None` if no sweep was made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cliffs: Option<Vec<Cliff>>,
    pub claims: Vec<Claim>,
    pub instructions: Vec<Timing>,
}

#[derive(Serialize, Deserialize)]
pub struct Curve {
    pub algorithm: String,
    /// The kernel for long input.
    pub kernel: String,
    /// Whether that is also the kernel of `new`.
    pub is_default: bool,
    /// The slope of the regression line.
    pub cycles_per_byte: f64,
    /// Each length in bytes, from zero, with its cycles, set-up included.
    pub points: Vec<(usize, f64)>,
}

/// One mode on one length, three ways. The times are per byte.
#[derive(Serialize, Deserialize)]
pub struct StockMode {
    pub algorithm: String,
    pub mode: String,
    pub bytes: usize,
    /// Our cipher in our mode.
    pub own_mode: f64,
    /// Our cipher in the stock mode crate.
    pub stock_mode: f64,
    /// RustCrypto's cipher in the stock mode crate.
    pub rustcrypto: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Claim {
    pub paper: String,
    pub claim: String,
    pub paper_ratio: Option<f64>,
    pub paper_cpu: String,
    /// `None` if this machine lacks something that it needs.
    pub ratio: Option<f64>,
}

/// At `length` bytes, `new` took `ratio` times as long as `rival` did at `rival_length`.
#[derive(Serialize, Deserialize)]
pub struct Cliff {
    pub algorithm: String,
    pub length: usize,
    /// A kernel, or `new`.
    pub rival: String,
    pub rival_length: usize,
    pub ratio: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Timing {
    pub instruction: String,
    pub latency: f64,
    /// Cycles for each of many independent ones.
    pub throughput: f64,
}

impl Report {
    pub fn parse(json: &str) -> anyhow::Result<Self> {
        super::saved::parse(json, VERSION)
    }

    /// The pinned curves of each algorithm.
    pub fn algorithms(&self) -> impl Iterator<Item = &[Curve]> {
        self.kernels.chunk_by(|a, b| a.algorithm == b.algorithm)
    }

    pub fn curve_of_new(&self, algorithm: &str) -> Option<&Curve> {
        self.from_new.iter().find(|curve| curve.algorithm == algorithm)
    }
}
