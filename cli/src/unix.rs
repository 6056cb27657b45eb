//! Descriptors, files, the terminal and signals on Unix.

use libc::c_int;
use rustix::fs::{AtFlags, CWD};
use rustix::termios::{self, OptionalActions};
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, IsTerminal};
use std::os::fd::{AsFd, AsRawFd, FromRawFd, RawFd};
use std::os::unix::fs::{FileTypeExt, MetadataExt, OpenOptionsExt};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub fn duplicate(stream: impl AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

/// The stream behind a path such as `/dev/fd/1`, or `None` for any other path.
pub fn open_stream(path: &Path) -> Option<io::Result<File>> {
    let number: RawFd = path.file_name()?.to_str()?.parse().ok()?;
    let folder = fs::canonicalize(path.parent()?).ok()?;
    if fs::canonicalize("/dev/fd").is_ok_and(|own| own == folder) {
        // Opening the path anew would lose the position that the shell's other commands share.
        // SAFETY: `dup` takes any number.
        let copy = unsafe { libc::dup(number) };
        // SAFETY: a new descriptor has no other owner.
        return Some(if copy < 0 { Err(io::Error::last_os_error()) } else { Ok(unsafe { File::from_raw_fd(copy) }) });
    }
    let is_of_another_process = folder.starts_with("/proc") && folder.ends_with("fd");
    is_of_another_process.then(|| File::options().append(true).open(path))
}

/// A file that only its owner can read, and that vanishes with the program unless it is linked.
///
/// `None` but on Linux, and on file systems that cannot, such as FAT.
pub fn create_unnamed(folder: &Path) -> Option<File> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{Mode, OFlags};
        let file =
            rustix::fs::open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, Mode::RUSR | Mode::WUSR);
        file.ok().map(File::from).filter(|file| Path::new(&path_of(file)).exists())
    }
    #[cfg(not(target_os = "linux"))]
    {
        let _ = folder;
        None
    }
}

/// Gives a file from `create_unnamed` a name that is free.
pub fn link(file: &File, name: &Path) -> io::Result<()> {
    Ok(rustix::fs::linkat(CWD, path_of(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

fn path_of(file: &File) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}

/// On Linux, frees what is on the disk already. Reusing those pages is quicker than taking others, and evicts nothing.
pub fn release_cache(_file: &File) {
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fadvise(_file, 0, None, rustix::fs::Advice::DontNeed);
}

pub fn is_disk(metadata: &Metadata) -> bool {
    metadata.file_type().is_block_device()
}

pub fn sector_size(_disk: &File) -> Option<u32> {
    #[cfg(target_os = "linux")]
    return rustix::fs::ioctl_blksszget(_disk).ok();
    #[cfg(not(target_os = "linux"))]
    None
}

/// On Linux, a disk then opens only while nothing else, such as a mount or dm-crypt, has claimed it.
pub fn claiming_disks(options: &mut OpenOptions) -> &mut OpenOptions {
    options.custom_flags(if cfg!(target_os = "linux") { libc::O_EXCL } else { 0 })
}

/// A function that puts the terminal back as it is now.
pub fn terminal_restorer() -> impl Fn() {
    let saved = File::open("/dev/tty").ok().and_then(|terminal| Some((termios::tcgetattr(&terminal).ok()?, terminal)));
    move || {
        if let Some((settings, terminal)) = &saved {
            let _ = termios::tcsetattr(terminal, OptionalActions::Now, settings);
        }
    }
}

#[derive(PartialEq)]
pub enum Identity {
    /// One disk can have several nodes.
    Disk(u64),
    Inode(u64, u64),
}

fn identity(metadata: Metadata) -> Option<Identity> {
    match metadata.file_type() {
        kind if kind.is_socket() => None,
        kind if kind.is_block_device() => Some(Identity::Disk(metadata.rdev())),
        _ => Some(Identity::Inode(metadata.dev(), metadata.ino())),
    }
}

/// It does not open the file, which would disturb a FIFO.
pub fn identify(path: &Path) -> Option<Identity> {
    identity(fs::metadata(path).ok()?)
}

/// A terminal or a socket has none, since it can safely be both input and output.
pub fn identify_stream(stream: File) -> Option<Identity> {
    identity(stream.metadata().ok()?).filter(|_| !stream.is_terminal())
}

/// Makes each signal that would end the program set `flag` instead, except those that report a crash.
pub fn flag_fatal_signals(flag: &Arc<AtomicBool>) -> io::Result<()> {
    use libc::{SIGABRT, SIGALRM, SIGHUP, SIGINT, SIGPROF, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU};
    let signals = [SIGABRT, SIGALRM, SIGHUP, SIGINT, SIGPROF, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU];
    let signals = signals.into_iter();
    #[cfg(target_os = "linux")]
    let signals = signals.chain([libc::SIGIO, libc::SIGPWR]).chain(libc::SIGRTMIN()..=libc::SIGRTMAX());
    // `nohup` works by starting a program with a signal ignored.
    for signal in signals.filter(|&signal| has_default_action(signal)) {
        signal_hook::flag::register(signal, Arc::clone(flag))?;
    }
    // A write beyond `ulimit -f` then fails with an error that names the cause.
    // SAFETY: ignoring a signal runs no code.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    Ok(())
}

fn has_default_action(signal: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and a call without a new action only reads the current one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_DFL
    }
}
