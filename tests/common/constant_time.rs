//! Which constructors give a constant-time instance on this CPU.

use super::algorithms::Entry;
use widecipher::Error;

/// Asks the standard library, so that a mistake in the crate's own detection shows.
macro_rules! has_x86_64_kernels_and {
    ($feature:tt) => {{
        #[cfg(x86_64_kernels)]
        let has_it = std::is_x86_feature_detected!($feature);
        #[cfg(not(x86_64_kernels))]
        let has_it = false;
        has_it
    }};
}

#[derive(Clone, Copy)]
pub struct Promise {
    /// Whether the algorithm has a constant-time kernel, and so whether `new` takes one.
    is_possible: bool,
    /// Whether it is constant-time though tables were asked for. `None` where the CPU's costs decide.
    despite_a_request: Option<bool>,
}

impl Promise {
    /// It also holds for the modes over that type.
    pub fn of(entry: &Entry) -> Self {
        let is_possible = !["HC-128", "Sosemanuk"].contains(&entry.algorithm.name);
        let despite_a_request = match entry.algorithm.name {
            "Camellia" => (!has_x86_64_kernels_and!("gfni")).then_some(false),
            "Twofish" | "Blowfish" | "CAST-128" | "CAST-256" => Some(false),
            "Whirlpool" => Some(has_x86_64_kernels_and!("avx2")),
            "AES" => Some(true),
            _ if is_possible && (entry.kernels)().iter().any(|kernel| !kernel.is_constant_time()) => None,
            _ => Some(is_possible),
        };
        Self { is_possible, despite_a_request }
    }

    /// The result of `new_constant_time`, which only HC-128 and Sosemanuk refuse.
    #[track_caller]
    pub fn accept<T>(self, what: &str, result: Result<T, Error>) -> Option<T> {
        match (result, self.is_possible) {
            (Ok(instance), true) => Some(instance),
            (Err(Error::NotConstantTime(_)), false) => None,
            (Ok(_), false) => panic!("{what}: `new_constant_time` should fail"),
            (Err(error), _) => panic!("{what}: `new_constant_time` fails: {error}"),
        }
    }

    /// Takes `is_constant_time()` of an instance from `new`.
    #[track_caller]
    pub fn check_new(self, what: &str, is_constant_time: bool) {
        if cfg!(widecipher_variable_time) {
            self.check_variable_time(what, is_constant_time);
        } else {
            assert_eq!(is_constant_time, self.is_possible, "{what}: is `new` constant-time?");
        }
    }

    /// The same for `new_variable_time`.
    #[track_caller]
    pub fn check_variable_time(self, what: &str, is_constant_time: bool) {
        assert_ne!(Some(!is_constant_time), self.despite_a_request, "{what}: is it constant-time when it need not be?");
    }

    /// The same for `new` and for `new_constant_time`.
    #[track_caller]
    pub fn check(self, what: &str, from_new: bool, from_new_constant_time: Result<bool, Error>) {
        self.check_new(what, from_new);
        assert_ne!(self.accept(what, from_new_constant_time), Some(false), "{what}: from `new_constant_time`");
    }
}
