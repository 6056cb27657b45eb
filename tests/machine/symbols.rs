//! Reads every assembly function of the crate without running it, so that it needs none of their CPU features.
//!
//! It reads the library's archive, because the linker leaves a function that no table names out of a program.

use crate::assembly::{AssemblyKernel, SYMBOL_PREFIX, assembly_kernels};
use crate::timing_list;
use iced_x86::{CpuidFeature, Decoder, DecoderOptions, FlowControl, Mnemonic};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SymbolKind};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The functions that belong to no kernel, and the features that their callers vouch for. All are constant-time.
const HELPERS: &[(&str, &[&str])] = &[
    ("xor_forward_sse2", &[]),
    ("xor_forward_avx2", &["AVX2"]),
    ("xor_forward_avx512", &["AVX-512"]),
    ("xor_backward_sse2", &[]),
    ("xor_backward_avx2", &["AVX2"]),
    ("xor_backward_avx512", &["AVX-512"]),
    ("sum_sse2", &[]),
    ("sum_avx2", &["AVX2"]),
    ("sum_avx512", &["AVX-512"]),
    ("spread_sse2", &[]),
    ("spread_avx2", &["AVX2"]),
    ("spread_avx512", &["AVX-512"]),
    ("count_sse2", &[]),
    ("count_avx2", &["AVX2"]),
    ("count_avx512", &["AVX-512"]),
    ("double_avx2", &["AVX2"]),
    ("double_avx512", &["AVX-512", "VPCLMULQDQ"]),
    ("scan_avx2", &["AVX2"]),
];

#[derive(Clone)]
struct Function {
    code: Vec<u8>,
    /// The symbol that the linker puts at each offset. Those of this crate's assembly lack their prefix.
    references: BTreeMap<u64, String>,
}

/// By name, less the prefix.
type Functions = BTreeMap<String, Function>;

/// The functions of the library that this program was linked with.
///
/// Cargo keeps it beside this program, among other builds. Those have other prefixes, or are older.
fn functions() -> Functions {
    let program = std::env::current_exe().unwrap();
    let folder = program.parent().unwrap();
    let mut archives: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    archives.retain(|path| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("libwidecipher-") && name.ends_with(".rlib")
    });
    archives.sort_by_cached_key(|path| path.metadata().and_then(|metadata| metadata.modified()).ok());
    let found = archives.iter().rev().map(|path| read_archive(path)).find(|functions| !functions.is_empty());
    found.unwrap_or_else(|| panic!("no library in {} has machine code for {SYMBOL_PREFIX}*", folder.display()))
}

fn read_archive(path: &Path) -> Functions {
    let (bytes, mut functions) = (fs::read(path).unwrap(), Functions::new());
    for member in ArchiveFile::parse(&*bytes).unwrap().members() {
        // Other builds may hold bitcode.
        let Ok(file) = object::File::parse(member.unwrap().data(&*bytes).unwrap()) else { continue };
        for symbol in file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text && symbol.is_definition()) {
            let Some(name) = symbol.name().unwrap().strip_prefix(SYMBOL_PREFIX) else { continue };
            let section = file.section_by_index(symbol.section_index().unwrap()).unwrap();
            assert_eq!(symbol.size(), section.size(), "{name} is not all that its section holds");
            let references = section.relocations().filter_map(|(offset, relocation)| {
                let RelocationTarget::Symbol(index) = relocation.target() else { return None };
                let target = file.symbol_by_index(index).unwrap().name().unwrap();
                Some((offset, target.strip_prefix(SYMBOL_PREFIX).unwrap_or(target).into()))
            });
            let function = Function { code: section.data().unwrap().into(), references: references.collect() };
            functions.insert(name.into(), function);
        }
    }
    functions
}

