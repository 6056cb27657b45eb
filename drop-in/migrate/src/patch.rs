//! Prints the `[patch.crates-io]` section, and the steps that follow it.

use crate::cargo;
use crate::project::Project;
use crate::source::Source;
use crate::stand_ins::{StandIn, names};
use crate::terminal::{indent, output, tell};
use anyhow::{Context, Result, ensure};
use same_file::Handle;
use std::path::Path;
use toml::{Table, Value};

struct Patch {
    key: String,
    /// Each is `name = "value"`.
    fields: Vec<String>,
}

fn patches(project: &Project, source: &Source, stand_ins: &[&StandIn]) -> Result<Vec<Patch>> {
    let root = project.manifest_path.parent().context("the manifest is in no folder")?;
    let patch = |stand_in: &&StandIn| {
        let StandIn { name, version, .. } = stand_in;
        let mut key = name.to_string();
        let mut fields = source.fields(stand_in, root)?;
        // One repository holds two versions of each name.
        fields.push(("version", version.to_string()));
        if project.patches.contains_key(&key) || stand_ins.iter().filter(|other| other.name == *name).count() > 1 {
            key = format!("{name}-0-{}", version.minor);
            while project.patches.contains_key(&key) {
                key.push('_');
            }
            fields.insert(0, ("package", name.to_string()));
        }
        let fields = fields.into_iter().map(|(field, value)| format!("{field} = {}", Value::String(value))).collect();
        Ok(Patch { key, fields })
    };
    stand_ins.iter().map(patch).collect()
}

/// Returns text that can be appended to the manifest. It starts a new line, in case the manifest's last one is open.
fn section(project: &Project, patches: &[Patch]) -> Result<String> {
    let lines: String =
        patches.iter().map(|Patch { key, fields }| format!("{key} = {{ {} }}\n", fields.join(", "))).collect();
    // TOML allows a table's header only once, but a table can gain tables later.
    let tables: String = patches
        .iter()
        .map(|Patch { key, fields }| format!("\n[patch.crates-io.{key}]\n{}\n", fields.join("\n")))
        .collect();
    let newline = if project.manifest_text.contains("\r\n") { "\r\n" } else { "\n" };
    [format!("\n[patch.crates-io]\n{lines}"), tables]
        .into_iter()
        .map(|section| section.replace('\n', newline))
        .find(|section| (project.manifest_text.clone() + section).parse::<Table>().is_ok())
        .with_context(|| {
            format!(
                "{} has its patches in an inline table, which nothing can be appended to. Add these to it:\n{}",
                project.manifest_path.display(),
                indent(&lines)
            )
        })
}

fn output_goes_to(path: &Path) -> bool {
    matches!((Handle::stdout(), Handle::from_path(path)), (Ok(stdout), Ok(file)) if stdout == file)
}

pub fn print(project: &Project, source: &Source) -> Result<()> {
    let manifest = project.manifest_path.display();
    let originals = project.originals();
    let locked = project.locked_stand_ins();
    // A stand-in that is locked but has lost its patch needs one again.
    let wanted = originals.iter().map(|original| original.stand_in).chain(locked.iter().copied());
    let (patched, missing): (Vec<&StandIn>, Vec<&StandIn>) =
        wanted.partition(|stand_in| project.manifest_patches_in(stand_in));
    project.tell_what_stays();

    let mut steps: Vec<String> = Vec::new();
    if !missing.is_empty() {
        let appending = output_goes_to(&project.manifest_path);
        ensure!(
            appending || !output_goes_to(&cargo::locate_manifest(&[])?),
            "Cargo ignores patches in a workspace's member; append them to {manifest} instead"
        );
        output(&section(project, &patches(project, source, &missing)?)?)?;
        tell(&if appending {
            format!("Added patches for {} to {manifest}.", names(&missing))
        } else {
            format!("Append these patches for {} to {manifest}.", names(&missing))
        });
    } else if patched.is_empty() {
        tell("Nothing to replace: Cargo.lock holds no crate that has a stand-in.");
        return Ok(());
    }
    if !patched.is_empty() {
        tell(&format!("{manifest} already patches {}. To change their source, delete those patches.", names(&patched)));
    }

    if !originals.is_empty() {
        steps.push(project.update_command());
    } else if !missing.is_empty() {
        steps.push("cargo update --workspace".to_owned());
    }
    steps.push("widecipher-migrate --check".to_owned());
    tell(&format!("Then run:\n{}", indent(&steps.join("\n"))));
    Ok(())
}
