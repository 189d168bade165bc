//! A profile says which tables and columns may be edited, and by which rules. `docs/reference/tables.md`
//! describes its format.

mod file;
mod in_force;
mod rule;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use alpha_facts::Field;
use serde::{Deserialize, Serialize};

pub use self::file::Mistake;
pub(crate) use self::in_force::InForce;
pub(crate) use self::rule::spelt_out;
pub use self::rule::{Range, Rule, RuleName};

#[derive(Debug, Clone, Default)]
pub struct Profile {
    tables: Vec<Arc<TableProfile>>,
    /// The TOML of the built-in profile, from which a team's copy of a table starts.
    built_in_text: String,
}

#[derive(Debug, Clone)]
pub struct TableProfile {
    pub name: String,
    /// Where the team's file begins this table. A built-in table has none.
    pub line: Option<usize>,
    /// Empty for the primary key.
    pub key: Vec<String>,
    /// What else must hold for a row to be the same: the first of these whose first column has a
    /// value, or else the last.
    pub identities: Vec<Vec<String>>,
    /// The first of these that has a value is what people call a row.
    pub label: Vec<String>,
    /// A longer name, which is shown beside the label.
    pub title: Option<String>,
    pub group: Option<String>,
    /// The words for a row and for a group, such as "album" and "artist".
    pub noun: String,
    pub group_noun: String,
    pub new_rows: bool,
    /// A row is complete once these have values.
    pub essentials: Vec<String>,
    pub documents: DocumentColumns,
    pub columns: Vec<ColumnProfile>,
}

/// The columns that lead to a row's documents.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DocumentColumns {
    /// It holds the folder's path, so only a person may set it.
    pub folder: Option<String>,
    /// The first of these that has a value names the folder, inside that of the row's group.
    /// Without them the key names it, inside that of the table.
    pub name: Vec<String>,
    /// A short code by which documents know the row.
    pub ticker: Option<String>,
}

#[derive(Debug, Clone)]
pub struct ColumnProfile {
    pub name: String,
    pub line: Option<usize>,
    pub rule: Rule,
    /// What documents call it.
    pub means: Option<Field>,
    pub person_only: bool,
    /// Only a new row sets it.
    pub new_only: bool,
    /// This column is given the time whenever that one is proposed, and the two are decided as one.
    pub stamps: Option<String>,
    pub completes: Option<Completes>,
}

/// What a value in a column declares to be finished.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Completes {
    Row,
    Group,
}

impl Profile {
    /// Reads a team's file.
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        Ok(Self {
            tables: file::parse(text)?.into_iter().map(Arc::new).collect(),
            ..Self::default()
        })
    }

    /// A built-in table also suits a database that lacks some of its columns.
    pub fn parse_built_in(text: &str) -> Result<Self, Mistake> {
        let without_lines = |mut table: TableProfile| {
            table.line = None;
            table.columns.iter_mut().for_each(|column| column.line = None);
            Arc::new(table)
        };
        let tables = file::parse(text)?.into_iter().map(without_lines).collect();
        Ok(Self { tables, built_in_text: text.into() })
    }

    /// These tables, and those of `built_in` that they do not replace.
    pub fn over(self, built_in: &Self) -> Self {
        let kept = built_in.tables.iter().filter(|table| self.table(&table.name).is_none());
        Self { tables: kept.chain(&self.tables).cloned().collect(), ..Self::default() }
    }

    pub(crate) fn built_in_text(&self) -> &str {
        &self.built_in_text
    }

    pub fn tables(&self) -> &[Arc<TableProfile>] {
        &self.tables
    }

    /// Like SQLite, this ignores the case of ASCII letters.
    pub fn table(&self, name: &str) -> Option<&Arc<TableProfile>> {
        self.tables.iter().find(|table| table.name.eq_ignore_ascii_case(name))
    }
}

impl TableProfile {
    pub fn column(&self, name: &str) -> Option<&ColumnProfile> {
        self.columns.iter().find(|column| column.name.eq_ignore_ascii_case(name))
    }

    /// The first column that documents call `field`.
    pub fn column_meaning(&self, field: Field) -> Option<&ColumnProfile> {
        self.columns.iter().find(|column| column.means == Some(field))
    }

    /// Whether a value that a document gives under this column's label belongs in it. Documents call
    /// a CINS "CUSIP" too.
    pub(crate) fn takes(&self, column: &ColumnProfile, printed: &str) -> bool {
        let is_cins = printed.starts_with(char::is_alphabetic);
        match column.rule {
            Rule::Cins => is_cins,
            Rule::Cusip => {
                !is_cins || self.columns.iter().all(|other| !matches!(other.rule, Rule::Cins))
            }
            _ => true,
        }
    }

    /// Every column that it names outside its list of columns.
    pub(crate) fn named_columns(&self) -> impl Iterator<Item = &String> {
        let DocumentColumns { folder, name, ticker } = &self.documents;
        let lists =
            [&self.key, &self.label, &self.essentials, name].into_iter().chain(&self.identities);
        lists.flatten().chain([&self.title, &self.group, folder, ticker].into_iter().flatten())
    }

    /// A column that only a new row sets, because it is part of the key or of an identity.
    pub(crate) fn unlisted(&self, name: &str, rule: Rule) -> ColumnProfile {
        let folder = self.documents.folder.as_ref();
        ColumnProfile {
            name: name.into(),
            line: None,
            rule,
            means: None,
            person_only: folder.is_some_and(|folder| folder.eq_ignore_ascii_case(name)),
            new_only: true,
            stamps: None,
            completes: None,
        }
    }

    /// Each stamped column, with its stamp.
    pub fn stamps(&self) -> Vec<(String, String)> {
        let pair = |stamp: &ColumnProfile| {
            Some((self.column(stamp.stamps.as_ref()?)?.name.clone(), stamp.name.clone()))
        };
        self.columns.iter().filter_map(pair).collect()
    }
}

impl ColumnProfile {
    /// Whether a value names one security, so that no two rows should have it.
    pub fn names_a_security(&self) -> bool {
        use Field::{Cusip, Figi, Isin, Ric, Sedol};
        matches!(self.means, Some(Isin | Cusip | Sedol | Figi | Ric))
    }
}
