//! The inventory of a folder of notes. It keeps hashes and locators, and never a file's text.

use std::path::Path;
use std::sync::LazyLock;

use alpha_base::files::{self, IoContext, MIB};
use alpha_base::secrets::redact;
use alpha_base::sqlite::AsJson;
use regex::Regex;
use rusqlite::{Connection, params};
use serde::Serialize;
use walkdir::WalkDir;

use super::outline::Outline;
use crate::input::hash;
use crate::vocabulary::Exclusion;
use crate::{Lab, ResearchError, Result, SourceId, SourceType};

pub(super) const MAX_FILE_BYTES: u64 = 8 * MIB;
const MAX_FILES: usize = 50_000;

static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    let name = "api[_ -]?key|authorization|password|(session|access)[_ -]?token|account[_ -]?id";
    Regex::new(&format!(r#"(?i)({name})[*_`"' \t]*[:=][*_ \t]*[^\s*_]"#)).expect("a pattern")
});
static EXPRESSION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?im)^[ \t]*(alpha_)?expression[ \t]*[:=]").expect("a pattern"));

#[derive(Debug, Serialize, specta::Type)]
pub struct Inventory {
    /// The excluded ones too, since they are recorded.
    pub inventoried: u32,
    pub excluded: u32,
    pub source_ids: Vec<SourceId>,
    pub sources: Vec<Source>,
    /// Each file or link that was passed over, and why.
    pub skipped: Vec<String>,
}

#[derive(Debug, Serialize, specta::Type)]
pub struct Source {
    pub source_id: SourceId,
    pub relative_path: String,
    pub title: String,
    /// If there is any, no card can be taken from it.
    pub exclusions: Vec<Exclusion>,
    pub card_fences: u32,
}

struct Scanned {
    source: Source,
    sha256: String,
    /// Each with its heading, locator and hash.
    sections: Vec<[String; 3]>,
}

/// Takes the inventory of a folder of notes, and drafts cards from it.
#[derive(Clone, Copy)]
pub struct Corpus<'a> {
    pub(crate) lab: &'a Lab,
}

impl Corpus<'_> {
    pub fn inventory(self, folder: &Path, source_type: SourceType) -> Result<Inventory> {
        let root = dunce::canonicalize(folder).doing("find", folder)?;
        if !root.is_dir() {
            return Err(ResearchError::bad(folder.display(), "it is not a folder"));
        }
        let (mut scanned, mut skipped) = (Vec::new(), Vec::new());
        let mut walk = WalkDir::new(&root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let Ok(entry) = entry.inspect_err(|error| skipped.push(error.to_string())) else {
                continue;
            };
            let (path, relative) = (
                entry.path(),
                with_slashes(entry.path().strip_prefix(&root).unwrap_or(entry.path())),
            );
            let is_markdown = path.extension().is_some_and(|end| {
                ["md", "markdown"].iter().any(|ours| end.eq_ignore_ascii_case(ours))
            });
            if entry.path_is_symlink() && !is_inside(path, &root) {
                skipped.push(format!("{relative} is a link that leads outside the folder"));
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
            } else if is_markdown && entry.file_type().is_file() {
                let id = format!(
                    "SRC-{:.20}",
                    hash(format!("{source_type}:{}:{relative}", with_slashes(&root)))
                );
                match files::read_input(path, MAX_FILE_BYTES) {
                    Ok(text) => scanned.push(scan(id.into(), relative, &text)),
                    Err(error) => skipped.push(error.to_string()),
                }
            }
            if scanned.len() > MAX_FILES {
                return Err(ResearchError::bad(
                    folder.display(),
                    format!("it is over the limit of {MAX_FILES} files"),
                ));
            }
        }
        self.lab.write(|journal| {
            scanned.iter().try_for_each(|file| file.store(&journal.db, &root, source_type))
        })?;
        let sources: Vec<_> = scanned.into_iter().map(|file| file.source).collect();
        Ok(Inventory {
            inventoried: sources.len() as u32,
            excluded: sources.iter().filter(|source| !source.exclusions.is_empty()).count() as u32,
            source_ids: sources.iter().map(|source| source.source_id.clone()).collect(),
            sources,
            skipped,
        })
    }
}

pub(super) fn is_inside(path: &Path, root: &Path) -> bool {
    dunce::canonicalize(path).is_ok_and(|real| real.starts_with(root))
}

fn scan(source_id: SourceId, relative_path: String, text: &str) -> Scanned {
    let (outline, lines) = (Outline::of(text), text.lines().collect::<Vec<_>>());
    let has_alpha_fence = outline
        .fences
        .iter()
        .any(|fence| ["alpha", "fastexpr", "worldquant-alpha"].contains(&&*fence.tag));
    let found = [
        CREDENTIAL.is_match(text).then_some(Exclusion::CredentialOrAccountDataDetected),
        (has_alpha_fence || EXPRESSION.is_match(text))
            .then_some(Exclusion::CompleteAlphaExpressionDetected),
    ];
    // A heading is stored, and may itself be where the secret is.
    let safe = |heading: &str| match CREDENTIAL.is_match(heading) {
        true => "[REDACTED]".into(),
        false => format!("{:.240}", redact(heading.trim())),
    };
    let mut starts: Vec<(usize, String)> =
        outline.headings.iter().map(|heading| (heading.line, safe(&heading.text))).collect();
    let stem =
        Path::new(&relative_path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let title = starts.first().map_or(stem, |(_, heading)| heading.clone());
    if starts.is_empty() {
        starts.push((1, "Document".into()));
    }
    let ends = starts.iter().skip(1).map(|(next, _)| next - 1).chain([lines.len()]);
    let sections = starts.iter().zip(ends).map(|((first, heading), last)| {
        let body = lines.get(first - 1..last).unwrap_or_default().join("\n");
        [heading.clone(), format!("lines:{first}-{}", last.max(*first)), hash(body)]
    });
    let (exclusions, card_fences) =
        (found.into_iter().flatten().collect(), outline.cards().count() as u32);
    Scanned {
        sections: sections.collect(),
        sha256: hash(text),
        source: Source { source_id, relative_path, title, exclusions, card_fences },
    }
}

impl Scanned {
    fn store(&self, db: &Connection, root: &Path, source_type: SourceType) -> Result<()> {
        let Source { source_id: id, relative_path, title, exclusions, .. } = &self.source;
        db.execute("DELETE FROM source_documents WHERE id = ?", [id])?;
        db.execute(
            "INSERT INTO source_documents VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![
                id,
                root.to_string_lossy(),
                relative_path,
                title,
                source_type,
                self.sha256,
                AsJson(exclusions)
            ],
        )?;
        for [heading, locator, sha256] in &self.sections {
            let section = format!("SEC-{:.20}", hash(format!("{id}:{locator}")));
            db.prepare_cached("INSERT OR REPLACE INTO source_sections VALUES (?, ?, ?, ?, ?)")?
                .execute((&section, id, heading, locator, sha256))?;
        }
        Ok(())
    }
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
