//! Runs every algorithm, kernel and mode, and prints a checksum of each output.
//!
//! `.ci/transcript.sh` holds what an unusual build prints against an ordinary build's reference.

#[path = "../../../../../tests/common/algorithms.rs"]
mod algorithms;
mod backends;
mod block;
#[cfg(windows)]
mod flow_guard;
mod hash;
mod plan;
mod stream;

use plan::{Plan, Scale};

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (scale, is_reference) = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [scale] => (scale, false),
        [scale, "reference"] => (scale, true),
        _ => panic!("usage: transcript brief|brief-modes|full [reference]"),
    };
    let scale = match scale {
        "brief" => Scale::Brief,
        "brief-modes" => Scale::BriefModes,
        "full" => Scale::Full,
        other => panic!("unknown scale {other}"),
    };
    let plan = Plan::new(scale, is_reference);

    #[cfg(windows)]
    flow_guard::assert_active();
    block::run(plan);
    stream::run(plan);
    hash::run(plan);
}
