//! The review ledger, `<replica>.review.db`: the truth about every edit and decision.

mod action;
mod audit;
mod batches;
mod change;
mod columns;
mod dismissals;
mod events;
mod exports;
mod load;
mod queries;
mod search;
mod team;

use std::ops::ControlFlow;
use std::path::PathBuf;

pub(crate) use action::{Action, ActionName};
use alpha_base::Problem;
use alpha_base::ledger::Schema;
use alpha_replica::Replica;
pub(crate) use change::Change;
pub(crate) use dismissals::FindingPlace;
pub(crate) use exports::Layout;
pub(crate) use load::{Reader, Scope};
use rusqlite::{Connection, TransactionBehavior};
pub(crate) use team::{Membership, Rejection, SkippedEntry, TeamEdit};

use crate::script::{KeptScript, ScriptFile};
use crate::{Result, State};

const SUFFIX: &str = ".review.db";
const STATEMENTS_KEPT: usize = 64;
const SCHEMA: Schema = Schema {
    application_id: i32::from_be_bytes(*b"ADRV"),
    migrations: &[
        include_str!("../../../../migrations/review/001_edits.sql"),
        include_str!("../../../../migrations/review/002_imports.sql"),
        include_str!("../../../../migrations/review/003_decisions.sql"),
        include_str!("../../../../migrations/review/004_any_table.sql"),
        include_str!("../../../../migrations/review/005_bulk_work.sql"),
        include_str!("../../../../migrations/review/006_team.sql"),
    ],
};

pub(crate) struct Ledger {
    db: Connection,
    path: PathBuf,
    audit_log: PathBuf,
    script_file: ScriptFile,
    /// Why the derived files could not be brought up to date, if they could not.
    file_problem: Option<Problem>,
    /// As of that action.
    script: Option<(i64, KeptScript)>,
}

/// Work that was begun and may not have been finished.
pub(crate) struct Upkeep {
    pub unreconciled: bool,
    pub files_stale: bool,
}

impl Upkeep {
    fn noted_in(db: &Connection) -> Result<Self> {
        let mut flags = db.prepare_cached("SELECT unreconciled, files_stale FROM upkeep")?;
        let (unreconciled, files_stale) = flags.query_one([], |row| row.try_into())?;
        Ok(Self { unreconciled, files_stale })
    }
}

impl Ledger {
    pub(crate) fn exists(replica: &Replica) -> bool {
        replica.beside(SUFFIX).is_file()
    }

    pub(crate) fn open(replica: &Replica) -> Result<Self> {
        let mut ledger = Self::connect(replica)?;
        ledger.refresh_files();
        Ok(ledger)
    }

    /// Leaves the derived files as they are.
    pub(crate) fn connect(replica: &Replica) -> Result<Self> {
        let path = replica.beside(SUFFIX);
        let db = SCHEMA.open(&path)?;
        db.set_prepared_statement_cache_capacity(STATEMENTS_KEPT);
        Ok(Self {
            db,
            path,
            audit_log: replica.beside(".audit.jsonl"),
            script_file: ScriptFile::of(replica),
            file_problem: None,
            script: None,
        })
    }

    pub(crate) fn read<T>(&mut self, work: impl FnOnce(&Reader) -> Result<T>) -> Result<T> {
        let transaction = self.db.transaction_with_behavior(TransactionBehavior::Deferred)?;
        // This is also the read that fixes the transaction's snapshot.
        SCHEMA.require_known(&transaction, &self.path)?;
        work(&Reader(&transaction))
    }

    /// Like [`Self::read`], but hands `work` back if any [`Upkeep`] must come first. Asking within
    /// the same transaction spares a lookup one round of locks.
    pub(crate) fn read_if_kept_up<T, W: FnOnce(&Reader) -> Result<T>>(
        &mut self,
        work: W,
    ) -> Result<ControlFlow<T, W>> {
        if self.file_problem.is_some() {
            return Ok(ControlFlow::Continue(work));
        }
        self.read(|reader| match Upkeep::noted_in(reader.0)? {
            Upkeep { unreconciled: false, files_stale: false } => {
                work(reader).map(ControlFlow::Break)
            }
            _ => Ok(ControlFlow::Continue(work)),
        })
    }

    /// Commits all of `work` or none of it, and then brings the derived files up to date.
    pub(crate) fn write<T>(
        &mut self,
        action: Action,
        work: impl FnOnce(&mut Change) -> Result<T>,
    ) -> Result<T> {
        let transaction = self.db.transaction()?;
        SCHEMA.require_known(&transaction, &self.path)?;
        let mut change = Change::new(&transaction, action);
        let outcome = work(&mut change)?;
        change.report_events()?;
        transaction.commit()?;
        if self.upkeep()?.files_stale {
            self.refresh_files();
        }
        Ok(outcome)
    }

    pub(crate) fn examine(replica: &Replica) -> Result<()> {
        Ok(SCHEMA.examine(&replica.beside(SUFFIX))?)
    }

    pub(crate) fn upkeep(&self) -> Result<Upkeep> {
        let noted = Upkeep::noted_in(&self.db)?;
        Ok(Upkeep { files_stale: noted.files_stale || self.file_problem.is_some(), ..noted })
    }

    /// Rewrites the script and completes the audit log.
    ///
    /// A failure loses nothing, since the ledger has it all. So it is kept for front ends to show,
    /// and the next use of the ledger tries again.
    pub(crate) fn refresh_files(&mut self) {
        self.file_problem = self.write_files().err().map(Problem::from);
    }

    pub(crate) fn file_warning(&self) -> Option<String> {
        self.file_problem.as_ref().map(|problem| format!("{}. {}.", problem.message, problem.hint))
    }

    fn write_files(&mut self) -> Result<()> {
        // The write lock keeps a slower process from putting an older script over a newer one.
        let transaction = self.db.transaction()?;
        SCHEMA.require_known(&transaction, &self.path)?;
        let (changed, mut kept) = match self.script.take() {
            Some((action, kept)) => (Scope::ChangedAfter(action), kept),
            None => (Scope::InState(State::Approved), KeptScript::default()),
        };
        let reader = Reader(&transaction);
        kept.replace_steps_of(&reader.rows(changed)?);
        let script = kept.save(&self.script_file);
        self.script = Some((reader.last_action()?, kept));
        let audit = audit::flush(&transaction, &self.audit_log);
        let outcome = script.and(audit);
        if outcome.is_ok() {
            transaction.execute("UPDATE upkeep SET files_stale = 0 WHERE files_stale", [])?;
        }
        transaction.commit()?;
        outcome
    }
}
