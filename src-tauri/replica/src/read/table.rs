//! A table's shape, read at run time because the team's schema is not fixed.

use rusqlite::Connection;

use super::ReadError;

#[derive(Debug, Clone)]
pub struct Table {
    pub name: String,
    pub columns: Vec<Column>,
    pub primary_key: Vec<String>,
    /// Its primary key is an integer that SQLite chooses for a new row.
    pub assigns_keys: bool,
}

#[derive(Debug, Clone)]
pub struct Column {
    pub name: String,
    /// As the schema spells it, such as `NUMERIC(10,2)`.
    pub declared_type: String,
    pub affinity: Affinity,
    pub not_null: bool,
    pub has_default: bool,
    /// SQLite works out its value, and refuses any other.
    pub is_generated: bool,
}

/// What SQLite turns a value into when it is stored in a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Affinity {
    Text,
    /// Integer affinity stores values in the same way.
    Numeric,
    Real,
    None,
}

impl Table {
    /// Like SQLite, this ignores the case of ASCII letters.
    pub fn find_column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.name.eq_ignore_ascii_case(name))
    }

    pub fn column(&self, name: &str) -> Result<&Column, ReadError> {
        self.find_column(name).ok_or_else(|| ReadError::UnknownColumn {
            table: self.name.clone(),
            name: name.into(),
            known: self.column_names(),
        })
    }

    pub fn column_names(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.name.clone()).collect()
    }

    pub(super) fn describe(db: &Connection, name: &str) -> rusqlite::Result<Self> {
        let strict =
            db.query_one("SELECT strict FROM pragma_table_list(?)", [name], |row| row.get(0))?;
        let mut columns = Vec::new();
        let mut key = Vec::new();
        // `hidden` is 1 for a virtual table's inner columns; generated columns count.
        let mut info = db.prepare(
            r#"SELECT name, type, "notnull", pk, hidden > 1, dflt_value IS NOT NULL
               FROM pragma_table_xinfo(?) WHERE hidden != 1"#,
        )?;
        for row in
            info.query_map([name], |row| <(String, String, bool, u32, bool, bool)>::try_from(row))?
        {
            let (name, declared, not_null, place_in_key, is_generated, has_default) = row?;
            if place_in_key > 0 {
                key.push((place_in_key, name.clone()));
            }
            columns.push(Column {
                name,
                affinity: Affinity::of(&declared, strict),
                declared_type: declared,
                not_null,
                has_default,
                is_generated,
            });
        }
        key.sort();
        let primary_key: Vec<_> = key.into_iter().map(|(_, name)| name).collect();
        // Every primary key but the rowid has an index.
        let mut index = db.prepare("SELECT 1 FROM pragma_index_list(?) WHERE origin = 'pk'")?;
        let assigns_keys = primary_key.len() == 1 && !index.exists([name])?;
        Ok(Self { name: name.into(), columns, primary_key, assigns_keys })
    }
}

impl Affinity {
    /// The rules of <https://sqlite.org/datatype3.html#determination_of_column_affinity>.
    fn of(declared_type: &str, strict: bool) -> Self {
        let declared = declared_type.to_ascii_uppercase();
        let has = |words: &[&str]| words.iter().any(|word| declared.contains(word));
        if has(&["INT"]) {
            Self::Numeric
        } else if has(&["CHAR", "CLOB", "TEXT"]) {
            Self::Text
        } else if has(&["BLOB"]) || declared.is_empty() || (strict && declared == "ANY") {
            Self::None
        } else if has(&["REAL", "FLOA", "DOUB"]) {
            Self::Real
        } else {
            Self::Numeric
        }
    }
}
