//! What a query may do: read the permitted tables and views, and nothing else.

use std::collections::{BTreeSet, HashMap};
use std::ptr::{null, null_mut};
use std::sync::{Arc, Mutex};

use alpha_base::mutex::lock;
use rusqlite::config::DbConfig;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::{Connection, Statement, ffi};

use super::{QueryError, suggestion};
use crate::read::{Snapshot, Table, TableKind};

const NOT_A_SELECT: &str = "it is not a SELECT, and nothing can be changed, attached or set";

pub(super) struct Guard<'a> {
    snapshot: &'a Snapshot,
    readable: Vec<Arc<Table>>,
    roots: HashMap<i64, String>,
    policy: Arc<Mutex<Policy>>,
}

/// What SQLite's authorizer goes by, and what it has seen.
struct Policy {
    /// Each table and view, and whether it may be read.
    tables: Vec<(String, TableKind, bool)>,
    is_restricted: bool,
    is_running: bool,
    read: BTreeSet<String>,
    denial: Option<Denial>,
}

enum Denial {
    NotASelect,
    Hidden(String),
    ViewOfHidden(String),
    Internal(String),
}

impl<'a> Guard<'a> {
    pub(super) fn new(
        snapshot: &'a mut Snapshot,
        permitted: Option<&[String]>,
    ) -> Result<Self, QueryError> {
        let is_listed = |name: &str, kind| {
            // A full-text index keeps its rows in tables that are named after it.
            let is_its_own = |listed: &String| {
                kind == TableKind::Virtual
                    && name.to_lowercase().starts_with(&format!("{}_", listed.to_lowercase()))
            };
            permitted.is_none_or(|all| {
                all.iter().any(|one| one.eq_ignore_ascii_case(name) || is_its_own(one))
            })
        };
        let kinds = snapshot.table_kinds()?.into_iter();
        let tables =
            Vec::from_iter(kinds.map(|(name, kind)| (name.clone(), kind, is_listed(&name, kind))));
        let listed = tables.iter().filter(|(.., is_listed)| *is_listed);
        let readable = listed.filter_map(|(name, ..)| snapshot.table_or_view(name).ok()).collect();

        let roots = snapshot.root_pages()?;
        let db = snapshot.db_mut();
        // Otherwise a misspelt column in double quotes would be taken for a string.
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
        remove_page_readers(db);
        let is_restricted = permitted.is_some();
        let policy = Policy {
            tables,
            is_restricted,
            is_running: false,
            read: BTreeSet::new(),
            denial: None,
        };
        let policy = Arc::new(Mutex::new(policy));
        let asked = Arc::clone(&policy);
        db.authorizer(Some(move |request: AuthContext| {
            let mut policy = lock(&asked);
            match policy.judge(request) {
                Ok(()) => Authorization::Allow,
                Err(denial) => {
                    policy.denial.get_or_insert(denial);
                    Authorization::Deny
                }
            }
        }))?;
        Ok(Self { snapshot, readable, roots, policy })
    }

