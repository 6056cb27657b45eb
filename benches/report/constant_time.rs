//! What `new` costs, beside `new_variable_time`.

use crate::common::catalog::{Algorithm, Job, Kind, VARIABLE_TIME, assert_same_output};
use crate::common::clock::Clock;

/// Each column's job and length. A message of one byte is the set-up and one block.
const COLUMNS: [(Job, usize); 3] = [(Job::Message, 1), (Job::CbcEncrypt, 4096), (Job::Bulk, 16384)];

pub fn print_table(clock: &Clock, algorithms: &[Algorithm]) {
    println!("In {}, `new` / `new_variable_time`:\n", clock.unit());
    println!("| Algorithm | Set-up and one block | CBC encryption, per byte | CTR or hashing, per byte |");
    println!("| --- | ---: | ---: | ---: |");
    let has_tables = |algorithm: &&Algorithm| algorithm.kernels.iter().any(|kernel| !kernel.is_constant_time());
    for algorithm in algorithms.iter().filter(|algorithm| algorithm.kind != Kind::Stream).filter(has_tables) {
        let cells = COLUMNS.map(|(job, length)| {
            if algorithm.kind == Kind::Hash && job == Job::CbcEncrypt {
                return String::new();
            }
            let mut works =
                [None, Some(VARIABLE_TIME)].map(|name| (algorithm.ours)(name, job).expect("it has this job"));
            assert_same_output(algorithm.name, length, &mut works);
            let times = clock.race(&mut works, length);
            let cell = |time: f64| format!("{time:.*}", usize::from(time < 100.0));
            format!("{} / {}", cell(times[0]), cell(times[1]))
        });
        println!("| {} | {} |", algorithm.name, cells.join(" | "));
    }
}
