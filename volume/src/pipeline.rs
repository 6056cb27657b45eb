//! Takes a whole volume through its cipher, so that reading, the cipher on all cores, and writing overlap.
//!
//! Workers take turns to read a piece, and then run the cipher on it. The caller's thread writes the pieces in order.

use crate::Error;
use crate::threads::{cores, lock};
use crate::wiping::wiping_the_stack;
use std::io::Write;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::thread;
use zeroize::Zeroizing;

/// A multiple of every sector size.
const PIECE: usize = 512 << 10;

/// They outrun any disk, and their pieces take 33 MiB.
const MAX_WORKERS: usize = 32;

type Piece = Zeroizing<Vec<u8>>;
type Outcome = Result<Piece, Error>;

/// The right to read the next piece.
struct Intake<F> {
    read: F,
    offset: u64,
    free: Receiver<Piece>,
    /// Tells the writer where each piece will arrive. It is `None` once the input has ended or failed.
    order: Option<Sender<Receiver<Outcome>>>,
}

/// `read` gets a buffer and its offset, and fills less than all only at the end. This gives the bytes written.
pub(crate) fn run(
    read: impl FnMut(&mut [u8], u64) -> Result<usize, Error> + Send,
    cipher: &(dyn Fn(&mut [u8], u64) + Sync),
    output: &mut dyn Write,
) -> Result<u64, Error> {
    let ((recycle, free), (order, arrivals), workers) = (channel(), channel(), cores().min(MAX_WORKERS));
    (0..2 * workers + 2).for_each(|_| drop(recycle.send(Piece::default())));
    let intake = Mutex::new(Intake { read, offset: 0, free, order: Some(order) });
    let work = || {
        while let Some((mut piece, offset, arrival)) = { lock(&intake).next() } {
            cipher(&mut piece, offset);
            drop(arrival.send(Ok(piece)));
        }
    };
    thread::scope(|scope| {
        let spawn = |_: &usize| thread::Builder::new().spawn_scoped(scope, || wiping_the_stack(work)).is_ok();
        if (0..workers).filter(spawn).count() == 0 {
            return Err(Error::OutOfThreads);
        }
        write_in_order(arrivals, recycle, output)
    })
}

/// Its return closes both channels, which ends the workers.
fn write_in_order(
    arrivals: Receiver<Receiver<Outcome>>,
    recycle: Sender<Piece>,
    output: &mut dyn Write,
) -> Result<u64, Error> {
    let mut written = 0;
    // A piece fails to arrive only if its worker panics, and the scope passes that on.
    for piece in arrivals.iter().map_while(|arrival| arrival.recv().ok()) {
        let piece = piece?;
        output.write_all(&piece).map_err(Error::Write)?;
        written += piece.len() as u64;
        drop(recycle.send(piece));
    }
    Ok(written)
}

impl<F: FnMut(&mut [u8], u64) -> Result<usize, Error>> Intake<F> {
    fn next(&mut self) -> Option<(Piece, u64, SyncSender<Outcome>)> {
        let (order, mut piece) = (self.order.take()?, self.free.recv().ok()?);
        let ((arrival, awaited), offset) = (sync_channel(1), self.offset);
        order.send(awaited).ok()?;
        piece.resize(PIECE, 0);
        let count = (self.read)(&mut piece, offset).map_err(|error| arrival.send(Err(error))).ok()?;
        piece.truncate(count);
        self.offset += count as u64;
        self.order = (count == PIECE).then_some(order);
        Some((piece, offset, arrival))
    }
}
