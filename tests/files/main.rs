//! The checkout's own files, and the code that reads them. These say the same on every CPU.

mod algorithm_list;
mod assembly_text;
#[path = "../common/mod.rs"]
mod common;
mod cost_files;
mod peer_tables;
mod saved_reports;

// The benchmarks' modules name each other from the root of their program.
#[path = "../../benches/peers/comparison.rs"]
mod comparison;
#[path = "../../benches/report/format.rs"]
mod format;
#[path = "../../benches/report/render.rs"]
mod render;
#[path = "../../benches/common/saved.rs"]
mod saved;
#[path = "../../benches/peers/table.rs"]
mod table;
