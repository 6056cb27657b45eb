//! Turns `costs/*.txt`, and the file that `WIDECIPHER_COSTS` names, into constants for `src/kernel/costs.rs`.

use super::cost_file::{Cost, CostFile, Cpus};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// It lists every kernel, with each algorithm's together, and serves every CPU that no other file does.
const GENERIC: &str = "costs/generic.txt";

const MAX_BYTES: u64 = 1 << 20;

pub fn prepare(out_dir: &Path) -> Result<(), String> {
    println!("cargo::rerun-if-changed=costs");
    println!("cargo::rerun-if-env-changed=WIDECIPHER_COSTS");
    let generic = read(Path::new(GENERIC))?;
    let mut classes = Vec::new();
    for path in crate::entries(Path::new("costs")) {
        if path.extension().is_some_and(|extension| extension == "txt") && path != Path::new(GENERIC) {
            let class = read_class(&path, &generic)?;
            // Sorted as they come, since compiling a sort would lengthen every user's build.
            let rank = (class.cpus.iter().map(|cpus| cpus.models.len()).sum::<usize>(), path);
            classes.insert(classes.partition_point(|(other, _)| *other < rank), (rank, class));
        }
    }
    let mut classes: Vec<_> = classes.into_iter().map(|(_, class)| class).collect();
    if let Some(path) = env::var_os("WIDECIPHER_COSTS").filter(|path| !path.is_empty()).map(PathBuf::from) {
        if path.is_relative() {
            return Err(format!("WIDECIPHER_COSTS must be an absolute path, and is {path:?}"));
        }
        classes.insert(0, read_class(&path, &generic)?);
        println!("cargo::rerun-if-changed={}", path.display());
    }
    fs::write(out_dir.join("costs.rs"), constants(&classes, &generic)).map_err(|error| error.to_string())
}

fn read(path: &Path) -> Result<CostFile, String> {
    let parsed = match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() || metadata.len() > MAX_BYTES => Err("it is no file of up to 1 MiB".into()),
        _ => fs::read_to_string(path).map_err(|error| error.to_string()).and_then(|text| CostFile::parse(&text)),
    };
    parsed.map_err(|error| format!("cannot read the costs in {path:?}: {error}"))
}

fn read_class(path: &Path, generic: &CostFile) -> Result<CostFile, String> {
    let class = read(path)?;
    match class.costs.iter().find(|cost| generic.cost(&cost.algorithm, &cost.kernel).is_none()) {
        Some(cost) => {
            Err(format!("{path:?} names {:?} of {:?}, which this release lacks", cost.kernel, cost.algorithm))
        }
        None if class.cpus.is_empty() => Err(format!("{path:?} has no `cpu` line, so it would apply to no CPU")),
        None => Ok(class),
    }
}

/// `CLASSES`, and a `Listing` for each algorithm, named in capitals.
fn constants(classes: &[CostFile], generic: &CostFile) -> String {
    let mut text = format!("const CLASSES: [&[Models]; {}] = [\n", classes.len());
    for class in classes {
        let models = class.cpus.iter().map(|Cpus { vendor, family, models }| {
            format!("Models {{ vendor: Vendor::{vendor}, family: {family}, models: {models:?} }}")
        });
        writeln!(text, "&[{}],", models.collect::<Vec<_>>().join(", ")).unwrap();
    }
    text += "];\n";
    for listing in generic.costs.chunk_by(|a, b| a.algorithm == b.algorithm) {
        writeln!(text, "pub(crate) const {}: Listing = &[", listing[0].algorithm.to_uppercase()).unwrap();
        for Cost { algorithm, kernel, .. } in listing {
            let costs = classes.iter().chain([generic]).map(|class| class.cost(algorithm, kernel));
            let costs: Vec<_> = costs.map(|cost| cost.map_or([0; 2], |cost| [cost.fixed, cost.batch])).collect();
            writeln!(text, "({kernel:?}, {costs:?}),").unwrap();
        }
        text += "];\n";
    }
    text
}
