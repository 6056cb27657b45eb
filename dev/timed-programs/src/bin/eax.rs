//! Seals or opens a file with AES-256 in EAX.

use timed_programs::numbered::Numbered;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    timed_programs::main::<Numbered<eax::Eax<aes::Aes256>>>()
}
