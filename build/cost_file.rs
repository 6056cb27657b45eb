//! The format of the files in `costs/`, which `docs/tuning.md` describes.

use std::ops::RangeInclusive;

/// With this, the sums by which kernels are chosen still fit 32 bits.
const MAX_CYCLES: u32 = 1_000_000;

/// Some models of one family.
#[derive(Debug, PartialEq)]
pub struct Cpus {
    /// A variant of the library's `Vendor`.
    pub vendor: &'static str,
    pub family: u16,
    pub models: RangeInclusive<u8>,
}

#[derive(Debug, PartialEq)]
pub struct Cost {
    pub algorithm: String,
    pub kernel: String,
    pub fixed: u32,
    pub batch: u32,
}

#[derive(Debug, Default, PartialEq)]
pub struct CostFile {
    pub cpus: Vec<Cpus>,
    pub costs: Vec<Cost>,
}

impl CostFile {
    /// The error names the line.
    pub fn parse(text: &str) -> Result<Self, String> {
        let lines = (1..).zip(text.lines());
        // An editor may show a control character as a line's end, which would hide the next costs in a comment.
        let is_stray = |c: &char| (c.is_control() && *c != '\t') || *c == '\u{feff}';
        if let Some((number, stray)) = lines.clone().find_map(|(n, line)| Some((n, line.chars().find(is_stray)?))) {
            return Err(format!("line {number}: remove the invisible character {stray:?}"));
        }
        let lines = lines.map(|(number, line)| (number, line.split('#').next().unwrap_or_default().to_lowercase()));
        let mut lines = lines.filter(|(_, line)| !line.trim().is_empty());
        if !lines.next().is_some_and(|(_, line)| line.split_whitespace().eq(["format", "1"])) {
            return Err("it must start with `format 1`, the only format that this release reads".into());
        }
        let mut file = Self::default();
        for (number, line) in lines {
            file.add_line(&line).map_err(|error| format!("line {number}: {error}"))?;
        }
        if file.costs.is_empty() { Err("it has no costs".into()) } else { Ok(file) }
    }

    pub fn cost(&self, algorithm: &str, kernel: &str) -> Option<&Cost> {
        self.costs.iter().find(|cost| cost.algorithm == algorithm && cost.kernel == kernel)
    }

    fn add_line(&mut self, line: &str) -> Result<(), String> {
        match *line.split_whitespace().collect::<Vec<_>>() {
            ["cpu", vendor, family, models] => {
                let vendor = ["Amd", "Intel", "Arm", "Other"]
                    .into_iter()
                    .find(|known| known.eq_ignore_ascii_case(vendor))
                    .ok_or(format!("the vendor {vendor:?} is not amd, intel, arm or other"))?;
                let (first, last) = models.split_once('-').unwrap_or((models, models));
                let models = number(first, 0..=255)? as u8..=number(last, 0..=255)? as u8;
                if models.is_empty() {
                    return Err("the last model is below the first".into());
                }
                self.cpus.push(Cpus { vendor, family: number(family, 1..=270)? as u16, models });
            }
            [algorithm, kernel, fixed, batch, "measured" | "estimated"] => {
                if self.cost(algorithm, kernel).is_some() {
                    return Err(format!("{kernel:?} of {algorithm:?} has a cost already"));
                }
                let (fixed, batch) = (number(fixed, 0..=MAX_CYCLES)?, number(batch, 1..=MAX_CYCLES)?);
                self.costs.push(Cost { algorithm: algorithm.into(), kernel: kernel.into(), fixed, batch });
            }
            _ => {
                return Err(
                    "expected `cpu VENDOR FAMILY MODELS` or `ALGORITHM KERNEL FIXED BATCH measured|estimated`".into()
                );
            }
        }
        Ok(())
    }
}

fn number(word: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
    let number = word.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("{word:?} is not a whole number from {} to {}", range.start(), range.end()))
}
