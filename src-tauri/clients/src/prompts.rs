//! The prompts that come with the app, and a team's own.

use std::collections::BTreeMap;
use std::path::Path;

use alpha_base::files;
use include_dir::{Dir, include_dir};
use serde::Serialize;

use crate::{ClientError, Prompt};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../prompts");

const MAX_FILE_BYTES: u64 = 256 * 1024;
const PROVIDER_REVIEW: &str = "fund_provider_review";

#[derive(Debug, Default)]
pub struct Prompts {
    by_name: BTreeMap<String, Prompt>,
    /// Names each file that was skipped, and why.
    pub warnings: Vec<String>,
}

/// What a person pastes into a client to start a provider's review.
#[derive(Debug, Clone, Serialize, specta::Type)]
pub struct Invitation {
    pub client: &'static str,
    pub line: String,
}

impl Prompts {
    /// A team's prompt takes the place of a built-in one of the same name.
    pub fn load(team_folder: &Path) -> Self {
        let mut prompts = Self::default();
        for file in BUILT_IN.files() {
            prompts.add(file.path(), Ok(file.contents_utf8().unwrap_or_default().into()));
        }
        let files = team_folder.read_dir().into_iter().flatten().flatten().map(|file| file.path());
        let mut files: Vec<_> = files.filter(|file| is_markdown(file)).collect();
        files.sort();
        for file in files {
            prompts.add(&file, read(&file));
        }
        prompts
    }

    pub fn iter(&self) -> impl Iterator<Item = &Prompt> {
        self.by_name.values()
    }

    pub fn get(&self, name: &str) -> Result<&Prompt, ClientError> {
        self.by_name.get(name.trim()).ok_or_else(|| ClientError::UnknownPrompt {
            name: name.chars().take(80).collect(),
            known: self.by_name.keys().cloned().collect(),
        })
    }

    fn add(&mut self, file: &Path, text: Result<String, String>) {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        match text.and_then(|text| Prompt::parse(&stem, &text)) {
            Ok(prompt) => drop(self.by_name.insert(prompt.name.clone(), prompt)),
            Err(fault) => {
                self.warnings
                    .push(ClientError::BrokenPrompt { file: file.into(), fault }.to_string());
            }
        }
    }
}

pub fn invitations(provider: &str) -> Vec<Invitation> {
    let quoted = serde_json::Value::from(provider);
    let in_words = format!(
        "Call alpha's get_prompt for {PROVIDER_REVIEW} with provider {quoted}, and follow it."
    );
    // Claude Code takes a command's arguments as words, so a name with a space needs the tool.
    let command = if provider.contains(char::is_whitespace) {
        in_words.clone()
    } else {
        format!("/mcp__alpha__{PROVIDER_REVIEW} {provider}")
    };
    vec![
        Invitation { client: "Claude Code", line: command },
        Invitation {
            client: "Codex, with skills",
            line: format!("${PROVIDER_REVIEW} provider: {quoted}"),
        },
        Invitation { client: "Any other assistant", line: in_words },
    ]
}

fn is_markdown(file: &Path) -> bool {
    let is_hidden = file.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    file.extension().is_some_and(|end| end.eq_ignore_ascii_case("md"))
        && !is_hidden
        && file.is_file()
}

fn read(file: &Path) -> Result<String, String> {
    files::read_input(file, MAX_FILE_BYTES).map_err(|error| error.cause())
}
