//! The prompt and the progress bars, on a pseudo-terminal.

#![cfg(target_os = "linux")]

use crate::common::text;
use crate::folder::Folder;
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::Child;

struct Terminal {
    keyboard_and_screen: File,
    child: Child,
    shown: String,
}

impl Terminal {
    fn run(folder: &Folder, command: &str) -> Self {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        unlockpt(&master).unwrap();
        tcsetwinsize(&master, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let name = ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
        // The first terminal that a session's leader opens becomes its own.
        let mut shell = folder.shell(&format!("exec <> {name} >&0 2>&0; exec {command}"));
        // SAFETY: `setsid` is safe between a fork and an exec.
        unsafe { shell.env("TERM", "xterm").pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
        Self { keyboard_and_screen: master.into(), child: shell.spawn().unwrap(), shown: String::new() }
    }

    fn echoes(&self) -> bool {
        tcgetattr(&self.keyboard_and_screen).unwrap().local_modes.contains(LocalModes::ECHO)
    }

    /// False once the command has closed the terminal.
    fn read_on(&mut self) -> bool {
        let mut bytes = [0; 4096];
        let count = self.keyboard_and_screen.read(&mut bytes).unwrap_or(0);
        self.shown += &String::from_utf8_lossy(&bytes[..count]);
        count > 0
    }

    #[track_caller]
    fn wait_for(&mut self, question: &str) {
        let start = self.shown.len();
        while !self.shown[start..].ends_with(question) {
            assert!(self.read_on(), "no {question:?} in {:?}", self.shown);
        }
        while self.echoes() {
            assert!(self.child.try_wait().unwrap().is_none());
            std::thread::yield_now();
        }
    }

    #[track_caller]
    fn answer(&mut self, question: &str, typed: &str) {
        self.wait_for(question);
        self.keyboard_and_screen.write_all(typed.as_bytes()).unwrap();
    }

    /// The status, and all that was shown.
    fn end(mut self) -> (Option<i32>, String) {
        while self.read_on() {}
        let status = self.child.wait().unwrap();
        assert!(self.echoes(), "the terminal was left without its echo");
        (status.code(), self.shown)
    }
}

const QUESTION: &str = "Passphrase for volume: ";

#[test]
fn a_passphrase_gets_three_tries_unseen() {
    let folder = Folder::with_volume(&text(64 << 10));
    for (last, status) in [("horse\n", 1), ("correct horse\n", 0)] {
        let mut terminal = Terminal::run(&folder, "widecipher decrypt volume out");
        ["a horse\n", "\n", last].into_iter().for_each(|typed| terminal.answer(QUESTION, typed));
        let (code, shown) = terminal.end();
        assert!(code == Some(status) && !shown.contains("horse") && shown.contains("wrong passphrase"), "{shown}");
        assert!(shown.contains("% tried") && shown.contains(" left") == (status == 0), "{shown}");
    }
    assert!(folder.read("out") == folder.read("plain"));
}

#[test]
fn nothing_is_asked_in_vain() {
    let folder = Folder::with_volume(&text(64 << 10));
    for (arguments, cause) in
        [("plain out", "not an encrypted volume"), ("volume pw", "--force"), ("--key-slot 5 volume out", "no active")]
    {
        let (code, shown) = Terminal::run(&folder, &format!("widecipher decrypt {arguments}")).end();
        assert!(code == Some(1) && shown.contains(cause) && !shown.contains("Passphrase"), "{shown}");
    }
}

#[test]
fn an_interrupted_question_restores_the_echo() {
    let folder = Folder::with_volume(&text(64 << 10));
    let mut terminal = Terminal::run(&folder, "widecipher check volume");
    terminal.answer(QUESTION, "corr\x03");
    assert_eq!(terminal.end().0, Some(1));

    let mut terminal = Terminal::run(&folder, "widecipher check volume");
    terminal.wait_for(QUESTION);
    kill_process(Pid::from_child(&terminal.child), Signal::TERM).unwrap();
    assert_eq!(terminal.end().0, Some(1));
}

#[test]
fn a_new_password_is_asked_twice() {
    let (folder, crypt) = (Folder::new(), "$crypt --cipher aes-256-ctr --pbkdf2");
    for (again, status) in [("correct house\n", 1), ("correct horse\n", 0)] {
        let mut terminal = Terminal::run(&folder, &format!("{crypt} - sealed < plain"));
        terminal.answer("Password: ", "correct horse\n");
        terminal.answer("again: ", again);
        assert_eq!(terminal.end().0, Some(status));
    }
    folder.writes("plain", &format!("{crypt} --password-file pw -d sealed"));
}

#[test]
fn a_new_passphrase_is_asked_twice_and_not_in_vain() {
    let folder = Folder::new();
    let (code, shown) = Terminal::run(&folder, "widecipher encrypt --cipher aes-ecb plain volume").end();
    assert!(code == Some(1) && shown.contains("ECB") && !shown.contains("passphrase"), "{shown}");
    for (again, status) in [("correct house\n", 1), ("correct horse\n", 0)] {
        let mut terminal = Terminal::run(&folder, "widecipher encrypt $cheap - volume < plain");
        terminal.answer("New passphrase: ", "correct horse\n");
        terminal.answer("again: ", again);
        let (code, shown) = terminal.end();
        assert!(code == Some(status) && !shown.contains("correct") && folder.path("volume").exists() == (status == 0));
    }
    folder.writes("plain", "$decrypt volume");
}
