//! Puts the library's errors and findings in terms of this command's flags.

use super::arguments::{self, Place, Secret};
use super::description::luks_header;
use crate::report;
use widecipher_volume::{Contents, Error, Format, Info, Partition};

/// `oddity` is that of the passphrase file.
pub fn explain(error: &Error, place: &Place, secret: &Secret, oddity: Option<&str>) -> String {
    let mut message = with_advice(error, place);
    if matches!(error, Error::WrongPassphrase { .. } | Error::PassphraseTooLong { .. }) {
        message.extend(oddity.map(|oddity| format!("; the passphrase file {oddity}")));
        if secret.format() != Some(arguments::Format::Luks) && luks_header(place).is_err() {
            message += "; or else --pim, --hidden, --veracrypt-keyfile, --header or --offset (in bytes) is wrong or missing, \
                or this is a system disk, TrueCrypt's CBC or LRW, or no volume at all";
        }
    }
    message
}

pub fn with_advice(error: &Error, place: &Place) -> String {
    const NOT_VERACRYPT: &str = "leave out --format and the flags that are for VeraCrypt";
    let is_luks = |partition: &Partition| partition.contents == Contents::Luks;
    let advice = match error {
        Error::NotLuks if place.header.is_some() => return "the file of --header has no LUKS header".into(),
        Error::NotLuks | Error::NotAVolume(Contents::Unknown) | Error::Truncated { .. }
            if place.offset.is_some_and(|offset| offset > 0) =>
        {
            "check --offset, which counts bytes"
        }
        Error::NotLuks => "if its header is detached, give that with --header",
        Error::IsLuks => NOT_VERACRYPT,
        Error::DetachedHeader => "give a header with --header, and its data as the image",
        Error::NotAVolume(Contents::Disk(partitions)) if partitions.iter().any(is_luks) => NOT_VERACRYPT,
        Error::NotAVolume(Contents::Disk(_)) => "--partition tries one all the same, and --offset 0 the whole disk",
        Error::SeveralVolumes(_) => "choose one with --partition",
        Error::NotAVolume(Contents::File(_)) => "unpack it, or convert it to a raw image",
        Error::NotAVolume(Contents::FileSystem(_)) if place.format.is_none() => {
            "if VeraCrypt is in mid encryption of it, or it overwrote a volume, give --format veracrypt"
        }
        Error::NotAVolume(Contents::Unknown) => "a volume in it may need --offset, --header or --hidden",
        Error::NoPartition(_) => "widecipher info shows what there is",
        Error::PartitionTable(_) => "give the volume's place with --offset",
        Error::Unverified => "only if you know that it holds random bytes, give --unverified, which cannot write",
        Error::DamagedHeader => "it opens without --write, and cryptsetup or VeraCrypt can repair it",
        Error::MayHaveHidden => "give --protect-hidden, or --without-hidden if you know that it has none",
        Error::Hidden(_) => "check its passphrase, --protection-pim and --protection-keyfile",
        _ if is_over_limit(error) => "--no-limits lifts that",
        _ => return error.to_string(),
    };
    format!("{error}; {advice}")
}

fn is_over_limit(error: &Error) -> bool {
    match error {
        Error::WrongPassphrase { untried, .. } => untried.first().is_some_and(|first| is_over_limit(&first.reason)),
        other => matches!(other, Error::OverLimit { .. }),
    }
}

pub fn warn_of(info: &Info) {
    if !info.is_verified {
        report::remark("warning: the plaintext looks random, and nothing shows that the key belongs to the data");
    }
    if info.has_damaged_header {
        report::remark(match info.format {
            Format::Luks2 => "warning: one of the two LUKS2 headers is damaged, so the other was used",
            _ => "warning: the first header did not open, so its backup was used",
        });
    }
    if let count @ 1.. = info.ignored_bytes {
        let cause = "they are strays, or the volume is cut off";
        report::remark(&format!("warning: ignored {count} bytes after the last whole sector; {cause}"));
    }
}
