//! A mount from its start to its end, by a signal or by `fusermount3 -u`.

use super::file_system::{FILE_NAME, OneFile, State};
use super::plaintext::Plaintext;
use crate::{interrupt, report};
use anyhow::{Context, Result, anyhow, bail, ensure};
use fuser::{Config, MountOption, Session, SessionACL};
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::{fs, thread};

const MAX_THREADS: usize = 8;

/// Nobody should type a passphrase for what cannot be mounted. This gives the folder's full path.
pub fn check_folder(folder: &Path) -> Result<PathBuf> {
    let name = folder.display();
    match fs::read_dir(folder).and_then(|_| fs::canonicalize(folder)) {
        Ok(path) => {
            ensure!(
                Path::new("/dev/fuse").exists(),
                "cannot mount: this system has no FUSE, since /dev/fuse is missing"
            );
            Ok(path)
        }
        Err(error) if error.kind() == ErrorKind::NotConnected => {
            bail!("{name} is left from a mount that was killed; `fusermount3 -u` clears it")
        }
        Err(error) => bail!("cannot mount on {name}: {error}"),
    }
}

fn config(is_writable: bool) -> Config {
    use MountOption::{DefaultPermissions, FSName, NoAtime, NoDev, NoExec, NoSuid, RO, RW};
    let mut config = Config::default();
    config.mount_options = vec![FSName("widecipher".into()), DefaultPermissions, NoAtime, NoDev, NoExec, NoSuid];
    config.mount_options.push(if is_writable { RW } else { RO });
    config.acl = SessionACL::Owner;
    config.n_threads = Some(thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS));
    config
}

fn device_of(folder: &Path) -> Option<u64> {
    fs::metadata(folder).ok().map(|metadata| metadata.dev())
}

pub fn serve(plaintext: Plaintext, folder: &Path) -> Result<()> {
    let config = config(plaintext.is_writable());
    let state = Arc::new(State { plaintext, writers: 0.into(), has_ended: false.into() });
    let signals = interrupt::Signals::take_over()?;
    let mut session = Session::new(OneFile::new(Arc::clone(&state)), folder, &config).map_err(|error| {
        anyhow!(
            "cannot mount on {}: {}; that needs FUSE and its fusermount3",
            folder.display(),
            error.to_string().trim()
        )
    })?;
    let mut unmounter = session.unmount_callable();
    let server = thread::Builder::new().spawn(|| session.run()).context("cannot start a thread")?;
    let (file, device) = (folder.join(FILE_NAME), device_of(folder));
    report::remark(&format!("the plaintext is {}; Ctrl-C or `fusermount3 -u` unmounts it", file.display()));

    let has_ended = || state.has_ended.load(SeqCst);
    let flush = || state.plaintext.sync().context("cannot flush the volume");
    if !signals.arrive_before(has_ended) {
        let outcome = server.join().map_err(|_| anyhow!("the mount crashed"));
        flush()?;
        return outcome?.context("the mount failed");
    }
    // The user may have detached it already, and mounted something else there.
    let unmounted = if device_of(folder) == device { unmounter.unmount() } else { Ok(()) };
    let unmounted = unmounted.with_context(|| format!("cannot unmount {}", folder.display()));
    // The folder is free now, but a program that has the file open keeps that.
    let is_idle = || has_ended() || state.writers.load(SeqCst) == 0;
    let is_forced = !is_idle() && {
        // A file system on top, such as fuse2fs, has more to write before it is whole. The last flush reports failure.
        drop(flush());
        report::remark(
            "waiting for the programs that have the plaintext open for writing; a second signal cuts them off",
        );
        signals.arrive_before(is_idle)
    };
    flush()?;
    ensure!(!is_forced, "unmounted while the plaintext was open for writing");
    unmounted
}
