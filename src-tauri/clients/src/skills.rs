//! Prompts as `SKILL.md` files, for clients that never ask a server for its prompts.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use alpha_base::files;
use serde::Serialize;

use crate::prompt::BUILT_IN;
use crate::{Argument, ClientError, Prompt, Prompts};

/// Starts the line by which our files are known, the Python tool's included.
const MARK: &str = "<!-- managed by alpha-mcp;";
const MAX_DESCRIPTION_CHARS: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum SkillClient {
    Codex,
    Claude,
}

#[derive(Debug, Serialize)]
pub struct ExportedSkill {
    pub name: String,
    pub file: PathBuf,
    pub status: SkillOutcome,
    /// The same skill under a name that every client accepts, if the prompt's is not one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standard: Option<Box<ExportedSkill>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SkillOutcome {
    Written,
    Unchanged,
    /// Someone else's file is there, and was left alone.
    NotOurs,
}

impl Prompts {
    pub fn export_skills(
        &self,
        client: SkillClient,
        user_home: &Path,
    ) -> Result<Vec<ExportedSkill>, ClientError> {
        let folder = client.folder(user_home);
        let mut taken: BTreeSet<_> = self.iter().map(|prompt| prompt.name.clone()).collect();
        let export = |prompt: &Prompt| {
            let name = standard_name(&prompt.name).filter(|name| taken.insert(name.clone()));
            let standard = name.map(|name| write_skill(prompt, name, &folder)).transpose()?;
            let skill = write_skill(prompt, prompt.name.clone(), &folder)?;
            Ok(ExportedSkill { standard: standard.map(Box::new), ..skill })
        };
        self.iter().map(export).collect()
    }
}

impl SkillClient {
    /// Deletes the skills that were written here, and the folders that are then empty.
    pub fn remove_skills(self, user_home: &Path) -> Result<(), ClientError> {
        for skill in self.folder(user_home).read_dir().into_iter().flatten().flatten() {
            let file = skill.path().join("SKILL.md");
            if files::read_text(&file).is_ok_and(|text| text.is_some_and(|text| is_ours(&text))) {
                files::remove(&file)?;
                file.ancestors()
                    .skip(1)
                    .take(3)
                    .for_each(|folder| drop(std::fs::remove_dir(folder)));
            }
        }
        Ok(())
    }

    fn folder(self, user_home: &Path) -> PathBuf {
        user_home.join(if self == Self::Codex { ".agents" } else { ".claude" }).join("skills")
    }
}

fn write_skill(prompt: &Prompt, name: String, folder: &Path) -> Result<ExportedSkill, ClientError> {
    let (file, skill) = (folder.join(&name).join("SKILL.md"), skill_of(prompt, &name));
    let status = match files::read_text(&file)? {
        Some(present) if present == skill => SkillOutcome::Unchanged,
        Some(present) if !is_ours(&present) => SkillOutcome::NotOurs,
        _ => files::write_atomically(&file, skill).map(|()| SkillOutcome::Written)?,
    };
    Ok(ExportedSkill { name, file, status, standard: None })
}

/// Agent Skills allows lower-case letters, digits and single inner hyphens. A name that needs only
/// another case is left alone, since Windows and macOS would put both in one folder.
fn standard_name(name: &str) -> Option<String> {
    let words: Vec<_> = name.split(['_', '-']).filter(|word| !word.is_empty()).collect();
    let hyphenated = words.join("-");
    (!words.is_empty() && hyphenated != name).then(|| hyphenated.to_ascii_lowercase())
}

fn is_ours(skill: &str) -> bool {
    skill.lines().any(|line| line.starts_with(MARK))
}

/// A skill is used long after it is written, so it asks for the date and does not hold one.
fn skill_of(prompt: &Prompt, name: &str) -> String {
    let Prompt { title, arguments, .. } = prompt;
    let dates = BUILT_IN.iter().map(|(name, _, words)| (*name, format!("<{words}>")));
    let named = arguments.iter().map(|argument| (&*argument.name, format!("<{}>", argument.name)));
    let body = prompt.filled(&dates.chain(named).collect());
    // A JSON string is also a YAML one.
    let description = serde_json::Value::from(String::from_iter(
        prompt.description.chars().take(MAX_DESCRIPTION_CHARS),
    ));
    let inputs = match &arguments[..] {
        [] => String::new(),
        _ => format!(
            "Take these from the user's request, and ask for a required one that is missing:\n\n{}\n",
            arguments.iter().map(bullet).collect::<String>()
        ),
    };
    format!(
        "---\nname: {name}\ndescription: {description}\n---\n\n\
         {MARK} edit the prompt, as this file is written again -->\n\n# {title}\n\n{inputs}{body}\n"
    )
}

fn bullet(Argument { name, description, required, default }: &Argument) -> String {
    let remark = match default {
        Some(default) => format!(" (default: {default})"),
        None if *required => " (required)".into(),
        None => String::new(),
    };
    format!("- `{name}`: {description}{remark}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_standard_name_has_single_inner_hyphens_and_no_capitals() {
        for (name, expected) in [
            ("fund_provider_review", Some("fund-provider-review")),
            ("_My--Scan_2-", Some("my-scan-2")),
            ("month-end", None),
            ("__", None),
        ] {
            assert_eq!(standard_name(name).as_deref(), expected, "{name}");
        }
    }
}