/// Whether a kernel that lists these features may use an instruction.
fn allows(listed: &[&str], needed: CpuidFeature) -> bool {
    use CpuidFeature::*;
    const LEVELS: [&str; 5] = ["SSSE3", "SSE4.1", "AVX", "AVX2", "AVX-512"];
    let has = |name: &str| listed.contains(&name);
    let reaches = |level: &str| LEVELS.into_iter().skip_while(|name| *name != level).any(has);
    match needed {
        INTEL8086 | INTEL186 | INTEL386 | INTEL486 | X64 | CMOV | MULTIBYTENOP | CET_IBT | SSE | SSE2 => true,
        SSE3 | SSSE3 => reaches("SSSE3"),
        SSE4_1 => reaches("SSE4.1"),
        AVX => reaches("AVX"),
        AVX2 => reaches("AVX2"),
        AVX512F | AVX512VL | AVX512BW | AVX512DQ => has("AVX-512"),
        AVX512_VBMI => has("VBMI"),
        AVX512_IFMA => has("IFMA"),
        BMI1 | BMI2 => has("BMI2") || has("AVX-512"),
        AES => has("AES-NI") || has("VAES"),
        PCLMULQDQ => has("PCLMULQDQ") || has("VPCLMULQDQ"),
        VAES => has("VAES"),
        VPCLMULQDQ => has("VPCLMULQDQ"),
        GFNI => has("GFNI"),
        SHA => has("SHA-NI"),
        _ => false,
    }
}

/// Checks the instructions of `start`, and of every function that it can reach.
fn check_instructions(
    functions: &Functions,
    start: &str,
    listed: &[&str],
    is_constant_time: bool,
) -> Result<(), String> {
    let (mut waiting, mut seen) = (vec![start], BTreeSet::from([start]));
    while let Some(name) = waiting.pop() {
        let function = functions.get(name).ok_or(format!("it reaches {name}, which is not in the assembly"))?;
        let mut has_set_mxcsr = false;
        for instruction in Decoder::new(64, &function.code, DecoderOptions::NONE) {
            let fault = |what: &str| Err(format!("{:?} at {name}+{} {what}", instruction.code(), instruction.ip()));
            if instruction.is_invalid() {
                return fault("is no instruction");
            }
            if let Some(feature) = instruction.cpuid_features().iter().find(|needed| !allows(listed, **needed)) {
                return fault(&format!("needs {feature:?}, beyond {listed:?}"));
            }
            // The first load of MXCSR sets it, and the second restores it.
            has_set_mxcsr ^= matches!(instruction.mnemonic(), Mnemonic::Ldmxcsr | Mnemonic::Vldmxcsr);
            // OCB counts the trailing zeros of a block's number, which is public.
            let is_exempt = !is_constant_time || (name.contains("_ocb_") && instruction.mnemonic() == Mnemonic::Bsf);
            if !is_exempt && !timing_list::is_allowed(&instruction) {
                match (timing_list::depends_on_mxcsr(&instruction), has_set_mxcsr) {
                    (true, true) => {}
                    (true, false) => return fault("has data-independent timing only once MXCSR is set"),
                    (false, _) => return fault("is not on the list for data-independent timing"),
                }
            }
            match instruction.flow_control() {
                FlowControl::IndirectBranch | FlowControl::IndirectCall => return fault("cannot be followed"),
                FlowControl::UnconditionalBranch | FlowControl::ConditionalBranch | FlowControl::Call => {
                    let targets = function.references.range(instruction.ip()..instruction.next_ip());
                    waiting.extend(targets.map(|(_, target)| target.as_str()).filter(|target| seen.insert(target)));
                }
                _ => {}
            }
        }
    }
    Ok(())
}

fn check_function(functions: &Functions, kernels: &[AssemblyKernel], name: &str) -> Result<(), String> {
    let owners = kernels.iter().filter(|kernel| kernel.owns(name)).map(|owner| owner.kernel);
    let of_kernels = owners.map(|kernel| (kernel.cpu_features().collect(), kernel.is_constant_time()));
    let of_helpers =
        HELPERS.iter().filter(|(helper, _)| *helper == name).map(|(_, features)| (features.to_vec(), true));
    let claims: Vec<(Vec<_>, bool)> = of_kernels.chain(of_helpers).collect();
    if claims.is_empty() {
        return Err("it belongs to no kernel".into());
    }
    claims
        .iter()
        .try_for_each(|(listed, is_constant_time)| check_instructions(functions, name, listed, *is_constant_time))
}

/// Every fault, one to a line.
fn scan(functions: &Functions) -> String {
    let (kernels, mut faults) = (assembly_kernels(), Vec::new());
    for name in functions.keys() {
        faults.extend(check_function(functions, &kernels, name).err().map(|fault| format!("{name}: {fault}")));
    }
    for kernel in kernels.iter().filter(|kernel| !functions.keys().any(|name| kernel.owns(name))) {
        faults.push(format!("{}: it has no function", kernel.stem));
    }
    for (helper, _) in HELPERS.iter().filter(|(helper, _)| !functions.contains_key(*helper)) {
        faults.push(format!("{helper}: it has no function"));
    }
    faults.join("\n")
}

