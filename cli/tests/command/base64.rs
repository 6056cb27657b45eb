//! `crypt` and base64.

use crate::crypt::with_sizes;
use ::base64::{Engine, prelude::BASE64_STANDARD};

#[test]
#[ignore = "needs openssl"]
fn it_agrees_with_openssl() {
    let (folder, plains) = with_sizes();
    folder.write("one-line", [7; 48]);
    for plain in plains.iter().map(String::as_str).chain(["one-line"]) {
        folder.run(&format!("enc -aes-256-ctr -K $key -iv $iv -a -in {plain} -out theirs"));
        folder.writes("theirs", &format!("$ctr --base64 {plain}"));
        folder.writes(plain, "$ctr --base64 -d theirs");
    }
}

#[test]
fn text_as_people_save_it() {
    let (folder, _) = with_sizes();
    let lines = folder.stdout("$ctr --base64 plain.100 -");
    let (unbroken, crlf) = (lines.replace('\n', ""), lines.replace('\n', "\r\n"));
    let narrow = unbroken.as_bytes().chunks(7).map(|line| str::from_utf8(line).unwrap().to_owned() + "\n").collect();
    let (spaced, marked, late) =
        (lines.replace('\n', " \n\n  "), format!("\u{feff}{crlf}"), "\n".repeat(20_000) + &lines);
    for text in [lines.clone(), unbroken, crlf, narrow, spaced, marked, late] {
        folder.write("text", text);
        folder.writes("plain.100", "$ctr --base64 -d text");
        folder.refuses("give --base64", "$ctr -d text out");
    }
    let wide: Vec<u8> = format!("\u{feff}{lines}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (cause, flag, text) in [
        ("give --base64", "", format!("Résumé:\n{lines}").into_bytes()),
        ("give --base64", "", wide.clone()),
        ("save it as UTF-8", "--base64", wide),
        ("line 2 has '*'", "--base64", lines.replacen('\n', "\n*", 1).into()),
        ("cut off", "--base64", lines[..70].into()),
        ("= before its end", "--base64", lines.repeat(2).into()),
        ("leave out --base64", "--base64", vec![0x80, 1]),
        ("base64 twice", "--base64", BASE64_STANDARD.encode(&lines).into()),
    ] {
        folder.write("text", text);
        folder.refuses(cause, &format!("$ctr -d {flag} text out"));
    }
}

#[test]
fn short_text() {
    let (folder, _) = with_sizes();
    for mode in ["ecb", "cbc", "cfb", "cfb8", "ofb", "ctr"] {
        for size in [1, 3, 6, 15, 47] {
            let crypt = format!("$crypt --cipher aes-256-{mode} --key $key --iv $iv");
            folder.run(&format!("head -c {size} plain.100 | {crypt} --base64 --force - text"));
            folder.refuses("give --base64", &format!("{crypt} -d text out"));
        }
    }
    // Ciphertext that is too short to tell from text goes through, and any other does with --raw.
    for text in ["Q", "QU", "QUJD", "QUJD!", "Salted__ and more", &"QUJD".repeat(20)] {
        folder.write("text", text);
        folder.run("$ctr --force text expected");
        let notes = folder.writes("expected", if text.len() > 5 { "$ctr -d --raw text" } else { "$ctr -d text" });
        assert_eq!(notes.contains("--base64"), text == "QUJD", "{text}");
    }
    folder.write("text", "QUJDQUJD");
    let ecb = "$crypt --cipher bf-ecb --key ${key:0:32} --no-padding";
    folder.writes("text", &format!("{ecb} -d text - | {ecb} -"));
}
