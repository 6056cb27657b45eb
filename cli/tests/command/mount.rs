//! `mount`, through the kernel's FUSE. Each test skips where that is missing.

#![cfg(target_os = "linux")]

use crate::common::veracrypt::{HIDDEN_BYTES, HIDDEN_PASSPHRASE, with_hidden};
use crate::common::{put, random_bytes, text};
use crate::folder::Folder;
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Lines};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::process::{Child, ChildStderr, Stdio};

const SIZE: usize = 1 << 20;

/// With `volume`, which holds `plain`, and the folder `m`.
fn with_fuse() -> Option<Folder> {
    let folder = Folder::new();
    folder.write("plain", text(SIZE));
    folder.run("$encrypt --sector-size 4096 plain volume; mkdir m");
    // Another program shows whether this machine lets the user mount, so that a fault of ours cannot skip the test.
    let probe = "mkfs.ext4 -q probe 1M; fuse2fs -o ro,fakeroot probe m; fusermount3 -u m";
    folder.can(probe, "FUSE or fuse2fs is missing").then_some(folder)
}

struct Mount<'a> {
    folder: &'a Folder,
    child: Child,
    remarks: Lines<BufReader<ChildStderr>>,
}

impl<'a> Mount<'a> {
    #[track_caller]
    fn new(folder: &'a Folder, flags: &str) -> Self {
        Self::after(folder, "", flags)
    }

