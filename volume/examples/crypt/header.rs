//! The start of a ciphertext: OpenSSL's `Salted__` header, or text where bytes should be.

use crate::Notes;
use crate::arguments::Arguments;
use crate::names::Mode;
use crate::resemblance::{self, Resemblance};
use anyhow::{Context, Result, anyhow, bail};
use std::io::{Cursor, Read};

pub type Salt = [u8; 8];

const MAGIC: &[u8] = b"Salted__";
const MAGIC_IN_BASE64: &[u8] = b"U2FsdGVkX1";
const SAMPLE_BYTES: u64 = 64;

pub fn random_salt() -> Result<Salt> {
    let mut salt = Salt::default();
    getrandom::fill(&mut salt).map_err(|error| anyhow!("cannot get a random salt: {error}"))?;
    Ok(salt)
}

pub fn with_salt(salt: Salt) -> Vec<u8> {
    [MAGIC, &salt].concat()
}

/// The salt, if the input has one, and the ciphertext after it.
pub fn read<R: Read>(
    mut input: R,
    arguments: &Arguments,
    mode: Mode,
    notes: &mut Notes,
) -> Result<(Option<Salt>, impl Read + use<R>)> {
    if arguments.raw {
        return Ok((None, Cursor::new(Vec::new()).chain(input)));
    }
    let mut sample = Vec::new();
    input.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample).context("cannot read the input")?;
    let Some(rest) = sample.strip_prefix(MAGIC) else {
        refuse_text(&sample, arguments, mode, notes)?;
        return Ok((None, Cursor::new(sample).chain(input)));
    };
    let (salt, rest) = rest.split_first_chunk().context("the input is cut off within its Salted__ header")?;
    if arguments.key.is_some() {
        notes.push("skipped the input's Salted__ header; the key and IV must be those derived from its password");
    }
    Ok((Some(*salt), Cursor::new(rest.to_vec()).chain(input)))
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
