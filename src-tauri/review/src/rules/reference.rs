//! A value that must be the key of a row in another table.

use alpha_replica::read::{Column, Filter, ForeignKey, ReadError, Snapshot, Table, Value};

use super::{Checker, Judged};
use crate::Result;
use crate::edit::{Finding, FindingCode};
use crate::ledger::Scope;
use crate::profile::Rule;
use crate::words::excerpt;

enum Parent {
    AtOrigin,
    Proposed,
    Missing,
}

/// What the profile says that a column refers to, or else its foreign key.
pub(crate) fn reference_of(
    snapshot: &Snapshot,
    table: &Table,
    rule: &Rule,
    column: &Column,
) -> Result<Option<ForeignKey>> {
    Ok(match rule {
        Rule::Reference { table: Some(table), column } => {
            Some(ForeignKey { table: table.clone(), column: column.clone() })
        }
        _ => snapshot.foreign_key(table, column)?,
    })
}

impl Checker<'_> {
    /// The rule `reference` refuses a value that leads nowhere. Any other rule only warns of it,
    /// since the script runs with foreign keys off, as the `sqlite3` shell does.
    pub(super) fn check_reference(
        &self,
        rule: &Rule,
        column: &Column,
        value: &Value,
    ) -> Judged<Option<Finding>> {
        if *value == Value::Null {
            return Ok(Ok(None));
        }
        let is_required = matches!(rule, Rule::Reference { .. });
        let Some(target) = reference_of(self.snapshot, &self.editable.table, rule, column)? else {
            let fault = "has no foreign key, and the profile names no `table` for it to refer to";
            return Ok(if is_required { Err(fault.into()) } else { Ok(None) });
        };
        let table = excerpt(&target.table);
        Ok(match self.parent(&target, value)? {
            Parent::AtOrigin => Ok(None),
            Parent::Proposed => Ok(Some(Finding::new(
                FindingCode::RefersToNewRow,
                format!("This refers to a new row of {table}, which must be published too."),
            ))),
            Parent::Missing if is_required => Err(format!(
                "no row of {table} has {}; expected the key of one of its rows",
                excerpt(&value.to_string())
            )),
            Parent::Missing => Ok(Some(Finding::new(
                FindingCode::BreaksForeignKey,
                format!("This column refers to the table {table}, which has no such value."),
            ))),
        })
    }

    fn parent(&self, target: &ForeignKey, value: &Value) -> Result<Parent> {
        let table = match self.snapshot.table(&target.table) {
            Err(ReadError::UnknownTable { .. }) => return Ok(Parent::Missing),
            table => table?,
        };
        let name = target.column.as_ref().or(table.primary_key.first());
        let Some(column) = name.and_then(|name| table.find_column(name)) else {
            return Ok(Parent::Missing);
        };
        if self.snapshot.count(&table, &Filter::is(column, value))? > 0 {
            return Ok(Parent::AtOrigin);
        }
        let rows = self.ledger.rows(Scope::NewWith(&table.name, value))?;
        let mut cells = rows.iter().flat_map(|row| row.new_cells());
        let is_proposed = cells.any(|edit| {
            edit.state.is_waiting() && edit.is_in(&column.name) && edit.after.same_as(value)
        });
        Ok(if is_proposed { Parent::Proposed } else { Parent::Missing })
    }
}
