//! Puts the library's errors and findings in terms of this command's flags.

use super::arguments::{Place, Secret};
use crate::report;
use widecipher_volume::{Contents, Error, Format, Info};

/// `oddity` is that of the passphrase file.
pub fn explain(error: &Error, place: &Place, secret: &Secret, oddity: Option<&str>) -> String {
    let mut message = with_advice(error);
    if matches!(error, Error::WrongPassphrase { .. } | Error::PassphraseTooLong { .. }) {
        message.extend(oddity.map(|oddity| format!("; the passphrase file {oddity}")));
        if secret.format() != Some(super::arguments::Format::Luks) && super::description::luks_header(place).is_err() {
            message += "; or else --pim, --hidden, --veracrypt-keyfile or --header is wrong or missing, \
                or this is a system disk, TrueCrypt's CBC or LRW, or no volume at all";
        }
    }
    message
}

pub fn with_advice(error: &Error) -> String {
    let advice = match error {
        Error::NotLuks => "if its header is detached, give that with --header",
        Error::IsLuks => "leave out --format and the flags that are for VeraCrypt",
        Error::DetachedHeader => "give a header with --header, and its data as the image",
        Error::NotAVolume(Contents::Disk(_)) | Error::SeveralVolumes(_) => "choose one with --partition",
        Error::NotAVolume(Contents::File(_)) => "unpack it, or convert it to a raw image",
        Error::NotAVolume(Contents::Unknown) => "a volume in it may need --offset, --header or --hidden",
        Error::NoPartition(_) => "widecipher info lists them",
        Error::PartitionTable(_) => "give the volume's place with --offset",
        Error::Unverified => "only if you know that it holds random bytes, give --unverified",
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
