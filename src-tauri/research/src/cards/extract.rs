//! Taking drafts from the `method-card` fences of an inventoried file.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use alpha_base::files;
use alpha_base::sqlite::AsJson;
use rusqlite::OptionalExtension;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::corpus::{MAX_FILE_BYTES, is_inside};
use super::outline::{Block, Outline};
use super::{Card, CardContent, Corpus, SourceReference};
use crate::input::hash;
use crate::vocabulary::Exclusion;
use crate::{CardId, ResearchError, Result, SourceId, SourceType};

const MAX_FENCE_BYTES: usize = 64 * 1024;

impl Corpus<'_> {
    /// Takes all of the file's cards or none, and returns their IDs.
    pub fn extract(self, source_id: &SourceId) -> Result<Vec<CardId>> {
        self.lab.write(|journal| {
            let sql = "SELECT root, relative_path, source_type, sha256, exclusions FROM source_documents WHERE id = ?";
            let found = journal.db.query_one(sql, [source_id], |row| row.try_into()).optional()?;
            let (root, file, source_type, sha256, AsJson(exclusions)): (String, String, SourceType, String, AsJson<Vec<Exclusion>>) =
                found.ok_or_else(|| ResearchError::UnknownSource(source_id.clone()))?;
            let refused = |why: &str| ResearchError::NotExtracted { file: file.clone(), why: alpha_base::secrets::redact(why).into() };
            if let Some(exclusion) = exclusions.first() {
                return Err(refused(&format!("it is excluded ({exclusion})")));
            }
            let path = Path::new(&root).join(&file);
            let text = files::read_input(&path, MAX_FILE_BYTES)?;
            if hash(&text) != sha256 || !is_inside(&path, Path::new(&root)) {
                return Err(refused("it has changed since the inventory"));
            }
            let (mut ids, mut seen) = (Vec::new(), HashSet::new());
            for (number, fence) in (1..).zip(Outline::of(&text).cards()) {
                let faulty = |fault: String| refused(&format!("in the card at line {}, {fault}", fence.line));
                let card = card_of(fence, number, source_id, source_type).map_err(faulty)?;
                if !seen.insert((card.card_id.clone(), card.content.version.clone())) {
                    return Err(faulty("the ID and version are those of an earlier card".into()));
                }
                card.store_as_draft(&journal.db)?;
                ids.push(card.card_id);
            }
            if ids.is_empty() { Err(refused("it holds no method-card fence")) } else { Ok(ids) }
        })
    }
}

/// Whatever the fence says of its own status, reviewer or sources is dropped.
pub(super) fn card_of(
    fence: &Block,
    number: u32,
    source_id: &SourceId,
    source_type: SourceType,
) -> Result<Card, String> {
    #[derive(Deserialize)]
    struct Named {
        card_id: Option<CardId>,
    }
    if fence.text.len() > MAX_FENCE_BYTES {
        return Err(format!("the text is over the limit of {} KiB", MAX_FENCE_BYTES / 1024));
    }
    let keys: BTreeMap<String, IgnoredAny> = yaml(fence)?;
    if let Some(key) = keys.keys().find(|key| {
        !CardContent::KEYS.contains(&key.as_str())
            && !CardContent::OTHER_KEYS.contains(&key.as_str())
    }) {
        return Err(format!("{key:.80} is not a key of a card"));
    }
    let (Named { card_id }, content): (_, CardContent) = (yaml(fence)?, yaml(fence)?);
    let card_id = card_id.unwrap_or_else(|| {
        format!("MC-{:.16}", hash(format!("{source_id}:{}:{number}", fence.line))).into()
    });
    content.check(&card_id)?;
    if content.evidence_level != source_type {
        return Err(format!(
            "evidence_level is {}, but the file was inventoried as {source_type}",
            content.evidence_level
        ));
    }
    let source = SourceReference {
        source_id: source_id.clone(),
        section_locator: format!("line:{}", fence.line),
    };
    Ok(Card::draft(card_id, content, vec![source]))
}

/// Blank lines go first, so that an error names the file's line and not the fence's.
fn yaml<T: serde::de::DeserializeOwned>(fence: &Block) -> Result<T, String> {
    serde_norway::from_str(&("\n".repeat(fence.line) + &fence.text))
        .map_err(|error| error.to_string())
}
