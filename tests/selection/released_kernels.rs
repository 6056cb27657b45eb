//! A kernel keeps its name, its CPU features and its claim about timing.

use crate::common::every_algorithm;

#[test]
fn none_has_changed() {
    let has_own_kernels = cfg!(any(x86_64_kernels, aarch64_kernels));
    let is_built = |target: &str| target == "any" || (has_own_kernels && target == std::env::consts::ARCH);
    for row in crate::rows(include_str!("released_kernels.txt")).filter(|row| is_built(row[0])) {
        let (algorithm, name) = (row[1], row[2]);
        let found = every_algorithm().find(|(candidate, _)| candidate.name == algorithm);
        let (_, kernels) = found.unwrap_or_else(|| panic!("{algorithm} is gone"));
        let kernel = kernels.iter().find(|kernel| kernel.name() == name);
        let kernel = kernel.unwrap_or_else(|| panic!("{name} of {algorithm} is gone"));
        let timing = if kernel.is_constant_time() { "constant" } else { "variable" };
        let features = kernel.cpu_features().collect::<Vec<_>>().join(", ");
        assert_eq!((timing, features), (row[3], row[4..].join(" ")), "{name} of {algorithm}");
    }
}
