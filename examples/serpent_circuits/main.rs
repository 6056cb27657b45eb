//! Searches for Serpent's S-box circuits and rewrites the three files that hold them.
//!
//! `cargo run --release --example serpent_circuits`, from the root of the repository. The search is seeded.
//!
//! Each circuit computes S(x) ^ S(0), or the inverse of that, and so needs no NOT. The key schedule makes up for it.

mod listing;
mod sboxes;
mod search;

use fastrand::Rng;
use search::{Circuit, Gates, Truth};

const MOVES: u32 = 1_200_000;

/// `depth_weight` is the price of a level of gates, in gates.
fn listings(kind: Gates, depth_weight: f64, write: impl Fn(&str, &Circuit, &mut Rng) -> String) -> String {
    let cost = |circuit: &Circuit| circuit.gates.len() as f64 + depth_weight * circuit.depth() as f64;
    let list = |(name, outputs): (String, [Truth; 4])| {
        let mut rng = Rng::with_seed(1);
        let circuit = search::search(outputs, kind, MOVES, cost, &mut rng);
        println!("{name}: {} gates, depth {}", circuit.gates.len(), circuit.depth());
        write(&name, &circuit, &mut rng)
    };
    sboxes::targets().map(list).collect()
}

fn main() -> std::io::Result<()> {
    let origin = "Written by `examples/serpent_circuits`. Each computes S(x) ^ S(0), or the inverse of that.";
    let shallow = listings(Gates::Binary, 1.5, |name, circuit, _| listing::rust(name, circuit));
    std::fs::write(
        "src/block/serpent/circuits.rs",
        format!(
            "//! Shallow S-box circuits, for the kernels in Rust.\n//!\n//! {origin}\n\nuse super::Word;\n{shallow}"
        ),
    )?;
    for (file, kind, title) in
        [("binary", Gates::Binary, "two-input gates"), ("ternary", Gates::Ternary, "`vpternlog`")]
    {
        let write = |name: &str, circuit: &Circuit, rng: &mut Rng| {
            listing::assembly(&format!("{file}_{name}"), circuit, kind == Gates::Ternary, rng)
        };
        let header = format!(
            "// S-box circuits of {title}, on bit planes from the lowest. The including file names T0 to T3.\n\
             // {origin}\n"
        );
        std::fs::write(format!("asm/serpent/{file}_circuits.inc"), header + &listings(kind, 0.1, write))?;
    }
    Ok(())
}
