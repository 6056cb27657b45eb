//! Prepares `asm/**/*.S` for `assembly!` and the target's object format. `asm/README.md` describes the dialect.

use crate::{cfg, entries};
use std::fmt::Write;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

#[derive(Clone, Copy)]
enum Format {
    Elf,
    MachO,
    Coff,
}

pub fn prepare(out_dir: &Path) {
    println!("cargo::rerun-if-changed=asm");
    let format = match (cfg("TARGET_VENDOR").as_str(), cfg("TARGET_OS").as_str()) {
        ("apple", _) => Format::MachO,
        (_, "windows" | "uefi" | "cygwin") => Format::Coff,
        _ => Format::Elf,
    };
    let copy = copy_id(out_dir);
    let prefix = identifier(&format!("widecipher_{}_{copy}_", env::var("CARGO_PKG_VERSION").unwrap()));
    println!("cargo::rustc-cfg=x86_64_kernels");
    if let Format::Elf = format {
        println!("cargo::rustc-cfg=elf_kernels");
    }
    println!("cargo::rustc-env=WIDECIPHER_SYMBOL_PREFIX={prefix}");

    let mut folders: Vec<_> = entries(Path::new("asm")).filter(|path| path.is_dir() && is_needed(path)).collect();
    // This test writes functions of its own in the dialect. A vendored copy of the crate may lack it.
    let test_folder = Path::new("tests/unwind/asm");
    if test_folder.is_dir() {
        println!("cargo::rerun-if-changed={}", test_folder.display());
        folders.push(test_folder.into());
    }
    let mut files: Vec<_> = folders.iter().flat_map(|folder| entries(folder)).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "S"));
    files.sort();
    for (index, file) in files.iter().enumerate() {
        // It is short, because the assembler's time grows with the length of the names in each macro that it expands.
        let local = format!("{}{copy}_{index}", if let Format::MachO = format { "L" } else { ".L" });
        let output = out_dir.join(file);
        fs::create_dir_all(output.parent().unwrap()).unwrap();
        fs::write(output, translate(file, format, &prefix, &local)).unwrap();
    }
}

/// The folder of a family is needed only with its feature, whose name starts with the folder's.
fn is_needed(folder: &Path) -> bool {
    let name = folder.file_name().unwrap().to_str().unwrap();
    ["ghash", "modes", "word_tables"].contains(&name) || cfg("FEATURE").split(',').any(|on| on.starts_with(name))
}

/// Eight hexadecimal digits, which differ between any two copies of this crate.
///
/// Copies can meet in one program, and under LTO in one assembler run. They may even have one version, if one is from
/// git and one from a path. Cargo tells them apart by a hash in the name of `OUT_DIR`'s parent. The rest of that path
/// is left out, so that a build does not depend on where it runs.
fn copy_id(out_dir: &Path) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(out_dir.parent().and_then(Path::file_name).unwrap_or_default().as_encoded_bytes());
    format!("{:08x}", hasher.finish() as u32)
}

