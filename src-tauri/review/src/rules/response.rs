//! The rule `response`: a JSON object whose keys are whatever most rows already use.

use alpha_base::json::one_line;
use alpha_replica::read::{Column, Filter, Snapshot, Table};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use crate::Result;
use crate::memo::Memo;

#[derive(Debug, Clone, Serialize)]
pub struct ResponseSchema {
    pub keys: Vec<String>,
    pub example: Map<String, Json>,
}

impl ResponseSchema {
    /// `None` if no row has an object.
    pub(crate) fn of(
        memo: &Memo,
        snapshot: &Snapshot,
        table: &Table,
        column: &Column,
    ) -> Result<Option<Self>> {
        let derive = || Self::derive(snapshot, table, column);
        Ok(Option::clone(&*memo.get(snapshot, &[&table.name, &column.name], derive)?))
    }

    /// The most frequent ordered list of keys wins, and on a tie the first seen.
    fn derive(snapshot: &Snapshot, table: &Table, column: &Column) -> Result<Option<Self>> {
        let mut example = None;
        let mut uses = IndexMap::<Vec<String>, u32>::new();
        snapshot.scan(table, &[column], &Filter::all(), 0, |rows| -> Result<()> {
            for cells in rows {
                let cells = cells?;
                let text = cells[0].as_text().filter(|text| text.starts_with('{'));
                if let Some(Ok(object)) = text.map(serde_json::from_str::<Map<_, _>>) {
                    *uses.entry(object.keys().cloned().collect()).or_default() += 1;
                    example.get_or_insert(object);
                }
            }
            Ok(())
        })?;
        let commonest = uses.into_iter().rev().max_by_key(|&(_, uses)| uses);
        Ok(commonest.zip(example).map(|((keys, _), example)| Self { keys, example }))
    }

    /// The text to store, or what is wrong with `given`.
    pub(super) fn check(&self, given: &Json) -> Result<String, String> {
        let object = match given {
            Json::Object(object) => object.clone(),
            Json::String(text) => serde_json::from_str(text)
                .map_err(|error| format!("is not a JSON object ({error})"))?,
            _ => return Err("is not a JSON object".into()),
        };
        if object.keys().eq(&self.keys) {
            return one_line(&object).map_err(|error| error.to_string());
        }
        let missing: Vec<_> = self.keys.iter().filter(|key| !object.contains_key(*key)).collect();
        let unknown: Vec<_> =
            object.keys().filter(|key| !self.keys.contains(key)).take(20).collect();
        let fault = match (missing.is_empty(), unknown.is_empty()) {
            (true, true) => "has its keys in another order".into(),
            (false, true) => format!("lacks {missing:?}"),
            (true, false) => format!("has the unknown keys {unknown:?}"),
            (false, false) => format!("lacks {missing:?} and has the unknown keys {unknown:?}"),
        };
        Err(format!("{fault} (the keys are {:?})", self.keys))
    }
}
