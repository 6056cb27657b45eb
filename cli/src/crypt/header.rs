//! The start of a ciphertext: OpenSSL's `Salted__` header, or text where bytes should be.

use super::names::{Cipher, Mode};
use super::resemblance::{self, Resemblance};
use super::{Arguments, Notes};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::io::{Cursor, Read};

pub const USUAL_SALT_BYTES: usize = 8;

const MAGIC: &[u8] = b"Salted__";
const MAGIC_IN_BASE64: &[u8] = b"U2FsdGVkX1";
const SAMPLE_BYTES: u64 = 64;

/// A header with a random salt, and that salt.
pub fn make(salt_length: usize) -> Result<(Vec<u8>, Vec<u8>)> {
    let mut salt = vec![0; salt_length];
    getrandom::fill(&mut salt).map_err(|error| anyhow!("cannot get a random salt: {error}"))?;
    Ok(([MAGIC, &salt].concat(), salt))
}

/// The salt, if the input or the arguments have one, and the ciphertext.
pub fn read<R: Read>(
    mut input: R,
    arguments: &Arguments,
    cipher: Cipher,
    notes: &mut Notes,
) -> Result<(Option<Vec<u8>>, impl Read + use<R>)> {
    if arguments.raw {
        return Ok((None, Cursor::new(Vec::new()).chain(input)));
    }
    let (mut sample, given_salt) = (Vec::new(), arguments.salt()?);
    input.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample).context("cannot read the input")?;
    let Some(rest) = sample.strip_prefix(MAGIC) else {
        refuse_text(&sample, arguments, cipher.mode, notes)?;
        return Ok((given_salt, Cursor::new(sample).chain(input)));
    };
    let (salt, rest) =
        rest.split_at_checked(arguments.salt_length()).context("the input is cut off within its Salted__ header")?;
    // Before version 3, OpenSSL wrote the header with -S too.
    ensure!(given_salt.is_none_or(|given| given == salt), "the input has a header with another salt; leave out --salt");
    if arguments.key.is_some() && arguments.saltlen.is_none() {
        // Only there does a longer salt, or another key, fail to give good padding.
        ensure!(
            arguments.has_padding(cipher) && cipher.name.block_size() > USUAL_SALT_BYTES,
            "the input starts with Salted__, so it was made with a password; give --password-file, \
             or --saltlen 8 (or 16) to skip that header for the key derived from it, or --raw to decrypt it too"
        );
        notes.push("skipped the input's Salted__ header; the key and IV must be those derived from its password");
    }
    Ok((Some(salt.into()), Cursor::new(rest.to_vec()).chain(input)))
}

fn refuse_text(sample: &[u8], arguments: &Arguments, mode: Mode, notes: &mut Notes) -> Result<()> {
    let way_out = if arguments.key.is_some() { ", or --raw if it really is the ciphertext" } else { "" };
    match (resemblance::to_text(sample, mode.needs_blocks()), arguments.base64) {
        (Resemblance::Strong, true) if sample.len() >= resemblance::TELLING_BYTES => {
            bail!("the input decodes to more text, as if it were in base64 twice; decode it once first{way_out}")
        }
        (Resemblance::Strong, false) if sample.windows(MAGIC_IN_BASE64.len()).any(|w| w == MAGIC_IN_BASE64) => {
            bail!("the input is a Salted__ file in base64; give --base64")
        }
        (Resemblance::Strong, false) => bail!("the input looks like base64 or other text; give --base64{way_out}"),
        (Resemblance::Weak, false) => notes.push("the input could be base64; if it is, give --base64"),
        _ => {}
    }
    Ok(())
}
