//! Uses the whole API of the replaced crates, and prints what happens. With the feature `time`, it prints nanoseconds.
//!
//! `common/` is compiled for each version of `cipher`. It never names widecipher.

mod cipher04;
mod cipher05;
mod output;
mod password_hashes;

fn main() {
    // Some cases are meant to panic, and `output::outcome` reports those.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !output::EXPECTS_PANIC.get() {
            report(panic);
        }
    }));
    if cfg!(feature = "time") {
        cipher04::time_all();
        cipher05::time_all();
    } else {
        cipher04::show_all();
        cipher05::show_all();
    }
}
