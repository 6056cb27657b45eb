//! The generators of random numbers in `chacha20`, and what else only its 0.10 has.

use crate::output::{bytes, digest, outcome, time};
use chacha2005::rand_core::block::{BlockRng, Generator};
use chacha2005::rand_core::{CryptoRng, Rng, SeedableRng};
use chacha2005::variants::{Ietf, Legacy, Variant};
use chacha2005::{ChaCha8Rng, ChaCha12Rng, ChaCha20Rng, ChaChaCore, KeyIvInit, R8, R12, Seed, XChaCha12};
use std::hint::black_box;

fn seed() -> Seed {
    bytes(32).try_into().expect("it has that length")
}

/// Every method in a random order, so that each meets every state of the buffers.
macro_rules! show_generator {
    ($Generator:ty) => {
        let (mut generator, mut dice) = (<$Generator>::from_seed(seed()), fastrand::Rng::with_seed(1));
        let _: &(dyn CryptoRng + Send + Sync + Unpin + std::panic::UnwindSafe) = &generator;
        for round in 0..40 {
            let mut seen = Vec::new();
            for _ in 0..100 {
                let edge = [0, 1 << 32, u64::MAX - 9999][dice.usize(..3)];
                let length = [dice.usize(..9), dice.usize(..700), dice.usize(2040..2320), dice.usize(..9000)];
                let mut data = vec![1; length[dice.usize(..4)]];
                match dice.u8(..20) {
                    0 => generator.set_stream(dice.u64(..)),
                    1 => generator.set_block_pos(edge.saturating_sub(dice.u64(..40))),
                    2 => generator.set_word_pos((16 * u128::from(edge)).saturating_sub(dice.u128(..999)) | 1 << 70),
                    3 => generator.set_word_pos(generator.get_word_pos().saturating_sub(dice.u128(..400))),
                    4 => generator = <$Generator>::deserialize_state(&generator.serialize_state()),
                    5..10 => data.extend(generator.next_u32().to_le_bytes()),
                    10..14 => data.extend(generator.next_u64().to_le_bytes()),
                    _ => generator.fill_bytes(&mut data),
                }
                let (state, block) = (generator.serialize_state(), generator.get_block_pos());
                seen.push((data, state, block, generator.get_word_pos(), generator.get_stream(), generator.get_seed()));
            }
            println!("{generator:?} {round}: {}", digest(seen));
        }
        let (mut copy, mut data) = (<$Generator>::deserialize_state(&generator.serialize_state()), bytes(5000));
        println!("equal {} {}", generator == copy, (copy.next_u32(), generator == copy).1);
        generator.set_block_pos(u64::MAX - 20);
        generator.fill_bytes(&mut data);
        println!("wrapped {} {}", generator.get_word_pos(), digest(data));
    };
}

pub fn show_all() {
    show_generator!(ChaCha8Rng);
    show_generator!(ChaCha12Rng);
    show_generator!(ChaCha20Rng);
    show_core(ChaChaCore::<R12, Legacy>::from_seed(seed()), 5);
    show_core(ChaChaCore::<R8, Ietf>::new(&seed().into(), &[7; 12].into()), 5);
    println!("a seed for Ietf {:?}", outcome(|| ChaChaCore::<R8, Ietf>::from_seed(seed())));
    println!("{:#?}", XChaCha12::new(&seed().into(), &[7; 24].into()).get_core());
}

/// A core is a generator and a cipher at once.
fn show_core<R: chacha2005::Rounds, V: Variant<Counter: std::fmt::Debug>>(
    mut core: ChaChaCore<R, V>,
    back: V::Counter,
) {
    let (mut words, mut block) = ([0; 64], Default::default());
    for call in 0..30 {
        core.generate(&mut words);
        match call % 10 {
            3 => chacha2005::cipher::StreamCipherCore::write_keystream_block(&mut core, &mut block),
            8 => core.set_block_pos(back),
            _ => {}
        }
        println!("{core:?} {:?} {}", core.get_block_pos(), digest((words, block)));
    }
    let mut row = [1, 2, 3, 4];
    let position = V::get_block_pos(&row);
    V::set_block_pos(&mut row, back);
    println!("{position:?} {row:?} {:?}", V::remaining_blocks(back));
}

pub fn time_all() {
    let seed = seed();
    let mut generator = ChaCha12Rng::from_seed(seed);
    time("ChaCha12Rng next_u32", || _ = black_box(generator.next_u32()));
    time("ChaCha12Rng next_u64", || _ = black_box(generator.next_u64()));
    for length in [4, 32, 300, 4096] {
        let mut data = bytes(length);
        time(&format!("ChaCha12Rng fill_bytes {length}"), || generator.fill_bytes(black_box(&mut data)));
    }
    for words in [1, 65] {
        time(&format!("ChaCha12Rng seed and words {words}"), || {
            let mut generator = ChaCha12Rng::from_seed(black_box(seed));
            (0..words).for_each(|_| _ = black_box(generator.next_u32()));
        });
    }
    let mut generator = BlockRng::new(ChaChaCore::<R12, Legacy>::from_seed(seed));
    time("ChaChaCore as in ThreadRng", || _ = black_box(generator.next_word()));
}
