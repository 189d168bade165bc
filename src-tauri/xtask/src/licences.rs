//! Every dependency must allow the installers to be shared under the project's own licence.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use spdx::{Expression, ParseMode};

use crate::project::Project;

/// MPL-2.0 binds only its own files, which are used unchanged.
const ACCEPTED: [&str; 13] = [
    "MIT",
    "MIT-0",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "ISC",
    "NCSA",
    "Zlib",
    "Unlicense",
    "CC0-1.0",
    "Unicode-3.0",
    "CDLA-Permissive-2.0",
    "MPL-2.0",
];

pub(crate) fn check(project: &Project) -> Result<()> {
    let cargo: Value =
        serde_json::from_str(&project.cargo("metadata --locked --format-version 1").read()?)?;
    let npm: Value = serde_json::from_str(&project.sh.read_file("ui/package-lock.json")?)?;
    let crates = cargo["packages"]
        .as_array()
        .context("no crates")?
        .iter()
        .map(|one| (one["name"].to_string(), one));
    let packages = npm["packages"]
        .as_object()
        .context("no packages")?
        .iter()
        .map(|(path, one)| (path.clone(), one));
    for (name, package) in crates.chain(packages).filter(|(name, _)| !name.is_empty()) {
        let licence = package["license"].as_str().unwrap_or("none");
        ensure!(
            is_accepted(licence),
            "{name} has the licence {licence}, which {} does not accept",
            file!()
        );
    }
    Ok(())
}

fn is_accepted(licence: &str) -> bool {
    let terms = Expression::parse_mode(licence, ParseMode::LAX);
    terms.is_ok_and(|terms| {
        terms.evaluate(|term| term.license.id().is_some_and(|id| ACCEPTED.contains(&id.name)))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn one_accepted_choice_is_enough_and_every_condition_counts() {
        let licences = ["MIT OR GPL-3.0-only", "MIT/Apache-2.0", "MIT AND GPL-3.0-only", "none"];
        assert_eq!(licences.map(super::is_accepted), [true, true, false, false]);
    }
}
