//! Prints the `[patch]` section, and the steps that follow it.

use crate::cargo;
use crate::project::Project;
use crate::source::Source;
use crate::stand_ins::{StandIn, names};
use crate::terminal::{indent, output, tell};
use anyhow::{Context, Result, ensure};
use same_file::Handle;
use std::collections::BTreeMap;
use std::path::Path;
use toml::{Table, Value};

struct Patch {
    key: String,
    /// Each is `name = "value"`.
    fields: Vec<String>,
}

fn patches(project: &Project, source: &Source, stand_ins: &[&StandIn]) -> Result<Vec<Patch>> {
    let root = project.manifest.path.parent().context("the manifest is in no folder")?;
    let patch = |stand_in: &&StandIn| {
        let StandIn { name, version, .. } = stand_in;
        let mut key = name.to_string();
        let mut fields = source.fields(stand_in, root)?;
        // One repository holds two versions of each name.
        fields.push(("version", version.to_string()));
        if project.patches.get(&key).is_some() || stand_ins.iter().filter(|other| other.name == *name).count() > 1 {
            key = format!("{name}-0-{}", version.minor);
            while project.patches.get(&key).is_some() {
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
    let header = project.patches.header_for_more()?;
    let lines: String =
        patches.iter().map(|Patch { key, fields }| format!("{key} = {{ {} }}\n", fields.join(", "))).collect();
    // TOML allows a table's header only once, but a table can gain tables later.
    let tables: String =
        patches.iter().map(|Patch { key, fields }| format!("\n[{header}.{key}]\n{}\n", fields.join("\n"))).collect();
    let newline = if project.manifest.text.contains("\r\n") { "\r\n" } else { "\n" };
    [format!("\n[{header}]\n{lines}"), tables]
        .into_iter()
        .map(|section| section.replace('\n', newline))
        .find(|section| (project.manifest.text.clone() + section).parse::<Table>().is_ok())
        .with_context(|| {
            format!(
                "{} has its patches in an inline table, which nothing can be appended to. Add these to it:\n{}",
                project.manifest.path.display(),
                indent(&lines)
            )
        })
}

fn output_goes_to(path: &Path) -> bool {
    matches!((Handle::stdout(), Handle::from_path(path)), (Ok(stdout), Ok(file)) if stdout == file)
}

pub fn print(project: &Project, source: &Source) -> Result<()> {
    let manifest = project.manifest.path.display();
    project.ensure_patches_can_work()?;
    let mut patched: BTreeMap<&Path, Vec<&StandIn>> = BTreeMap::new();
    let mut missing: Vec<&StandIn> = Vec::new();
    for stand_in in project.wanted_stand_ins() {
        match project.patch_for(stand_in) {
            Some(entry) => patched.entry(entry.file).or_default().push(stand_in),
            None => missing.push(stand_in),
        }
    }
    project.tell_what_stays();

    if !missing.is_empty() {
        let appending = output_goes_to(&project.manifest.path);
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
    for (file, stand_ins) in patched {
        let (file, names) = (file.display(), names(&stand_ins));
        tell(&format!("{file} already patches {names}. To change their source, delete those patches."));
    }

    let (update, check) = (project.update_command(), "widecipher-migrate --check");
    tell(&if missing.is_empty() && project.originals().is_empty() {
        format!("Then run:\n    {check}")
    } else if let Some(vendoring) = &project.vendoring {
        vendoring.steps(&update)
    } else {
        format!("Then run:\n    {update}\n    {check}")
    });
    Ok(())
}
