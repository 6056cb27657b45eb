//! Reading the JSON that a benchmark saved.

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Spells out each character that does not print, since a saved file's text ends up on terminals.
fn escape(value: &mut Value) {
    let spell = |c: char| if matches!(c, '\'' | '"' | '\\') { c.to_string() } else { c.escape_debug().to_string() };
    match value {
        Value::String(text) => *text = text.chars().map(spell).collect(),
        Value::Array(items) => items.iter_mut().for_each(escape),
        Value::Object(fields) => fields.values_mut().for_each(escape),
        _ => {}
    }
}

/// Reads a file whose field `version` is from 1 to `latest`.
pub fn parse<T: DeserializeOwned>(json: &str, latest: u32) -> Result<T> {
    let mut value: Value = serde_json::from_str(json.trim_start_matches('\u{feff}')).context("it is not JSON")?;
    escape(&mut value);
    let version = value["version"].as_u64().context("the report has no version number")?;
    ensure!(
        (1..=latest.into()).contains(&version),
        "the report has version {version}, but this release reads 1 to {latest}"
    );
    Ok(serde_json::from_value(value)?)
}
