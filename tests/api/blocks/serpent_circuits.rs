//! Serpent's circuits, in Rust and in assembly, against its S-boxes.

#[rustfmt::skip]
#[path = "../../../src/block/serpent/circuits.rs"]
mod circuits;
#[path = "../../../examples/serpent_circuits/sboxes.rs"]
mod sboxes;

use std::collections::HashMap;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// What the circuits use of the library's trait.
trait Word: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self> {}
impl Word for u16 {}

/// Each bit of the input, on all 16 inputs.
const INPUTS: [u16; 4] = [0xaaaa, 0xcccc, 0xf0f0, 0xff00];

#[test]
fn rust_circuits_equal_their_sboxes() {
    use circuits::*;
    let circuits = [
        [sbox_0, inverse_sbox_0],
        [sbox_1, inverse_sbox_1],
        [sbox_2, inverse_sbox_2],
        [sbox_3, inverse_sbox_3],
        [sbox_4, inverse_sbox_4],
        [sbox_5, inverse_sbox_5],
        [sbox_6, inverse_sbox_6],
        [sbox_7, inverse_sbox_7],
    ];
    for (circuit, (name, outputs)) in circuits.as_flattened().iter().zip(sboxes::targets()) {
        assert_eq!(circuit(INPUTS), outputs, "{name}");
    }
}

/// Interprets one macro of a listing, so that `vpternlog` circuits are checked on every CPU.
fn interpret(listing: &str, name: &str) -> [u16; 4] {
    const ARGUMENTS: [&str; 4] = ["\\a", "\\b", "\\c", "\\d"];
    let body = listing.lines().skip_while(|line| !line.starts_with(&format!(".macro {name} "))).skip(1);
    let mut registers: HashMap<_, _> = ARGUMENTS.into_iter().zip(INPUTS).collect();
    for line in body.take_while(|line| *line != ".endm") {
        let words: Vec<_> = line.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let value = match words[..] {
            ["vmove", a, _] => registers[a],
            ["vxor", a, b, _] => registers[a] ^ registers[b],
            ["vand", a, b, _] => registers[a] & registers[b],
            ["vor", a, b, _] => registers[a] | registers[b],
            ["vandn", a, b, _] => registers[a] & !registers[b],
            ["vpternlogd", table, c, b, a] => {
                let table = u16::from_str_radix(&table[3..], 16).unwrap();
                let index = |x: u16| [a, b, c].iter().fold(0, |index, name| 2 * index + (registers[name] >> x & 1));
                (0..16).map(|x| (table >> index(x) & 1) << x).sum()
            }
            _ => panic!("unknown instruction: {line}"),
        };
        registers.insert(words[words.len() - 1], value);
    }
    ARGUMENTS.map(|name| registers[name])
}

#[test]
fn assembly_circuits_equal_their_sboxes() {
    for (name, outputs) in sboxes::targets() {
        assert_eq!(
            interpret(include_str!("../../../asm/serpent/binary_circuits.inc"), &format!("binary_{name}")),
            outputs
        );
        assert_eq!(
            interpret(include_str!("../../../asm/serpent/ternary_circuits.inc"), &format!("ternary_{name}")),
            outputs
        );
    }
}
