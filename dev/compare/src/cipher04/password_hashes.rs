//! The feature `simple` of `pbkdf2`.

use super::{VERSION, pbkdf2};
use crate::output::digest;
use crate::password_hashes::{NAMES, phc_strings};
use pbkdf2::password_hash::{Ident, ParamsString, PasswordHash, PasswordHasher, PasswordVerifier, Salt};
use pbkdf2::{Algorithm, Params, Pbkdf2};

pub fn show_all() {
    let idents = [Algorithm::PBKDF2_SHA1_IDENT, Algorithm::PBKDF2_SHA256_IDENT, Algorithm::PBKDF2_SHA512_IDENT];
    let defaults = (Algorithm::default(), Params::default(), Params::RECOMMENDED_ROUNDS);
    println!("{VERSION} {Pbkdf2:?} {defaults:?} {:?}", idents.map(Algorithm::try_from));
    for name in NAMES {
        let described = Algorithm::new(name).map(|known| {
            let order = (known as u8, known.cmp(&Algorithm::default()), digest(known));
            format!("{known:>20} {:?}", (known.as_str(), known.as_ref(), known.ident(), Ident::from(known), order))
        });
        println!("{VERSION} {name:?} {:?} {described:?}", name.parse::<Algorithm>());
    }

    let make = |name: Option<&'static str>, version, rounds, output_length, salt| {
        let (params, salt) = (Params { rounds, output_length }, Salt::from_b64(salt).unwrap());
        let made = Pbkdf2.hash_password_customized(b"password", name.map(Ident::new_unwrap), version, params, salt);
        println!("{VERSION} {name:?} {version:?} {:?} {made:?}", ParamsString::try_from(params));
        made.into_iter().for_each(|hash| verify(&hash.to_string()));
    };
    for name in [None, Some("pbkdf2"), Some("pbkdf2-sha512"), Some("scrypt")] {
        for (version, salt) in [(None, "c2FsdA"), (Some(1), "c2FsdA"), (None, "no.base64"), (Some(1), "no.base64")] {
            make(name, version, 3, 32, salt);
        }
    }
    for (rounds, length) in [(0, 32), (1, 0), (1, 9), (1, 10), (2, 64), (2, 65), (2, usize::MAX)] {
        make(None, None, rounds, length, "c2FsdA");
    }
    phc_strings().for_each(|stored| verify(&stored));
}

fn verify(stored: &str) {
    let results = PasswordHash::new(stored).map(|hash| {
        let params = Params::try_from(&hash);
        // The default rounds take too long.
        let is_quick = !params.is_ok_and(|params| params.rounds > 2000);
        (params, is_quick.then(|| [b"password", b"passwore"].map(|password| Pbkdf2.verify_password(password, &hash))))
    });
    println!("{VERSION} {stored} {results:?}");
}
