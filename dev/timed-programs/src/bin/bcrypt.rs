//! Hashes a password, or prints the password if it matches a stored hash.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["hash", password, cost] => print!("{}", bcrypt::hash(password, cost.parse()?)?),
        ["verify", password, path] => {
            if !bcrypt::verify(password, &std::fs::read_to_string(path)?)? {
                return Err("wrong password".into());
            }
            print!("{password}");
        }
        _ => return Err("usage: bcrypt hash PASSWORD COST | verify PASSWORD FILE".into()),
    }
    Ok(())
}
