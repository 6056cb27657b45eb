//! Finds out whether Cargo took the stand-ins, and why not.

use crate::cargo;
use crate::project::{Original, Project};
use crate::stand_ins::names;
use crate::terminal::{indent, tell};
use anyhow::{Result, bail};

/// The cause and the cure.
fn diagnose(project: &Project, &Original { package, stand_in }: &Original) -> Result<String> {
    if project.patch_for(stand_in).is_none() {
        let manifest = project.manifest.path.display();
        return Ok(format!(
            "it has no patch. Append the output of `widecipher-migrate --git URL`, or of `--path FOLDER`, to {manifest}."
        ));
    }

    if project.vendoring.is_some() {
        return Ok("it has a patch, but Cargo.lock still holds the original.".to_owned());
    }

    // Cargo passes over a patch in silence, but gives its reason when it is told to take that very version.
    let (name, version) = (stand_in.name, stand_in.version.to_string());
    let update = project.update_command();
    let specification = project.lock.specification(package);
    let Err(reason) = cargo::ask(&["update", "--dry-run", &specification, "--precise", &version])? else {
        return Ok(format!("Cargo.lock still holds the original. Run `{update}`."));
    };

    let is_in_the_way = |name: &str| reason.contains(&format!("previously selected package `{name} v"));
    let advice = if reason.contains(&format!("for the requirement `{name} = ")) {
        format!(
            "a dependant's requirement rules out the stand-in, which is {version}. \
             Loosen it to \"0.{}\", or update or patch that dependant.",
            stand_in.version.minor
        )
    } else if reason.contains(&format!("depends on `{name}` with feature")) {
        "a dependant wants a feature that the stand-in lacks. Turn it off, or update or patch that dependant."
            .to_owned()
    } else if let Some(old) = project.outdated().into_iter().find(|old| is_in_the_way(&old.name)) {
        format!("{old} is too old for the stand-in. Run `{update}`. If it stays, loosen the requirement that holds it.")
    } else if reason.contains("which is replacing registry") {
        format!(
            "the source that replaces crates.io lacks a crate that the stand-in needs. \
             Run `{update}` without the replacement, then add the new crates to that source."
        )
    } else {
        format!(
            "Cargo cannot take the stand-in. Remove the cause below, or run a plain `cargo update`, then `{update}`."
        )
    };
    Ok(format!("{advice} Cargo says:\n{}", indent(&reason)))
}

/// What to do when Cargo finds fault with a lock file that holds no original.
fn cure_for_stale_lock(project: &Project) -> String {
    let mut unpatched = project.locked_stand_ins();
    unpatched.retain(|stand_in| project.patch_for(stand_in).is_none());
    let mut unused = project.unused_git_stand_ins();
    unused.retain(|stand_in| project.patch_for(stand_in).is_some());
    let update = project.update_command();
    match &project.vendoring {
        _ if !unpatched.is_empty() => {
            format!("The patches for {} are gone: run `widecipher-migrate` again to restore them.", names(&unpatched))
        }
        Some(_) if !unused.is_empty() => format!(
            "Delete the patches for {}, since nothing uses them and `cargo vendor` leaves them out. \
             Then run `{update}`, and check again.",
            names(&unused)
        ),
        Some(vendoring) => vendoring.steps(&update),
        None => format!("Run `{update}`, and check again."),
    }
}

pub fn run(project: &Project) -> Result<()> {
    project.ensure_patches_can_work()?;
    project.tell_what_stays();
    let originals = project.originals();
    for original in &originals {
        tell(&format!("{}: {}", original.package, diagnose(project, original)?));
    }
    if !originals.is_empty() {
        if let Some(vendoring) = &project.vendoring
            && originals.iter().all(|original| project.patch_for(original.stand_in).is_some())
        {
            tell(&vendoring.steps(&project.update_command()));
        }
        let kept: Vec<String> = originals.iter().map(|original| original.package.to_string()).collect();
        bail!("Cargo kept {}", kept.join(", "));
    }

    // The lock file says what the next build uses only while it agrees with the manifests.
    if let Err(reason) = cargo::ask(&["update", "--workspace", "--locked"])? {
        let cure = cure_for_stale_lock(project);
        bail!("Cargo cannot confirm that Cargo.lock is up to date. {cure}\nCargo says:\n{}", indent(&reason));
    }
    let stand_ins = project.locked_stand_ins();
    if stand_ins.is_empty() {
        tell("Nothing to replace: Cargo.lock holds no crate that has a stand-in.");
    } else {
        tell(&format!("Cargo uses widecipher for {}.", names(&stand_ins)));
    }
    Ok(())
}
