//! Seals or opens a file with AES-256 in SIV.

use timed_programs::numbered::Numbered;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    timed_programs::main::<Numbered<aes_siv::Aes256SivAead>>()
}
