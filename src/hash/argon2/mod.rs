//! Argon2.

mod ends;
mod portable;
mod segment;

cfg_if::cfg_if! {
    if #[cfg(x86_64_kernels)] {
        mod x86_64;
        use x86_64::ROWS;
    } else {
        static ROWS: &[crate::engine::argon2::Argon2Row] = &[portable::ROW];
    }
}

use crate::cpu::without_residue;
use crate::engine::argon2::{Argon2Functions, Argon2Kernels, Block};
use crate::kernel::{Error, Kernel, Selection, kernel_table};
use crate::util::wipe;
use core::fmt;
use core::ops::ControlFlow;
use segment::Quarter;

struct Argon2Algorithm;

kernel_table!(algorithm: Argon2Algorithm, functions: Argon2Functions, rows: ROWS, costs: ARGON2);

#[allow(unsafe_code)]
// SAFETY: each row names its kernel's features.
unsafe impl Argon2Kernels for Argon2Algorithm {}

/// The blocks start at a cache line, wherever the memory does.
const ALIGNMENT: usize = 64;

/// How [`Argon2`] chooses the blocks that it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argon2Variant {
    /// Argon2d: by the password.
    D = 0,
    /// Argon2i: by the costs alone.
    I = 1,
    /// Argon2id, which RFC 9106 recommends: as Argon2i for half a pass, and then as Argon2d.
    Id = 2,
}

/// Argon2 (RFC 9106, version 1.3), in memory that the caller provides. It is quickest in huge pages.
///
/// **Is it constant-time?** Argon2i is. By design, the addresses that Argon2d and Argon2id read depend on the password.
///
/// The feature `zeroize` wipes the memory afterwards. Without it, that holds a quick test of the password.
///
/// ```
/// use widecipher::hash::{Argon2, Argon2Variant};
///
/// let argon2 = Argon2::new(Argon2Variant::Id, 19 << 10, 2, 1)?;
/// let (mut memory, mut key) = (vec![0; argon2.memory_bytes() as usize], [0; 32]);
/// argon2.derive(b"password", b"sixteen byte salt", &mut memory, &mut key)?;
/// # Ok::<(), widecipher::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Argon2<'a> {
    variant: Argon2Variant,
    kibibytes: u32,
    passes: u32,
    lanes: u32,
    segment_length: u32,
    secret: &'a [u8],
    associated_data: &'a [u8],
    on_progress: &'a (dyn Fn(u64) -> ControlFlow<()> + Sync),
    selection: Selection<Argon2Algorithm>,
}

/// Runs some work on each segment of a quarter, with its lane, until that breaks.
type EachSegment = fn(&mut [Block], usize, &(dyn Fn(usize, &mut [Block]) -> ControlFlow<()> + Sync)) -> ControlFlow<()>;

/// It is wiped however the derivation ends.
struct Memory<'a> {
    blocks: &'a mut [Block],
    /// Wiping the blocks after these would only make the system find pages for them.
    touched: usize,
    segment_length: usize,
    each_segment: EachSegment,
}

impl Drop for Memory<'_> {
    fn drop(&mut self) {
        let _ = (self.each_segment)(&mut self.blocks[..self.touched], self.segment_length, &|_, segment| {
            wipe(segment.as_flattened_mut());
            ControlFlow::Continue(())
        });
    }
}

fn require(holds: bool, need: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Argon2Input(need)) }
}

impl<'a> Argon2<'a> {
    /// With the costs *m*, *t* and *p*. Fails unless there is a pass, from 1 to 2^24 − 1 lanes, and 8 KiB for each.
    pub fn new(variant: Argon2Variant, kibibytes: u32, passes: u32, lanes: u32) -> Result<Self, Error> {
        require(passes > 0, "at least one pass")?;
        require((1..1 << 24).contains(&lanes), "from 1 to 2^24 - 1 lanes")?;
        require(kibibytes >= 8 * lanes, "at least 8 KiB for each lane")?;
        Ok(Self {
            variant,
            kibibytes,
            passes,
            lanes,
            segment_length: kibibytes / (4 * lanes),
            secret: &[],
            associated_data: &[],
            on_progress: &|_| ControlFlow::Continue(()),
            selection: Selection::by_default(),
        })
    }

    /// Every kernel built for this target, whether or not this CPU can run it. The first is the one that `new` takes.
    pub fn kernels() -> impl Iterator<Item = Kernel> {
        Selection::<Argon2Algorithm>::by_default().kernels()
    }

    /// Uses the named kernel. Fails on an unknown name or a missing CPU feature.
    pub fn with_kernel(self, name: &str) -> Result<Self, Error> {
        Ok(Self { selection: Selection::alone(name)?, ..self })
    }

