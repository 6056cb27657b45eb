//! A signal ends the command wherever it waits, and leaves nothing behind.

use crate::folder::Folder;
use rustix::process::{Pid, Signal, kill_process};
use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Stdio};

fn start(folder: &Folder, script: &str) -> Child {
    folder.shell(script).stdin(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

fn with_pipes() -> Folder {
    let folder = Folder::new();
    folder.run("mkfifo fifo unopened");
    folder
}

/// This returns once the command has opened the pipe and taken all but the last of the bytes.
fn feed(folder: &Folder, bytes: usize) -> File {
    let mut pipe = File::options().write(true).open(folder.path("fifo")).unwrap();
    pipe.write_all(&vec![1; bytes]).unwrap();
    pipe
}

#[test]
#[cfg(target_os = "linux")]
fn one_line_and_status_1() {
    let interrupt = |signal: Signal, script: &str, wait_until_it_waits: &dyn Fn(&Folder) -> File| {
        // Each case needs new pipes. A process that another test is starting can hold an old one's end open for a moment.
        let folder = with_pipes();
        let before = folder.names();
        // Whoever runs the tests may have some signals ignored.
        let child = start(&folder, &format!("exec env --default-signal {script}"));
        let _pipe = wait_until_it_waits(&folder);
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b"error: interrupted\n"[..]), "{script}");
        assert_eq!(folder.names(), before);
    };
    for signal in [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM, Signal::USR1, Signal::ALARM, Signal::XCPU] {
        interrupt(signal, "$ctr fifo out", &|folder| feed(folder, 3 << 20));
    }
    interrupt(Signal::TERM, "$encrypt fifo out", &|folder| feed(folder, 3 << 20));
    interrupt(Signal::TERM, "$ctr /dev/zero fifo", &|folder| {
        let mut pipe = File::open(folder.path("fifo")).unwrap();
        pipe.read_exact(&mut [0]).unwrap();
        pipe
    });
    for script in ["$ctr fifo unopened", "$crypt --cipher bf --password-file pw --iter 4000000000 fifo out"] {
        interrupt(Signal::TERM, script, &|folder| feed(folder, 0));
    }
}

/// Ctrl-C ends the whole pipeline, so the input ends just after the signal.
#[test]
#[cfg(target_os = "linux")]
fn an_input_that_a_signal_cuts_short_is_no_success() {
    for _ in 0..5 {
        let folder = with_pipes();
        let mut child = start(&folder, "exec env --default-signal $encrypt --format luks1 fifo /dev/null");
        let pipe = feed(&folder, 1 << 20);
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        drop(pipe);
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn sigkill_leaves_no_plaintext() {
    let folder = with_pipes();
    let (before, mut child) = (folder.names(), start(&folder, "exec $ctr -d --raw fifo out"));
    let _pipe = feed(&folder, 4 << 20);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.names(), before);
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let folder = with_pipes();
    let mut child = start(&folder, "trap '' HUP; exec $ctr fifo out");
    let mut pipe = feed(&folder, 3 << 20);
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    pipe.write_all(&vec![1; 3 << 20]).unwrap();
    drop(pipe);
    assert!(child.wait().unwrap().success() && folder.read("out").len() == 6 << 20);
}
