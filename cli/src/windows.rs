//! Handles, files and signals on Windows.

use same_file::Handle;
use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};
use std::fs::{File, Metadata, OpenOptions};
use std::io;
use std::os::windows::io::AsHandle;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub fn duplicate(stream: impl AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// The stream behind a path such as `\\.\NUL` or `\\.\pipe\name`, or `None` for any other path.
pub fn open_stream(path: &Path) -> Option<io::Result<File>> {
    path.as_os_str().as_encoded_bytes().starts_with(br"\\.\").then(|| File::options().write(true).open(path))
}

/// Every file has a name here.
pub fn create_unnamed(_folder: &Path) -> Option<File> {
    None
}

pub fn link(_file: &File, _name: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn release_cache(_file: &File) {}

/// Disks have paths that `open_stream` takes.
pub fn is_disk(_metadata: &Metadata) -> bool {
    false
}

pub fn sector_size(_disk: &File) -> Option<u32> {
    None
}

pub fn claiming_disks(options: &mut OpenOptions) -> &mut OpenOptions {
    options
}

/// The shell sets the console's mode anew.
pub fn terminal_restorer() -> impl Fn() {
    || ()
}

pub fn identify(path: &Path) -> Option<Handle> {
    Handle::from_path(path).ok()
}

/// A console or a pipe has none.
pub fn identify_stream(stream: File) -> Option<Handle> {
    stream.metadata().ok().filter(|metadata| metadata.is_file())?;
    Handle::from_file(stream).ok()
}

/// Makes Ctrl-C and Ctrl-Break set `flag`, rather than end the program.
pub fn flag_fatal_signals(flag: &Arc<AtomicBool>) -> io::Result<()> {
    for signal in [SIGBREAK, SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(flag))?;
    }
    Ok(())
}
