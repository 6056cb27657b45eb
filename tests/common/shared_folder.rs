//! Other people's vectors and volumes, from the folder `shared` beside the checkout. The command's tests use this too.

use std::path::{Path, PathBuf};

/// The path of `name` there, or the reason to skip what needs it.
///
/// Under `CI=true`, a folder `shared` that lacks it fails the test, so that no check is lost unseen.
pub fn find(checkout: &Path, name: &str) -> Result<PathBuf, String> {
    let shared = checkout.join("../shared");
    let (path, absence) = (shared.join(name), format!("there is no ../shared/{name}"));
    if path.exists() {
        return Ok(path);
    }
    assert!(!shared.exists() || std::env::var("CI").as_deref() != Ok("true"), "{absence}, which CI=true requires");
    Err(absence)
}
