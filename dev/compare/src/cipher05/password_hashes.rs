//! The features `sha2`, `kdf`, `phc` and `mcf` of `pbkdf2`.

use super::{VERSION, pbkdf2};
use crate::output::{bytes, digest, outcome};
use crate::password_hashes::{NAMES, phc_strings};
use pbkdf2::password_hash::phc::{Ident, ParamsString};
use pbkdf2::password_hash::{CustomizedPasswordHasher, Result};
use pbkdf2::{Algorithm, Params, PasswordHasher, PasswordVerifier, Pbkdf2, mcf, phc};
use std::fmt::Display;

const QUICK: Params = match Params::new_with_output_len(Params::MIN_ROUNDS, 12) {
    Ok(params) => params,
    Err(_) => panic!("the least rounds are refused"),
};
const HASHER: Pbkdf2 = Pbkdf2::new(Algorithm::Pbkdf2Sha512, QUICK);

pub fn show_all() {
    show_settings();
    show_keys(&HASHER);
    show_format::<phc::PasswordHash>(verify_phc);
    show_format::<mcf::PasswordHash>(verify_mcf);
    phc_strings().for_each(|stored| verify_phc(&stored));
    let (longest, too_long) = ("A".repeat(86), "A".repeat(87));
    let fields = ["", "$1000", "$999$c2FsdA$AAAA", "$x$c2FsdA$AAAA", "$4294967296$c2FsdA$AAAA", "$c2FsdA"];
    let after_rounds = ["c2FsdA", "c2FsdA$", "$AAAA", "c2FsdA$Yw", "c2FsdA$A", "c2+sdA$AAAA", "c2FsdA$AAAA$AAAA"];
    let long = [&longest, &too_long].map(|field| [format!("{field}$AAAA"), format!("c2FsdA${field}")]);
    let after_rounds = after_rounds.into_iter().chain(long.as_flattened().iter().map(String::as_str));
    for rest in after_rounds.map(|rest| format!("$1000${rest}")).chain(fields.map(String::from)) {
        verify_mcf(&format!("$pbkdf2-sha256{rest}"));
        verify_mcf(&format!("$pbkdf2{rest}"));
    }
}

fn show_settings() {
    let lengths = [Params::MIN_OUTPUT_LENGTH, Params::RECOMMENDED_OUTPUT_LENGTH, Params::MAX_OUTPUT_LENGTH];
    let rounds = [Params::MIN_ROUNDS, Params::RECOMMENDED_ROUNDS, Params::RECOMMENDED_SHA512_ROUNDS];
    let names = [Algorithm::PBKDF2_SHA256_ID, Algorithm::PBKDF2_SHA512_ID];
    let defaults = (Algorithm::default(), Algorithm::RECOMMENDED, Params::default(), Params::RECOMMENDED);
    let hashers = [Pbkdf2::default(), Pbkdf2::SHA256, Pbkdf2::SHA512, QUICK.into()];
    println!("{VERSION} {lengths:?} {rounds:?} {names:?} {defaults:?} {hashers:?}");
    for name in NAMES {
        let described = Algorithm::new(name).map(|known| {
            let order = (known as u8, known.cmp(&Algorithm::default()), digest(known));
            let defaults = (Params::recommended_for(known), Pbkdf2::from(known));
            format!("{known:>20} {:?}", (known.to_str(), known.as_ref(), Ident::from(known), order, defaults))
        });
        println!("{VERSION} {name:?} {:?} {:?} {described:?}", name.parse::<Algorithm>(), Algorithm::try_from(name));
    }
    for rounds in [0, 999, 1000, u32::MAX] {
        let described = [9, 10, 64, 65].map(|length| {
            let params = Params::new_with_output_len(rounds, length)?;
            let texts = (ParamsString::try_from(params), ParamsString::try_from(&params));
            Result::Ok(format!("{params:>20} {} {} {texts:?}", params.rounds(), params.output_len()))
        });
        println!("{VERSION} {:?} {:?} {described:?}", Params::new(rounds), Params::try_from(rounds));
    }
    println!("{VERSION} {:?}", ["", "999", "1000", "+01000", "-1", "i=1000", "4294967296"].map(str::parse::<Params>));
}

fn show_keys(function: &impl kdf::Pbkdf) {
    let [mut first, mut second, mut third] = [[0xFF; 70]; 3];
    let result = function.derive_key(b"password", b"salt", &mut first);
    HASHER.hash_password_into(b"password", b"", &mut second);
    pbkdf2::pbkdf2_hmac_with_params(b"", b"salt", Algorithm::Pbkdf2Sha256, QUICK, &mut third);
    let fourth = pbkdf2::pbkdf2_hmac_array::<pbkdf2::sha2::Sha256, 70>(b"", b"salt", 2);
    println!("{VERSION} keys {result:?} {}", digest([first, second, third, fourth]));
}

fn show_format<H: Display>(verify: fn(&str))
where
    Pbkdf2: CustomizedPasswordHasher<H, Params = Params> + PasswordHasher<H>,
{
    let show = |made: Option<Result<H>>| match made {
        Some(Ok(hash)) => verify(&hash.to_string()),
        failure => println!("{VERSION} not made: {:?}", failure.map(Result::err)),
    };
    for salt in [0, 7, 8, 48, 49, 65].map(bytes) {
        show(outcome(|| HASHER.hash_password_with_salt(b"password", &salt)));
    }
    let longest = Params::new_with_output_len(1001, 64).unwrap();
    for name in [None, Some("pbkdf2-sha256"), Some("pbkdf2")] {
        for (version, salt) in [(None, bytes(16)), (Some(1), bytes(2))] {
            show(Some(HASHER.hash_password_customized(b"password", &salt, name, version, longest)));
        }
    }
}

fn verdicts<H: ?Sized>(hash: &H) -> [Result<()>; 2]
where
    Pbkdf2: PasswordVerifier<H>,
{
    [b"password", b"passwore"].map(|password| HASHER.verify_password(password, hash))
}

fn verify_phc(stored: &str) {
    let results = phc::PasswordHash::new(stored).map(|hash| {
        let params = Params::try_from(&hash);
        // The default rounds take too long.
        let is_quick = !params.as_ref().is_ok_and(|params| params.rounds() > 2000);
        (params, Params::try_from(&hash.params), is_quick.then(|| verdicts(&hash)))
    });
    println!("{VERSION} {stored} {results:?}");
}

fn verify_mcf(stored: &str) {
    let borrowed = mcf::PasswordHashRef::new(stored).map(verdicts);
    let owned = mcf::PasswordHash::new(stored).map(|hash| HASHER.verify_password(b"password", &hash));
    println!("{VERSION} {stored} {borrowed:?} {owned:?}");
}