fn identifier(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// The template for one file, which leaves nothing behind but its functions.
fn translate(file: &Path, format: Format, prefix: &str, local: &str) -> String {
    let file_id = identifier(&format!("{prefix}{}", file.with_extension("").display()));
    let zeroize = u8::from(env::var_os("CARGO_FEATURE_ZEROIZE").is_some());
    let uses_seh = u8::from(matches!(format, Format::Coff));

    let mut source = format!(".set Zeroize, {zeroize}\n.set UsesSeh, {uses_seh}\n");
    read_with_includes(file, &mut Vec::new(), &mut source);
    // In a Mach-O macro without parameters, `$1` names an argument.
    let body = escape_braces(&localize(&source, local)).replace('$', "$+");

    let mut text = format_macros(format, prefix, &file_id) + &body;
    let macros: Vec<String> = text.lines().filter_map(macro_name).map(String::from).collect();
    macros.iter().for_each(|name| writeln!(text, ".purgem {name}").unwrap());
    text + ".text\n"
}

/// Appends `file` without its comments, and each file that it includes, once.
fn read_with_includes(file: &Path, included: &mut Vec<PathBuf>, source: &mut String) {
    let text = fs::read_to_string(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    for line in text.lines().map(|line| line.split("//").next().unwrap_or_default().trim()) {
        if let Some(name) = line.strip_prefix(".include ") {
            let path = Path::new("asm").join(name.trim_matches('"'));
            if !included.contains(&path) {
                included.push(path.clone());
                read_with_includes(&path, included, source);
            }
        } else if !line.is_empty() {
            writeln!(source, "{line}").unwrap();
        }
    }
}

fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Makes every Capitalised name and `.L` label private to the file, and absent from the object's symbols.
fn localize(source: &str, local: &str) -> String {
    let mut text = String::new();
    let mut previous = '\n';
    for c in source.chars() {
        if previous == '.' && c == 'L' {
            text.pop();
            text.push_str(local);
        } else if c.is_ascii_uppercase() && !is_word_character(previous) && previous != '\\' {
            text.push_str(local);
        }
        text.push(c);
        previous = c;
    }
    text
}

/// Doubles the braces of AVX-512 syntax, and keeps those around the name of an operand.
fn escape_braces(source: &str) -> String {
    let mut pieces = source.split('{');
    let mut text = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (inside, rest) = piece.split_once('}').expect("a brace is never closed");
        let is_operand = inside.starts_with(|c: char| c.is_ascii_lowercase())
            && inside.chars().all(is_word_character)
            && !["z", "vex", "evex"].contains(&inside);
        let (open, close) = if is_operand { ("{", "}") } else { ("{{", "}}") };
        text.extend([open, inside, close, rest]);
    }
    text
}

fn macro_name(line: &str) -> Option<&str> {
    line.trim().strip_prefix(".macro ")?.split([' ', ',']).next()
}

/// The macros that differ between object formats. A section for each function lets the linker drop it.
fn format_macros(format: Format, prefix: &str, file_id: &str) -> String {
    let underscore = if let Format::MachO = format { "_" } else { "" };
    let function = format!("{underscore}{prefix}\\name");
    let data = format!("{underscore}{file_id}_constants_\\@");
    let through_got = "mov \\symbol@GOTPCREL(%rip), \\register";
    let (open_function, close_function, open_data, load_address) = match format {
        Format::Elf => (
            format!(".section .text.{function},\"ax\",@progbits\n.hidden {function}\n.type {function},@function"),
            format!(".size {function}, .-{function}"),
            format!(".section .rodata.{data},\"a\",@progbits"),
            through_got,
        ),
        Format::MachO => (format!(".text\n.private_extern {function}"), String::new(), ".const".into(), through_got),
        Format::Coff => (
            format!(".section .text${function},\"xr\",one_only,{function}\n.def {function}\n.scl 2\n.type 32\n.endef"),
            String::new(),
            format!(".section .rdata${data},\"dr\",one_only,{data}\n.globl {data}"),
            "lea \\symbol(%rip), \\register",
        ),
    };
    let (open_unwind_data, close_unwind_data) = match format {
        Format::Elf => (".cfi_startproc".into(), ".cfi_endproc"),
        // Compact unwind data is wrong in prologues and epilogues. It cannot express `.cfi_def_cfa`, so restating the
        // initial rule makes the assembler refer to the DWARF data instead, even for a function without a frame.
        Format::MachO => (".cfi_startproc\n.cfi_def_cfa %rsp, 8".into(), ".cfi_endproc"),
        // The assembler gives each COMDAT section a `.pdata` and an `.xdata` of its own.
        Format::Coff => (format!(".seh_proc {function}"), ".seh_endproc"),
    };
    format!(
        ".macro begin_function name\n{open_function}\n.globl {function}\n.p2align 6\n{function}:\n\
         {open_unwind_data}\n.endm\n\
         .macro end_function name\n{close_unwind_data}\n{close_function}\n.endm\n\
         .macro call_function name\ncall {function}\n.endm\n\
         .macro jump_to_function name\njmp {function}\n.endm\n\
         .macro constants unused\n{open_data}\n.p2align 6\n{data}:\n.endm\n\
         .macro load_address symbol, register\n{load_address}\n.endm\n"
    )
}