    /// The outer error is SQLite's, which [`Self::refusal`] may explain.
    pub(super) fn prepare(&self, sql: &str) -> rusqlite::Result<Result<Statement<'a>, QueryError>> {
        if sql.trim().is_empty() {
            return Ok(Err(QueryError::Refused("it is empty".into())));
        }
        let statement = self.snapshot.db().prepare(sql)?;
        if statement.column_count() == 0 || !statement.readonly() || statement.is_explain() != 0 {
            return Ok(Err(QueryError::Refused(NOT_A_SELECT.into())));
        }
        if statement.parameter_count() > 0 {
            return Ok(Err(QueryError::Refused("it has a parameter in place of a value".into())));
        }
        // The authorizer is not asked about a table that only `USING` or `NATURAL` reads.
        let opened = self.snapshot.tables_opened_by(sql, &self.roots)?;
        let mut policy = lock(&self.policy);
        if let Err(denial) = opened.iter().try_for_each(|table| policy.judge_read(table, None)) {
            return Ok(Err(self.explain(&denial)));
        }
        policy.is_running = true;
        Ok(Ok(statement))
    }

    pub(super) fn refusal(&self) -> Option<QueryError> {
        lock(&self.policy).denial.as_ref().map(|denial| self.explain(denial))
    }

    pub(super) fn readable(&self) -> &[Arc<Table>] {
        &self.readable
    }

    pub(super) fn tables_read(&self) -> Vec<String> {
        lock(&self.policy).read.iter().cloned().collect()
    }

    fn explain(&self, denial: &Denial) -> QueryError {
        match denial {
            Denial::NotASelect => QueryError::Refused(NOT_A_SELECT.into()),
            // A table that is hidden fails as one that does not exist.
            Denial::Hidden(name) => {
                suggestion::for_fault(format!("no such table: {name}"), &self.readable)
            }
            Denial::ViewOfHidden(view) => {
                QueryError::Refused(format!("the view {view} reads a table that may not be read"))
            }
            Denial::Internal(name) => QueryError::Refused(format!("{name} is SQLite's own")),
        }
    }
}

impl Policy {
    fn judge(&mut self, AuthContext { action, accessor, .. }: AuthContext) -> Result<(), Denial> {
        match action {
            AuthAction::Select => accessor.map_or(Ok(()), |view| self.judge_view(view)),
            AuthAction::Recursive => Ok(()),
            AuthAction::Read { table_name, .. } => self.judge_read(table_name, accessor),
            AuthAction::Function {
                function_name: name @ ("load_extension" | "fts3_tokenizer"),
            } => Err(Denial::Internal(name.into())),
            AuthAction::Function { .. } => Ok(()),
            // A full-text index asks this of its own accord.
            AuthAction::Pragma { pragma_name: "data_version", .. } if self.is_running => Ok(()),
            _ => Err(Denial::NotASelect),
        }
    }

    /// `name` may also be that of a `WITH` clause or of a function such as `json_each`.
    fn judge_read(&mut self, name: &str, accessor: Option<&str>) -> Result<(), Denial> {
        accessor.map_or(Ok(()), |view| self.judge_view(view))?;
        let lower = name.to_lowercase();
        let is_schema = ["sqlite_schema", "sqlite_master"].contains(&&*lower);
        let is_internal = lower.starts_with("sqlite_") || lower.starts_with("pragma_");
        match self.find(name).cloned() {
            Some((name, _, true)) => drop(self.read.insert(name)),
            Some((name, ..)) => {
                let view = accessor.and_then(|view| self.find(view));
                let view = view.filter(|(_, kind, _)| *kind == TableKind::View);
                return Err(view.map_or(Denial::Hidden(name), |(view, ..)| {
                    Denial::ViewOfHidden(view.clone())
                }));
            }
            // It would name the hidden tables.
            None if is_internal && (self.is_restricted || !is_schema) => {
                return Err(Denial::Internal(lower));
            }
            None => {}
        }
        Ok(())
    }

    fn judge_view(&self, name: &str) -> Result<(), Denial> {
        match self.find(name) {
            Some((view, TableKind::View, false)) => Err(Denial::Hidden(view.clone())),
            _ => Ok(()),
        }
    }

    fn find(&self, name: &str) -> Option<&(String, TableKind, bool)> {
        self.tables.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name))
    }
}

/// These two modules read the file's pages, and so every table.
#[expect(unsafe_code, reason = "rusqlite cannot remove a module")]
fn remove_page_readers(db: &Connection) {
    for name in [c"sqlite_dbpage", c"dbstat"] {
        // SAFETY: the handle is open, and a null module removes the one of that name.
        unsafe {
            ffi::sqlite3_create_module_v2(db.handle(), name.as_ptr(), null(), null_mut(), None)
        };
    }
}
