//! Writes a circuit as Rust, or as an assembly macro with registers allocated.

use crate::search::{AND, AND_NOT, Circuit, OR, XOR};
use fastrand::Rng;

pub fn rust(name: &str, circuit: &Circuit) -> String {
    let signal = |index: usize| if index < 4 { format!("x{index}") } else { format!("t{}", index - 4) };
    let gates: Vec<_> = (circuit.gates.iter().enumerate())
        .map(|(index, gate)| {
            let operator = match gate.table {
                AND => "& ",
                OR => "| ",
                XOR => "^ ",
                _ => "& !",
            };
            format!("let t{index} = {} {operator}{};", signal(gate.operands[0]), signal(gate.operands[1]))
        })
        .collect();
    let body: String = gates.chunks(5).map(|line| format!("    {}\n", line.join(" "))).collect();
    let outputs = circuit.outputs.map(signal).join(", ");
    format!(
        "\n#[cfg_attr(optimised, inline(always))]\n\
         pub(crate) fn {name}<W: Word>([x0, x1, x2, x3]: [W; 4]) -> [W; 4] {{\n{body}    [{outputs}]\n}}\n"
    )
}

/// The inputs arrive in the first four, and the outputs leave there.
const REGISTERS: [&str; 8] = ["\\a", "\\b", "\\c", "\\d", "T0", "T1", "T2", "T3"];

/// One random allocation. Returns the instructions, and how many copies two-operand forms would add to them.
fn allocate(circuit: &Circuit, is_ternary: bool, rng: &mut Rng) -> Option<(Vec<String>, usize)> {
    let mut holds: [Option<usize>; 8] = std::array::from_fn(|register| (register < 4).then_some(register));
    let (mut lines, mut copies) = (Vec::new(), 0);
    let copy = |from: usize, to: usize| format!("vmove   {}, {}", REGISTERS[from], REGISTERS[to]);
    for (index, gate) in circuit.gates.iter().enumerate() {
        let is_needed_later = |signal: usize| {
            circuit.outputs.contains(&signal)
                || circuit.gates[index + 1..].iter().any(|gate| gate.operands.contains(&signal))
        };
        let mut sources = gate.operands.map(|signal| holds.iter().position(|held| *held == Some(signal)).unwrap());
        // `pandn` overwrites the operand that it inverts.
        let is_allowed = |register: usize| is_ternary || gate.table != AND_NOT || register != sources[0];
        let free: Vec<_> = (0..8).filter(|&r| is_allowed(r) && !holds[r].is_some_and(is_needed_later)).collect();
        let home = circuit.outputs.iter().position(|&output| output == index + 4).filter(|home| free.contains(home));
        let in_place =
            rng.choice(free.iter().copied().filter(|register| sources.contains(register)).collect::<Vec<_>>());
        let target = home.or(in_place.filter(|_| rng.u8(..8) > 0)).or(rng.choice(free))?;
        holds[target] = Some(index + 4);

        if is_ternary {
            let mut table = gate.table;
            match sources.iter().position(|&source| source == target) {
                Some(operand) => {
                    let swapped = |i: u8| if (i >> 2 ^ i >> (2 - operand)) & 1 == 1 { i ^ 4 ^ 4 >> operand } else { i };
                    table = (0..8).fold(0, |new, i| new | (gate.table >> swapped(i) & 1) << i);
                    sources.swap(0, operand);
                }
                None => lines.push(copy(sources[0], target)),
            }
            let [b, c, target] = [sources[1], sources[2], target].map(|register| REGISTERS[register]);
            lines.push(format!("vpternlogd ${table:#04x}, {c}, {b}, {target}"));
        } else {
            copies += usize::from(!sources.contains(&target));
            let mnemonic = [(AND, "vand"), (OR, "vor"), (XOR, "vxor"), (AND_NOT, "vandn")];
            let mnemonic = mnemonic.into_iter().find(|(table, _)| *table == gate.table)?.1;
            lines.push(format!(
                "{mnemonic:7} {}, {}, {}",
                REGISTERS[sources[0]], REGISTERS[sources[1]], REGISTERS[target]
            ));
        }
    }
    let is_misplaced = |holds: &[Option<usize>; 8], home: usize| holds[home] != Some(circuit.outputs[home]);
    while (0..4).any(|home| is_misplaced(&holds, home)) {
        let is_vacant = |home: usize| !holds[home].is_some_and(|signal| circuit.outputs.contains(&signal));
        let home = (0..4).find(|&home| is_vacant(home))?;
        let from = holds.iter().position(|held| *held == Some(circuit.outputs[home]))?;
        lines.push(copy(from, home));
        holds[home] = holds[from].take();
    }
    Some((lines, copies))
}

/// The comment above a macro: what it computes, and which scratch registers its `lines` write.
fn comment(name: &str, lines: &[String]) -> String {
    let (_, number) = name.rsplit_once('_').expect("a name ends in its S-box's number");
    let function = format!("S{number}(x) ^ S{number}(0)");
    let function = if name.contains("inverse") { format!("The inverse of {function}") } else { function };
    let is_written = |register: &&str| lines.iter().any(|line| line.ends_with(register));
    let scratch: Vec<_> = REGISTERS[4..].iter().copied().filter(is_written).collect();
    let clobbered = match scratch.split_last() {
        None => "nothing".to_string(),
        Some((only, [])) => only.to_string(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    };
    format!("// {function}, on a to d in place. Clobbers {clobbered}.")
}

pub fn assembly(name: &str, circuit: &Circuit, is_ternary: bool, rng: &mut Rng) -> String {
    let allocations = (0..20_000).filter_map(|_| allocate(&circuit.shuffled(rng), is_ternary, rng));
    let (lines, _) = allocations.min_by_key(|(lines, copies)| (lines.len(), *copies)).expect("eight registers suffice");
    format!("\n{}\n.macro {name} a, b, c, d\n    {}\n.endm\n", comment(name, &lines), lines.join("\n    "))
}