    #[track_caller]
    fn after(folder: &'a Folder, preamble: &str, flags: &str) -> Self {
        let mut shell = folder.shell(&format!("{preamble}\nexec env --default-signal $mount {flags} volume m"));
        let mut child = shell.stdin(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut mount = Self { folder, remarks: BufReader::new(child.stderr.take().unwrap()).lines(), child };
        mount.says("the plaintext is ");
        mount
    }

    #[track_caller]
    fn says(&mut self, expected: &str) {
        let line = self.remarks.next().expect("it has ended").unwrap();
        assert!(line.contains(expected), "{line}");
    }

    fn file(&self) -> File {
        File::options().read(true).write(true).open(self.folder.path("m/volume")).unwrap()
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    #[track_caller]
    fn ends(mut self, status: i32) {
        assert_eq!(self.child.wait().unwrap().code(), Some(status));
        assert_eq!(fs::read_dir(self.folder.path("m")).unwrap().count(), 0, "it is still mounted");
    }
}

impl Drop for Mount<'_> {
    fn drop(&mut self) {
        drop((
            self.child.kill(),
            self.child.wait(),
            self.folder.shell("fusermount3 -quz files || true; fusermount3 -quz m").output(),
        ));
    }
}

fn errno<T>(result: io::Result<T>) -> Option<Errno> {
    Errno::from_io_error(&result.err()?)
}

#[test]
fn ext4_is_changed_and_passes_e2fsck() {
    let Some(folder) = with_fuse() else { return };
    folder.write("large", random_bytes(1, 3_000_001));
    folder.run("truncate -s 16M empty; $encrypt --force empty volume; mkdir files");
    let mut mount = Mount::new(&folder, "--write");
    folder.run(
        "mkfs.ext4 -q m/volume; debugfs -w -R 'write plain first' m/volume
         fuse2fs -o fakeroot m/volume files; mkdir files/inner; cp large files/inner",
    );
    // fuse2fs has yet to write what it holds back.
    mount.signal(Signal::INT);
    mount.says("waiting for the programs");
    folder.run("mv files/first files/inner/second; fusermount3 -u files");
    mount.ends(0);
    folder.run(
        "$decrypt volume out; e2fsck -fn out
         debugfs -R 'cat inner/large' out | cmp - large; debugfs -R 'cat inner/second' out | cmp - plain",
    );
}

#[test]
fn it_is_read_only_and_private_unless_told() {
    let Some(folder) = with_fuse() else { return };
    for end in [Some(Signal::TERM), Some(Signal::HUP), None] {
        let (image, mount) = (folder.read("volume"), Mount::new(&folder, ""));
        assert!(folder.read("m/volume") == folder.read("plain"));
        assert_eq!(folder.stdout("ls -a m"), ".\n..\nvolume\n");
        assert_eq!(errno(fs::write(folder.path("m/volume"), "new")), Some(Errno::ROFS));
        assert_eq!(
            ["m", "m/volume"].map(|name| fs::metadata(folder.path(name)).unwrap().mode() & 0o777),
            [0o500, 0o400]
        );
        assert!(!folder.stdout("grep \" $(realpath m) \" /proc/self/mounts").contains("allow_other"));
        // A reader loses nothing by the end, so it does not hold that up.
        let _reader = end.map(|_| File::open(folder.path("m/volume")).unwrap());
        end.map_or_else(|| drop(folder.run("fusermount3 -uz m")), |signal| mount.signal(signal));
        mount.ends(0);
        assert!(folder.read("volume") == image);
    }
}

#[test]
fn one_writer_or_any_readers() {
    let Some(folder) = with_fuse() else { return };
    let writer = Mount::new(&folder, "--write");
    for second in ["$mount --write volume m", "$mount volume m", "$decrypt volume out", "$encrypt --force plain volume"]
    {
        folder.refuses("it is mounted, or locked by another program", &format!("timeout 60 {second}"));
    }
    drop(writer);
    let _reader = Mount::new(&folder, "");
    folder.refuses("it is mounted", "timeout 60 $mount --write volume m");
    folder.writes("plain", "$decrypt volume");
}

#[test]
fn what_was_flushed_outlives_sigkill() {
    let Some(folder) = with_fuse() else { return };
    let (mut mount, mut model, mut random) = (Mount::new(&folder, "--write"), text(SIZE), fastrand::Rng::with_seed(1));
    let file = mount.file();
    for seed in 0..200 {
        let (offset, most) = (random.usize(..SIZE), 1 << random.u32(..19));
        let bytes = random_bytes(seed, random.usize(..=most).min(SIZE - offset));
        file.write_all_at(&bytes, offset as u64).unwrap();
        put(&mut model, offset, &bytes);
    }
    file.sync_all().unwrap();
    mount.signal(Signal::KILL);
    mount.child.wait().unwrap();
    folder.write("model", model);
    folder.writes("model", "$decrypt volume");
    folder.refuses("`fusermount3 -u` clears it", "$mount volume m");
}

#[test]
fn a_second_signal_cuts_a_writer_off() {
    let Some(folder) = with_fuse() else { return };
    let mut mount = Mount::new(&folder, "--write");
    let file = mount.file();
    folder.run("fusermount3 -uz m");
    mount.signal(Signal::TERM);
    mount.says("waiting for the programs");
    file.write_all_at(b"late", 0).unwrap();
    mount.signal(Signal::TERM);
    mount.says("error: unmounted while the plaintext was open for writing");
    mount.ends(1);
    assert!(folder.run("$decrypt volume -").stdout.starts_with(b"late"));
}

#[test]
fn errors_reach_the_program() {
    let Some(folder) = with_fuse() else { return };
    // In KiB, so writes to the second half fail.
    let mut mount = Mount::after(&folder, "ulimit -f $((16384 + 512))", "--write");
    let (file, end) = (mount.file(), SIZE as u64);
    assert_eq!(errno(file.set_len(0)), Some(Errno::PERM));
    assert_eq!(errno(file.write_at(b"x", end)), Some(Errno::NOSPC));
    mount.says("past the end");
    folder.run("truncate -s $((16384 + 900))K volume");
    assert_eq!(errno(file.read_exact_at(&mut vec![0; SIZE], 0)), Some(Errno::IO));
    mount.says("cannot read at byte");
    assert_eq!(file.metadata().unwrap().len(), end);
    assert_eq!(errno(file.write_at(b"x", 600 << 10)), Some(Errno::IO));
    assert_eq!(errno(file.sync_all()), Some(Errno::IO));
    drop(file);
    mount.signal(Signal::TERM);
    mount.ends(1);
}

#[test]
fn a_hidden_volume_is_protected_unless_it_is_denied() {
    let Some(folder) = with_fuse() else { return };
    folder.write("volume", with_hidden(4096));
    folder.write("hidden", [HIDDEN_PASSPHRASE, b"\r\n"].concat());
    let protect = "--protection-passphrase-file hidden";
    for (cause, flags) in [
        ("give --protect-hidden, or --without-hidden", ""),
        ("no terminal to ask on", "--protect-hidden"),
        ("cannot protect the hidden volume: wrong passphrase", &format!("{protect} --protection-pim 1")),
    ] {
        folder.refuses(cause, &format!("timeout 60 $mount --write {flags} volume m"));
    }
    for (flags, refusal) in [(protect, Some(Errno::ACCESS)), ("--without-hidden", None)] {
        let mount = Mount::new(&folder, &format!("--write {flags}"));
        let write = |offset: usize| errno(mount.file().write_at(b"x", offset as u64));
        assert_eq!([4095, 4096, 4095 + HIDDEN_BYTES, 4096 + HIDDEN_BYTES].map(write), [None, refusal, refusal, None]);
    }
}

#[test]
fn refusals_name_the_way_out() {
    let Some(folder) = with_fuse() else { return };
    folder.run("cp volume damaged; dd if=/dev/zero of=damaged count=1 conv=notrunc");
    for (cause, arguments) in [
        ("cannot mount on missing", "volume missing"),
        ("cannot mount on plain", "volume plain"),
        ("cannot be used with", "--write --unverified volume m"),
        ("--write", "--without-hidden volume m"),
        ("one of its headers is damaged; it opens without --write", "--write damaged m"),
    ] {
        folder.refuses(cause, &format!("timeout 60 $mount {arguments}"));
    }
}