#[test]
fn every_function_keeps_to_the_features_and_the_timing_of_its_kernel() {
    let faults = scan(&functions());
    assert!(faults.is_empty(), "{faults}");
}

/// The choice of kernels trusts this flag, and the public API does not show it.
#[test]
fn a_row_says_whether_its_kernel_uses_zmm_registers() {
    let (functions, sources) = (functions(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let folders = ["block", "stream", "hash"].iter().flat_map(|layer| fs::read_dir(sources.join(layer)).unwrap());
    let tables: String =
        folders.flat_map(|folder| fs::read_to_string(folder.unwrap().path().join("x86_64.rs"))).collect();
    for kernel in assembly_kernels() {
        let names_it = |row: &&str| row.split(['(', ')', ' ', ',']).any(|word| word == kernel.stem);
        // A function that is lent to key set-up is also named above its table.
        let row = tables.rsplit("row! {").find(names_it).unwrap_or_else(|| panic!("no row has {}", kernel.stem));
        let owned = functions.iter().filter(|(name, _)| kernel.owns(name));
        let mut code = owned.flat_map(|(_, function)| Decoder::new(64, &function.code, DecoderOptions::NONE));
        let uses_zmm = code.any(|instruction| instruction.op0_register().is_zmm());
        assert_eq!(row.contains("zmm: true"), uses_zmm, "{}", kernel.stem);
    }
}

#[test]
fn the_name_of_a_kernel_leads_to_its_file() {
    let kernels = assembly_kernels();
    assert!(!kernels.is_empty());
    for kernel in kernels {
        let source = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(&kernel.file));
        let source = source.unwrap_or_else(|error| panic!("{} should be in {}: {error}", kernel.stem, kernel.file));
        let code = source.lines().map(|line| line.split("//").next().unwrap());
        let mut words = code.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
        assert!(words.any(|word| kernel.owns(word)), "{} does not define {}", kernel.file, kernel.stem);
    }
}

#[test]
fn the_scan_finds_each_kind_of_fault() {
    const VZEROUPPER: &[u8] = &[0xc5, 0xf8, 0x77];
    const JMP_RAX: &[u8] = &[0xff, 0xe0];
    const JMP_RELATIVE: &[u8] = &[0xe9, 0, 0, 0, 0];
    const SHUFPS: &[u8] = &[0x0f, 0xc6, 0xc1, 0];
    const PMULUDQ: &[u8] = &[0x66, 0x0f, 0xf4, 0xc1];

    let sound = functions();
    let baseline = assembly_kernels().into_iter().find(|kernel| kernel.kernel.cpu_features().count() == 0).unwrap();
    let victim = sound.keys().find(|name| baseline.owns(name)).unwrap();
    let finds = |fault: &str, damage: &dyn Fn(&mut Functions)| {
        let mut functions = sound.clone();
        damage(&mut functions);
        let faults = scan(&functions);
        assert!(faults.contains(fault), "{fault:?} is not among {faults:?}");
    };
    let append = |functions: &mut Functions, name: &str, code: &[u8], target: Option<&str>| {
        let function = functions.get_mut(name).unwrap();
        function.references.extend(target.map(|target| (function.code.len() as u64 + 1, target.into())));
        function.code.extend(code);
    };
    finds("needs AVX, beyond []", &|all| append(all, victim, VZEROUPPER, None));
    finds("needs AVX, beyond []", &|all| append(all, "count_sse2", VZEROUPPER, None));
    finds("at count_avx2+", &|all| append(all, victim, JMP_RELATIVE, Some("count_avx2")));
    finds("memcpy, which is not in the assembly", &|all| append(all, victim, JMP_RELATIVE, Some("memcpy")));
    for name in ["count_sse2", "rabbit_sse2_lanes_1"] {
        finds("is not on the list", &|all| append(all, name, SHUFPS, None));
        finds("only once MXCSR is set", &|all| append(all, name, PMULUDQ, None));
    }
    finds("cannot be followed", &|all| append(all, victim, JMP_RAX, None));
    finds("is no instruction", &|all| append(all, victim, &VZEROUPPER[..2], None));
    finds("stray: it belongs to no kernel", &|all| all.extend([("stray".into(), sound[victim].clone())]));
    finds("it has no function", &|all| all.retain(|name, _| !baseline.owns(name)));
}
