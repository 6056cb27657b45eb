//! Many messages in a kernel's lanes. A lane that finishes takes the next message, so unequal lengths keep them full.

use super::{Compressor, Hash, MAX_LANES, Padding, State, body_and_tail, has_counters};
use crate::cpu::without_residue;
use crate::kernel::{Error, RUNGS, Selection};
use core::ops::Range;

/// How far a message has come.
#[derive(Clone, Copy)]
struct Progress<State> {
    message: usize,
    /// Bytes, of the message and then of its padding.
    done: usize,
    state: State,
}

/// The messages that are in no lane.
struct Queue<H: Hash> {
    /// Those that a wider kernel began. No other starts while one of these waits, so they always fit.
    begun: H::Lanes<Option<Progress<H::State>>>,
    begun_count: usize,
    fresh: Range<usize>,
    /// The state in which the fresh ones start.
    initial: &'static H::State,
}

impl<H: Hash> Queue<H> {
    fn len(&self) -> usize {
        self.begun_count + self.fresh.len()
    }

    #[inline(always)]
    fn pop(&mut self, messages: &[&[u8]]) -> Option<Progress<H::State>> {
        if self.begun_count > 0 {
            self.begun_count -= 1;
            return self.begun.as_mut()[self.begun_count];
        }
        let (message, mut state) = (self.fresh.next()?, *self.initial);
        H::add_to_checksum(&mut state, body_and_tail::<H>(messages[message]).0);
        Some(Progress { message, done: 0, state })
    }

    fn push(&mut self, progress: Progress<H::State>) {
        self.begun.as_mut()[self.begun_count] = Some(progress);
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

    fn is_at_its_end(&self) -> bool {
        self.is_busy() && self.left.start == self.body.len()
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
    initial: &'static H::State,
    messages: &[&[u8]],
    digests: &mut [u8],
    digest_size: usize,
) -> Result<(), Error> {
    if messages.len().checked_mul(digest_size) != Some(digests.len()) {
        return Err(Error::DigestCount { messages: messages.len(), digests: digests.len() / digest_size });
    }
    let selection = name.map_or(Ok(Selection::<H>::by_default()), Selection::alone)?;
    without_residue::<{ 10 << 10 }>(|| {
        let mut queue = Queue { begun: Default::default(), begun_count: 0, fresh: 0..messages.len(), initial };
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
    let mut states = H::Lanes::<H::State>::default();
    let states = State::flatten(&mut states.as_mut()[..width]);
    loop {
        for (index, lane) in lanes.iter_mut().enumerate().filter(|(_, lane)| !lane.is_busy()) {
            let Some(Progress { message, done, state }) = queue.pop(messages) else { break };
            let (body, tail) = body_and_tail::<H>(messages[message]);
            let end = H::end(&mut { state }, tail, (body.len() / H::BLOCK) as u64, &mut paddings[index]);
            state.put(states, width, index);
            *lane = Lane { message, body, left: done..body.len() + end };
        }
        if lanes.iter().filter(|lane| lane.is_busy()).count() + queue.len() < fewest {
            break;
        }
        // Counters say that a block is the last, so they are set only once the body is done.
        for (index, lane) in lanes.iter().enumerate().filter(|(_, lane)| has_counters::<H>() && lane.is_at_its_end()) {
            let (mut state, tail) = (H::State::get(states, width, index), &messages[lane.message][lane.body.len()..]);
            H::end(&mut state, tail, (lane.body.len() / H::BLOCK) as u64, &mut paddings[index]);
            state.put(states, width, index);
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
                H::write_digest(
                    &State::get(states, width, index),
                    &mut digests[lane.message * digest_size..][..digest_size],
                );
            }
        }
    }
    for (index, lane) in lanes.iter().enumerate().filter(|(_, lane)| lane.is_busy()) {
        queue.push(Progress { message: lane.message, done: lane.left.start, state: State::get(states, width, index) });
    }
}