    /// Adds the optional secret value, *K*.
    pub fn secret(self, secret: &'a [u8]) -> Self {
        Self { secret, ..self }
    }

    /// Adds the optional associated data, *X*.
    pub fn associated_data(self, associated_data: &'a [u8]) -> Self {
        Self { associated_data, ..self }
    }

    /// Has each thread call `report` at least every few milliseconds, with its share of the [`work`](Self::work) since
    /// it last did. If that breaks, the derivation fails with [`Error::Cancelled`].
    pub fn on_progress(self, report: &'a (dyn Fn(u64) -> ControlFlow<()> + Sync)) -> Self {
        Self { on_progress: report, ..self }
    }

    /// How many blocks of 1 KiB a derivation writes.
    pub fn work(&self) -> u64 {
        self.blocks() as u64 * u64::from(self.passes)
    }

    /// How much memory a derivation needs. It may hold anything, and have any alignment.
    pub fn memory_bytes(&self) -> u64 {
        self.blocks() as u64 * size_of::<Block>() as u64 + ALIGNMENT as u64
    }

    /// Fills `output`, on this thread.
    ///
    /// Fails, leaving it alone, if it has under 4 bytes, the salt under 8, or the memory too few. No input or output
    /// may reach 4 GiB.
    pub fn derive(&self, password: &[u8], salt: &[u8], memory: &mut [u8], output: &mut [u8]) -> Result<(), Error> {
        self.derive_by(password, salt, memory, output, |quarter, length, work| {
            quarter.chunks_mut(length).enumerate().try_for_each(|(lane, segment)| work(lane, segment))
        })
    }

    /// `derive` with the lanes on several threads. It needs the feature `rayon`.
    #[cfg(feature = "rayon")]
    pub fn par_derive(&self, password: &[u8], salt: &[u8], memory: &mut [u8], output: &mut [u8]) -> Result<(), Error> {
        use rayon::prelude::*;
        self.derive_by(password, salt, memory, output, |quarter, length, work| {
            quarter.par_chunks_mut(length).enumerate().try_for_each(|(lane, segment)| work(lane, segment))
        })
    }

    fn derive_by(
        &self,
        password: &[u8],
        salt: &[u8],
        memory: &mut [u8],
        output: &mut [u8],
        each_segment: EachSegment,
    ) -> Result<(), Error> {
        require(output.len() >= 4, "an output of at least 4 bytes")?;
        require(salt.len() >= 8, "a salt of at least 8 bytes")?;
        let all = [password, salt, self.secret, self.associated_data, output];
        require(all.iter().all(|bytes| u32::try_from(bytes.len()).is_ok()), "inputs and an output of under 4 GiB")?;
        require(memory.len() as u64 >= self.memory_bytes(), "as much memory as `memory_bytes` says")?;
        let start = memory.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        let blocks = &mut memory[start..].as_chunks_mut().0[..self.blocks()];
        let (length, quarter_length) = (self.segment_length(), self.blocks() / 4);
        let mut memory = Memory { blocks, touched: quarter_length, segment_length: length, each_segment };

        without_residue::<{ 2 << 10 }>(|| {
            self.seed(password, salt, output.len(), &mut memory.blocks[..quarter_length])
        });
        for (pass, number) in (0..self.passes).flat_map(|pass| (0..4).map(move |number| (pass, number))) {
            memory.touched = memory.touched.max((number + 1) * quarter_length);
            let (before, rest) = memory.blocks.split_at_mut(number * quarter_length);
            let (own, after) = rest.split_at_mut(quarter_length);
            let quarter = Quarter { argon2: self, pass, number, others: [before, after] };
            let flow = each_segment(own, length, &|lane, segment| {
                let mut flow = ControlFlow::Continue(());
                without_residue::<{ 9 << 10 }>(|| flow = quarter.fill(lane, segment));
                flow
            });
            flow.continue_value().ok_or(Error::Cancelled)?;
        }
        without_residue::<{ 3 << 10 }>(|| self.write_output(&memory.blocks[3 * quarter_length..], output));
        Ok(())
    }

    fn segment_length(&self) -> usize {
        self.segment_length as usize
    }

    fn blocks(&self) -> usize {
        4 * self.lanes as usize * self.segment_length()
    }

    fn report(&self, blocks: usize) -> ControlFlow<()> {
        (self.on_progress)(blocks as u64)
    }
}

impl fmt::Debug for Argon2<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Argon2")
            .field("variant", &self.variant)
            .field("kibibytes", &self.kibibytes)
            .field("passes", &self.passes)
            .field("lanes", &self.lanes)
            .finish_non_exhaustive()
    }
}
