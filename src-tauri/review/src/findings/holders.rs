//! Which rows of a table hold an identifier. It takes one pass over the table after each sync, and
//! eight bytes for each identifier.

use std::hash::{BuildHasher, RandomState};

use alpha_replica::read::{Exact, Filter, Snapshot, Value};

use crate::Result;
use crate::profile::{ColumnProfile, Rule};
use crate::table::{Editable, Key, Record};

pub(super) struct Holders {
    hasher: RandomState,
    /// Each identifier's hash, and where its row's key begins in `keys`. Sorted.
    codes: Vec<(u32, u32)>,
    /// One JSON array after another.
    keys: Vec<u8>,
}

impl Holders {
    pub(super) fn of(snapshot: &Snapshot, editable: &Editable) -> Result<Self> {
        let (table, columns) = (&editable.table, security_columns(editable));
        let names = columns.iter().map(|column| &column.name).chain(&editable.key);
        let read = Vec::from_iter(names.filter_map(|name| table.find_column(name)));
        let mut holders = Self { hasher: RandomState::new(), codes: Vec::new(), keys: Vec::new() };
        snapshot.scan(table, &read, &Filter::all(), 0, |rows| -> Result<()> {
            for values in rows {
                let mut values = values?;
                let key = values.split_off(columns.len());
                holders.add(
                    columns
                        .iter()
                        .zip(&values)
                        .filter_map(|(column, value)| code_of(column, value)),
                    key,
                );
            }
            Ok(())
        })?;
        holders.codes.sort_unstable();
        Ok(holders)
    }

    /// The first `limit` rows that have `code`.
    pub(super) fn of_code(
        &self,
        snapshot: &Snapshot,
        editable: &Editable,
        code: &str,
        limit: usize,
    ) -> Result<Vec<Record>> {
        let hash = self.hash(code);
        let first = self.codes.partition_point(|&(other, _)| other < hash);
        let mut starts = Vec::from_iter(
            self.codes[first..]
                .iter()
                .take_while(|&&(other, _)| other == hash)
                .map(|&(_, start)| start),
        );
        starts.dedup();
        // Two identifiers can have one hash.
        let has_code = |record: &Record| {
            let mut columns = security_columns(editable).into_iter();
            columns.any(|column| code_of(column, record.get(&column.name)).as_deref() == Some(code))
        };
        let mut found = Vec::new();
        for start in starts {
            let key = Key { columns: editable.key.clone(), values: self.key_at(start) };
            let records =
                Record::matching(snapshot, &editable.table, &key.filter(&editable.table)?, limit)?;
            found.extend(records.into_iter().filter(has_code));
            if found.len() >= limit {
                break;
            }
        }
        Ok(found)
    }

    fn add(&mut self, codes: impl Iterator<Item = String>, key: Vec<Value>) {
        let (known, start) = (self.codes.len(), self.keys.len() as u32);
        for code in codes {
            self.codes.push((self.hash(&code), start));
        }
        if self.codes.len() > known {
            let key = Vec::from_iter(key.into_iter().map(Exact));
            serde_json::to_writer(&mut self.keys, &key).expect("memory takes any value");
        }
    }

    fn key_at(&self, start: u32) -> Vec<Value> {
        let mut keys = serde_json::Deserializer::from_slice(&self.keys[start as usize..])
            .into_iter::<Vec<Exact>>();
        keys.next().and_then(Result::ok).into_iter().flatten().map(|Exact(value)| value).collect()
    }

    fn hash(&self, code: &str) -> u32 {
        self.hasher.hash_one(code) as u32
    }
}

/// Those that the table has.
pub(crate) fn security_columns(editable: &Editable) -> Vec<&ColumnProfile> {
    let is_there = |column: &&ColumnProfile| editable.table.find_column(&column.name).is_some();
    editable
        .profile
        .columns
        .iter()
        .filter(|column| column.names_a_security())
        .filter(is_there)
        .collect()
}

/// An identifier as the rule would store it.
pub(crate) fn code_of(column: &ColumnProfile, value: &Value) -> Option<String> {
    if value.is_blank() {
        return None;
    }
    let bytes = value.bytes();
    let code = String::from_utf8_lossy(bytes.trim_ascii());
    Some(if matches!(column.rule, Rule::Ric) { code.into() } else { code.to_ascii_uppercase() })
}
