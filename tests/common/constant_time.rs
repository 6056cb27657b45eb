//! What the table under "Constant time" in docs/security.md promises on this CPU.

use super::algorithms::{Entry, Kind};
use widecipher::Error;

/// Each row's algorithms, and its cells for `new` and for `new_constant_time`. A variant in parentheses is held
/// to the promise of its algorithm.
pub fn rows() -> impl Iterator<Item = (Vec<&'static str>, [&'static str; 2])> {
    let lines = include_str!("../../docs/security.md").lines();
    let table = lines.skip_while(|line| *line != "| Algorithm | From `new` | From `new_constant_time` |");
    table.skip(2).take_while(|line| line.starts_with('|')).map(|line| {
        let cells: Vec<_> = line.trim_matches('|').split('|').map(str::trim).collect();
        (cells[0].split(", ").map(|name| name.split(" (").next().unwrap()).collect(), [cells[1], cells[2]])
    })
}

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

/// What follows a colon in a cell is only a reason. `None` where the CPU's costs decide.
fn holds(cell: &str) -> Option<bool> {
    match cell.split(':').next().unwrap() {
        "always" => Some(true),
        "no" | "never" => Some(false),
        "with AVX2" => Some(has_x86_64_kernels_and!("avx2")),
        "by cost" => (!has_x86_64_kernels_and!("gfni")).then_some(false),
        condition => panic!("docs/security.md has a condition that the tests do not know: {condition}"),
    }
}

/// Whether each constructor gives a constant-time instance here.
#[derive(Clone, Copy)]
pub struct Promise {
    from_new: Option<bool>,
    from_new_constant_time: bool,
}

impl Promise {
    /// It also holds for the modes over that type.
    pub fn of(entry: &Entry) -> Self {
        let name = entry.algorithm.name;
        let row = rows().find(|(names, _)| names.contains(&name));
        let [new, new_constant_time] = row.unwrap_or_else(|| panic!("docs/security.md has no row for {name}")).1;
        let is_forced = cfg!(widecipher_constant_time) && entry.kind == Kind::Block;
        let from_new = if is_forced { Some(true) } else { holds(new) };
        Self { from_new, from_new_constant_time: holds(new_constant_time).unwrap() }
    }

    /// The result of `new_constant_time`, which must be a refusal exactly where the table says so.
    #[track_caller]
    pub fn accept<T>(self, what: &str, result: Result<T, Error>) -> Option<T> {
        match (result, self.from_new_constant_time) {
            (Ok(instance), true) => Some(instance),
            (Err(Error::NotConstantTime(_)), false) => None,
            (Ok(_), false) => panic!("{what}: docs/security.md says that `new_constant_time` fails here"),
            (Err(error), _) => panic!("{what}: against docs/security.md, `new_constant_time` fails: {error}"),
        }
    }

    /// Takes `is_constant_time()` of the instance from each constructor.
    #[track_caller]
    pub fn check(self, what: &str, from_new: bool, from_new_constant_time: Result<bool, Error>) {
        assert_ne!(Some(!from_new), self.from_new, "{what}: `new` against docs/security.md");
        assert_ne!(self.accept(what, from_new_constant_time), Some(false), "{what}: from `new_constant_time`");
    }
}
