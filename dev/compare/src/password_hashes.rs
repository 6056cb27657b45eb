//! Text for both versions of `pbkdf2` to parse.

pub const NAMES: [&str; 7] = ["pbkdf2", "pbkdf2-sha256", "pbkdf2-sha512", "pbkdf2-sha1", "PBKDF2-SHA256", "$", ""];

/// Stored hashes that lack something, or have one fault or two. Where they have a hash, it is of 12 bytes.
pub fn phc_strings() -> impl Iterator<Item = String> {
    let rounds = ["i=0,l=12", "i=999,l=12", "i=x", "i=01000", "i=4294967296", "i=1,i=1000,l=12", "l=12"];
    let lengths = ["i=1000", "l=12,i=1000", "l=9", "l=11", "l=13", "l=64", "l=65", "l=x", "l=65,l=12", "l=9,l=12"];
    let others = ["m=1", "m=1,i=x", "i=x,m=1", "l=x,i=x", "v=1$i=1000,l=12", "v=1$m=1"];
    let endings = ["", "$c2FsdHNhbHQ", "$c2FsdHNhbHQ$AAAAAAAAAAAAAAAA"];
    let params = rounds.into_iter().chain(lengths).chain(others);
    params.flat_map(move |params| endings.map(|ending| format!("$pbkdf2-sha256${params}{ending}")))
}
