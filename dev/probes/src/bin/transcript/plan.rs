//! Which kernels run, and how a case is recorded.

use crate::algorithms::{Entry, Role, entries};
use widecipher::cipher::InOutBuf;

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    /// The least that reaches all the Rust, since Miri is slow.
    Brief,
    /// Only the part of `Brief` that runs the modes.
    BriefModes,
    Full,
}

/// The modes are the same code for every cipher, so the brief scales take a quick one of each block size.
const CIPHERS_FOR_MODES: [&str; 2] = ["blowfish", "camellia256"];

#[derive(Clone, Copy)]
pub struct Plan {
    pub scale: Scale,
    /// The best kernel does every kernel's cases, so that a comparison is one across kernels too.
    is_reference: bool,
}

/// One type with one choice of kernel.
pub struct Subject {
    pub scale: Scale,
    pub id: &'static str,
    /// The kernel whose cases these are, or `default`.
    pub label: &'static str,
    pub width: usize,
    /// The kernel that runs them. `None` leaves the choice to `new`.
    pub pinned: Option<&'static str>,
}

impl Plan {
    pub fn new(scale: Scale, is_reference: bool) -> Self {
        let entries = entries();
        assert!(CIPHERS_FOR_MODES.iter().all(|id| entries.iter().any(|row| row.id == *id && row.role == Role::Lead)));
        Self { scale, is_reference }
    }

    pub fn subjects(self, entry: Entry) -> Vec<Subject> {
        self.subjects_of(entry.id, (entry.kernels)().into_iter())
    }

    pub fn subjects_of(self, id: &'static str, kernels: impl Iterator<Item = widecipher::Kernel>) -> Vec<Subject> {
        let kernels: Vec<_> = kernels.filter(|kernel| kernel.is_supported()).collect();
        let subject = |label, width, pinned| Subject { scale: self.scale, id, label, width, pinned };
        let mut subjects = Vec::new();
        if self.scale == Scale::Full {
            subjects.push(subject("default", kernels[0].width(), None));
        }
        for kernel in &kernels {
            let runner = if self.is_reference { &kernels[0] } else { kernel };
            subjects.push(subject(kernel.name(), kernel.width(), Some(runner.name())));
        }
        subjects.retain(|subject| self.scale != Scale::BriefModes || subject.runs_modes());
        // These would take Miri minutes. CAST5 runs the others' scan, and Twofish has the unsafe code of the bit-slicing.
        let is_too_slow = |subject: &Subject| {
            (["blowfish", "cast6"].iter().any(|id| subject.id.starts_with(id)) && subject.label.contains("scan"))
                || (["cast", "kuznyechik", "streebog"].iter().any(|id| subject.id.starts_with(id))
                    && subject.label.contains("bitsliced"))
        };
        subjects.retain(|subject| self.scale == Scale::Full || !is_too_slow(subject));
        subjects
    }
}

impl Subject {
    /// Unoptimised, the scans and circuits take thousands of instructions for a byte, and they fuse only CBC encryption.
    /// So it is with the bit-sliced Twofish and CAST, whose tails go to those.
    pub fn runs_modes(&self) -> bool {
        match self.scale {
            Scale::Full if self.label == "scalar-bitsliced-64" => {
                !["twofish", "cast"].iter().any(|id| self.id.starts_with(id))
            }
            Scale::Full => !self.label.contains("scan") && self.label != "scalar-circuit-1",
            _ => self.label == "portable" && CIPHERS_FOR_MODES.contains(&self.id),
        }
    }

    /// Records `work` in place and then apart.
    pub fn case(&self, name: &str, length: usize, work: &dyn Fn(InOutBuf<'_, '_, u8>)) {
        self.case_in_place(name, length, &|data| work(data.into()));
        self.case_apart(name, length, work);
    }

    pub fn case_in_place(&self, name: &str, length: usize, work: &dyn Fn(&mut [u8])) {
        let mut data = sample(length);
        work(&mut data);
        self.record(name, "in place", &data);
    }

    pub fn case_apart(&self, name: &str, length: usize, work: &dyn Fn(InOutBuf<'_, '_, u8>)) {
        let mut output = vec![0; length];
        work(InOutBuf::new(&sample(length), &mut output).unwrap());
        self.record(name, "apart", &output);
    }

    /// Printing branches on the checksum, which makes MemorySanitizer look at every byte.
    pub fn record(&self, name: &str, manner: &str, output: &[u8]) {
        println!("{} {} {name}, {manner}, {} bytes: {:016x}", self.id, self.label, output.len(), fnv1a(output));
    }
}

/// Bytes in which no block repeats. The allocation is exact, so that Miri sees an overrun.
pub fn sample(length: usize) -> Box<[u8]> {
    let (mut bytes, mut index) = (vec![0; length].into_boxed_slice(), 0);
    // Here and below, iterators would take Miri several times as long.
    while index < length {
        bytes[index] = (index * 37 + index / 251) as u8;
        index += 1;
    }
    bytes
}

fn fnv1a(mut bytes: &[u8]) -> u64 {
    let mut sum = 0xcbf2_9ce4_8422_2325_u64;
    while let [byte, rest @ ..] = bytes {
        (sum, bytes) = ((sum ^ *byte as u64).wrapping_mul(0x100_0000_01b3), rest);
    }
    sum
}
