//! Many messages in a kernel's lanes. A lane that finishes takes the next message, so unequal lengths keep them full.

use super::padding::{Padding, pad};
use super::{Compressor, Hash, MAX_LANES};
use crate::cpu::without_residue;
use crate::kernel::{Error, RUNGS, Selection};
use core::array::from_fn;
use core::ops::Range;

/// How far a message has come.
#[derive(Clone, Copy)]
struct Progress<Word> {
    message: usize,
    /// Bytes, of the message and then of its padding.
    done: usize,
    state: [Word; 8],
}

/// The messages that are in no lane.
struct Queue<H: Hash> {
    /// Those that a wider kernel began. No other starts while one of these waits, so they always fit.
    begun: [Option<Progress<H::Word>>; MAX_LANES],
    begun_count: usize,
    fresh: Range<usize>,
    /// The state in which the fresh ones start.
    initial: &'static [H::Word; 8],
}

impl<H: Hash> Queue<H> {
    fn len(&self) -> usize {
        self.begun_count + self.fresh.len()
    }

    #[inline(always)]
    fn pop_begun(&mut self) -> Option<Progress<H::Word>> {
        self.begun_count = self.begun_count.checked_sub(1)?;
        self.begun[self.begun_count]
    }

    fn push(&mut self, progress: Progress<H::Word>) {
        self.begun[self.begun_count] = Some(progress);
        self.begun_count += 1;
    }
}

/// One message in a lane: its whole blocks, then its padded end.
#[derive(Default)]
struct Lane<'a> {
    message: usize,
    body: &'a [u8],
    /// The bytes that are left of the two together.
    left: Range<usize>,
}

impl Lane<'_> {
    fn is_busy(&self) -> bool {
        !self.left.is_empty()
    }

    fn next_blocks<'a>(&'a self, padding: &'a Padding) -> &'a [u8] {
        match self.left.start.checked_sub(self.body.len()) {
            Some(start) => &padding[start..start + self.left.len()],
            None => &self.body[self.left.start..],
        }
    }
}

/// With a `name`, only that kernel is used. `digests` holds whole ones of `digest_size` bytes.
pub(crate) fn digest_many<H: Hash>(
    name: Option<&str>,
    initial: &'static [H::Word; 8],
    messages: &[&[u8]],
    digests: &mut [u8],
    digest_size: usize,
) -> Result<(), Error> {
    if messages.len().checked_mul(digest_size) != Some(digests.len()) {
        return Err(Error::DigestCount { messages: messages.len(), digests: digests.len() / digest_size });
    }
    let selection = name.map_or(Ok(Selection::<H>::by_default()), Selection::alone)?;
    without_residue::<{ 10 << 10 }>(|| {
        let mut queue = Queue { begun: [None; MAX_LANES], begun_count: 0, fresh: 0..messages.len(), initial };
        for rung in 0..RUNGS {
            let fewest = selection.rungs().break_even(rung);
            if queue.len() >= fewest {
                run_lanes(Compressor::new(selection, rung), fewest, &mut queue, messages, digests, digest_size);
            }
        }
    });
    Ok(())
}

/// Works through the queue until fewer than `fewest` messages are unfinished, and puts those back.
fn run_lanes<H: Hash>(
    compressor: Compressor<H>,
    fewest: usize,
    queue: &mut Queue<H>,
    messages: &[&[u8]],
    digests: &mut [u8],
    digest_size: usize,
) {
    let width = compressor.kernel().width();
    let mut lanes: [Lane<'_>; MAX_LANES] = Default::default();
    let lanes = &mut lanes[..width];
    let mut paddings = [[0; 256]; MAX_LANES];
    let mut states = [H::Word::default(); 8 * MAX_LANES];
    let states = &mut states[..8 * width];
    let state_of = |states: &[H::Word], lane: usize| from_fn(|word| states[word * width + lane]);
    loop {
        for (index, lane) in lanes.iter_mut().enumerate().filter(|(_, lane)| !lane.is_busy()) {
            let mut set_state =
                |state: &[H::Word; 8]| (0..8).for_each(|word| states[word * width + index] = state[word]);
            let (message, done) = if let Some(begun) = queue.pop_begun() {
                set_state(&begun.state);
                (begun.message, begun.done)
            } else if let Some(message) = queue.fresh.next() {
                set_state(queue.initial);
                (message, 0)
            } else {
                break;
            };
            let (body, tail) = messages[message].split_at(messages[message].len() / H::BLOCK * H::BLOCK);
            let end = pad::<H>(tail, (body.len() / H::BLOCK) as u64, &mut paddings[index]);
            *lane = Lane { message, body, left: done..body.len() + end };
        }
        if lanes.iter().filter(|lane| lane.is_busy()).count() + queue.len() < fewest {
            break;
        }

        let inputs = lanes.iter().zip(&paddings).filter(|(lane, _)| lane.is_busy());
        let shortest = inputs.map(|(lane, padding)| lane.next_blocks(padding)).min_by_key(|input| input.len());
        let shortest = shortest.expect("a lane is busy");
        // An idle lane repeats another's input.
        let input =
            |index: usize| if lanes[index].is_busy() { lanes[index].next_blocks(&paddings[index]) } else { shortest };
        let bytes = shortest.len();
        compressor.compress_lanes(states, input, bytes / H::BLOCK);
        for (index, lane) in lanes.iter_mut().enumerate().filter(|(_, lane)| lane.is_busy()) {
            lane.left.start += bytes;
            if !lane.is_busy() {
                H::write_digest(&state_of(states, index), &mut digests[lane.message * digest_size..][..digest_size]);
            }
        }
    }
    for (index, lane) in lanes.iter().enumerate().filter(|(_, lane)| lane.is_busy()) {
        queue.push(Progress { message: lane.message, done: lane.left.start, state: state_of(states, index) });
    }
}
