//! What happens to the output, in every subcommand.

use crate::common::text;
use crate::folder::Folder;
use std::fs;
use std::os::unix::fs::MetadataExt;

#[test]
fn a_file_is_replaced_only_by_force() {
    let folder = Folder::with_volume(&text(4096));
    folder.run("$ctr plain sealed; ln -s old link");
    for command in ["$decrypt volume", "$ctr -d sealed"] {
        for name in ["old", "link"] {
            folder.refuses("it exists; --force replaces it", &format!("{command} {name}"));
            let before = folder.names();
            folder.run(&format!("{command} --force {name}; cmp old plain; test -L link"));
            assert_eq!(folder.names(), before);
        }
    }
    folder.refuses("wrong passphrase", "widecipher decrypt --passphrase-file plain --force volume old");
    // This file appears while the command is at work.
    folder.refuses("it exists", "rm old; { head -c 3M /dev/zero; printf earlier > old; } | $ctr - old");
}

#[test]
fn an_input_is_never_replaced() {
    let folder = Folder::with_volume(&text(4096));
    folder.run("touch old; ln old hard-link; mkdir keys; cp pw keys");
    for script in [
        "$ctr --force old ./old",
        "$ctr --force hard-link old",
        "$ctr --force - old < old",
        "$ctr old - >> old",
        "$ctr old /dev/stdout >> old",
        "$ctr - - < old >> old",
        "$crypt --cipher bf --pbkdf2 --password-file old --force plain old",
        "$decrypt --force volume volume",
        "$decrypt --force volume pw",
        "$decrypt --force --header old volume old",
        "$decrypt --force --veracrypt-keyfile keys volume keys/pw",
        "widecipher decrypt --force --volume-key-file old volume old",
    ] {
        folder.refuses("also an input", script);
    }
}

#[test]
fn zeros_become_holes() {
    let plain = [text(512), vec![0; 8 << 20], text(4096), vec![0; (8 << 20) + 512]].concat();
    let folder = Folder::with_volume(&plain);
    for command in ["$decrypt volume", "$ctr plain - | $ctr -d -"] {
        folder.writes("plain", command);
        assert!(fs::metadata(folder.path("written")).unwrap().blocks() * 512 < 1 << 20, "{command}");
    }
}

#[test]
fn descriptors_keep_their_contents_and_position() {
    let folder = Folder::new();
    folder.run("$ctr plain sealed; ln -s /dev/stdout to-stdout");
    for output in ["-", "/dev/stdout", "/dev/stderr", "/dev/fd/3", "to-stdout"] {
        folder.run(&format!(
            "echo before > log; $ctr plain {output} >> log 2>&1 3>&1; cmp log <(echo before; cat sealed)
             {{ echo before; $ctr plain {output}; echo after; }} > log 2>&1 3>&1
             cmp log <(echo before; cat sealed; echo after)"
        ));
    }
}

#[test]
fn links_stay() {
    let folder = Folder::new();
    folder.run("mkdir inner; ln -s target inner/dangling; ln -s inner/dangling link; ln -s loop loop");
    folder.run("$ctr plain link; test -L link; test -L inner/dangling; $ctr plain - | cmp - inner/target");
    assert_eq!(fs::metadata(folder.path("inner/target")).unwrap().mode() & 0o777, 0o600);
    folder.refuses("symbolic links", "$ctr plain loop");
    folder.refuses("directory", "$ctr plain inner");
    folder.refuses("is a directory", "$ctr plain missing/");
    folder.refuses("cannot write missing/out", "$ctr plain missing/out");
    folder.refuses("too large", "ulimit -f 1; $ctr plain out");
}

#[test]
fn names_cannot_command_the_terminal() {
    let folder = Folder::new();
    folder.refuses(r"cannot open a\u{1b}[2J\n\u{202e}é", "$ctr 'a\x1b[2J\n\u{202e}é' out");
    folder.refuses(r"\u{9b}", "$ctr '--\u{9b}' plain out");
}

#[test]
#[cfg(target_os = "linux")]
fn full_streams_are_no_panic() {
    let folder = Folder::with_volume(&text(4096));
    folder.run("echo stray >> volume; printf QUJD > text");
    assert!(folder.writes("plain", "$decrypt volume").contains("ignored 6 bytes"));
    folder.writes("plain", "exec 2> /dev/full; $decrypt volume");
    folder.run("$ctr -d text noted 2> /dev/full");
    for failing in ["widecipher", "widecipher unknown", "$decrypt missing out"] {
        assert_eq!(folder.shell(&format!("{failing} 2> /dev/full")).status().unwrap().code(), Some(1), "{failing}");
    }
    for script in
        ["$ctr plain /dev/full", "widecipher info volume > /dev/full", "widecipher completions zsh > /dev/full"]
    {
        folder.refuses("No space", script);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_the_input() {
    let folder = Folder::with_volume(&text(4096));
    let locked = "$crypt --cipher aes-256-cbc --iter 1 --password-file pw --base64";
    folder.run(&format!(
        "truncate -s 300M volume
         # There is room for the stacks of 32 threads, but not for the address space that glibc would reserve for each.
         (ulimit -v 163840; export MALLOC_ARENA_MAX=1; $decrypt volume /dev/null; $encrypt volume /dev/null)
         ulimit -v 65536; $cbc - /dev/null < volume
         head -c 100M /dev/zero | {locked} - - | tr -d '\\n' | {locked} -d - /dev/null"
    ));
}

#[test]
fn completions_complete() {
    let folder = Folder::new();
    let complete =
        "eval \"$(widecipher completions bash)\"; set +u; COMP_WORDS=(widecipher decrypt --part) COMP_CWORD=2
        _widecipher widecipher --part decrypt; echo \"${COMPREPLY[@]}\"";
    assert_eq!(folder.stdout(complete), "--partition\n");
}
