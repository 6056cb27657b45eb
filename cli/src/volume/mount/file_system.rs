//! A FUSE file system of one file, whose size is fixed.

use super::plaintext::Plaintext;
use crate::report;
use fuser::{Errno, FileAttr, FileHandle, FileType, Filesystem, FopenFlags, Generation, INodeNo, LockOwner};
use fuser::{OpenAccMode, OpenFlags, ReplyAttr, ReplyData, ReplyDirectory, ReplyEmpty, ReplyEntry, ReplyOpen};
use fuser::{ReplyWrite, Request, SetAttr, WriteFlags};
use rustix::process::{getegid, geteuid};
use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, SystemTime};

pub const FILE_NAME: &str = "volume";
const FILE: INodeNo = INodeNo(2);

/// How long the kernel may keep names and attributes, none of which ever changes.
const LIFETIME: Duration = Duration::from_secs(3600);

/// A failing disk could otherwise fill standard error, and then block the mount.
const MAX_REPORTS: usize = 10;

/// The handles of the file, by whether they can write.
const READING: FileHandle = FileHandle(0);
const WRITING: FileHandle = FileHandle(1);

/// What the file system shares with the thread that ends it.
pub struct State {
    pub plaintext: Plaintext,
    /// How often the file is open for writing.
    pub writers: AtomicUsize,
    pub has_ended: AtomicBool,
}

pub struct OneFile {
    state: Arc<State>,
    mounted_at: SystemTime,
    failures: AtomicUsize,
}

impl OneFile {
    pub fn new(state: Arc<State>) -> Self {
        Self { state, mounted_at: SystemTime::now(), failures: AtomicUsize::new(0) }
    }

    fn attributes(&self, ino: INodeNo) -> FileAttr {
        let (plaintext, time) = (&self.state.plaintext, self.mounted_at);
        let (kind, perm, nlink, size) = match ino {
            FILE => {
                (FileType::RegularFile, if plaintext.is_writable() { 0o600 } else { 0o400 }, 1, plaintext.info().size)
            }
            _ => (FileType::Directory, 0o500, 2, 0),
        };
        FileAttr {
            ino,
            size,
            blocks: size / 512,
            atime: time,
            mtime: time,
            ctime: time,
            crtime: time,
            kind,
            perm,
            nlink,
            uid: geteuid().as_raw(),
            gid: getegid().as_raw(),
            rdev: 0,
            blksize: 4096,
            flags: 0,
        }
    }

    /// Reports the cause, which the number cannot tell.
    fn failure(&self, what: &str, error: &io::Error) -> Errno {
        if self.failures.fetch_add(1, SeqCst) < MAX_REPORTS {
            report::remark(&format!("warning: cannot {what}: {error}"));
        }
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::PermissionDenied => error.kind().into(),
            _ => Errno::EIO,
        }
    }
}

impl Drop for OneFile {
    fn drop(&mut self) {
        self.state.has_ended.store(true, SeqCst);
    }
}

impl Filesystem for OneFile {
    fn lookup(&self, _: &Request, _parent: INodeNo, name: &OsStr, reply: ReplyEntry) {
        if name == FILE_NAME {
            reply.entry(&LIFETIME, &self.attributes(FILE), Generation(0))
        } else {
            reply.error(Errno::ENOENT)
        }
    }

    fn getattr(&self, _: &Request, ino: INodeNo, _: Option<FileHandle>, reply: ReplyAttr) {
        reply.attr(&LIFETIME, &self.attributes(ino));
    }

    /// Truncation is refused, not ignored: `cp` would then skip a file's holes, and leave the old data in their place.
    fn setattr(&self, _: &Request, ino: INodeNo, changes: SetAttr, _: Option<FileHandle>, _: bool, reply: ReplyAttr) {
        let (SetAttr { mode, uid, gid, size, .. }, attributes) = (changes, self.attributes(ino));
        let is_harmless =
            mode.is_none() && uid.is_none() && gid.is_none() && size.is_none_or(|size| size == attributes.size);
        if is_harmless { reply.attr(&LIFETIME, &attributes) } else { reply.error(Errno::EPERM) }
    }

    fn readdir(&self, _: &Request, _: INodeNo, _: FileHandle, offset: u64, mut reply: ReplyDirectory) {
        let entries = [(INodeNo::ROOT, "."), (INodeNo::ROOT, ".."), (FILE, FILE_NAME)];
        for ((ino, name), next) in entries.into_iter().zip(1..).filter(|&(_, next)| next > offset) {
            if reply.add(ino, next, self.attributes(ino).kind, name) {
                break;
            }
        }
        reply.ok();
    }

    /// The kernel's cache stays valid, since every write passes through it.
    fn open(&self, _: &Request, _: INodeNo, flags: OpenFlags, _: bool, reply: ReplyOpen) {
        let can_write = flags.acc_mode() != OpenAccMode::O_RDONLY;
        self.state.writers.fetch_add(can_write.into(), SeqCst);
        reply.opened(if can_write { WRITING } else { READING }, FopenFlags::FOPEN_KEEP_CACHE);
    }

    fn release(
        &self,
        _: &Request,
        _: INodeNo,
        handle: FileHandle,
        _: OpenFlags,
        _: Option<LockOwner>,
        _: bool,
        reply: ReplyEmpty,
    ) {
        self.state.writers.fetch_sub((handle == WRITING).into(), SeqCst);
        reply.ok();
    }

    fn read(
        &self,
        _: &Request,
        _: INodeNo,
        _: FileHandle,
        offset: u64,
        count: u32,
        _: OpenFlags,
        _: Option<LockOwner>,
        reply: ReplyData,
    ) {
        match self.state.plaintext.read(offset, count) {
            Ok(bytes) => reply.data(&bytes),
            Err(error) => reply.error(self.failure(&format!("read at byte {offset}"), &error)),
        }
    }

    fn write(
        &self,
        _: &Request,
        _: INodeNo,
        _: FileHandle,
        offset: u64,
        bytes: &[u8],
        _: WriteFlags,
        _: OpenFlags,
        _: Option<LockOwner>,
        reply: ReplyWrite,
    ) {
        match self.state.plaintext.write(offset, bytes) {
            Ok(count) => reply.written(count as u32),
            Err(error) => reply.error(self.failure(&format!("write at byte {offset}"), &error)),
        }
    }

    fn fsync(&self, _: &Request, _: INodeNo, _: FileHandle, _: bool, reply: ReplyEmpty) {
        match self.state.plaintext.sync() {
            Ok(()) => reply.ok(),
            Err(error) => reply.error(self.failure("flush", &error)),
        }
    }
}
