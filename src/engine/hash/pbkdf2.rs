//! PBKDF2 over HMAC (RFC 8018). Each block of output is a chain of its own, and chains run side by side in lanes.

use super::chains::{Chain, blocks_in_a_round};
use super::{Compressor, Hash, Hasher, MAX_LANES};
use crate::cpu::without_residue;
use crate::kernel::{Error, Selection};
use core::fmt;
use core::ops::ControlFlow;

/// The most rounds between two reports of progress: a few milliseconds, against which changing lanes costs nothing.
const ROUNDS_AT_ONCE: u32 = 4096;

/// How deep the work goes on the stack. Unoptimised, it has many copies of Streebog's large state.
const FRAMES: usize = if cfg!(debug_assertions) { 20 << 10 } else { 12 << 10 };

/// One key for `pbkdf2_many` to derive.
///
/// ```
/// use widecipher::hash::{Pbkdf2Job, Sha512};
///
/// let (mut key, mut its_end) = ([0; 192], [0; 128]);
/// Sha512::pbkdf2_many(&mut [
///     Pbkdf2Job::new(b"password", b"salt", 1000, &mut key),
///     Pbkdf2Job::new(b"password", b"salt", 1000, &mut its_end).skipping_blocks(1),
/// ])?;
/// assert_eq!(key[64..], its_end);
/// # Ok::<(), widecipher::Error>(())
/// ```
pub struct Pbkdf2Job<'a> {
    password: &'a [u8],
    salt: &'a [u8],
    rounds: u32,
    skipped_blocks: u32,
    output: &'a mut [u8],
}

impl<'a> Pbkdf2Job<'a> {
    /// A job that fills `output`.
    #[inline]
    pub fn new(password: &'a [u8], salt: &'a [u8], rounds: u32, output: &'a mut [u8]) -> Self {
        Self { password, salt, rounds, skipped_blocks: 0, output }
    }

    /// Starts the output this many digests into the key, so that threads can share a long one.
    #[inline]
    #[must_use]
    pub fn skipping_blocks(self, count: u32) -> Self {
        Self { skipped_blocks: count, ..self }
    }
}

impl fmt::Debug for Pbkdf2Job<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Pbkdf2Job { .. }")
    }
}

/// Where a chain's result goes, and when.
#[derive(Clone, Copy, Default)]
struct Place {
    job: usize,
    block: u32,
    rounds_left: u32,
}

/// The cycles of one round of 1, 2 and more chains, as far as the lanes go.
pub(crate) fn pbkdf2_costs<H: Hash>(digest_size: usize) -> impl Iterator<Item = u32> {
    let blocks = blocks_in_a_round::<H>(digest_size);
    Selection::<H>::by_default().cycles().map(move |cycles| cycles * blocks)
}

/// With a `name`, only that kernel is used. `progress` gets the rounds of all chains that are done, and their total.
pub(crate) fn pbkdf2_many<H: Hash>(
    name: Option<&str>,
    initial: &H::State,
    digest_size: usize,
    jobs: &mut [Pbkdf2Job<'_>],
    progress: &mut dyn FnMut(u64, u64) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Error> {
    let mut total = 0_u64;
    for job in &*jobs {
        if job.rounds == 0 {
            return Err(Error::ZeroRounds);
        }
        let blocks = u32::try_from(job.output.len().div_ceil(digest_size)).ok();
        let blocks = blocks.filter(|blocks| blocks.checked_add(job.skipped_blocks).is_some());
        total = total.saturating_add(u64::from(blocks.ok_or(Error::DerivedKeyTooLong)?) * u64::from(job.rounds));
    }
    let selection = name.map_or(Ok(Selection::<H>::by_default()), Selection::alone)?;
    let mut flow = ControlFlow::Continue(());
    without_residue::<FRAMES>(|| {
        flow = derive(&Hasher::new(selection, initial), selection, digest_size, jobs, |done| progress(done, total));
    });
    if flow.is_break() {
        jobs.iter_mut().for_each(|job| job.output.fill(0));
    }
    Ok(flow)
}

/// Keeps a pool of chains full. The ladder shares it out afresh whenever one ends, so few never wait on a wide kernel.
fn derive<H: Hash>(
    fresh: &Hasher<H>,
    selection: Selection<H>,
    digest_size: usize,
    jobs: &mut [Pbkdf2Job<'_>],
    mut progress: impl FnMut(u64) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut chains = H::Lanes::<Chain<H::State>>::default();
    let (chains, mut places, mut count) = (chains.as_mut(), [Place::default(); MAX_LANES], 0);
    let (mut next, mut keyed, mut done) = (Place::default(), Chain::default(), 0);
    loop {
        while let Some(job) = jobs.get(next.job).filter(|_| count < chains.len()) {
            if next.block as usize == job.output.len().div_ceil(digest_size) {
                (next.job, next.block) = (next.job + 1, 0);
                continue;
            }
            if next.block == 0 {
                keyed.set_password(fresh, job.password, digest_size);
            }
            chains[count] = keyed;
            chains[count].first_round(fresh, job.salt, job.skipped_blocks + next.block + 1, digest_size);
            places[count] = Place { rounds_left: job.rounds - 1, ..next };
            (count, next.block, done) = (count + 1, next.block + 1, done + 1);
        }
        let Some(rounds) = places[..count].iter().map(|place| place.rounds_left.min(ROUNDS_AT_ONCE)).min() else {
            return ControlFlow::Continue(());
        };
        for share in selection.rungs().shares(count) {
            let compressor = Compressor::<H>::of(share.row);
            for batch in chains[share.start..][..share.count].chunks_mut(compressor.kernel().width()) {
                compressor.iterate(batch, rounds, digest_size);
            }
        }
        done += count as u64 * u64::from(rounds);
        for index in (0..count).rev() {
            let place = &mut places[index];
            place.rounds_left -= rounds;
            if place.rounds_left == 0 {
                chains[index]
                    .write_sum::<H>(&mut jobs[place.job].output[place.block as usize * digest_size..], digest_size);
                count -= 1;
                (chains[index], places[index]) = (chains[count], places[count]);
            }
        }
        progress(done)?;
    }
}
